#pragma once

#include <QMap>
#include <QStringList>

namespace pigscope::test {

/// A valid script with its data, which the seed alone decides. Its rows do not depend on the plan. They are
/// stored under `out`, and only in `out/sorted` does their order count.
///
/// Pig's answers are kept by the text of a script, so a change to what a seed gives makes Pig run them all
/// again.
class RandomScript {
public:
    explicit RandomScript(quint32 seed);

    [[nodiscard]] QString text() const;
    /// The text of each file that it loads, by its path.
    [[nodiscard]] QMap<QString, QString> tables() const;

    struct Smaller;
    /// Each has one store or one step less, or a plainer one. The last steps come first.
    [[nodiscard]] QList<Smaller> withFewerSteps() const;
    /// Each has half of one table.
    [[nodiscard]] QList<Smaller> withFewerRows() const;

private:
    struct Step {
        /// As in `ScriptForm`.
        QString form;
        /// Earlier steps.
        QList<qsizetype> inputs;
        bool isStore = false;
    };

    /// The stores and the steps that they need, in order.
    [[nodiscard]] QList<qsizetype> liveSteps() const;
    [[nodiscard]] RandomScript bypassing(qsizetype step, qsizetype input) const;

    QList<Step> m_steps;
    QMap<QString, QStringList> m_tables;
};

struct RandomScript::Smaller {
    /// Names what was taken out. It means the same after other things are.
    QString change;
    RandomScript script;
};

} // namespace pigscope::test
