#include "core/formats/logs/run_log.h"
#include "tests/fuzz/inputs.h"
#include "tests/fuzz/targets.h"
#include "tests/fuzz/uses.h"

#include <QBuffer>
#include <QRegularExpression>
#include <QSet>

namespace pigscope::fuzz {
namespace {

Use alone(SourceUse use) {
    return [use](const QByteArray& bytes) {
        if (const Result<SourceText> log = decoded(bytes))
            use(*log, {});
    };
}

/// The script that has most of the aliases that the log names. With any other it would be set aside at once.
QString scriptOf(const QByteArray& log) {
    static const QRegularExpression definition(R"(^(\w+) *=)", QRegularExpression::MultilineOption);
    static const QList<QByteArray> scripts = filesIn({"tests/logs"}, {"*.pig"});
    const auto likeness = [&](const QByteArray& script) {
        qsizetype score = 0;
        for (const QRegularExpressionMatch& alias : definition.globalMatch(QString::fromUtf8(script))) {
            const QByteArray name = alias.captured(1).toUtf8();
            score += log.contains(name + ',') || log.contains(',' + name) ? name.size() : -2;
        }
        return score;
    };
    return QString::fromUtf8(std::ranges::max(scripts, {}, likeness));
}

/// As `--summary` reads it.
Use overItsScript(SourceUse use) {
    return [use](const QByteArray& bytes) {
        QBuffer buffer;
        buffer.setData(bytes);
        buffer.open(QIODevice::ReadOnly);
        if (const Result<RunSummary> summary = readRunLog(buffer, "input"))
            use({scratchPath("script.pig"), scriptOf(bytes)},
                {.engine = summary->dags.engine(), .summary = *summary});
    };
}

/// Most of a log is noise. What is left is taken whole, and in pieces, since any part of a log may be opened.
QList<QByteArray> logSeeds() {
    static const QRegularExpression noise(
        R"(^(?:\tat |\t\t(?!PRO|SPI|OUTPUT_REC)|.*(?:INFO|WARN) +(?!.*(?:Launcher|DagBuilder|TezJob |Main|ScriptState|job_\w+$|TASK_FIN))).*\n)",
        QRegularExpression::MultilineOption);
    constexpr qsizetype longest = 9'000;
    constexpr qsizetype piece = 3'000;
    QList<QByteArray> seeds = filesIn({"tests/cases/forms"}, {"*.summary.txt"});
    for (const QByteArray& log : filesIn({"tests/logs"}, {"*.log"})) {
        const QByteArray kept = QString::fromUtf8(log).remove(noise).toUtf8();
        seeds << kept.right(longest);
        for (qsizetype end = kept.size(); end > 0; end -= piece)
            seeds << kept.first(end).right(piece);
    }
    return seeds;
}

} // namespace

Target logTarget() {
    return {"log",
            {alone(printReports), alone(printAdvice), alone(printPlans), alone(printAdvice),
             alone(saveAndShare), overItsScript(printReports), overItsScript(printAdvice),
             overItsScript(saveAndShare)},
            logSeeds};
}

} // namespace pigscope::fuzz
