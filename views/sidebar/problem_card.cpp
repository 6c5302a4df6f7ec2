#include "views/sidebar/problem_card.h"

#include "core/advice/rule.h"
#include "core/base/wording.h"
#include "views/learn/prose_view.h"
#include "views/sidebar/charts.h"
#include "views/style/application_style.h"
#include "views/style/flow_layout.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace pigscope {

namespace {

/// In a sidebar of the usual width.
constexpr int diffWidth = 296;
constexpr int tallestDiffAboveButtons = 160;

QString placeAnd(const Problem& problem, const QString& more) {
    QStringList parts = {problem.source.line > 0 ? phrase("line %1", problem.source.line) : QString(), more};
    parts.removeAll(QString());
    return parts.isEmpty() ? toText(problem.severity) : parts.join(" · ");
}

QString gainOf(const advice::Fix& fix) {
    if (!fix.effect || !fix.effect->metric)
        return fix.summary;
    const Metric& metric = *fix.effect->metric;
    return phrase("%1 %2 → %3", QString(metric.title).toLower(), quantityText(fix.effect->from, metric.unit),
                  quantityText(fix.effect->to, metric.unit));
}

/// The figure that the fix is about, and one more that it moves by a tenth, for better or worse.
QList<QWidget*> barsFor(const advice::Fix::Effect& effect) {
    QList<QWidget*> bars;
    if (effect.metric)
        bars << changeBars(effect.metric->title, effect.from, effect.to, effect.metric->unit);
    for (const auto figure : {&Work::bytesSpilled, &Work::rowsShuffled, &Work::peakRowsHeld}) {
        const auto metric = std::ranges::find(allMetrics(), figure, &Metric::value);
        const qint64 before = effect.before.*figure;
        const qint64 after = effect.after.*figure;
        if (bars.size() < 2 && metric != allMetrics().end() && &*metric != effect.metric &&
            std::abs(before - after) > before / 10)
            bars << changeBars(metric->title, before, after, metric->unit);
    }
    return bars;
}

} // namespace

Tone toneOf(advice::Severity severity) {
    return severity == advice::Severity::Error     ? Tone::Error
           : severity == advice::Severity::Warning ? Tone::Blocking
                                                   : Tone::Unknown;
}

ListRow rowFor(const Problem& problem) {
    return {.title = problem.title,
            .detail = placeAnd(problem, problem.fix ? gainOf(*problem.fix) : problem.grounds),
            .tone = toneOf(problem.severity),
            .sign = ListRow::Sign::Badge,
            .tip = phrase("%1: %2", problem.severity, problem.reason)};
}

ProblemCard::ProblemCard(QWidget* parent) : OpenCard(parent), m_body(addSection()) {
    setObjectName("problem");
    m_body->layout()->setSpacing(8);
}

void ProblemCard::setProblem(const Problem& problem) {
    renew(m_body);
    setHeading(toneOf(problem.severity), ListRow::Sign::Badge, problem.title,
               placeAnd(problem, problem.grounds));
    addEvidence(problem);
    QWidget* diff = problem.fix ? hunksView(problem.hunks) : nullptr;
    // A tall one comes after the buttons, which it would push out of sight.
    const bool isTall = diff && diff->heightForWidth(diffWidth) > tallestDiffAboveButtons;
    if (problem.fix) {
        addFix(*problem.fix, isTall ? nullptr : diff);
    } else if (!problem.remedy.isEmpty()) {
        add(plainLabel("What to do", TextRole::Strong));
        add(cardText(problem.remedy));
    }
    addButtons(problem);
    if (isTall)
        add(diff);
    QWidget* page = new ProseView(problem.rule->page, 13);
    page->setObjectName("rulePage");
    add(foldFor(page, phrase("The rule behind this: %1", QString(problem.rule->id)), "showRule"));
    add(page);
}

void ProblemCard::addEvidence(const Problem& problem) {
    add(cardText(problem.reason));
    if (!problem.keys.isEmpty())
        add(keyChart(problem.keys, problem.inputs));
    if (problem.counters.isEmpty())
        return;
    QLabel* counters = cardText(problem.counters.join('\n'));
    counters->setObjectName("loggedCounters");
    counters->setFont(sansFont(12));
    add(counters);
}

void ProblemCard::addFix(const advice::Fix& fix, QWidget* diff) {
    QLabel* summary = paragraphLabel("Fix: " + fix.summary, TextRole::Strong);
    summary->setContentsMargins(0, 6, 0, 0);
    add(summary);
    if (diff)
        add(diff);
    if (!fix.caution.isEmpty())
        add(paragraphLabel(fix.caution, TextRole::Muted));
    for (QWidget* bars : fix.effect ? barsFor(*fix.effect) : QList<QWidget*>())
        add(bars);
    const bool isProven = fix.verified != advice::Verified::No;
    QLabel* verdict = paragraphLabel((isProven ? "✓ " : "? ") + fix.verdict);
    verdict->setObjectName("fixVerdict");
    verdict->setFont(sansFont(12, QFont::Medium));
    setTone(verdict, isProven ? Tone::Holds : Tone::Unknown);
    add(verdict);
}

void ProblemCard::addButtons(const Problem& problem) {
    auto* row = new QWidget;
    auto* buttons = new FlowLayout(row);
    const auto offer = [&](const QString& text, const char* name, void (ProblemCard::*request)()) {
        auto* button = new QPushButton(text);
        button->setObjectName(name);
        button->setAutoDefault(true);
        connect(button, &QPushButton::clicked, this, request);
        buttons->addWidget(button);
        return button;
    };
    if (problem.fix) {
        QPushButton* apply = offer("Apply fix", "applyFix", &ProblemCard::fixRequested);
        apply->setProperty("primary", true);
        apply->setToolTip("Undo takes it back, and nothing is saved until you save");
    }
    if (problem.hasShuffle)
        offer("Watch the shuffle", "watchShuffle", &ProblemCard::shuffleRequested);
    if (problem.isInScript)
        offer("Ignore", "ignore", &ProblemCard::ignoreRequested)
            ->setToolTip("Writes a comment above the statement");
    add(row);
    row->setVisible(buttons->count() > 0);
}

void ProblemCard::add(QWidget* part) {
    m_body->layout()->addWidget(part);
}

} // namespace pigscope
