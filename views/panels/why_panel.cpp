#include "views/panels/why_panel.h"

#include "core/base/wording.h"
#include "core/inspect/two_plans.h"
#include "core/reports/verdict_text.h"
#include "views/panels/card.h"
#include "views/style/application_style.h"
#include "views/style/flow_layout.h"
#include "views/style/marks.h"

#include <QBoxLayout>
#include <QButtonGroup>
#include <QLabel>
#include <QPushButton>

namespace pigscope {
namespace {

QLabel* insetText(const QString& text, TextRole role) {
    QLabel* label = paragraphLabel(text, role);
    label->setContentsMargins(4, 0, 4, 0);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    return label;
}

Tone toneOf(Change change) {
    return change == Change::Added ? Tone::Added : change == Change::Removed ? Tone::Removed : Tone::Plain;
}

QString differenceText(const Difference& difference) {
    const auto name = [](const DiffSide& side) { return side.label.isEmpty() ? side.id : side.label; };
    if (difference.change != Change::Changed)
        return difference.change == Change::Added ? "Added " + name(difference.second)
                                                  : "Removed " + name(difference.first);
    const QString text = name(difference.first) == name(difference.second)
                             ? "Changed " + name(difference.first)
                             : phrase("%1 → %2", name(difference.first), name(difference.second));
    return difference.details.isEmpty() ? text : phrase("%1 (%2)", text, difference.details.join("; "));
}

} // namespace

WhyPanel::WhyPanel(QWidget* parent) : QScrollArea(parent) {
    setObjectName("why");
    setAccessibleName("Why");
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFocusPolicy(Qt::NoFocus);
    setMinimumWidth(240);
}

void WhyPanel::setComparison(const Comparison& comparison) {
    auto* page = new QWidget;
    m_column = new QVBoxLayout(page);
    m_column->setContentsMargins(8, 0, 8, 12);
    m_column->setSpacing(2);
    m_cards = new QButtonGroup(page);
    m_remedyRows.clear();
    if (comparison.twoPlans) {
        addDifferences(comparison);
    } else if (!comparison.pass) {
        addOverview(comparison);
    } else if (!comparison.verdict) {
        addHeading(comparison.pass->info().title, comparison.skipped.isEmpty()
                                                      ? "Nothing to do in this plan"
                                                      : "Not run, because " + comparison.skipped);
        addParagraph(comparison.pass->info().summary);
    } else {
        const qsizetype count = comparison.decisions.size();
        addHeading(comparison.verdict->headline,
                   contextLine(*comparison.verdict) +
                       (count > 1 ? phrase(" · one of the pass's %1 decisions", count) : ""));
        addFindings(*comparison.verdict);
    }
    refreshRemedies();
    m_column->addStretch();
    replacePage(this, page);
}

bool WhyPanel::select(const QString& criterionId) {
    auto* card = widget() && !criterionId.isEmpty() ? widget()->findChild<Card*>(criterionId) : nullptr;
    if (card)
        card->setChecked(true);
    return card != nullptr;
}

void WhyPanel::addHeading(const QString& headline, const QString& context) {
    QLabel* title = insetText(headline, TextRole::Headline);
    title->setObjectName("headline");
    m_column->addWidget(title);
    m_column->addWidget(insetText(context, TextRole::Muted));
    m_column->addSpacing(6);
}

void WhyPanel::addParagraph(const QString& text) {
    m_column->addWidget(insetText(text, TextRole::Body));
    m_column->addSpacing(6);
}

void WhyPanel::addOverview(const Comparison& comparison) {
    const Plan& plan = comparison.before;
    addHeading(comparison.planHeadline(),
               phrase("%1 · %2", comparison.part == TracePart::Logical ? "Logical plan" : toText(plan.engine()),
                      sizeText(plan)));
    addParagraph("Rows flow down. Choose a pass or a decision on the left to see what it changes, and why.");
    addParagraph("Click an operator to find it in the plan text, and double-click it to look inside.");
}

void WhyPanel::addFindings(const Decision& decision) {
    m_decision = decision;
    const QList<Finding> findings = decision.findingsByUrgency();
    const auto addNotes = [&] {
        for (const QString& note : decision.notes)
            addParagraph(note);
        m_column->addWidget(remedyRow(nullptr));
    };
    // What blocks the rule is the story. Where nothing does, the notes are.
    const bool isBlocked = std::ranges::any_of(findings, &Finding::blocks);
    if (!isBlocked)
        addNotes();
    for (const Finding& finding : findings) {
        const bool needsAttention =
            !finding.fix.isEmpty() && (decision.candidate || decision.pass->info().isLogical);
        QStringList paragraphs = {finding.reason, finding.fix};
        paragraphs.removeAll(QString());
        auto* card = new Card(toneOf(finding), finding.criterion->title, paragraphs,
                              needsAttention ? Card::Look::Tinted : Card::Look::Line);
        card->setObjectName(finding.criterion->id);
        card->setToolTip(
            plainToolTip(phrase("%1 (%2): %3", finding.criterion->id, finding.status, finding.criterion->why)));
        card->addPart(remedyRow(&finding));
        addCard(card, finding);
        m_column->addSpacing(needsAttention ? 4 : 0);
    }
    m_column->addSpacing(8);
    if (isBlocked) {
        addNotes();
        m_cards->buttons().constFirst()->setChecked(true);
    }
}

void WhyPanel::addDifferences(const Comparison& comparison) {
    constexpr qsizetype mostListed = 60;
    const PlanDifferences differences = differencesOf(comparison);
    addHeading(differences.isEmpty() ? "The plans are the same" : "The plans differ",
               differences.isEmpty() ? "Ids and temporary files do not count." : differences.summary());
    for (const StageDifference& stage : differences.stages.mid(0, mostListed)) {
        QStringList lines;
        const Finding where{
            .evidence = {(comparison.before.find(stage.stage) ? comparison.before : comparison.after)
                             .stage(stage.stage)}};
        for (const Difference& op : stage.operators)
            lines << differenceText(op);
        addCard(new Card(toneOf(stage.change), differenceText(stage), lines.mid(0, mostListed),
                         Card::Look::Outlined),
                where);
        m_column->addSpacing(4);
    }
    for (const Difference& edge : differences.edges.mid(0, mostListed))
        addParagraph("Edge: " + differenceText(edge));
    if (differences.stages.size() > mostListed || differences.edges.size() > mostListed)
        addParagraph("“pigscope diff” lists them all.");
}

void WhyPanel::addCard(Card* card, const Finding& finding) {
    card->setCheckable(true);
    m_cards->addButton(card);
    m_column->addWidget(card);
    connect(card, &Card::toggled, this, [this, finding](bool checked) {
        if (checked)
            emit findingSelected(finding);
    });
    // A click on the one that is selected brings its evidence back into view.
    connect(card, &Card::clicked, this, [this, finding] { emit findingSelected(finding); });
}

QWidget* WhyPanel::remedyRow(const Finding* finding) {
    auto* row = new QWidget;
    m_remedyRows.emplace_back(finding ? finding->criterion : nullptr, new FlowLayout(row));
    row->setContentsMargins(finding ? QMargins() : QMargins(4, 0, 0, 6));
    return row;
}

void WhyPanel::refreshRemedies() {
    for (const auto& [criterion, buttons] : std::as_const(m_remedyRows)) {
        buttons->clear();
        for (const RemedySource& source : std::as_const(m_remedySources)) {
            for (const Remedy& remedy :
                 source(m_decision, criterion ? m_decision.finding(criterion->id) : nullptr)) {
                QPushButton* button = buttonFor(remedy);
                button->setProperty("remedy", true);
                buttons->addWidget(button);
            }
        }
    }
}

} // namespace pigscope
