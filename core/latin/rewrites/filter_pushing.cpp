#include "core/latin/binding/expressions.h"
#include "core/latin/rewrites/rewrites.h"
#include "core/latin/source/script_limits.h"

#include <QHash>

namespace pigscope::latin {
namespace {

void collectConjuncts(const Operator& condition, Pipeline& conjuncts) {
    const auto* binary = condition.as<ops::Binary>();
    if (!binary || binary->op != ops::BinaryOperator::And) {
        conjuncts << condition;
        return;
    }
    for (const Operator& operand : condition.inputs)
        collectConjuncts(operand, conjuncts);
}

/// Where each output column of a step is in one of its inputs, for those that it hands on unchanged.
using ColumnMap = QHash<int, int>;

class FilterPusher {
public:
    explicit FilterPusher(LogicalPlan& plan) : m_plan(plan) {}

    void run() {
        for (const RelationId id : m_plan.inOrder()) {
            m_pending = {id};
            while (!m_pending.isEmpty() && m_effort < maxExpressionOperators * 4 &&
                   m_plan.size() < maxRelations * 4)
                push(m_pending.takeLast());
        }
    }

private:
    [[nodiscard]] bool isMovable(RelationId id) const {
        return m_plan[id].kind == RelationKind::Filter && !m_plan[id].pinned;
    }

    void push(RelationId id) {
        if (!isMovable(id))
            return;
        Relation& filter = m_plan[id];
        Pipeline conjuncts;
        collectConjuncts(filter.op.nested.first(), conjuncts);
        Relation* upper = isMovable(filter.inputs.first()) ? &m_plan[filter.inputs.first()] : nullptr;
        Relation& above = m_plan[(upper ? *upper : filter).inputs.first()];

        const QList<std::optional<ColumnMap>> maps = columnMaps(above);
        QList<Pipeline> moved(above.inputs.size());
        Pipeline staying;
        for (const Operator& conjunct : std::as_const(conjuncts)) {
            m_effort += operatorsOf(conjunct, Reach::Everything).size() * std::max<qsizetype>(maps.size(), 1);
            if (!moveInto(moved, conjunct, above, maps))
                staying << conjunct;
        }
        // Pig's copies of a filter have no alias.
        QString alias = staying.isEmpty() ? filter.op.alias : QString();
        for (qsizetype index = 0; index < moved.size(); ++index) {
            if (moved[index].isEmpty())
                continue;
            Relation copy = filter;
            copy.inputs = {above.inputs[index]};
            copy.op.alias = std::exchange(alias, {});
            copy.op.schema = m_plan[above.inputs[index]].op.schema;
            copy.op.nested = {joined(ops::BinaryOperator::And, moved[index])};
            m_pending << (above.inputs[index] = m_plan.add(copy));
        }
        if (upper && !staying.isEmpty()) {
            Pipeline all;
            collectConjuncts(upper->op.nested.first(), all);
            m_effort += all.size();
            upper->op.nested = {joined(ops::BinaryOperator::And, all + staying)};
        }
        if (upper || staying.isEmpty())
            filter = Relation(upper ? *upper : above);
        else if (staying.size() < conjuncts.size())
            filter.op.nested = {joined(ops::BinaryOperator::And, staying)};
    }

    /// For each input. Nothing where the step leaves all columns in their places.
    [[nodiscard]] QList<std::optional<ColumnMap>> columnMaps(const Relation& relation) const {
        QList<std::optional<ColumnMap>> maps;
        int offset = 0;
        for (qsizetype index = 0; index < relation.inputs.size(); ++index) {
            std::optional<ColumnMap>& map = maps.emplace_back(ColumnMap());
            const auto width = static_cast<int>(m_plan[relation.inputs[index]].width());
            if (relation.kind == RelationKind::Union || relation.kind == RelationKind::Order ||
                relation.kind == RelationKind::Distinct)
                map.reset();
            else if (relation.kind == RelationKind::ForEach && relation.width() > 0)
                map = forEachColumns(relation);
            else if (relation.kind == RelationKind::Group && relation.keys[index].size() == 1 &&
                     plainColumn(relation.keys[index].first()))
                map->insert(0, *plainColumn(relation.keys[index].first()));
            // An outer join would put nulls in place of the rows that the filter drops.
            const bool concatenates =
                relation.kind == RelationKind::Join || relation.kind == RelationKind::Cross;
            for (int column = 0;
                 concatenates && relation.inner[index] && relation.width() > 0 && column < width; ++column)
                map->insert(offset + column, column);
            offset += width;
        }
        return maps;
    }

    static ColumnMap forEachColumns(const Relation& forEach) {
        ColumnMap map;
        qsizetype output = 0;
        for (qsizetype item = 0; item < forEach.op.nested.size(); output += forEach.widths[item++]) {
            const std::optional<int> column = plainColumn(forEach.op.nested[item]);
            if (column && !forEach.op.as<ops::ForEach>()->flattens[item])
                map.insert(static_cast<int>(output), *column);
        }
        return map;
    }

    /// Gives the condition to one input of a join, or to every input of any other step.
    bool moveInto(QList<Pipeline>& moved, const Operator& condition, const Relation& relation,
                  const QList<std::optional<ColumnMap>>& maps) const {
        if (maps.isEmpty() || (!isPure(condition) && relation.kind != RelationKind::Union &&
                               relation.kind != RelationKind::Order))
            return false;
        const std::optional<QList<int>> columns = columnsRead({condition});
        const auto fits = [&](const std::optional<ColumnMap>& map) {
            return !map || (columns && !map->isEmpty() &&
                            std::ranges::all_of(*columns, [&](int column) { return map->contains(column); }));
        };
        const bool toOne = relation.kind == RelationKind::Join || relation.kind == RelationKind::Cross;
        if (toOne ? std::ranges::none_of(maps, fits) : !std::ranges::all_of(maps, fits))
            return false;
        for (qsizetype index = 0; index < maps.size(); ++index) {
            if (!fits(maps[index]))
                continue;
            moved[index] << (maps[index]
                                 ? remapped(condition, *maps[index], m_plan[relation.inputs[index]].op.schema)
                                 : condition);
            if (toOne)
                break;
        }
        return true;
    }

    static Operator remapped(Operator condition, const ColumnMap& map, const Schema& schema) {
        editColumnReads(condition, [&](Operator& read) {
            auto& project = std::get<ops::Project>(read.kind);
            project.columns = {map.value(project.columns.first())};
            project.names = {schema.value(project.columns.first()).name};
        });
        return condition;
    }

    LogicalPlan& m_plan;
    QList<RelationId> m_pending;
    /// Unions multiply filters. The rewrite is optional, so past a bound it just stops.
    qsizetype m_effort = 0;
};

} // namespace

void pushFiltersUp(LogicalPlan& plan) {
    FilterPusher(plan).run();
}

} // namespace pigscope::latin
