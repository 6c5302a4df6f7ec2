#include "tests/agreement/random/pig_answers.h"

#include "core/base/wording.h"
#include "tests/agreement/random/grunt.h"
#include "tests/support/fixtures.h"

#include <QCryptographicHash>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>
#include <QTemporaryDir>

namespace pigscope::test {
namespace {

/// More would save little start-up, and a session's memory grows with each script.
constexpr qsizetype mostQuestionsForOneJvm = 250;

/// A recorded case names no folder of the machine that it was made on.
QString withoutOwnFolders(QString text, const QString& folder) {
    static const QRegularExpression temporaryFolder(R"((?:/[\w.+-]+)+(?=/temp-?\d+/))");
    return text.replace(folder, "/demo").replace(temporaryFolder, "/tmp");
}

QJsonObject errorIn(const QString& log, const QString& folder) {
    static const QRegularExpression cause(R"((?m)(?:^Caused by: |ERROR \d+: ).*)");
    static const QRegularExpression complaint(R"((?:ERROR |\w+Exception).*)");
    const QString words = (log.contains(cause) ? cause : complaint).match(log).captured();
    return {{"error", words.isEmpty() ? "Pig gave no result" : oneLine(withoutOwnFolders(words, folder), 300)}};
}

QJsonObject planLeftIn(const QString& folder, const QString& log) {
    static const QRegularExpression stage("(?m)^(MapReduce node|Tez vertex) ");
    const QString plan = QFile::exists(folder + "/plan.txt") ? fileText(folder + "/plan.txt") : QString();
    return plan.contains(stage) ? QJsonObject{{"answer", withoutOwnFolders(plan, folder)}}
                                : errorIn(log, folder);
}

QJsonObject rowsLeftIn(const QString& folder, const QString& log) {
    static const QRegularExpression store(R"(INTO 'out/(\w+)')");
    const StoredRows stored = readStores(folder + "/out");
    QJsonObject rows;
    for (const QRegularExpressionMatch& match : store.globalMatch(fileText(folder + "/script.pig"))) {
        if (!QFile::exists(phrase("%1/out/%2/_SUCCESS", folder, match.captured(1))))
            return errorIn(log, folder);
        rows[match.captured(1)] = stored.value(match.captured(1));
    }
    return {{"answer", rows}};
}

} // namespace

void writeScript(const RandomScript& script, const QString& folder) {
    const QMap<QString, QString> tables = script.tables();
    for (const auto& [path, text] : tables.asKeyValueRange())
        writeText(folder + '/' + path, text);
    writeText(folder + "/script.pig", script.text());
}

Result<void> PigAnswers::gather(const QList<Question>& questions) {
    for (const Engine engine : {Engine::MapReduce, Engine::Tez}) {
        QList<Question> open;
        QSet<QString> paths;
        for (const Question& question : questions) {
            if (question.engine != engine)
                continue;
            const QString path = pathOf(question);
            if (!paths.contains(path) && !QFile::exists(path))
                open << question;
            paths << path;
        }
        while (!open.isEmpty()) {
            const Result<qsizetype> answered = askOneJvm(open.mid(0, mostQuestionsForOneJvm));
            if (!answered)
                return tl::make_unexpected(answered.error());
            open.remove(0, *answered);
        }
    }
    return {};
}

Result<QString> PigAnswers::plan(const Question& question) const {
    return answerTo(question).map([](const QJsonValue& answer) { return answer.toString(); });
}

Result<StoredRows> PigAnswers::rows(const Question& question) const {
    return answerTo(question).map([](const QJsonValue& answer) {
        StoredRows stores;
        for (const QString& name : answer.toObject().keys())
            stores[name] = answer[name].toString();
        return stores;
    });
}

PigCase PigAnswers::caseOf(const RandomScript& script) const {
    const QStringList parts = QStringList{m_pig, script.text()} + script.tables().values();
    const QByteArray hash = QCryptographicHash::hash(parts.join(QChar(0)).toUtf8(), QCryptographicHash::Sha1);
    return PigCase(m_folder.absoluteFilePath(QString::fromLatin1(hash.toHex().left(16))));
}

QString PigAnswers::pathOf(const Question& question) const {
    const QString aspect = question.aspect == Aspect::Stages ? "plan" : "rows";
    return caseOf(question.script).folder().filePath(phrase("%1-%2.json", aspect, engineId(question.engine)));
}

Result<QJsonValue> PigAnswers::answerTo(const Question& question) const {
    const QJsonDocument kept = QJsonDocument::fromJson(fileText(pathOf(question)).toUtf8());
    if (kept["answer"].isUndefined())
        return failure({}, kept["error"].toString());
    return kept["answer"];
}

Result<qsizetype> PigAnswers::askOneJvm(const QList<Question>& questions) {
    const QTemporaryDir scratch;
    QList<GruntCommand> commands;
    for (const Question& question : questions) {
        const QString folder = scratch.filePath(toText(commands.size()));
        writeScript(question.script, folder);
        commands << GruntCommand{folder, question.aspect == Aspect::Stages
                                             ? phrase("explain -script %1/script.pig -out %1/plan.txt", folder)
                                             : phrase("exec %1/script.pig", folder)};
    }
    ++m_jvms;
    return runGrunt(m_pig, questions.first().engine, commands, [&](qsizetype index, const QString& log) {
        const Question& question = questions.at(index);
        const auto answerLeftIn = question.aspect == Aspect::Stages ? planLeftIn : rowsLeftIn;
        const QJsonDocument answer(answerLeftIn(commands.at(index).folder, log));
        writeScript(question.script, caseOf(question.script).folder().path());
        writeText(pathOf(question), QString::fromUtf8(answer.toJson()));
    });
}

} // namespace pigscope::test
