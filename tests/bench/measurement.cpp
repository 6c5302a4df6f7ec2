#include "tests/bench/measurement.h"

#include "tests/support/fixtures.h"

#include <QElapsedTimer>
#include <QFile>

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace pigscope::bench {

Measurement Measurement::with(const Measurement& other) const {
    return {std::min(microseconds, other.microseconds), std::max(residentBytes, other.residentBytes)};
}

// QProcess does not give a child's resource usage.
Result<Measurement> measure(const QStringList& command) {
    QByteArrayList words;
    std::vector<char*> arguments;
    for (const QString& word : command)
        arguments.push_back(words.emplace_back(QFile::encodeName(word)).data());
    arguments.push_back(nullptr);

    QElapsedTimer timer;
    timer.start();
    const pid_t child = fork();
    if (child == 0) {
        dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO);
        execvp(arguments.front(), arguments.data());
        _exit(127);
    }
    int status = -1;
    rusage usage{};
    if (child < 0 || wait4(child, &status, 0, &usage) != child || status != 0)
        return failure({}, "this failed: " + command.join(' '));
    return Measurement{timer.nsecsElapsed() / 1000, usage.ru_maxrss * 1024};
}

Measurement bestOf(const QStringList& command, int repeat) {
    Measurement least = test::must(measure(command));
    for (int turn = 1; turn < repeat; ++turn)
        least = least.with(test::must(measure(command)));
    return least;
}

std::pair<Measurement, Measurement> bestInTurn(const std::function<Measurement()>& first,
                                               const std::function<Measurement()>& second, int repeat) {
    std::pair best{first(), second()};
    for (int turn = 1; turn < repeat; ++turn)
        best = {best.first.with(first()), best.second.with(second())};
    return best;
}

} // namespace pigscope::bench
