#include "views/picture/stage_outline.h"

#include "core/base/credentials.h"
#include "core/base/wording.h"
#include "core/describe/expression_text.h"
#include "core/describe/label.h"
#include "core/describe/purpose.h"
#include "core/describe/spelling.h"
#include "core/describe/stage_title.h"
#include "core/exec/counters.h"
#include "core/facts/hidden_parts.h"
#include "core/plan/inputs.h"
#include "core/plan/planner_calls.h"
#include "core/plan/vertex_groups.h"
#include "core/reports/verdict_text.h"
#include "views/picture/contents/holding_chips.h"
#include "views/picture/glyphs.h"

namespace pigscope {
namespace {

constexpr qsizetype longestDetail = 300;

QList<OperatorId> idsIn(const Pipeline& plans) {
    QList<OperatorId> ids;
    for (const Operator* op : operatorsOf(plans, Reach::Everything))
        ids << op->id;
    return ids;
}

/// Of a stage's Stores, by their paths, those whose files the next stage reads.
QList<const Operator*> storesFor(const Stage& next, const QMultiHash<QString, const Operator*>& stores) {
    if (stores.size() < 2)
        return stores.values();
    if (next.isGroup()) {
        QList<const Operator*> sharing = stores.values();
        sharing.removeIf([&](const Operator* op) {
            return op->as<ops::Store>()->sharedOutput.value_or(op->id) != next.sharedOutput;
        });
        return sharing;
    }
    QList<const Operator*> found = stores.values(next.quantileFile);
    for (const Operator* op : operatorsOf(next, Reach::Everything)) {
        const auto* join = op->as<ops::Join>();
        for (const QString& path :
             join ? join->tables
                  : QStringList{op->is<ops::Load>() ? op->as<ops::Load>()->path : scalarPathOf(*op)})
            found << stores.values(path);
    }
    return found;
}

/// The stages that each operator's rows go to, by an edge or by a file.
QHash<OperatorId, QList<StageId>> feedsOf(const Plan& plan, const Stage& stage, const QList<Edge>& links) {
    QHash<StageId, QList<const Operator*>> senders;
    QMultiHash<QString, const Operator*> stores;
    for (const Operator* op : operatorsOf(stage)) {
        for (const StageId& target : op->writesTo)
            senders[target] << op;
        if (const auto* store = op->as<ops::Store>())
            stores.insert(store->path, op);
    }

    QHash<OperatorId, QList<StageId>> feeds;
    for (const Edge& link : links) {
        const Stage& next = plan.stage(link.to);
        const QList<const Operator*> sending =
            senders.value(next.isGroup() ? plan.successors(link.to).value(0) : link.to);
        for (const Operator* op : sending.isEmpty() ? storesFor(next, stores) : sending)
            feeds[op->id] << link.to;
    }
    return feeds;
}

class Outliner {
public:
    Outliner(const Stage& stage, const QList<Edge>& links, const OutlineContext& context)
        : m_context(context), m_plan(context.plan), m_stage(stage), m_feeds(feedsOf(m_plan, stage, links)) {}

    [[nodiscard]] Outline outline() const {
        if (!m_stage.nativeJob.isEmpty())
            return {note("native", oneLine(withoutCredentials(m_stage.nativeJob), longestDetail))};
        if (!m_stage.isGroup() && isBlank(m_stage))
            return {note("blank", "The input does not show its operators")};
        if (m_stage.kind == StageKind::Statement)
            return flowOf(m_stage.body) << columnsNote();
        if (m_stage.fetched)
            return Outline{note("fetch", "No job: Pig fetches these rows itself")} +
                   flowOf(m_stage.map + m_stage.body);
        return m_stage.kind == StageKind::Job ? jobOutline() : shuffleNotes() + flowOf(m_stage.body);
    }

private:
    [[nodiscard]] Outline jobOutline() const {
        if (m_stage.body.isEmpty())
            return flowOf(m_stage.map);
        // The Union that ends the map plan of a job with several inputs does nothing: the band stands for it.
        const Operator* merge =
            m_stage.map.size() == 1 && m_stage.map.first().is<ops::Union>() ? &m_stage.map.first() : nullptr;
        Outline outline = merge ? flowOf(merge->inputs, true) : flowOf(m_stage.map);
        if (!m_stage.combiner.plan.isEmpty())
            outline << OutlineItem{{RowStyle::Heading, "combiner", "In the combiner"}}
                    << flowOf(m_stage.combiner.plan);
        if (m_stage.combiner.distinct)
            outline << note("distinct", label(m_stage.combiner));
        Row shuffle = band();
        if (merge) {
            shuffle.covers << merge->id;
            shuffle.tip += phrase("\n\nThe map plan ends in a Union of its branches: %1", planLine(*merge));
        }
        return outline << OutlineItem{shuffle} << flowOf(m_stage.body);
    }

    [[nodiscard]] Row band() const {
        const QList<ShuffleInput> inputs = shuffleInputs(m_plan, m_stage);
        const QString key = shuffleKeyText(inputs);
        Row row{RowStyle::Band, "shuffle", key.isEmpty() ? "Shuffle" : "Shuffle on " + key};
        const QStringList lines = keyLines();
        row.tip = !lines.isEmpty()     ? lines.join('\n')
                  : m_stage.globalSort ? "Partition by key range, sort by key"
                                       : "Partition, sort and group by key";
        if (!lines.isEmpty())
            row.captions =
                m_context.spellsOutKeys ? QStringList{lines.first(), lines.last()} : QStringList{lines.last()};
        else if (m_stage.globalSort)
            row.captions = {"Each reducer gets a range of keys"};

        const std::optional<qint64> shuffled = m_context.figures.stages.value(m_stage.id).rowsShuffled;
        row.figure = shuffled ? m_context.figures.rowsText(*shuffled) : QString();
        const auto laneOf = [&](const OperatorId& from, std::optional<qint64> rows) {
            return Lane{from, rows ? flowWidth(*rows, m_context.mostRows) : 0};
        };
        if (!m_stage.combiner.plan.isEmpty()) {
            row.lanes << laneOf(m_stage.combiner.plan.first().id, shuffled);
            return row;
        }
        for (const ShuffleInput& input : inputs) {
            const OperatorId& sender = input.rearranges.first().op->id;
            row.lanes << laneOf(sender, inputs.size() == 1 ? shuffled : rowsOutOf(sender));
        }
        return row;
    }

    [[nodiscard]] std::optional<qint64> rowsOutOf(const OperatorId& op) const {
        const auto found = m_context.figures.rows.constFind({m_stage.id, op});
        return found == m_context.figures.rows.cend() ? std::nullopt : std::optional(found->rows);
    }

    /// Without ids on the boxes, one in a label would name nothing that can be seen.
    [[nodiscard]] QString textOf(const Operator& op) const {
        const QString text = m_context.labels.of(m_plan, m_stage, op);
        if (m_context.showsIds)
            return text;
        if (op.is<ops::ValueInput>())
            return "Take the rows sent";
        const bool namesStage = op.is<ops::ValueOutput>() && text.contains(op.writesTo.value(0).text());
        return namesStage ? "Send the rows on" : text;
    }

    static OutlineItem note(const QString& key, const QString& text) {
        return {Row{RowStyle::Note, key, text}};
    }

    [[nodiscard]] OutlineItem columnsNote() const {
        QStringList names;
        for (const Field& field : m_stage.body.first().schema)
            names << (field.name.isEmpty() ? '$' + toText(names.size()) : field.name);
        return note("columns",
                    names.isEmpty() ? "Columns unknown" : '(' + oneLine(names.join(", "), 120) + ')');
    }

    [[nodiscard]] QStringList inputNames() const {
        QStringList names;
        for (const ShuffleInput& input : shuffleInputs(m_plan, m_stage))
            names << oneLine(input.name(), 40);
        return names;
    }

    /// Empty if the shuffle has none.
    [[nodiscard]] QString secondaryKeyText() const {
        return m_stage.secondarySort ? "a secondary key" : orderText(secondaryKeyOf(m_plan, m_stage));
    }

    /// How the shuffle is keyed and sorted. Empty where that is by the key alone.
    [[nodiscard]] QStringList keyLines() const {
        const std::optional<ShuffleLayout> shuffle = streamingShuffleOf(m_stage);
        const QString secondaryKey = secondaryKeyText();
        QStringList lines = shuffle || !secondaryKey.isEmpty()
                                ? shuffleLines(shuffle, inputNames(), secondaryKey)
                                : QStringList();
        for (QString& line : lines)
            line = oneLine(line, longestDetail);
        return lines;
    }

    [[nodiscard]] Outline shuffleNotes() const {
        Outline notes;
        for (const QString& line : keyLines())
            notes << note("shuffle " + line, line);
        return notes;
    }

    [[nodiscard]] Outline flowOf(const Pipeline& leaves, bool areInputs = false) const {
        if (leaves.size() == 1)
            return flowOf(leaves.first());
        OutlineItem fork{.alignsBottoms = areInputs, .hasCards = true};
        for (const Operator& leaf : leaves)
            fork.columns << flowOf(leaf);
        return leaves.isEmpty() ? Outline() : Outline{fork};
    }

    [[nodiscard]] Outline flowOf(const Operator& op) const {
        Outline outline = flowOf(op.inputs, true);
        const Detail detail = m_context.open.value({m_stage.id, op.id}, Detail::Closed);
        Row row{RowStyle::Operator, op.id.text(), textOf(op), Tone::Plain, op.id, {op.id}};
        row.origins = op.lineage.origins;
        row.feeds = m_feeds.value(op.id);
        row.icon = iconOf(op);
        row.tip = (purposeOf(op) + "\n\n" + withoutCredentials(planLine(op)).replace('\t', ' ')).trimmed();
        if (const std::optional<qint64> rows = rowsOutOf(op.id))
            row.figure = (m_context.figures.isStale ? "was " : "") + quantityText(*rows);
        row.isOpen = detail != Detail::Closed;
        if (op.lineage.provenance == Provenance::Inferred && m_stage.lineage.provenance == Provenance::Given &&
            !op.is<ops::ValueOutput>())
            row.text += " (inferred)";
        if (!row.isOpen && !op.hasBranches())
            row.covers << idsIn(op.nested);
        if (m_holdings && &op == m_holdings->package)
            outline << chipsOf(*m_holdings, m_stage.id, m_context.figures);
        outline << OutlineItem{row};
        if (row.isOpen)
            outline << detailsOf(op, detail);
        outline << combinersAfter(op);
        return op.hasBranches() ? outline + flowOf(op.nested) : outline;
    }

    static Outline detailsOf(const Operator& op, Detail detail) {
        Outline details;
        const auto add = [&](const QString& text, const QList<OperatorId>& covers) {
            const QString key = phrase("%1 detail %2", op.id, details.size());
            details << OutlineItem{{RowStyle::Detail, key, oneLine(withoutCredentials(text), longestDetail),
                                    Tone::Plain, op.id, covers}};
        };
        if (detail == Detail::Everything)
            add(planLine(op).replace('\t', ' '), {});
        // A join package shows the items of the ForEach that it absorbed.
        const Operator& owner = op.is<ops::Package>() && !op.nested.isEmpty() ? op.nested.first() : op;
        const QStringList texts = op.hasBranches() ? QStringList() : nestedTexts(owner);
        for (qsizetype index = 0; index < texts.size(); ++index)
            add(texts[index], idsIn({owner.nested[index]}));
        return details;
    }

    /// A Tez combiner belongs to an edge, but it runs in the vertex that sends.
    [[nodiscard]] Outline combinersAfter(const Operator& op) const {
        Outline rows;
        for (const StageId& target : op.writesTo) {
            for (const StageId& route : routesTo(m_plan, m_stage.id, target)) {
                const Combiner combiner = m_plan.edge(m_stage.id, route).value().combiner;
                if (!combiner.isEmpty())
                    rows << OutlineItem{{.style = RowStyle::Note,
                                         .key = phrase("%1 combiner", op.id),
                                         .text = label(combiner),
                                         .op = op.id,
                                         .icon = Icon::Aggregate}};
            }
        }
        return rows;
    }

    const OutlineContext& m_context;
    const Plan& m_plan;
    const Stage& m_stage;
    QHash<OperatorId, QList<StageId>> m_feeds;
    std::optional<Holdings> m_holdings = holdingsOf(m_plan, m_stage);
};

} // namespace

Outline outlineOf(const Stage& stage, const QList<Edge>& links, const OutlineContext& context) {
    return Outliner(stage, links, context).outline();
}

Outline summaryOf(const Stage& stage) {
    if (stage.isGroup())
        return {};
    Row row{RowStyle::Note, "summary", counted(operatorsOf(stage).size(), "operator")};
    for (const Operator* op : operatorsOf(stage, Reach::Everything))
        row.covers << op->id;
    return {{row}};
}

QString nameOf(const Stage& stage) {
    QString name = stage.alias.isEmpty() ? stage.id.text() : stage.alias;
    for (const Operator* op : operatorsOf(stage))
        name = op->alias.isEmpty() ? name : op->alias;
    return oneLine(name, 30);
}

void forEachRow(Outline& outline, const std::function<void(Row&)>& visit) {
    for (OutlineItem& item : outline) {
        if (item.columns.isEmpty())
            visit(item.row);
        for (Outline& column : item.columns)
            forEachRow(column, visit);
    }
}

} // namespace pigscope
