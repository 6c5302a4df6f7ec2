#pragma once

#include "core/inspect/comparison.h"
#include "views/panels/remedy.h"
#include "views/sidebar/open_card.h"

class QButtonGroup;

namespace pigscope {

class Card;
class MoveBar;
class RemedyRow;

/// The step that is open: its verdict, what it saves, its moves, and every criterion behind it, failures first.
class StepCard : public OpenCard {
    Q_OBJECT

public:
    explicit StepCard(QWidget* parent = nullptr);

    [[nodiscard]] MoveBar* moves() const { return m_moves; }

    /// It selects the first criterion that blocks the rule, if there is one.
    void setComparison(const Comparison& comparison);
    /// Those that do not change are left out. The first and the one that changes most get bars.
    void setSavings(const QList<Saving>& savings);
    /// As a click on it would. False if the step has no such criterion.
    bool select(const QString& criterionId);

    /// What can be done about a finding or, where that is null, about the decision as a whole.
    using RemedySource = std::function<QList<Remedy>(const Decision&, const Finding*)>;
    void addRemedySource(const RemedySource& source) { m_remedySources << source; }
    /// Asks the sources again, and leaves all else as it is.
    void refreshRemedies();

signals:
    void findingSelected(const pigscope::Finding& finding);

private:
    void clear();
    void showVerdict(const Decision& verdict, qsizetype decisionCount);
    void selectFirstBlocker();
    void showOverview(const Comparison& comparison);
    void showIdlePass(const Comparison& comparison);
    void addFindings(const Decision& decision);
    Card* cardFor(const Finding& finding, bool needsAttention);
    Card* selectable(Card* card, const std::function<Finding()>& finding);
    QWidget* remedyRow(const Finding* finding);

    QWidget* m_story;
    QWidget* m_savings;
    MoveBar* m_moves;
    QWidget* m_criteria;
    QButtonGroup* m_cards = nullptr;
    QList<RemedySource> m_remedySources;
    /// That of the cards. It has no pass while they show anything else.
    Decision m_decision;
    QList<Saving> m_changes;
    /// A null criterion stands for the whole decision.
    QList<std::pair<const Criterion*, RemedyRow*>> m_remedyRows;
};

} // namespace pigscope
