#include "core/facts/recovery/column_names.h"

#include "core/describe/expression_text.h"
#include "core/facts/recovery/logical_section.h"
#include "core/plan/graph.h"
#include "core/plan/inputs.h"

namespace pigscope::explain {
namespace {

/// Names the projections of a nested plan, and gives the field that it yields.
Field nameExpression(Operator& op, const Schema& row) {
    QList<Field> arguments;
    for (Operator& input : op.inputs)
        arguments << nameExpression(input, row);
    Field argument = arguments.value(0);
    for (Operator& nested : op.nested)
        nameExpression(nested, argument.fields);

    if (auto* project = op.as<ops::Project>()) {
        if (project->form == ops::ProjectForm::Star && !op.inputs.isEmpty())
            return argument;
        Schema picked;
        project->names.clear();
        for (const int column : std::as_const(project->columns)) {
            picked << (op.inputs.isEmpty() ? row : argument.fields).value(column);
            project->names << picked.last().name;
        }
        if (project->form != ops::ProjectForm::Columns)
            return {};
        return argument.type == DataType::Bag ? Field{{}, DataType::Bag, picked} : picked.value(0);
    }
    if (const auto* cast = op.as<ops::Cast>())
        return {argument.name, cast->target.type, cast->target.fields};
    const bool keepsRows =
        op.is<ops::Filter>() || op.is<ops::Sort>() || op.is<ops::Distinct>() || op.is<ops::Limit>();
    return keepsRows ? argument : Field{{}, op.type, {}};
}

/// What the relations agree on.
Schema commonSchema(const QList<Schema>& schemas) {
    Schema common = schemas.value(0);
    for (const Schema& schema : schemas) {
        if (schema.size() != common.size())
            return {};
        for (qsizetype column = 0; column < common.size(); ++column) {
            if (common[column].name != schema[column].name)
                common[column].name.clear();
        }
    }
    return common;
}

Schema commonSchemaOf(const QList<Sender>& senders) {
    QList<Schema> schemas;
    for (const Sender& sender : senders)
        schemas << sender.op->schema;
    return commonSchema(schemas);
}

bool hasSeveralColumns(const Operator& item) {
    const auto* project = item.as<ops::Project>();
    return project && project->form != ops::ProjectForm::Columns && item.inputs.isEmpty();
}

class ColumnNamer {
public:
    explicit ColumnNamer(Plan& plan) : m_plan(plan), m_logical(plan.context().logicalSection) {
        for (const Operator* op : operatorsOfKind<ops::Rearrange>(plan.context().physicalSection))
            m_physicalRearranges[op->alias].insert(op->id, op);
    }

    void run() {
        QList<StageId> order;
        for (const Stage* stage : inDependencyOrder(m_plan))
            order << stage->id;
        for (const StageId& id : std::as_const(order)) {
            m_stage = id;
            // A job's Package looks at its map plan, so that is finished first.
            m_plan.edit(id, [&](Stage& stage) { namePipeline(stage.map, {}); });
            m_plan.edit(id, [&](Stage& stage) { namePipeline(stage.body, {}); });
        }
    }

private:
    /// `trunk` is what a branch's first operator gets from its Split.
    void namePipeline(Pipeline& leaves, const Schema& trunk) {
        for (Operator& op : leaves) {
            namePipeline(op.inputs, trunk);
            QList<Schema> inputs;
            for (const Operator& input : std::as_const(op.inputs))
                inputs << input.schema;
            op.schema = nameOperator(op, inputs.isEmpty() ? trunk : commonSchema(inputs));
        }
    }

    Schema nameOperator(Operator& op, const Schema& input) {
        if (op.hasBranches()) {
            namePipeline(op.nested, input);
            return input;
        }
        if (op.is<ops::Load>())
            return nameLoad(op);
        if (op.is<ops::ForEach>())
            return nameForEach(op, input);
        if (op.is<ops::Package>())
            return namePackage(op);
        if (op.is<ops::Join>())
            return logicalSchema(LogicalKind::Join, op);
        if (op.is<ops::UnionInput>())
            return commonSchemaOf(unionMembers(m_plan, m_plan.stage(m_stage)));
        if (op.is<ops::ValueInput>() || op.is<ops::Identity>())
            return schemaSentBy(op.readsFrom);
        if (op.is<ops::Rank>() || op.is<ops::Stream>() || op.is<ops::Unknown>() || op.is<ops::PreCombine>())
            return {};
        if (const auto* store = op.as<ops::Store>())
            m_files[store->path] = input;
        for (Operator& nested : op.nested)
            nameExpression(nested, input);
        if (op.is<ops::Rearrange>())
            nameCombinedKey(op);
        return input;
    }

    [[nodiscard]] Schema logicalSchema(LogicalKind kind, const Operator& op,
                                       std::optional<qsizetype> columns = {}) const {
        return m_logical.find(kind, op.alias, columns).value_or(LogicalRelation()).schema;
    }

    Schema nameLoad(Operator& op) const {
        auto& load = std::get<ops::Load>(op.kind);
        if (op.alias.isEmpty())
            return m_files.value(load.path);
        const LogicalRelation relation =
            m_logical.find(LogicalKind::Load, op.alias).value_or(LogicalRelation());
        load.requiredFields = relation.requiredFields;
        return relation.schema;
    }

    Schema nameForEach(Operator& op, const Schema& input) const {
        const QList<bool> flattens = op.as<ops::ForEach>()->flattens;
        Schema derived;
        bool widthIsKnown = op.nested.size() == flattens.size();
        for (qsizetype index = 0; index < op.nested.size(); ++index) {
            const Field field = nameExpression(op.nested[index], input);
            derived << (flattens.value(index) ? field.fields : Schema{field});
            widthIsKnown = widthIsKnown && !hasSeveralColumns(op.nested[index]) &&
                           !(flattens.value(index) && field.fields.isEmpty());
        }
        if (!op.inputs.isEmpty() && op.inputs.first().is<ops::PreCombine>())
            return {};
        // The ForEach that Pig adds to a join is typed as a tuple; one from the script, as a bag.
        const Schema logical =
            logicalSchema(op.type == DataType::Bag ? LogicalKind::ForEach : LogicalKind::Join, op,
                          widthIsKnown ? std::optional(derived.size()) : std::nullopt);
        return logical.isEmpty() && widthIsKnown ? derived : logical;
    }

    Schema namePackage(Operator& op) const {
        const auto& package = std::get<ops::Package>(op.kind);
        if (package.packager == ops::Packager::Combiner || package.packager == ops::Packager::MultiQuery)
            return {};
        const QList<ShuffleInput> inputs = shuffleInputs(m_plan, m_plan.stage(m_stage));
        Schema bags = {{"group", package.keyType, {}}};
        for (const ShuffleInput& input : inputs) {
            const auto* rearrange = input.rearranges.first().op->as<ops::Rearrange>();
            if (inputs.size() > 1 && !(rearrange && rearrange->index))
                return {};
            if (rearrange && rearrange->distinct)
                return {{"row", DataType::Tuple, commonSchemaOf(input.rearranges)}};
            bags << Field{input.name(), DataType::Bag, commonSchemaOf(input.rearranges)};
        }
        if (package.packager != ops::Packager::Join)
            return bags;
        return op.nested.isEmpty() ? logicalSchema(LogicalKind::Join, op)
                                   : nameForEach(op.nested.first(), bags);
    }

    [[nodiscard]] Schema schemaSentBy(const QList<StageId>& sources) const {
        QList<Sender> senders = sendersTo(m_plan, m_stage);
        senders.removeIf([&](const Sender& sender) { return !sources.contains(sender.stage); });
        return commonSchemaOf(senders);
    }

    /// After a combiner the key is just column 0. The physical section still has the expression.
    void nameCombinedKey(Operator& rearrange) const {
        const Operator* pre = &rearrange;
        while (!pre->is<ops::PreCombine>() && pre->inputs.size() == 1)
            pre = &pre->inputs.first();
        const QHash<OperatorId, const Operator*> originals = m_physicalRearranges.value(rearrange.alias);
        if (!pre->is<ops::PreCombine>() || pre->inputs.isEmpty() || originals.size() != 1 ||
            rearrange.nested.size() != 1)
            return;
        Operator original = **originals.begin();
        for (Operator& key : original.nested)
            nameExpression(key, pre->inputs.first().schema);
        if (auto* key = rearrange.nested.first().as<ops::Project>())
            key->names = {nestedTexts(original).join(", ")};
    }

    Plan& m_plan;
    LogicalSection m_logical;
    QHash<QString, QHash<OperatorId, const Operator*>> m_physicalRearranges;
    QHash<QString, Schema> m_files;
    StageId m_stage;
};

} // namespace

void nameColumns(Plan& plan) {
    ColumnNamer(plan).run();
}

} // namespace pigscope::explain
