#include "views/sidebar/step_card.h"

#include "core/base/wording.h"
#include "core/reports/verdict_text.h"
#include "views/finding_words.h"
#include "views/panels/card.h"
#include "views/panels/remedy_row.h"
#include "views/sidebar/charts.h"
#include "views/sidebar/move_bar.h"
#include "views/style/application_style.h"
#include "views/style/marks.h"

#include <QBoxLayout>
#include <QButtonGroup>
#include <QLabel>
#include <QPushButton>

namespace pigscope {
namespace {

/// "Union elimination · line 3 · 1 criterion fails". Pig's id for the target is in the details.
QString contextOf(const Decision& decision) {
    return decision.pass->info().title + " · " + contextLine(decision).section(" · ", 1);
}

/// Whether the two have the same cards, whatever lines and operators those point at.
bool readsTheSame(const Decision& first, const Decision& second) {
    const auto words = [](const Finding& finding) {
        return std::tie(finding.criterion, finding.status, finding.reason, finding.fix);
    };
    return first.pass == second.pass && first.candidate == second.candidate &&
           first.headline == second.headline && first.notes == second.notes &&
           std::ranges::equal(first.findings, second.findings, {}, words, words);
}

bool forcesRule(const Decision& decision) {
    return decision.pass && decision.outcome == Outcome::Forced;
}

} // namespace

StepCard::StepCard(QWidget* parent) : OpenCard(parent), m_story(addSection()), m_moves(new MoveBar) {
    setObjectName("why");
    // Above the savings, which a single move lacks, so that its buttons stay under the pointer.
    addFixture(m_moves);
    m_savings = addSection();
    m_savings->setObjectName("savings");
    m_savings->hide();
    m_criteria = addSection();
    m_criteria->layout()->setSpacing(0);
}

void StepCard::setComparison(const Comparison& comparison) {
    const bool wasForced = forcesRule(m_decision);
    if (!comparison.pass)
        showOverview(comparison);
    else if (!comparison.verdict)
        showIdlePass(comparison);
    else
        showVerdict(*comparison.verdict, comparison.decisions.size());
    if (forcesRule(m_decision) != wasForced)
        setSavings(std::exchange(m_changes, {}));
    refreshRemedies();
    for (QWidget* section : {m_story, m_criteria})
        section->setVisible(section->layout()->count() > 0);
}

void StepCard::setSavings(const QList<Saving>& savings) {
    QList<Saving> changes = savings;
    changes.removeIf([](const Saving& saving) { return saving.before == saving.after; });
    const auto figures = [](const Saving& saving) {
        return std::tie(saving.name, saving.before, saving.after);
    };
    if (std::ranges::equal(std::exchange(m_changes, changes), changes, {}, figures, figures))
        return;
    QVBoxLayout* column = renew(m_savings);
    const auto size = [](const Saving& saving) {
        return saving.before == 0 ? 0 : std::abs(saving.before - saving.after);
    };
    const auto most = std::ranges::max_element(changes, {}, size);
    // What a forced rule saves is no gain, so it gets no green bar.
    const bool hasBars = !forcesRule(m_decision);
    QStringList others;
    for (const Saving& saving : changes) {
        if (hasBars && (column->count() == 0 || &saving == &*most))
            column->addWidget(changeBars(saving.name, saving.before, saving.after));
        else
            others << phrase("%1 %2 → %3", saving.name, quantityText(saving.before), quantityText(saving.after))
                          .replace(' ', QChar::Nbsp);
    }
    if (!others.isEmpty())
        column->addWidget(paragraphLabel(others.join(" · "), TextRole::Muted));
    m_savings->setVisible(column->count() > 0);
}

bool StepCard::select(const QString& criterionId) {
    const QList<QAbstractButton*> cards = m_cards ? m_cards->buttons() : QList<QAbstractButton*>();
    const auto card = std::ranges::find(cards, criterionId, &QObject::objectName);
    if (card == cards.end() || criterionId.isEmpty())
        return false;
    (*card)->parentWidget()->show();
    (*card)->setChecked(true);
    return true;
}

void StepCard::clear() {
    renew(m_story);
    renew(m_criteria);
    delete std::exchange(m_cards, new QButtonGroup(this));
    m_remedyRows.clear();
    m_decision = {};
}

void StepCard::showIdlePass(const Comparison& comparison) {
    clear();
    setHeading(Tone::NotApplicable, ListRow::Sign::Stroke, comparison.pass->info().title,
               comparison.skipped.isEmpty() ? "Nothing to do in this plan"
                                            : "Not run, because " + comparison.skipped);
    m_story->layout()->addWidget(cardText(comparison.pass->info().summary));
}

void StepCard::showVerdict(const Decision& verdict, qsizetype decisionCount) {
    setHeading(toneOf(verdict), ListRow::Sign::Stroke, verdict.headline,
               contextOf(verdict) +
                   (decisionCount > 1 ? phrase(" · one of the pass's %1 decisions", decisionCount) : ""));
    // Most edits to a script leave the words as they are, and new cards would cost a frame.
    if (!readsTheSame(m_decision, verdict)) {
        clear();
        addFindings(verdict);
    }
    m_decision = verdict;
    selectFirstBlocker();
}

void StepCard::selectFirstBlocker() {
    if (QAbstractButton* selected = m_cards->checkedButton()) {
        m_cards->setExclusive(false);
        selected->setChecked(false);
        m_cards->setExclusive(true);
    }
    if (std::ranges::any_of(m_decision.findings, &Finding::blocks))
        m_cards->buttons().constFirst()->setChecked(true);
}

void StepCard::showOverview(const Comparison& comparison) {
    clear();
    const Plan& plan = comparison.before;
    setHeading(Tone::NotApplicable, ListRow::Sign::Stroke, comparison.planHeadline(),
               phrase("%1 · %2", comparison.part == TracePart::Logical ? "Logical plan" : toText(plan.engine()),
                      sizeText(plan)));
    m_story->layout()->addWidget(
        cardText("Rows flow down. Click an operator for its details, and double-click it to look inside."));
}

void StepCard::addFindings(const Decision& decision) {
    const QList<Finding> findings = decision.findingsByUrgency();
    auto* idle = new QWidget(m_criteria);
    auto* idleColumn = new QVBoxLayout(idle);
    idleColumn->setContentsMargins({});
    idleColumn->setSpacing(0);
    // What blocks the rule is the story. Where nothing does, the notes are.
    const bool isBlocked = std::ranges::any_of(findings, &Finding::blocks);
    const auto addNotes = [&] {
        for (const QString& note : decision.notes)
            m_story->layout()->addWidget(cardText(note));
        m_story->layout()->addWidget(remedyRow(nullptr));
    };
    if (!isBlocked)
        addNotes();
    for (const Finding& finding : findings) {
        const bool needsAttention =
            !finding.fix.isEmpty() && (decision.candidate || decision.pass->info().isLogical);
        QLayout* column = needsAttention                            ? m_story->layout()
                          : finding.status == Status::NotApplicable ? idleColumn
                                                                    : m_criteria->layout();
        column->addWidget(cardFor(finding, needsAttention));
    }
    QWidget* fold =
        foldFor(idle, counted(idleColumn->count(), "criterion does", "criteria do") + " not apply here",
                "idleCriteria");
    fold->setProperty("fold", "quiet");
    m_criteria->layout()->addWidget(fold);
    m_criteria->layout()->addWidget(idle);
    fold->setVisible(idleColumn->count() > 0);
    if (isBlocked)
        addNotes();
}

Card* StepCard::cardFor(const Finding& finding, bool needsAttention) {
    const auto [title, rest] = wordsFor(finding);
    QStringList paragraphs = {rest, finding.fix};
    paragraphs.removeAll(QString());
    auto* card =
        new Card(toneOf(finding), title, paragraphs, needsAttention ? Card::Look::Tinted : Card::Look::Line);
    card->setObjectName(finding.criterion->id);
    card->setToolTip(plainToolTip(phrase("The rule needs: %1 (%2). %3", finding.criterion->title,
                                         finding.criterion->id, finding.criterion->why)));
    card->addPart(remedyRow(&finding));
    return selectable(card, [this, id = finding.criterion->id] { return *m_decision.finding(id); });
}

Card* StepCard::selectable(Card* card, const std::function<Finding()>& finding) {
    card->setCheckable(true);
    m_cards->addButton(card);
    connect(card, &Card::toggled, this, [this, finding](bool checked) {
        if (checked)
            emit findingSelected(finding());
    });
    // A click on the one that is selected brings its evidence back into view.
    connect(card, &Card::clicked, this, [this, finding] { emit findingSelected(finding()); });
    return card;
}

QWidget* StepCard::remedyRow(const Finding* finding) {
    return m_remedyRows.emplace_back(finding ? finding->criterion : nullptr, new RemedyRow).second;
}

void StepCard::refreshRemedies() {
    for (const auto& [criterion, row] : std::as_const(m_remedyRows)) {
        QList<Remedy> remedies;
        for (const RemedySource& source : std::as_const(m_remedySources))
            remedies << source(m_decision, criterion ? m_decision.finding(criterion->id) : nullptr);
        row->setRemedies(remedies);
    }
}

} // namespace pigscope
