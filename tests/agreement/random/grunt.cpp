#include "tests/agreement/random/grunt.h"

#include "core/base/wording.h"
#include "core/pig/pig_command.h"

#include <QProcess>
#include <QTemporaryDir>

namespace pigscope::test {

Result<qsizetype> runGrunt(const QString& pig, Engine engine, const QList<GruntCommand>& commands,
                           const std::function<void(qsizetype, const QString&)>& ended) {
    constexpr int longestSilence = 300'000;
    const QTemporaryDir scratch;
    QProcess process;
    process.setProcessChannelMode(QProcess::MergedChannels);
    process.setWorkingDirectory(scratch.path());
    process.start(pig, {"-x", toText(localModeOf(engine))});
    if (!process.waitForStarted())
        return failure({}, phrase("cannot run %1: %2", inQuotes(pig), process.errorString()));

    // The `pwd` of a folder that no script names marks where the log of each command begins.
    for (const GruntCommand& command : commands)
        process.write(phrase("cd %1\npwd\ncd %2\n%3\n", scratch.path(), command.folder, command.text).toUtf8());
    process.closeWriteChannel();

    qsizetype begun = 0;
    QString log;
    while (process.canReadLine() || process.waitForReadyRead(longestSilence)) {
        const QString line = process.canReadLine() ? QString::fromUtf8(process.readLine()) : QString();
        // A terminal library may echo the `cd`.
        if (!line.trimmed().endsWith(scratch.path()) || line.contains("cd " + scratch.path())) {
            log += line;
            continue;
        }
        if (begun > 0)
            ended(begun - 1, log);
        log.clear();
        ++begun;
    }
    if (process.state() != QProcess::NotRunning) {
        process.kill();
        process.waitForFinished();
        log += "ERROR: Pig fell silent, and was stopped\n";
    }
    if (begun == 0)
        return failure({}, phrase("%1 took no command. It said: %2", inQuotes(pig), log.right(1000).trimmed()));
    ended(begun - 1, log);
    return begun;
}

} // namespace pigscope::test
