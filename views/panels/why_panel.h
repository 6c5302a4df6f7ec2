#pragma once

#include "core/inspect/comparison.h"
#include "views/panels/remedy.h"

#include <QScrollArea>

class QButtonGroup;
class QVBoxLayout;

namespace pigscope {

class Card;
class FlowLayout;

/// The verdict of the current step and every criterion behind it, failures first.
class WhyPanel : public QScrollArea {
    Q_OBJECT

public:
    explicit WhyPanel(QWidget* parent = nullptr);

    /// It selects the first criterion that blocks the rule, if there is one.
    void setComparison(const Comparison& comparison);
    /// As a click on its card would. False if the step has no such criterion.
    bool select(const QString& criterionId);

    /// What can be done about a finding or, where that is null, about the decision as a whole.
    using RemedySource = std::function<QList<Remedy>(const Decision&, const Finding*)>;
    void addRemedySource(const RemedySource& source) { m_remedySources << source; }
    /// Asks the sources again, and leaves all else as it is.
    void refreshRemedies();

signals:
    void findingSelected(const pigscope::Finding& finding);

private:
    void addHeading(const QString& headline, const QString& context);
    void addParagraph(const QString& text);
    void addOverview(const Comparison& comparison);
    void addFindings(const Decision& decision);
    void addDifferences(const Comparison& comparison);
    void addCard(Card* card, const Finding& finding);
    QWidget* remedyRow(const Finding* finding);

    QVBoxLayout* m_column = nullptr;
    QButtonGroup* m_cards = nullptr;
    QList<RemedySource> m_remedySources;
    Decision m_decision;
    /// A null criterion stands for the whole decision.
    QList<std::pair<const Criterion*, FlowLayout*>> m_remedyRows;
};

} // namespace pigscope
