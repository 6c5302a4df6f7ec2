#pragma once

#include "core/learn/staging.h"

namespace pigscope {

/// A prediction as it is put to the learner, and what the optimizer and the executor make of it.
struct Question {
    /// Plain text, as are the choices.
    QString text;
    /// None where the answer is a number.
    QStringList choices;
    /// Several criteria may fail.
    QStringList rightAnswers;
    /// Why, in Markdown. It may be empty.
    QString reason;
};

/// It fails if the answer is not the one that the lesson was written for.
Result<Question> questionFor(const Prediction& prediction, const Staging& staging);

struct Goal {
    bool isMet = false;
    QString sentence;
    /// The first few that only one of the two scripts stores.
    QList<DifferingRow> rows;
};

/// Holds the edited script against the scene's own, with every pass run on both. An error is the script's.
Result<QList<Goal>> judgeChallenge(const Challenge& challenge, const Scene& scene, const QString& script,
                                   const std::atomic<bool>* cancel = nullptr);

} // namespace pigscope
