#include "core/exec/prepare/omitted_facts.h"

#include "core/base/wording.h"
#include "core/exec/functions/builtins.h"
#include "core/exec/prepare/input_order.h"
#include "core/exec/tasks/dataflow.h"
#include "core/facts/sections/physical_index.h"
#include "core/plan/builder.h"
#include "core/plan/file_links.h"
#include "core/plan/vertex_groups.h"

namespace pigscope::exec {
namespace {

const QString openWholeText =
    "open the whole output of explain, with its Physical Plan section, or run the script";

QString nameOf(const Operator& op) {
    return op.alias.isEmpty() ? op.id.text() : inQuotes(op.alias);
}

class FactFinder {
public:
    explicit FactFinder(const Plan& plan)
        : m_given(plan), m_physical(plan.context().physicalSection), m_result{plan, {}} {}

    CompletePlan complete() {
        for (const Stage* stage : m_given.stages()) {
            if (const Operator* package = packageOf(*stage);
                package && !package->isPackage(ops::Packager::MultiQuery)) {
                m_orders[stage->id] = inputOrderOf(m_given, *stage, m_physical);
                m_indexes.insert(m_orders[stage->id].indexes);
            }
        }
        for (const Stage* stage : m_given.stages()) {
            m_stage = stage;
            m_result.plan.edit(stage->id, [&](Stage& edited) { completeStage(edited); });
        }
        for (const Edge& link : std::as_const(m_links))
            m_result.plan.connect(link);
        assumeGenerally();
        return m_result;
    }

private:
    void assume(const SourceLocation& where, const QString& what) {
        if (const Diagnostic assumption{where, what}; !m_result.assumptions.contains(assumption))
            m_result.assumptions << assumption;
    }

    void completeStage(Stage& stage) {
        editOperators(stage, Reach::Everything, [&](Operator& op) {
            if (op.is<ops::Package>())
                completePackage(op);
            else if (op.is<ops::Join>())
                completeJoin(op);
            else if (op.is<ops::Rearrange>())
                completeRearrange(op);
            else if (readsScalar(op) && op.readsFrom.isEmpty() && stage.kind == StageKind::Vertex)
                op.readsFrom = {scalarVertexOf(op)};
        });
        if (const Operator* package = packageOf(*m_stage);
            package && package->isPackage(ops::Packager::MultiQuery))
            numberBranches(stage);
    }

    void completePackage(Operator& op) {
        const auto& package = std::get<ops::Package>(op.kind);
        const InputOrder order = m_orders.value(m_stage->id);
        const QStringList& inputs = order.names;
        if (inputs.size() < 2)
            return;
        if (order.assumed)
            assume(op.source, phrase("The inputs of %1 are in the order of their ids: %2.", nameOf(op),
                                     inputs.join(", ")));
        const Operator* forEach = consumerOf(m_stage->body, *packageOf(*m_stage));
        if (!package.inner && package.packager == ops::Packager::Plain &&
            !(forEach && flattensEveryBag(*forEach, inputs.size())))
            assume(op.source,
                   phrase("No input of %1 is INNER, so a key is kept even if some of its bags are empty.",
                          nameOf(op)));
        if (package.packager == ops::Packager::Join && op.nested.isEmpty())
            op.nested = {plainJoinForEach(op, inputs.size())};
        const Operator* absorbed = package.packager == ops::Packager::Join ? &op.nested.first() : forEach;
        if (absorbed && (absorbed->lineage.provenance == Provenance::Inferred))
            assume(op.source,
                   phrase("%1 is a plain JOIN, which gives every column of each input.", nameOf(op)));
    }

    /// Then an empty bag drops the key whatever the INNER flags are.
    static bool flattensEveryBag(const Operator& forEach, qsizetype inputs) {
        const auto* kind = forEach.as<ops::ForEach>();
        QSet<int> flattened;
        for (qsizetype item = 0; kind && item < forEach.nested.size(); ++item) {
            const auto* project = rootOf(forEach.nested[item]).as<ops::Project>();
            if (project && forEach.nested[item].is<ops::Project>() && kind->flattens.value(item) &&
                project->columns.value(0) > 0)
                flattened << project->columns.first();
        }
        return flattened.size() == inputs;
    }

    static Operator plainJoinForEach(const Operator& package, qsizetype inputs) {
        const QList<bool>& flattens = package.as<ops::Package>()->flattens;
        if (flattens != QList<bool>(inputs, true))
            abortAt(package, "the text does not say what this join package projects; " + openWholeText);
        Operator forEach{.kind = ops::ForEach{flattens}, .lineage = {{}, Provenance::Inferred}};
        for (int input = 0; input < inputs; ++input)
            forEach.nested << build::bag(input + 1);
        return forEach;
    }

    void completeJoin(Operator& op) {
        auto& join = std::get<ops::Join>(op.kind);
        if (join.method != ops::JoinMethod::Replicated)
            abortAt(op, "plan text does not show this join's other input; run the script instead");
        if (!join.padding)
            assume(op.source,
                   phrase("The replicated join %1 is an inner join, not a LEFT OUTER one.", nameOf(op)));
        if (m_stage->kind != StageKind::Job || !join.tables.isEmpty())
            return;
        const Operator* original = m_physical.find(op.id);
        for (const Operator& table : original ? original->inputs.mid(1) : Pipeline())
            join.tables << fileOf(table);
        if (join.tables.isEmpty() || join.tables.contains(QString()))
            abortAt(op, "the text does not say which file holds this join's table; " + openWholeText);
    }

    /// The temporary file that an operator of the physical section is stored to.
    QString fileOf(const Operator& table) {
        for (const Stage* job : m_given.stages()) {
            for (const Pipeline* pipeline : job->pipelines()) {
                for (const Sender& store : sendersIn(job->id, *pipeline, &Operator::is<ops::Store>)) {
                    const QString& path = store.op->as<ops::Store>()->path;
                    if (job != m_stage && isTemporaryPath(path) && store.producer() &&
                        store.producer()->id == originOf(table).id)
                        return m_links << Edge{job->id, m_stage->id, EdgeKind::File}, path;
                }
            }
        }
        return {};
    }

    static const Operator& originOf(const Operator& op) {
        return PhysicalIndex::passesRowsOn(op) && !op.inputs.isEmpty() ? originOf(op.inputs.first()) : op;
    }

    [[nodiscard]] StageId scalarVertexOf(const Operator& call) const {
        QList<StageId> unread = m_given.predecessors(m_stage->id);
        for (const Operator* op : operatorsOf(m_stage->body))
            unread.removeIf([&](const StageId& source) { return op->readsFrom.contains(source); });
        unread.removeIf([&](const StageId& source) {
            const Stage& vertex = m_given.stage(verticesOf(m_given, {source}).value(0, source));
            const QList<const Operator*> writers = writersOf(vertex, m_stage->id);
            return writers.isEmpty() || !writers.first()->is<ops::ValueOutput>() ||
                   std::ranges::any_of(operatorsOf(*writers.first()), summarizesSample);
        });
        if (unread.size() != 1)
            abortAt(call, "plan text does not say which vertex this scalar comes from; run the script instead");
        return unread.first();
    }

    /// The GROUPs of the physical section that have this alias, by their Rearranges.
    [[nodiscard]] QList<const Operator*> physicalGroups(const QString& alias) const {
        QList<const Operator*> found;
        for (const Operator* op : operatorsOfKind<ops::Rearrange>(m_given.context().physicalSection)) {
            if (op->alias == alias && !found.contains(m_physical.find(op->id)))
                found << m_physical.find(op->id);
        }
        return found;
    }

    void completeRearrange(Operator& op) {
        if (m_indexes.contains(op.id))
            op.as<ops::Rearrange>()->index = m_indexes[op.id];
        completeCombinerKey(op);
    }

    /// Pig does not print the key of the PreCombine that comes before a combined Rearrange.
    void completeCombinerKey(Operator& rearrange) {
        Operator* upstream = &rearrange;
        while (!upstream->is<ops::PreCombine>() && upstream->inputs.size() == 1)
            upstream = &upstream->inputs.first();
        Operator& preCombine = *upstream;
        if (!preCombine.is<ops::PreCombine>() || !preCombine.nested.isEmpty())
            return;
        QList<const Operator*> groups = physicalGroups(rearrange.alias);
        const Operator* package = packageOf(m_given.stage(rearrange.writesTo.value(0, m_stage->id)));
        if (const Operator* original = package ? m_physical.find(package->id) : nullptr;
            original && groups.size() > 1)
            groups.removeIf([&](const Operator* group) { return group->id != inputOf(inputOf(*original)).id; });
        preCombine.nested =
            groups.size() == 1 ? groups.first()->nested : Pipeline{guessedKey(rearrange, preCombine)};
    }

    /// The one column that has the key's type.
    Operator guessedKey(const Operator& rearrange, const Operator& preCombine) {
        const DataType type = nestedPlanOf(rearrange).type;
        const Operator* columns = columnsBefore(preCombine, *m_stage);
        QList<int> fitting;
        for (int column = 0; columns && column < columns->nested.size(); ++column) {
            if (columns->nested[column].type == type)
                fitting << column;
        }
        const bool mayBeAll = type == DataType::CharArray && !groupIsUsed(rearrange);
        if (fitting.size() != 1 || mayBeAll)
            abortAt(rearrange, "the text does not say what a combined GROUP groups by; " + openWholeText);
        assume({}, phrase("%1 groups by $%2, the only column of type %3.", nameOf(rearrange), fitting.first(),
                          type));
        return build::column(fitting.first(), type);
    }

    [[nodiscard]] bool groupIsUsed(const Operator& rearrange) const {
        const Stage& reducer = m_given.stage(rearrange.writesTo.value(0, m_stage->id));
        const Operator* next = packageOf(reducer) ? consumerOf(reducer.body, *packageOf(reducer)) : nullptr;
        return next && std::ranges::any_of(next->nested, [](const Operator& item) {
                   return item.is<ops::Project>() && item.as<ops::Project>()->columns == QList{0};
               });
    }

    /// The ForEach that made the columns of the rows that reach `op`, if it flattens nothing.
    [[nodiscard]] const Operator* columnsBefore(const Operator& op, const Stage& stage) const {
        const auto isIt = [&](const Operator& other) { return other.id == op.id; };
        Chain upstream =
            (sendersIn(stage.id, stage.map, isIt) + sendersIn(stage.id, stage.body, isIt)).value(0).upstream;
        upstream.removeIf([](const Operator* other) {
            return other->is<ops::Filter>() || other->is<ops::Limit>() || other->hasBranches();
        });
        const Operator* maker = upstream.value(0, &op);
        if (const QList<Sender> members = unionMembers(m_given, stage);
            maker->is<ops::UnionInput>() && !members.isEmpty())
            return columnsBefore(*members.first().op, m_given.stage(members.first().stage));
        const Operator& source = maker->is<ops::Union>() ? inputOf(*maker) : *maker;
        const auto* forEach = source.as<ops::ForEach>();
        return forEach && !forEach->flattens.contains(true) ? &source : nullptr;
    }

    /// The alias of the Package that a branch of a Demux followed before the jobs were merged.
    [[nodiscard]] QString groupAliasOf(const Operator& branch) const {
        for (const Operator* op : operatorsOf(branch)) {
            for (const Operator* original = m_physical.find(op->id); original;
                 original = original->inputs.isEmpty() ? nullptr : &original->inputs.first()) {
                if (original->is<ops::Package>())
                    return original->alias;
            }
        }
        return {};
    }

    /// Pig prints the branches of the map, combine and reduce plans in unrelated orders. Aliases pair them up.
    void numberBranches(Stage& job) const {
        const Operator& package = *packageOf(*m_stage);
        const Operator* demux = consumerOf(m_stage->body, package);
        QStringList aliases;
        for (const Operator& branch : demux ? demux->nested : Pipeline())
            aliases << groupAliasOf(branch);
        editOperators(job, Reach::Rows, [&](Operator& op) {
            auto* rearrange = op.as<ops::Rearrange>();
            if (!rearrange || rearrange->branch)
                return;
            if (op.alias.isEmpty() || aliases.count(op.alias) != 1)
                abortAt(package,
                        "the text does not say which branch of the Demux gets which rows; " + openWholeText);
            rearrange->branch = static_cast<int>(aliases.indexOf(op.alias));
        });
        editOperators(job.combiner.plan, Reach::Rows, [](Operator& op) {
            if (op.is<ops::Demux>())
                std::ranges::sort(op.nested, {}, [](const Operator& leaf) {
                    return leaf.is<ops::Rearrange>() ? leaf.as<ops::Rearrange>()->branch : std::nullopt;
                });
        });
    }

    void assumeGenerally() {
        QList<const Operator*> all;
        for (const Stage* stage : m_given.stages())
            all << operatorsOf(*stage, Reach::Everything);
        const auto isUntyped = [](const Operator* op) {
            return op->is<ops::Constant>() && op->type == DataType::Unknown;
        };
        if (m_given.context().logicalSection.isEmpty())
            assume({}, "No column was pruned from a LOAD. Only the text's logical plan would say.");
        if (std::ranges::any_of(all, isUntyped))
            assume({}, "Each constant has the type that its context or its spelling implies.");
    }

    const Plan& m_given;
    PhysicalIndex m_physical;
    CompletePlan m_result;
    const Stage* m_stage = nullptr;
    QHash<StageId, InputOrder> m_orders;
    QHash<OperatorId, int> m_indexes;
    QList<Edge> m_links;
};

} // namespace

CompletePlan completePlan(const Plan& plan) {
    CompletePlan complete =
        plan.context().origin == PlanOrigin::PlanText ? FactFinder(plan).complete() : CompletePlan{plan, {}};
    for (const Edge& link : fileLinks(complete.plan)) {
        if (!complete.plan.edge(link.from, link.to))
            complete.plan.connect(link);
    }
    return complete;
}

} // namespace pigscope::exec
