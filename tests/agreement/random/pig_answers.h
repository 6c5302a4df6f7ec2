#pragma once

#include "tests/agreement/pig_case.h"
#include "tests/support/random_script.h"

#include <QJsonValue>

namespace pigscope::test {

enum class Aspect { Stages, Rows };

/// What Pig is asked: to explain a script, or to run it.
struct Question {
    RandomScript script;
    Aspect aspect = Aspect::Stages;
    Engine engine = Engine::MapReduce;
};

/// Writes the script and its data as a case.
void writeScript(const RandomScript& script, const QString& folder);

/// One Pig, and a folder that keeps its answers by a hash of the script and its data.
class PigAnswers {
public:
    PigAnswers(QString pig, const QString& folder) : m_pig(std::move(pig)), m_folder(folder) {}

    /// Has Pig answer those that it has not answered before, in few JVMs.
    Result<void> gather(const QList<Question>& questions);

    /// These are for a question that was gathered. An error holds Pig's words.
    [[nodiscard]] Result<QString> plan(const Question& question) const;
    [[nodiscard]] Result<StoredRows> rows(const Question& question) const;
    /// The script and its data, for Pigscope to read.
    [[nodiscard]] PigCase caseOf(const RandomScript& script) const;

    [[nodiscard]] int jvmsStarted() const { return m_jvms; }

private:
    [[nodiscard]] QString pathOf(const Question& question) const;
    [[nodiscard]] Result<QJsonValue> answerTo(const Question& question) const;
    /// They are for one engine. The result is how many of them were answered.
    Result<qsizetype> askOneJvm(const QList<Question>& questions);

    QString m_pig;
    QDir m_folder;
    int m_jvms = 0;
};

} // namespace pigscope::test
