#include "views/results/rows_page.h"

#include "core/base/wording.h"
#include "views/panels/banner.h"
#include "views/results/counter_bars.h"
#include "views/results/lead_column.h"
#include "views/style/application_style.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QScrollBar>
#include <QTableView>

#include <algorithm>

namespace pigscope {
namespace {

QString hottestKeysOf(const Counters& counters) {
    QList<HotKey> keys;
    for (const StageCounters& stage : counters.stages)
        keys << stage.hottestKeys;
    std::ranges::sort(keys, [](const HotKey& left, const HotKey& right) {
        return std::tie(right.rows, left.key) < std::tie(left.rows, right.key);
    });
    QStringList texts;
    for (const HotKey& key : keys.mid(0, 4))
        texts << phrase("%1 (%2)", key.key.isEmpty() ? "null" : oneLine(key.key, 24), counted(key.rows, "row"));
    return texts.isEmpty() || counters.isMadeUp ? QString() : "Hottest keys: " + texts.join(", ");
}

void showIfAny(QLabel* label, const QString& text) {
    label->setText(inWindowWords(text));
    label->setVisible(!text.isEmpty());
}

} // namespace

RowsPage::RowsPage(QWidget* parent)
    : QWidget(parent), m_lead(new LeadColumn("rowsVerdict")), m_grounds(paragraphLabel({}, TextRole::Muted)),
      m_caveat(paragraphLabel({}, TextRole::Muted)), m_title(paragraphLabel({}, TextRole::Muted)),
      m_choice(new QComboBox), m_remedyButton(new QPushButton), m_toNotes(linkButton({}, "showNotes")),
      m_table(new QTableView), m_costs(new QWidget), m_costsColumn(new QScrollArea), m_bars(new CounterBars),
      m_hotKeys(paragraphLabel({}, TextRole::Muted)), m_notes(paragraphLabel({}, TextRole::Muted)) {
    m_grounds->setObjectName("runGrounds");
    m_caveat->setObjectName("runCaveat");
    setTone(m_caveat, Tone::Blocking);
    for (QWidget* part : QList<QWidget*>{m_caveat, m_grounds, makeControls()})
        m_lead->addPart(part);
    makeTable();
    makeCosts();

    auto* columns = new QHBoxLayout(this);
    columns->setContentsMargins({});
    columns->setSpacing(0);
    columns->addWidget(m_lead);
    columns->addWidget(m_table, 1);
    columns->addWidget(m_costsColumn);
}

QWidget* RowsPage::makeControls() {
    m_toNotes->setAutoDefault(false);
    m_title->setObjectName("rowsTitle");
    m_choice->setObjectName("rowsShown");
    m_choice->setAccessibleName("Rows to show");
    m_choice->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    connect(m_choice, &QComboBox::activated, this, [this] { showChosenTable(); });
    connect(m_remedyButton, &QPushButton::clicked, this, [this] {
        // It may bring another run, and so another remedy.
        if (const std::optional<Remedy> remedy = m_remedy)
            remedy->act();
    });
    connect(m_toNotes, &QPushButton::clicked, this, [this] {
        QScrollArea* area = m_costsColumn->isHidden() ? m_lead : m_costsColumn;
        area->verticalScrollBar()->setValue(m_notes->mapTo(area->widget(), QPoint()).y() - 6);
    });

    auto* controls = new QWidget;
    auto* row = new QHBoxLayout(controls);
    row->setContentsMargins({});
    row->addWidget(m_remedyButton);
    row->addWidget(m_title, 1);
    row->addWidget(m_choice, 1);
    row->addWidget(m_toNotes);
    return controls;
}

void RowsPage::makeTable() {
    setFocusProxy(m_table);
    m_table->setObjectName("rows");
    m_table->setModel(&m_model);
    m_table->setShowGrid(false);
    m_table->setWordWrap(false);
    m_table->setTabKeyNavigation(false);
    m_table->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    QHeaderView* header = m_table->horizontalHeader();
    header->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    header->setStretchLastSection(true);
    header->setMinimumSectionSize(72);
    header->setMaximumSectionSize(340);
    header->setResizeContentsPrecision(40);
    m_table->verticalHeader()->setMinimumSectionSize(1);
    m_table->verticalHeader()->setDefaultAlignment(Qt::AlignRight | Qt::AlignVCenter);
}

void RowsPage::makeCosts() {
    m_costs->setObjectName("costs");
    m_notes->setObjectName("runNotes");
    m_notes->setTextInteractionFlags(Qt::TextSelectableByMouse);
    auto* parts = new QVBoxLayout(m_costs);
    parts->setContentsMargins(0, 6, 0, 6);
    for (QWidget* part : QList<QWidget*>{m_bars, m_hotKeys, m_notes})
        parts->addWidget(part);

    auto* page = new QWidget;
    auto* column = new QVBoxLayout(page);
    column->setContentsMargins(12, 0, 8, 0);
    column->addWidget(m_costs);
    column->addStretch();
    m_costsColumn->setObjectName("counters");
    m_costsColumn->setAccessibleName("Counters and notes");
    m_costsColumn->setWidgetResizable(true);
    m_costsColumn->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_costsColumn->setWidget(page);
}

void RowsPage::resizeEvent(QResizeEvent*) {
    placeCosts();
}

void RowsPage::placeCosts() {
    const bool hasRoom = !m_differs && width() >= 880 * uiScale();
    m_costsColumn->setFixedWidth(qRound(280 * uiScale()));
    if (hasRoom != m_costsColumn->isHidden())
        return;
    m_costsColumn->setVisible(hasRoom);
    if (hasRoom)
        static_cast<QVBoxLayout*>(m_costsColumn->widget()->layout())->insertWidget(0, m_costs);
    else
        m_lead->addPart(m_costs);
}

void RowsPage::setRun(const StepRun& run, const RunContext& context, const std::optional<Remedy>& remedy) {
    const RunVerdict verdict = verdictOn(run, context);
    m_lead->setHeadline(verdict.headline, verdict.tone);
    showIfAny(m_grounds, verdict.grounds);
    showIfAny(m_caveat, run.isMadeUp()              ? "Example data: rows and counters are made up."
                        : context.leftOut.isEmpty() ? QString()
                                                    : "Left out: " + oneLine(listed(context.leftOut), 200));
    m_remedy = remedy;
    m_remedyButton->setObjectName(remedy ? remedy->name : QString());
    m_remedyButton->setText(remedy ? remedy->text : QString());
    m_remedyButton->setVisible(remedy.has_value());
    showCosts(run);

    const QList<RowsTable> outputs = tablesOf(run, context.names);
    // The user stays with an output from step to step, unless there is a difference to see.
    if (run.differs() || outputs.size() != m_outputs.size())
        m_chosenOutput = 0;
    m_outputs = outputs;
    m_isStale = context.outdated != Outdated::No;
    m_differs = run.differs();
    m_bars->setEnabled(!m_isStale);
    placeCosts();
    setSample(std::nullopt);
}

void RowsPage::showCosts(const StepRun& run) {
    const qsizetype warnings = run.after.warnings.size();
    const QStringList notes = notesOn(run);
    m_bars->setRun(run);
    showIfAny(m_hotKeys, hottestKeysOf(run.after.counters));
    showIfAny(m_notes, notes.join("\n\n"));
    setTone(m_notes, warnings == 0 ? Tone::Plain : Tone::Blocking);
    m_toNotes->setText(warnings == 0 ? counted(notes.size(), "note") : "⚠ " + counted(warnings, "warning"));
    m_toNotes->setToolTip(plainToolTip(m_notes->text()));
    m_toNotes->setVisible(!notes.isEmpty());
}

void RowsPage::setSample(const std::optional<RowsTable>& sample) {
    listTables(sample ? QList{*sample} + m_outputs : m_outputs, sample ? 0 : m_chosenOutput);
}

void RowsPage::listTables(const QList<RowsTable>& tables, qsizetype chosen) {
    m_listed = tables;
    m_choice->clear();
    for (const RowsTable& table : tables)
        m_choice->addItem(table.title);
    m_choice->setCurrentIndex(static_cast<int>(chosen));
    m_choice->view()->setMinimumWidth(m_choice->view()->sizeHintForColumn(0) + 30);
    m_choice->setVisible(tables.size() > 1);
    m_title->setVisible(tables.size() <= 1);
    showChosenTable();
}

void RowsPage::showChosenTable() {
    const RowsTable table = m_listed.value(m_choice->currentIndex());
    if (const qsizetype output = m_choice->currentIndex() - (m_listed.size() - m_outputs.size()); output >= 0)
        m_chosenOutput = output;
    m_title->setText(table.title);
    m_choice->setToolTip(plainToolTip(table.title));
    m_table->setAccessibleName(table.title);
    m_model.setTable(table, m_isStale);
    m_table->verticalHeader()->setDefaultSectionSize(m_table->fontMetrics().height() + 4);
    m_table->resizeColumnsToContents();
}

} // namespace pigscope
