#include "views/panels/what_if_panel.h"

#include "core/base/wording.h"
#include "core/inspect/comparison.h"
#include "core/passes/logical/logical_pass.h"
#include "core/passes/pipeline.h"
#include "views/panels/answer_field.h"
#include "views/style/application_style.h"

#include <QApplication>
#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>

namespace pigscope {
namespace {

/// Each step in the sidebar offers the same for its own decision.
constexpr qsizetype mostListed = 20;

QVBoxLayout* columnUnder(const QString& caption) {
    auto* column = new QVBoxLayout;
    column->setSpacing(4);
    column->addWidget(plainLabel(caption, TextRole::Caption));
    return column;
}

QLayout* labelled(QLabel* label, QWidget* control) {
    auto* row = new QHBoxLayout;
    control->setAccessibleName(label->text());
    row->addWidget(label, 1);
    row->addWidget(control);
    return row;
}

} // namespace

WhatIfPanel::WhatIfPanel(QWidget* parent) : QScrollArea(parent) {
    setObjectName("whatIf");
    setAccessibleName("What if");
    setWidgetResizable(true);
    setFocusPolicy(Qt::NoFocus);
}

void WhatIfPanel::setTrace(const Trace& trace, const PassOptions& options) {
    m_trace = trace;
    m_options = options;
    m_isStale = true;
    if (isVisible())
        fill();
}

void WhatIfPanel::showEvent(QShowEvent* event) {
    if (m_isStale)
        fill();
    QScrollArea::showEvent(event);
}

void WhatIfPanel::fill() {
    m_isStale = false;
    const QString focused =
        isAncestorOf(QApplication::focusWidget()) ? QApplication::focusWidget()->objectName() : QString();
    auto* page = new QWidget;
    auto* columns = new QHBoxLayout(page);
    columns->setContentsMargins(14, 8, 14, 8);
    columns->setSpacing(28);
    if (m_trace.logical)
        columns->addLayout(logicalSwitches());
    columns->addLayout(passSwitches());
    columns->addLayout(joinChoices(), 2);
    columns->addLayout(questions(), 3);
    replacePage(this, page);
    if (auto* same = focused.isEmpty() ? nullptr : page->findChild<QWidget*>(focused))
        same->setFocus();
}

QCheckBox* WhatIfPanel::switchFor(const Pass* pass, const QString& title, bool isOn) {
    auto* runs = new QCheckBox(title);
    runs->setObjectName("runs-" + pass->info().id);
    runs->setToolTip(pass->info().summary);
    runs->setChecked(isOn);
    connect(runs, &QCheckBox::clicked, this, [this, pass](bool checked) { emit passSwitched(pass, checked); });
    return runs;
}

QLayout* WhatIfPanel::logicalSwitches() {
    QVBoxLayout* column = columnUnder("LOGICAL PASSES");
    const QList<PigRule> off = rulesSwitchedOff(m_options);
    for (const LogicalPass* pass : logicalPasses()) {
        const bool isChosenOff = std::ranges::find_first_of(off, pass->rules()) != off.end();
        const QString& skipped = std::ranges::find(m_trace.logicalRuns, pass, &PassRun::pass)->skipped;
        QCheckBox* runs = switchFor(pass, pass->info().title, !isChosenOff && skipped.isEmpty());
        // A property is changed where it is set.
        if (skipped.startsWith(disabledRulesProperty)) {
            runs->setEnabled(false);
            runs->setToolTip("Off, because " + skipped);
        }
        column->addWidget(runs);
    }
    column->addStretch();
    return column;
}

QLayout* WhatIfPanel::passSwitches() {
    QVBoxLayout* column = columnUnder("PASSES");
    const bool wasRead = m_trace.opened.context().optimizedByPig;
    for (const Pass* pass : stagePasses()) {
        const PassInfo& info = pass->info();
        const Availability availability = info.on(m_trace.opened.engine());
        if (availability == Availability::Never || (wasRead && info.onPlanText == OnPlanText::Skipped))
            continue;
        column->addWidget(
            switchFor(pass, availability == Availability::OnRequest ? info.title + " (not in Pig)" : info.title,
                      positionOf(m_trace, pass) && !m_options.switchedOff.contains(pass)));
    }
    column->addStretch();
    return column;
}

QWidget* WhatIfPanel::streamRule() {
    using Kind = StreamChoice::Kind;
    QList<StreamChoice> choices = {{Kind::Default}, {Kind::First}, {Kind::Auto}};
    auto* rule = new QComboBox;
    rule->setObjectName("stream");
    rule->setAccessibleName("The input that every join streams");
    rule->addItems({"Stream: last, as Pig does", "Stream: first (original design)", "Stream: by the data"});
    if (m_options.stream.kind == Kind::Alias) {
        choices << m_options.stream;
        rule->addItem("Stream: " + oneLine(m_options.stream.alias, 30));
    }
    rule->setPlaceholderText("Stream: as chosen below");
    rule->setCurrentIndex(
        m_options.streamedInputs.isEmpty() ? static_cast<int>(choices.indexOf(m_options.stream)) : -1);
    connect(rule, &QComboBox::activated, this,
            [this, choices](int index) { emit streamRuleChosen(choices[index]); });
    return rule;
}

QLayout* WhatIfPanel::joinChoices() {
    QVBoxLayout* column = columnUnder("JOINS");
    QList<Decision> joins = m_trace.decisions();
    joins.removeIf([](const Decision& decision) {
        return !decision.shuffle || decision.outcome == Outcome::AlreadyApplied;
    });
    if (!joins.isEmpty() || m_options.stream != StreamChoice())
        column->addWidget(streamRule());
    for (const Decision& join : joins.mid(0, mostListed)) {
        auto* input = new QComboBox;
        input->setObjectName("streams-" + join.subject);
        input->addItems(join.inputs);
        input->setCurrentIndex(join.shuffle.value().streamedInput);
        connect(input, &QComboBox::textActivated, this,
                [this, name = join.subject](const QString& text) { emit streamChosen(name, text); });
        column->addLayout(labelled(paragraphLabel(phrase("%1 streams", oneLine(join.subject, 30))), input));
    }
    if (joins.isEmpty() || joins.size() > mostListed)
        column->addWidget(paragraphLabel(joins.isEmpty() ? "No join is up for streaming here."
                                                         : "For the others, choose at their step in Passes.",
                                         TextRole::Muted));
    column->addStretch();
    return column;
}

QLayout* WhatIfPanel::questions() {
    QVBoxLayout* column = columnUnder("WHAT THE INPUT DOES NOT SAY");
    const QList<Omission> omissions = omissionsOf(m_trace.opened, m_options.facts, m_options.properties);
    for (const Omission& omission : omissions.mid(0, mostListed)) {
        QLabel* question = paragraphLabel(omission.question);
        question->setToolTip(plainToolTip(omission.why()));
        column->addLayout(
            labelled(question, answerField(omission, [this](const Fact& fact) { emit factSupplied(fact); })));
    }
    if (omissions.isEmpty())
        column->addWidget(paragraphLabel("Nothing that matters is missing.", TextRole::Muted));
    column->addStretch();
    return column;
}

} // namespace pigscope
