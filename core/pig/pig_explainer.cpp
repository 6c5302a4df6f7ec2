// Grunt has no quoting for the arguments of `explain`: a path ends at a space, a semicolon or a parenthesis,
// and what follows is a command. So nothing of the user's goes into the command. It names a copy of the script
// and a parameter file, in a temporary folder.

#include "core/pig/pig_explainer.h"

#include "core/base/wording.h"
#include "core/formats/pasted_text.h"
#include "core/formats/plan_forms.h"
#include "core/inspect/sharing.h"
#include "core/pig/explainable_script.h"

#include <QDir>
#include <QEventLoop>
#include <QProcess>
#include <QRegularExpression>
#include <QStandardPaths>
#include <QTemporaryDir>
#include <QTimer>

#include <csignal>
#include <unistd.h>
#ifdef Q_OS_LINUX
#include <sys/prctl.h>
#endif

namespace pigscope {
namespace {

const QString scriptCopyName = "script.pig";
constexpr qsizetype keptErrorBytes = 64 << 10;

QString folderThatGruntCanName() {
    static const QRegularExpression plain(R"(\A[\w./+-]+\z)");
    return QDir::tempPath().contains(plain) ? QDir::tempPath() : "/tmp";
}

Result<QByteArray> parameterFileOf(const PigRequest& request) {
    QByteArray file;
    for (const auto& [name, value] : request.options.parameters.asKeyValueRange()) {
        const Result<QString> line = pigParameter(name, value);
        if (!line)
            return tl::make_unexpected(line.error());
        file += line->toUtf8() + '\n';
    }
    return file;
}

/// Writes the files that the arguments name.
Result<QStringList> preparedArguments(const PigRequest& request, const QTemporaryDir& folder) {
    if (!folder.isValid())
        return failure({}, "cannot make a temporary folder for Pig: " + folder.errorString());
    QStringList arguments;
    const QMap<QString, QString> properties = pigProperties(request.options.passes, engineOf(request.mode));
    for (const auto& [name, value] : properties.asKeyValueRange())
        arguments << phrase("-D%1=%2", name, value);
    const QString script = folder.filePath(scriptCopyName);
    const QString parameters = folder.filePath("parameters");
    // Without -l, an error would leave a log file beside the script.
    arguments << "-x" << toText(request.mode) << pigRuleArguments(request.options.passes) << "-l"
              << folder.filePath("pig.log") << "-e"
              << "explain -script " + script +
                     (request.options.parameters.isEmpty() ? QString() : " -param_file " + parameters);
    return checkCredentialsGiven(request.options)
        .and_then([&] { return parameterFileOf(request); })
        .and_then([&](const QByteArray& bytes) { return writeFile(parameters, bytes); })
        .and_then([&] {
            const QStringList imports = outlineOf(request.script, request.options).imports.texts.values();
            return writeFile(script, explainableScript(request.script.text, imports).toUtf8());
        })
        .map([&] { return arguments; });
}

/// Pig's `ERROR 1200: …` with the lines under it, or else the last that it said.
Diagnostic errorIn(const QString& log, const QString& script) {
    static const QRegularExpression error(
        R"(ERROR \d+: .*(?:\n(?!\d{2,4}[-/]|Details at logfile|Was expecting).+){0,8})");
    static const QRegularExpression place(R"(<(?:file [^,>]*script\.pig, )?line (\d+), column (\d+)>\s*)");
    constexpr qsizetype lastLines = 5;
    QString message = error.match(log).captured();
    if (message.isEmpty()) {
        const QStringList lines = log.trimmed().split('\n');
        message = lines.mid(std::max<qsizetype>(lines.size() - lastLines, 0)).join('\n');
    }
    // A macro's lines may be those of an imported file, so the place is that of its call.
    static const QRegularExpression call(R"(at expanding macro '\w+' \((?:[^()]*script\.pig)?:(\d+)\))");
    if (const QRegularExpressionMatch at = call.match(message); at.hasMatch())
        return {{script, at.captured(1).toInt()}, message};
    static const QRegularExpression gruntsPlace(R"( at line (\d+), column (\d+))");
    if (const QRegularExpressionMatch at = gruntsPlace.match(message); at.hasMatch())
        return {{script, at.captured(1).toInt(), at.captured(2).toInt()}, message};
    const QRegularExpressionMatch at = place.match(message);
    // Pig counts columns from 0.
    const SourceLocation where{script, at.captured(1).toInt(), at.hasMatch() ? at.captured(2).toInt() + 1 : 0};
    return {where, at.hasMatch() ? message.remove(at.capturedStart(), at.capturedLength()) : message};
}

} // namespace

struct PigExplainer::Run {
    explicit Run(PigRequest asked) : request(std::move(asked)) {}
    Q_DISABLE_COPY_MOVE(Run)

    ~Run() {
        process->disconnect();
        // `pig` is a script that starts Java, so the whole group has to go.
        if (const auto leader = static_cast<pid_t>(process->processId()); leader > 0) {
            ::kill(-leader, SIGKILL);
            process->kill();
            process->waitForFinished();
        }
        // This may be running inside one of its signals.
        process->deleteLater();
    }

    [[nodiscard]] Result<SourceText> outcome() const {
        const SourceText explain{request.script.name + " (explained by Pig)",
                                 QString::fromUtf8(output),
                                 {},
                                 credentialsOf(request.script, request.options)};
        const bool exited = process->exitStatus() == QProcess::NormalExit;
        if (exited && process->exitCode() == 0 && !findPlans(explain).isEmpty())
            return explain;
        if (exited && process->exitCode() == 0 && output.contains("Logical plan is empty"))
            return failure({request.script.name}, "Pig printed no plan, as the script stores nothing");
        const QString said =
            undoPasting(QString::fromUtf8(errors.trimmed().isEmpty() ? output.right(keptErrorBytes) : errors));
        const Diagnostic error = errorIn(said, request.script.name);
        const QString what = !exited ? "Pig was killed"
                             : process->exitCode() == 0
                                 ? "Pig printed no plan"
                                 : phrase("Pig failed with status %1", process->exitCode());
        return failure(error.location, error.message.isEmpty() ? what : what + ": " + error.message);
    }

    PigRequest request;
    QTemporaryDir folder{folderThatGruntCanName() + "/pigscope-XXXXXX"};
    QProcess* process = nullptr;
    QByteArray output;
    QByteArray errors;
};

QString findPig() {
    return QStandardPaths::findExecutable("pig");
}

PigExplainer::PigExplainer(QObject* parent) : QObject(parent) {}

PigExplainer::~PigExplainer() = default;

void PigExplainer::start(const PigRequest& request) {
    m_run = std::make_unique<Run>(request);
    QProcess* process = m_run->process = new QProcess(this);
    const auto failAfter = [this, process](std::chrono::milliseconds delay, const Diagnostic& error) {
        QTimer::singleShot(delay, process, [this, process, error] {
            if (m_run && m_run->process == process)
                finish(tl::make_unexpected(error));
        });
    };
    const Result<QStringList> arguments = preparedArguments(request, m_run->folder);
    if (!arguments) {
        failAfter({}, arguments.error());
        return;
    }
    connect(process, &QProcess::readyReadStandardOutput, this, [this] {
        if ((m_run->output += m_run->process->readAllStandardOutput()).size() > maxInputBytes)
            finish(failure({}, phrase("Pig printed more than the limit of %1 MB", maxInputBytes >> 20)));
    });
    connect(process, &QProcess::readyReadStandardError, this, [this] {
        m_run->errors = (m_run->errors + m_run->process->readAllStandardError()).right(keptErrorBytes);
    });
    connect(process, &QProcess::errorOccurred, this,
            [=, program = request.program](QProcess::ProcessError error) {
                if (error == QProcess::FailedToStart)
                    failAfter({}, {{}, phrase("cannot run %1: %2", inQuotes(program), process->errorString())});
            });
    connect(process, &QProcess::finished, this, [this] { finish(m_run->outcome()); });
    failAfter(request.timeLimit,
              {{},
               phrase("Pig gave no answer in %1 s, and was stopped",
                      QString::number(std::chrono::duration<double>(request.timeLimit).count()))});

    process->setStandardInputFile(QProcess::nullDevice());
    if (const QDir folder = QFileInfo(request.script.name).absoluteDir(); folder.exists())
        process->setWorkingDirectory(folder.path());
    process->setChildProcessModifier([] {
        ::setpgid(0, 0);
#ifdef Q_OS_LINUX
        // In a group of its own it misses the terminal's Ctrl+C.
        ::prctl(PR_SET_PDEATHSIG, SIGTERM);
#endif
    });
    process->start(request.program.contains('/') ? QFileInfo(request.program).absoluteFilePath()
                                                 : request.program,
                   *arguments);
}

void PigExplainer::cancel() {
    m_run.reset();
}

void PigExplainer::finish(const Result<SourceText>& explain) {
    m_run.reset();
    if (explain)
        emit explained(*explain);
    else
        emit failed(explain.error());
}

Result<SourceText> explainWithPig(const PigRequest& request) {
    PigExplainer explainer;
    QEventLoop loop;
    Result<SourceText> result;
    const auto take = [&](const Result<SourceText>& answer) {
        result = answer;
        loop.quit();
    };
    QObject::connect(&explainer, &PigExplainer::explained, &loop, take);
    QObject::connect(&explainer, &PigExplainer::failed, &loop,
                     [&](const Diagnostic& error) { take(tl::make_unexpected(error)); });
    explainer.start(request);
    loop.exec();
    return result;
}

} // namespace pigscope
