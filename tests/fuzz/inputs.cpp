#include "tests/fuzz/inputs.h"

#include "tests/fuzz/targets.h"

#include <QBuffer>
#include <QDirIterator>
#include <QRegularExpression>
#include <QSet>
#include <QTemporaryDir>

namespace pigscope::fuzz {
namespace {

QSet<QString> wordsOf(const QString& statement) {
    static const QRegularExpression between(R"(\W+)");
    const QStringList words = statement.split(between, Qt::SkipEmptyParts);
    return {words.begin(), words.end()};
}

/// `statements` ends with the STORE.
QString sliceUpTo(QStringList statements) {
    static const QRegularExpression definition(R"(^(?|(\w+)\s*=|(?:define|%declare|%default)\s+(\w+)))",
                                               QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression output(R"(^(?:store|dump)\b)", QRegularExpression::CaseInsensitiveOption);
    QString slice = statements.takeLast();
    QSet<QString> wanted = wordsOf(slice);
    while (!statements.isEmpty()) {
        const QString statement = statements.takeLast();
        const QString name = definition.match(statement).captured(1);
        if (name.isEmpty() ? !statement.contains(output) : wanted.contains(name)) {
            slice.prepend(statement + '\n');
            wanted += wordsOf(statement);
        }
    }
    return slice + '\n';
}

} // namespace

QList<QByteArray> filesIn(const QStringList& folders, const QStringList& patterns) {
    QStringList paths;
    for (const QString& folder : folders) {
        QDirIterator found(PIGSCOPE_SOURCE_DIR "/" + folder, patterns, QDir::Files | QDir::Hidden,
                           QDirIterator::Subdirectories);
        while (found.hasNext())
            paths << found.next();
    }
    paths.sort();
    QList<QByteArray> files;
    for (const QString& path : std::as_const(paths)) {
        if (QFile file(path); file.open(QIODevice::ReadOnly))
            files << file.readAll();
    }
    return files;
}

QList<QByteArray> slicesOf(const QByteArray& script) {
    static const QRegularExpression comment(R"(^--.*\n)", QRegularExpression::MultilineOption);
    static const QRegularExpression beforeStatement(R"(\n+(?=[\w%]))");
    static const QRegularExpression output(R"(^(?:store|dump)\b)", QRegularExpression::CaseInsensitiveOption);
    const QStringList statements = QString::fromUtf8(script).remove(comment).trimmed().split(beforeStatement);
    QList<QByteArray> slices;
    for (qsizetype count = 1; count <= statements.size(); ++count) {
        if (statements[count - 1].contains(output))
            slices << sliceUpTo(statements.first(count)).toUtf8();
    }
    return slices;
}

QList<QByteArray> shortScripts() {
    constexpr qsizetype longest = 700;
    QList<QByteArray> scripts;
    for (const QByteArray& script :
         filesIn({"samples", "resources/lessons", "tests/cases", "tests/fuzz"}, {"*.pig"}))
        scripts << (script.size() <= longest ? QList{script} : slicesOf(script));
    scripts.removeIf([](const QByteArray& script) { return script.size() > longest; });
    return scripts;
}

QList<QByteArray> spreadOver(const QList<QByteArray>& items, qsizetype count) {
    count = std::min(count, items.size());
    QList<QByteArray> taken;
    while (taken.size() < count)
        taken << items[taken.size() * items.size() / count];
    return taken;
}

Result<SourceText> decoded(QByteArray bytes, const QString& name) {
    QBuffer buffer(&bytes);
    buffer.open(QIODevice::ReadOnly);
    return readText(buffer, name);
}

QString scratchPath(const QString& name) {
    static const QTemporaryDir folder;
    return folder.filePath(name);
}

QString scratchFile(const QString& name, const QByteArray& bytes) {
    QFile file(scratchPath(name));
    if (!QDir().mkpath(QFileInfo(file).path()) || !file.open(QIODevice::WriteOnly) ||
        file.write(bytes) != bytes.size())
        qFatal("cannot write %s", qPrintable(file.fileName()));
    return file.fileName();
}

QList<QByteArray> foundInputs(const QString& target) {
    return filesIn({"tests/fuzz/found/" + target}, {"*"});
}

} // namespace pigscope::fuzz
