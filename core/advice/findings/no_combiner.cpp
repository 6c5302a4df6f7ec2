#include "core/advice/edits/written_group.h"
#include "core/advice/relation_facts.h"
#include "core/functions/catalogue.h"
#include "core/latin/binding/expressions.h"
#include "core/passes/logical/rewriting.h"

namespace pigscope::advice {
namespace {

/// Rewrites the aggregates of a GROUP so that each is an algebraic function straight on its bag.
class AggregateEditor {
public:
    AggregateEditor(const Workload& workload, const Relation& group, WrittenGroup written)
        : m_workload(workload), m_group(group), m_written(std::move(written)),
          m_statement(m_written.group.statement), m_schema(workload.inputOf(group).op.schema),
          m_bag(group.inputNames.first().isEmpty() ? "$1" : group.inputNames.first()) {
        if (std::ranges::any_of(m_written.calls,
                                [](const BagCall& call) { return !call.argument.conditions.isEmpty(); }))
            m_bag = workload.script.unusedName(group.inputNames.first() + "_marked");
    }

    /// `hoists` computes them all in one FOREACH straight after the GROUP.
    QList<Replacement> edits(bool hoists) {
        QList<Replacement> all = m_written.removals;
        QStringList hoisted = {"group"};
        QHash<QString, QString> names;
        for (const BagCall& call : std::as_const(m_written.calls)) {
            const QString text = plainCall(call);
            if (hoists && !names.contains(text)) {
                names[text] = newName(call.function.section('.', -1).toLower() + suffixOf(call.argument));
                hoisted << m_statement.cased("%1 AS %2", text, names[text]);
            }
            all << m_written.replacing(call, hoists ? names[text] : text);
        }
        if (hoists)
            all << m_statement.followedBy("FOREACH", m_statement.cased("GENERATE %1", hoisted.join(", ")));
        if (m_marks.isEmpty())
            return all;
        const Span input = m_written.group.inputs.first().relation;
        const QString step = m_statement.cased("%1 = FOREACH %2 GENERATE %3", m_bag, m_statement.textOf(input),
                                               (oldColumns() + m_marks).join(", "));
        return QList{m_statement.precededBy({step}), m_statement.replacing(input, m_bag)} + all;
    }

private:
    static QString suffixOf(const BagPart& part) {
        const QString stem = part.conditions.isEmpty() ? stemOf(part.columns.value(0)) : part.name;
        return stem.isEmpty() ? stem : '_' + stem;
    }

    QString newName(const QString& wanted) {
        QString name = m_workload.script.unusedName(wanted);
        for (int number = 2; m_names.contains(name); ++number)
            name = m_workload.script.unusedName(phrase("%1_%2", wanted, number));
        m_names << name;
        return name;
    }

    /// Pig's aggregates pass over nulls, so a null in place of a row is as good as no row.
    QString plainCall(const BagCall& call) {
        const BagPart& part = call.argument;
        if (part.conditions.isEmpty())
            return callText(call.countsRows() ? "COUNT_STAR" : call.function, m_bag, part.columns);
        const QString column = call.countsRows() ? "1" : part.columns.value(0, columnText(m_schema, 0));
        // One inside the other, since AND would still compute the second where the first is null.
        QString value = column;
        for (QStringList left = part.conditions; !left.isEmpty();)
            value = m_statement.cased("(%1 ? %2 : NULL)", left.takeLast(), value);
        if (!m_markNames.contains(value)) {
            m_markNames[value] = newName(part.name + (call.countsRows() ? "_row" : '_' + stemOf(column)));
            m_marks << m_statement.cased("%1 AS %2", value, m_markNames[value]);
        }
        return callText(call.countsRows() ? "COUNT" : call.function, m_bag, {m_markNames[value]});
    }

    /// With no schema, a column after `*` could not be named, so the ones that are read are listed.
    [[nodiscard]] QStringList oldColumns() const {
        if (!m_schema.isEmpty())
            return {"*"};
        QList<int> read = latin::columnsRead(m_group.expressions()).value_or(QList<int>()) << 0;
        for (const BagCall& call : m_written.calls) {
            for (const QString& column : call.argument.columns)
                read << column.sliced(1).toInt();
        }
        QStringList columns;
        for (int column = 0; column <= std::ranges::max(read); ++column)
            columns << '$' + toText(column);
        return columns;
    }

    const Workload& m_workload;
    const Relation& m_group;
    WrittenGroup m_written;
    const WrittenStatement& m_statement;
    const Schema& m_schema;
    QString m_bag;
    /// The conditional values that stand for nested FILTERs, as items and by their text.
    QStringList m_marks;
    QHash<QString, QString> m_markNames;
    QSet<QString> m_names;
};

/// What keeps the combiner out, as the start of a title, and the cure.
struct Obstacle {
    QString what;
    QString cure;
    QString remedy;
};

std::optional<Obstacle> obstacleIn(const Workload& workload, const QList<RelationId>& readers,
                                   const QList<BagArgument>& aggregates) {
    const auto any = [&](const auto& test) { return std::ranges::any_of(aggregates, test); };
    if (any([](const BagArgument& each) { return each.isFiltered; }))
        return Obstacle{"A nested FILTER", "Aggregate a conditional value",
                        "Before the GROUP, add a column (condition ? value : NULL), and aggregate that."};
    for (const RelationId id : readers) {
        if (const Relation& reader = workload.written[id]; reader.kind != RelationKind::ForEach)
            return Obstacle{
                statementName(reader.kind == RelationKind::Filter  ? "Filter"
                              : reader.kind == RelationKind::Order ? "Order"
                                                                   : "Limit",
                              reader.op.alias),
                "Aggregate first",
                phrase("Compute the aggregates in a FOREACH straight after the GROUP, and make %1 of those.",
                       reader.op.alias)};
    }
    if (StatementKey(workload.written[readers.first()]) != StatementKey(workload.written[readers.last()]))
        return Obstacle{"A second FOREACH", "Aggregate in one FOREACH",
                        "Compute all the aggregates in one FOREACH, and let the others read that."};
    if (any([](const BagArgument& each) { return each.call->as<ops::Call>()->algebraic != true; }))
        return Obstacle{"SIZE", "Count with COUNT_STAR", "Write COUNT_STAR in place of SIZE."};
    if (any([](const BagArgument& each) { return each.isPickedFirst; }))
        return Obstacle{"An alias for a column of the bag", "Pick the column in the call",
                        "Pick the column inside the call, as in SUM(bag.column)."};
    return std::nullopt;
}

/// A null in place of a row would show in any other function.
bool passesOverNulls(const BagArgument& argument) {
    static const QStringList names = {"COUNT", "COUNT_STAR", "SIZE", "SUM", "AVG", "MIN", "MAX"};
    return !argument.distinct &&
           (!argument.isFiltered ||
            names.contains(functions::builtinName(argument.call->as<ops::Call>()->function)));
}

void askConsentWhereRisky(Proposal& proposal, const Workload& workload, const Relation& group,
                          const QList<RelationId>& readers, const QList<BagArgument>& aggregates) {
    const bool dropsGroups = std::ranges::any_of(
        readers, [&](RelationId id) { return workload.written[id].kind != RelationKind::ForEach; });
    if (dropsGroups &&
        !std::ranges::all_of(aggregates, [](const BagArgument& each) { return cannotFail(*each.call); }))
        proposal.askConsent("The aggregates are then computed for the groups that are dropped too, "
                            "where a bad value could fail the job.");
    const Pipeline key = group.expressions();
    if (workload.engine() == Engine::MapReduce && key.size() == 1 && key.first().type == DataType::Double)
        proposal.askConsent("Rows whose key is NaN then form one group, and not one each.");
}

QList<Suspicion> findMissingCombiners(const Workload& workload) {
    const QHash<StatementKey, qint64> bounds = rowBounds(workload);
    QList<Suspicion> found;
    for (const Site& site : workload.sites) {
        if (!site.relation || site.inputs.size() > 1 || site.combinerCriteria != Status::Fail ||
            bounds.contains(StatementKey(workload.inputOf(*site.relation))))
            continue;
        const QList<RelationId> readers = bagReadersOf(workload, *site.relation).value_or(QList<RelationId>());
        const std::optional<QList<BagArgument>> aggregates = aggregatesOf(workload, readers);
        const std::optional<Obstacle> obstacle = aggregates && std::ranges::all_of(*aggregates, passesOverNulls)
                                                     ? obstacleIn(workload, readers, *aggregates)
                                                     : std::nullopt;
        if (!obstacle)
            continue;
        Finding finding = site.finding(Severity::Warning, Basis::Script);
        finding.title = phrase("%1 keeps the combiner out of %2", obstacle->what,
                               site.name().first(1).toLower() + site.name().sliced(1));
        finding.reason = phrase("The groups are only aggregated, yet every row of %1 is shuffled. With a "
                                "combiner each task would send one row for each key.",
                                site.inputs.first());
        finding.remedy = obstacle->remedy;
        QList<Proposal> proposals;
        if (const std::optional<WrittenGroup> written = WrittenGroup::of(workload, *site.relation, readers))
            proposals << Proposal{
                obstacle->cure,
                AggregateEditor(workload, *site.relation, *written).edits(written->readers.size() > 1),
                &Work::rowsShuffled};
        for (Proposal& proposal : proposals)
            askConsentWhereRisky(proposal, workload, *site.relation, readers, *aggregates);
        found << Suspicion{finding, proposals};
    }
    return found;
}

} // namespace

const Rule& noCombiner() {
    static const Rule rule{"no-combiner",        "An aggregation shuffles every row", Severity::Warning, R"(
With a combiner, each task folds its own rows and sends one for each key. Pig uses one only if a single `FOREACH` directly follows the `GROUP`,
and gives the bag straight to algebraic functions. Here the groups are only aggregated, and something that can be changed is in the way:

| In the way | The fix |
| --- | --- |
| `SIZE(bag)` | `COUNT_STAR(bag)` |
| A `FILTER`, an `ORDER` or a `LIMIT` before the `FOREACH`, or several `FOREACH`es that each read the `GROUP` | One `FOREACH` straight after the `GROUP` computes all the aggregates |
| A nested `FILTER` | A column `(condition ? value : NULL)` before the `GROUP`, since aggregates pass over nulls |
| `x = bag.column;` in a block | `SUM(bag.column)` |

Filtering before the `GROUP` is no fix for a nested `FILTER`: it loses the groups that become empty.
)",
                           findMissingCombiners, {"spilled", "slow-reducer"}};
    return rule;
}

} // namespace pigscope::advice
