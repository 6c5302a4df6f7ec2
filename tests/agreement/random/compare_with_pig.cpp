#include "tests/agreement/random/compare_with_pig.h"

#include "core/base/wording.h"
#include "tests/agreement/random/trials.h"
#include "tests/support/fixtures.h"

namespace pigscope::test {
namespace {

QString topicOf(const Question& question) {
    return question.aspect == Aspect::Rows ? "rows" : "stages-" + engineId(question.engine);
}

QList<Trial> trialsOf(const PigComparison& comparison) {
    constexpr quint32 scriptsForEachSeed = 100'000;
    QList<Trial> trials;
    for (int number = 0; number < comparison.count; ++number) {
        const RandomScript script(comparison.seed * scriptsForEachSeed + number);
        for (const Question& question :
             {Question{script, Aspect::Stages, Engine::MapReduce},
              Question{script, Aspect::Stages, Engine::Tez},
              Question{script, Aspect::Rows, number % 2 == 0 ? Engine::MapReduce : Engine::Tez}})
            trials << Trial{phrase("%1-%2-%3", topicOf(question), comparison.seed, number), question};
    }
    return trials;
}

QString shareText(const QList<Trial>& trials, const QString& topic) {
    QMap<Trial::Outcome, int> counts;
    for (const Trial& trial : trials)
        counts[trial.outcome] += topicOf(trial.question) == topic ? 1 : 0;
    const int ofOneEngine = counts[Trial::Outcome::PigDisagreesWithItself];
    const int same = counts[Trial::Outcome::Same] + ofOneEngine;
    const int compared = same + counts[Trial::Outcome::Different];
    // Rounded down, so that 100% means all.
    const int permille = 1000 * same / std::max(compared, 1);
    QString text = phrase("%1: %2 of %3 agree (%4.%5%)", topic, same, compared, permille / 10, permille % 10);
    if (ofOneEngine > 0)
        text += phrase(", %1 of them with only one of Pig's engines", ofOneEngine);
    if (const int failed = counts[Trial::Outcome::PigFails]; failed > 0)
        text += phrase("; Pig itself failed on %1 more", failed);
    return text;
}

void writeCase(const Question& question, const PigAnswers& pig, const QString& folder) {
    QDir(folder).removeRecursively();
    writeScript(question.script, folder);
    if (question.aspect == Aspect::Stages) {
        writeText(phrase("%1/%2.txt", folder, engineId(question.engine)), must(pig.plan(question)));
        return;
    }
    const StoredRows stores = must(pig.rows(question));
    for (const auto& [name, rows] : stores.asKeyValueRange())
        writeText(phrase("%1/rows/%2.txt", folder, name), rows);
}

/// The shortest first. Those that shrank to one script are one case.
void reportDifferences(QList<Trial> differences, const PigComparison& comparison, const PigAnswers& pig,
                       QTextStream& report) {
    std::stable_sort(differences.begin(), differences.end(), [](const Trial& left, const Trial& right) {
        return left.question.script.text().size() < right.question.script.text().size();
    });
    QSet<QString> written;
    for (const Trial& trial : std::as_const(differences)) {
        const QString script = trial.question.script.text();
        if (written.contains(topicOf(trial.question) + script))
            continue;
        written << topicOf(trial.question) + script;
        const QString folder = QDir(comparison.casesFolder).filePath(trial.name);
        writeCase(trial.question, pig, folder);
        report << folder << ": " << trial.detail << '\n' << (comparison.shrinks ? script + '\n' : QString());
    }
}

} // namespace

Result<qsizetype> compareWithPig(const PigComparison& comparison, QTextStream& report) {
    PigAnswers pig(comparison.pig, comparison.answersFolder);
    QList<Trial> trials = trialsOf(comparison);
    QList<Trial> differences;
    return judge(trials, pig)
        .and_then([&]() -> Result<void> {
            if (std::ranges::count(trials, Trial::Outcome::PigFails, &Trial::outcome) == trials.size())
                return failure({}, "Pig failed on every script: " + trials.first().detail);
            differences = trials;
            differences.removeIf([](const Trial& trial) { return trial.outcome != Trial::Outcome::Different; });
            return comparison.shrinks ? shrink(differences, pig) : Result<void>();
        })
        .map([&] {
            reportDifferences(differences, comparison, pig, report);
            for (const Trial& trial : std::as_const(trials)) {
                if (trial.outcome == Trial::Outcome::Same || trial.outcome == Trial::Outcome::Different)
                    continue;
                report << pig.caseOf(trial.question.script).folder().path() << ": " << trial.name
                       << (trial.outcome == Trial::Outcome::PigFails ? ": Pig fails: "
                                                                     : ": Pig's engines differ: ")
                       << trial.detail << '\n';
            }
            for (const char* topic : {"stages-mr", "stages-tez", "rows"})
                report << shareText(trials, topic) << '\n';
            report << "Pig was started " << counted(pig.jvmsStarted(), "time") << ".\n";
            return differences.size();
        });
}

} // namespace pigscope::test
