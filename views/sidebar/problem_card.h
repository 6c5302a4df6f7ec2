#pragma once

#include "core/reports/advice/advised_file.h"
#include "views/sidebar/open_card.h"

namespace pigscope {

/// A finding, with what the window shows beside it.
struct Problem : ReportedFinding {
    /// What the log counted for its stage.
    QStringList counters;
    /// "measured on ./sample". Empty for what holds on any data.
    QString grounds;
    /// Its statement is in the open script, so a comment there can hide it.
    bool isInScript = false;
    /// Its stage gets its rows from a shuffle.
    bool hasShuffle = false;
};

Tone toneOf(advice::Severity severity);
/// The problem while it is closed.
ListRow rowFor(const Problem& problem);

/// The problem that is open: its evidence, its fix with what that was measured to do, and what can be done.
class ProblemCard : public OpenCard {
    Q_OBJECT

public:
    explicit ProblemCard(QWidget* parent = nullptr);

    void setProblem(const Problem& problem);

signals:
    void fixRequested();
    void shuffleRequested();
    void ignoreRequested();

private:
    void addEvidence(const Problem& problem);
    /// `diff` may be null.
    void addFix(const advice::Fix& fix, QWidget* diff);
    void addButtons(const Problem& problem);
    void add(QWidget* part);

    QWidget* m_body;
};

} // namespace pigscope
