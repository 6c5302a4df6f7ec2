#pragma once

#include "tests/agreement/random/pig_answers.h"

namespace pigscope::test {

/// A question, and how Pigscope's answer stands to Pig's.
struct Trial {
    enum class Outcome {
        Same,
        Different,
        /// Pig's engines give different rows, and Pigscope gives those of one.
        PigDisagreesWithItself,
        /// Pig gave no plan, or no rows on either engine.
        PigFails,
    };

    QString name;
    Question question;
    Outcome outcome = Outcome::Same;
    /// What differs, or what Pig said.
    QString detail;
};

/// Fills in each outcome. Pig runs a script on its other engine only if the first gives other rows, or none.
Result<void> judge(QList<Trial>& trials, PigAnswers& pig);

/// Takes steps and rows out of each script for as long as it still differs. A round tries one smaller script
/// for each trial, so the number of JVMs does not grow with the number of trials.
Result<void> shrink(QList<Trial>& differences, PigAnswers& pig);

} // namespace pigscope::test
