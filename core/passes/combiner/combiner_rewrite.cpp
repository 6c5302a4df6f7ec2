#include "core/passes/combiner/combiner_rewrite.h"

#include "core/base/wording.h"
#include "core/describe/expression_text.h"
#include "core/passes/rule.h"

namespace pigscope {
namespace {

/// Builds the three steps from the plan before, which stays as it is.
class CombinerRewrite {
public:
    CombinerRewrite(const GroupStage& group, bool aggregatesInMap)
        : m_group(group), m_aggregatesInMap(aggregatesInMap), m_plan(group.plan),
          m_partials({group.package.schema.value(0)}) {
        for (const Operator* aggregate : group.uses.value_or(BagUses()).aggregates) {
            m_columns.insert(aggregate->id, static_cast<int>(m_partials.size()));
            m_partials << Field{oneLine(expressionText(*aggregate), 40), DataType::Bag};
        }
    }

    Plan run() {
        const Sender& sender = m_group.sender();
        Combiner combiner{.distinct = m_group.isDistinct()};
        if (!combiner.distinct) {
            editOperator(m_plan, sender.stage, sender.op->id, [&](Operator& op) { op = mapSide(op); });
            editOperator(m_plan, m_group.stage.id, m_group.package.id,
                         [&](Operator& op) { op = combining(op); });
            editOperator(m_plan, m_group.host->id, m_group.taker->id, [&](Operator& op) { finish(op); });
            combiner.plan = {keyed(*sender.op, fold(functions::Part::Intermediate,
                                                    cloned(combining(m_group.package), m_plan.ids())))};
            combiner.plan.first().lineage.origins = {std::exchange(combiner.plan.first().id, {})};
            assignIds(combiner.plan.first(), m_plan.ids());
        }
        if (m_group.stage.kind == StageKind::Job)
            m_plan.edit(m_group.stage.id, [&](Stage& stage) { stage.combiner = combiner; });
        else
            m_plan.connect({sender.stage, m_group.stage.id, EdgeKind::ScatterGather, combiner});
        return m_plan;
    }

private:
    [[nodiscard]] Operator partial(int column) const {
        return {.kind = ops::Project{.columns = {column}, .names = {m_partials[column].name}},
                .type = m_partials[column].type,
                .source = m_group.taker->source};
    }

    [[nodiscard]] Operator combining(Operator package) const {
        package.as<ops::Package>()->packager = ops::Packager::Combiner;
        package.schema = m_partials;
        return package;
    }

    /// A ForEach that gives the key, and a partial result for each aggregate.
    Operator fold(functions::Part step, const Operator& input) {
        Operator forEach{.kind = ops::ForEach{QList<bool>(m_partials.size(), false)},
                         .alias = m_group.taker->alias,
                         .type = DataType::Bag,
                         .inputs = {input},
                         .nested = {partial(0)},
                         .schema = m_partials,
                         .source = m_group.taker->source,
                         .lineage = {{m_group.taker->id}}};
        for (const Operator* aggregate : m_group.uses->aggregates) {
            Pipeline arguments = step == functions::Part::Initial
                                     ? aggregate->inputs
                                     : Pipeline{partial(m_columns.value(aggregate->id))};
            for (Operator& argument : arguments)
                argument = argument.id.isEmpty() ? argument : cloned(argument, m_plan.ids());
            // Pig types the rows that go into its Distinct function as tuples.
            if (step == functions::Part::Initial && aggregate->is<ops::Distinct>())
                arguments.first().type = DataType::Tuple;
            forEach.nested << aggregateStep(*aggregate, step, arguments);
        }
        return forEach;
    }

    /// The key has been worked out by now, and is the first column.
    [[nodiscard]] Operator keyed(Operator rearrange, const Operator& input) const {
        Operator key = partial(0);
        key.as<ops::Project>()->names = {nestedTexts(rearrange).join(", ")};
        rearrange.nested = {key};
        rearrange.inputs = {input};
        rearrange.schema = m_partials;
        return rearrange;
    }

    Operator mapSide(const Operator& rearrange) {
        const Operator groupsOfOne{.kind = ops::PreCombine{},
                                   .type = DataType::Tuple,
                                   .inputs = rearrange.inputs,
                                   .nested = rearrange.nested,
                                   .schema = m_group.package.schema,
                                   .source = rearrange.source,
                                   .lineage = {{rearrange.id}}};
        Operator partials = fold(functions::Part::Initial, groupsOfOne);
        if (m_aggregatesInMap) {
            partials = fold(functions::Part::Intermediate, partials);
            partials.kind = ops::PartialAggregation{};
        }
        return keyed(rearrange, partials);
    }

    void finish(Operator& forEach) const {
        editOperators(forEach.nested, Reach::Rows, [&](Operator& op) {
            const auto* project = op.as<ops::Project>();
            if (m_columns.contains(op.id))
                op = aggregateStep(op, functions::Part::Final, {partial(m_columns.value(op.id))});
            else if (project && project->fromRelation && op.inputs.value(0).is<ops::Call>())
                op = Operator(op.inputs.first());
        });
    }

    const GroupStage& m_group;
    bool m_aggregatesInMap;
    Plan m_plan;
    /// The key, then a bag of partial results for each aggregate.
    Schema m_partials;
    QHash<OperatorId, int> m_columns;
};

} // namespace

Plan withCombiner(const GroupStage& group, bool aggregatesInMap) {
    return CombinerRewrite(group, aggregatesInMap).run();
}

} // namespace pigscope
