#include "tests/agreement/random/trials.h"

#include "core/base/wording.h"
#include "tests/agreement/plan_agreement.h"

namespace pigscope::test {
namespace {

Result<void> hasPigsStages(const PigCase& input, Engine engine, const QString& pigs) {
    return input.explain("script.pig --engine " + engineId(engine)).and_then([&](const QString& ours) {
        return samePlan(pigs, ours, Detail::Stages);
    });
}

/// Pigscope's runs are cheap, so both of its engines are held to the rows of one of Pig's.
Result<void> hasPigsRows(const PigCase& input, const StoredRows& pigs) {
    const auto on = [&](Engine engine) {
        return input.run("script.pig --engine " + engineId(engine)).and_then([&](const StoredRows& ours) {
            return sameRows(pigs, ours);
        });
    };
    return on(Engine::MapReduce).and_then([&] { return on(Engine::Tez); });
}

Trial judged(Trial trial, const PigAnswers& pig) {
    const Question& question = trial.question;
    const PigCase input = pig.caseOf(question.script);
    const auto settle = [&](const auto& pigs, const auto& compare) {
        const Result<void> same = pigs.and_then(compare);
        trial.outcome = same   ? Trial::Outcome::Same
                        : pigs ? Trial::Outcome::Different
                               : Trial::Outcome::PigFails;
        trial.detail = same ? QString() : same.error().message;
    };
    if (question.aspect == Aspect::Stages)
        settle(pig.plan(question),
               [&](const QString& plan) { return hasPigsStages(input, question.engine, plan); });
    else
        settle(pig.rows(question), [&](const StoredRows& rows) { return hasPigsRows(input, rows); });
    return trial;
}

Result<void> judgeOnOneEngine(QList<Trial>& trials, PigAnswers& pig) {
    QList<Question> questions;
    for (const Trial& trial : std::as_const(trials))
        questions << trial.question;
    return pig.gather(questions).map([&] {
        for (Trial& trial : trials)
            trial = judged(trial, pig);
    });
}

bool needsOtherEngine(const Trial& trial) {
    return trial.question.aspect == Aspect::Rows && trial.outcome != Trial::Outcome::Same;
}

Trial onOtherEngine(Trial trial) {
    trial.question.engine = trial.question.engine == Engine::Tez ? Engine::MapReduce : Engine::Tez;
    return trial;
}

/// The first change that has not been tried, which then has.
std::optional<RandomScript> nextSmaller(const Question& question, QSet<QString>& tried) {
    QList<RandomScript::Smaller> candidates = question.script.withFewerSteps();
    if (question.aspect == Aspect::Rows)
        candidates << question.script.withFewerRows();
    for (const RandomScript::Smaller& candidate : std::as_const(candidates)) {
        if (!tried.contains(candidate.change)) {
            tried << candidate.change;
            return candidate.script;
        }
    }
    return std::nullopt;
}

Result<void> shrinkOnOneEngine(QList<Trial>& differences, PigAnswers& pig) {
    QList<QSet<QString>> tried(differences.size());
    while (true) {
        QList<Trial> round;
        QList<qsizetype> owners;
        for (qsizetype index = 0; index < differences.size(); ++index) {
            if (const std::optional<RandomScript> smaller =
                    nextSmaller(differences[index].question, tried[index])) {
                round.emplace_back(differences[index]).question.script = *smaller;
                owners << index;
            }
        }
        if (round.isEmpty())
            return {};
        if (Result<void> done = judgeOnOneEngine(round, pig); !done)
            return done;
        for (qsizetype index = 0; index < round.size(); ++index) {
            if (round[index].outcome == Trial::Outcome::Different)
                differences[owners[index]] = round[index];
        }
    }
}

/// Pig runs a small script four times as fast on MapReduce. A difference in rows has been run on both engines.
Trial onCheaperEngine(const Trial& difference, const PigAnswers& pig) {
    if (!needsOtherEngine(difference) || difference.question.engine == Engine::MapReduce)
        return difference;
    const Trial other = judged(onOtherEngine(difference), pig);
    return other.outcome == Trial::Outcome::Different ? other : difference;
}

} // namespace

Result<void> judge(QList<Trial>& trials, PigAnswers& pig) {
    if (Result<void> done = judgeOnOneEngine(trials, pig); !done)
        return done;
    QList<Question> questions;
    for (const Trial& trial : std::as_const(trials)) {
        if (needsOtherEngine(trial))
            questions << onOtherEngine(trial).question;
    }
    return pig.gather(questions).map([&] {
        for (Trial& trial : trials) {
            if (!needsOtherEngine(trial))
                continue;
            const Trial second = judged(onOtherEngine(trial), pig);
            if (trial.outcome == Trial::Outcome::PigFails) {
                trial = second;
            } else if (second.outcome == Trial::Outcome::Same) {
                trial.outcome = Trial::Outcome::PigDisagreesWithItself;
                trial.detail.prepend(phrase("on %1, ", trial.question.engine));
            }
        }
    });
}

Result<void> shrink(QList<Trial>& differences, PigAnswers& pig) {
    QList<Trial> shrunk;
    for (const Trial& difference : std::as_const(differences))
        shrunk << onCheaperEngine(difference, pig);
    return shrinkOnOneEngine(shrunk, pig).and_then([&] { return judge(shrunk, pig); }).map([&] {
        // One that has drifted into a defect of one of Pig's engines stays as it was.
        for (qsizetype index = 0; index < shrunk.size(); ++index) {
            if (shrunk[index].outcome == Trial::Outcome::Different)
                differences[index] = shrunk[index];
        }
    });
}

} // namespace pigscope::test
