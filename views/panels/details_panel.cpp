#include "views/panels/details_panel.h"

#include "core/base/wording.h"
#include "core/describe/distinct_labels.h"
#include "core/describe/duty.h"
#include "core/describe/expression_text.h"
#include "core/describe/label.h"
#include "core/describe/purpose.h"
#include "core/describe/spelling.h"
#include "core/describe/stage_title.h"
#include "core/passes/holdings.h"
#include "views/panels/card.h"
#include "views/style/application_style.h"
#include "views/style/selectable_text.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QToolButton>

namespace pigscope {
namespace {

QString placeText(const QString& id, const SourceLocation& source) {
    return source.line > 0 ? phrase("%1 · line %2", id, source.line) : id;
}

QStringList schemaLines(const Schema& schema) {
    QStringList lines;
    for (const Field& field : schema)
        lines << phrase("$%1 %2: %3", lines.size(), field.name.isEmpty() ? "(no name)" : field.name,
                        typeText(field));
    return lines.isEmpty() ? QStringList{"unknown"} : lines;
}

/// As the picture has them, each with Pig's id.
QStringList stageNames(const Plan& plan, const QHash<StageId, Duty>& duties, const QList<StageId>& ids) {
    constexpr qsizetype mostNamed = 30;
    QStringList names;
    for (const StageId& id : ids.mid(0, mostNamed))
        names << phrase("%1 (%2)", titleOf(plan, plan.stage(id), duties[id]), id);
    if (ids.size() > mostNamed)
        names << phrase("and %1 more", ids.size() - mostNamed);
    return names;
}

QString tasksText(const Parallelism& parallelism) {
    switch (parallelism.kind) {
    case Parallelism::Kind::Unknown: return "unknown: plan text does not say";
    case Parallelism::Kind::Default: return "left to Pig";
    case Parallelism::Kind::Requested: return counted(parallelism.tasks, "task");
    }
    Q_UNREACHABLE();
}

} // namespace

DetailsPanel::DetailsPanel(QWidget* parent) : QScrollArea(parent) {
    setObjectName("details");
    setAccessibleName("Details of the selection");
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFocusPolicy(Qt::NoFocus);
}

void DetailsPanel::setSpot(const Spot& spot, const Plan& plan, const Trace* trace) {
    auto* page = new QWidget;
    m_column = new QVBoxLayout(page);
    m_column->setContentsMargins(20, 10, 10, 12);
    m_column->setSpacing(2);

    const Stage& stage = plan.stage(spot.stage);
    if (!spot.edgeTo.isEmpty()) {
        addEdge(plan, spot);
    } else if (const Operator* op = findOperator(&stage, spot.op)) {
        addOperator(plan, stage, *op);
        if (trace)
            addHistory(historyOf(*trace, stage.id, op->id), op->lineage.provenance);
    } else {
        addStage(plan, stage);
        if (trace)
            addHistory(historyOf(*trace, stage.id), stage.lineage.provenance);
    }
    QPushButton* toText = linkButton("Show in the plan text", "showInPlanText");
    connect(toText, &QPushButton::clicked, this, &DetailsPanel::planTextRequested);
    m_column->addSpacing(4);
    m_column->addWidget(toText, 0, Qt::AlignLeft);
    m_column->addStretch();
    replacePage(this, page);
}

void DetailsPanel::addRemedy(const Remedy& remedy) {
    constexpr int afterHeading = 2;
    m_column->insertWidget(afterHeading, buttonFor(remedy), 0, Qt::AlignLeft);
}

void DetailsPanel::addOperator(const Plan& plan, const Stage& stage, const Operator& op) {
    addHeading(DistinctLabels({&plan}).of(plan, stage, op),
               placeText(phrase("%1 in %2", op.id, stage.id), op.source));
    m_column->addWidget(paragraphLabel(purposeOf(op)));
    if (&op == packageOf(stage))
        addHoldings(plan, stage);
    addSection("PIG'S TEXT", {planLine(op).replace('\t', ' ')}, monoFont(11));
    const Operator& owner = op.is<ops::Package>() && !op.nested.isEmpty() ? op.nested.first() : op;
    addSection("NESTED PLANS", op.hasBranches() ? QStringList() : nestedTexts(owner), monoFont(11));
    addSection("SCHEMA", schemaLines(op.schema), monoFont(11));
}

void DetailsPanel::addStage(const Plan& plan, const Stage& stage) {
    // In the order of StageKind.
    const QString kind =
        QStringList{"Job", "Vertex", "Vertex group", "Statement"}.value(static_cast<int>(stage.kind));
    const QHash<StageId, Duty> duties = dutiesOf(plan);
    addHeading(titleOf(plan, stage, duties[stage.id]), placeText(kind + ' ' + stage.id.text(), stage.source));
    if (stage.kind == StageKind::Job || stage.kind == StageKind::Vertex)
        addSection("PARALLELISM", {tasksText(stage.parallelism)}, sansFont(12));
    addHoldings(plan, stage);
    addSection(stage.isGroup() ? "MEMBERS" : "READS FROM",
               stageNames(plan, duties, plan.predecessors(stage.id)), sansFont(12));
    addSection("FEEDS", stageNames(plan, duties, plan.successors(stage.id)), sansFont(12));
}

void DetailsPanel::addHoldings(const Plan& plan, const Stage& stage) {
    const std::optional<Holdings> holdings = holdingsOf(plan, stage);
    if (!holdings)
        return;
    QStringList lines;
    for (const HeldInput& input : holdings->inputs)
        lines << phrase("%1: %2", input.name, input.holding);
    addSection("HELD OF ONE KEY", lines, sansFont(12));
    m_column->addWidget(paragraphLabel(holdings->reason, TextRole::Muted));
}

void DetailsPanel::addEdge(const Plan& plan, const Spot& spot) {
    // Two Tez DAGs are joined by a file, and by no edge of the plan.
    const Edge edge =
        plan.edge(spot.stage, spot.edgeTo).value_or(Edge{spot.stage, spot.edgeTo, EdgeKind::File});
    addHeading("Edge", stageNames(plan, dutiesOf(plan), {edge.from, edge.to}).join(" → "));
    addSection("KIND", {toText(edge.kind)}, sansFont(12));
    if (!edge.combiner.isEmpty())
        addSection("COMBINER", {label(edge.combiner)}, sansFont(12));
}

void DetailsPanel::addHistory(const QList<Event>& events, Provenance provenance) {
    const QString start = provenance == Provenance::Inferred    ? "Inferred: the file does not show it."
                          : provenance == Provenance::Recovered ? "Put back from the physical plan."
                          : events.isEmpty()                    ? "No pass makes or changes it."
                                                                : "";
    addSection("HISTORY", {start}, sansFont(12));
    for (const Event& event : events) {
        auto* card = new Card(Tone::Plain, event.sentence, {}, Card::Look::Line);
        card->setObjectName("event");
        card->setToolTip("Go to this step");
        connect(card, &Card::clicked, this,
                [this, position = event.position] { emit stepRequested(position); });
        m_column->addWidget(card);
    }
}

void DetailsPanel::addHeading(const QString& title, const QString& context) {
    QLabel* heading = paragraphLabel(title, TextRole::Strong);
    heading->setObjectName("detailsTitle");
    auto* close = new QToolButton;
    close->setObjectName("closeDetails");
    close->setAccessibleName("Close the details");
    close->setProperty("bare", true);
    close->setIcon(QIcon(":/resources/icons/close.svg"));
    connect(close, &QToolButton::clicked, this, &DetailsPanel::closeRequested);
    auto* row = new QHBoxLayout;
    row->addWidget(heading, 1);
    row->addWidget(close, 0, Qt::AlignTop);
    m_column->addLayout(row);
    m_column->addWidget(paragraphLabel(context, TextRole::Muted));
}

void DetailsPanel::addSection(const QString& caption, const QStringList& lines, const QFont& font) {
    if (lines.isEmpty())
        return;
    m_column->addSpacing(8);
    m_column->addWidget(plainLabel(caption, TextRole::Caption));
    if (!lines.first().isEmpty())
        m_column->addWidget(new SelectableText(lines.join('\n'), font));
}

} // namespace pigscope
