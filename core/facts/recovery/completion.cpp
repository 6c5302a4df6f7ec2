#include "core/facts/recovery/completion.h"

#include "core/base/wording.h"
#include "core/facts/recovery/combined_keys.h"
#include "core/facts/recovery/constant_types.h"
#include "core/facts/recovery/definitions.h"
#include "core/facts/recovery/input_order.h"
#include "core/facts/recovery/physical_index.h"
#include "core/plan/builder.h"
#include "core/plan/file_links.h"
#include "core/plan/merge_inputs.h"
#include "core/plan/planner_calls.h"
#include "core/plan/vertex_groups.h"

namespace pigscope {
namespace {

const QString openWholeText =
    "open the whole output of explain, with its Physical Plan section, or run the script";

QString nameOf(const Operator& op) {
    return op.alias.isEmpty() ? op.id.text() : inQuotes(op.alias);
}

class Completion {
public:
    explicit Completion(const Plan& plan)
        : m_given(plan), m_physical(plan.context().physicalSection), m_result{plan} {}

    CompletePlan run() {
        const QList<const Stage*> stages = m_given.stages();
        for (const Stage* stage : stages)
            orderInputs(*stage);
        for (const Stage* stage : stages) {
            m_stage = stage;
            m_result.plan.edit(stage->id, [&](Stage& edited) { completeStage(edited); });
        }
        for (const Edge& link : m_links + fileLinks(m_result.plan)) {
            if (!m_result.plan.edge(link.from, link.to))
                m_result.plan.connect(link);
        }
        applyDefinitions(m_result.plan);
        return m_result;
    }

private:
    void obstruct(const Operator& op, const QString& why) {
        if (!m_result.obstacle)
            m_result.obstacle = Diagnostic{op.source, phrase("cannot run %1: %2", nameOf(op), why)};
    }

    void orderInputs(const Stage& stage) {
        const Operator* package = packageOf(stage);
        if (!package || package->isPackage(ops::Packager::MultiQuery) ||
            package->isPackage(ops::Packager::Bloom))
            return;
        const std::optional<InputOrder> order = inputOrderOf(m_given, stage, m_physical);
        if (!order)
            return obstruct(*package,
                            "the text does not say which Rearrange fills which bag; " + openWholeText);
        for (int index = 0; !order->isOpen && index < order->inputs.size(); ++index) {
            for (const Sender& sender : order->inputs[index].rearranges)
                m_indexes[sender.op->id] = index;
        }
    }

    void completeStage(Stage& stage) {
        editOperators(stage, Reach::Everything, [&](Operator& op) {
            if (op.is<ops::Join>())
                completeJoin(op);
            else if (op.is<ops::Rearrange>())
                completeRearrange(op);
            else if (readsScalar(op) && op.readsFrom.isEmpty() && stage.kind == StageKind::Vertex)
                completeScalar(op);
        });
        typeConstants(stage);
        if (const Operator* package = packageOf(*m_stage);
            package && package->isPackage(ops::Packager::MultiQuery))
            numberBranches(stage);
    }

    void completeJoin(Operator& op) {
        auto& join = std::get<ops::Join>(op.kind);
        if (!join.tables.isEmpty() || keyPartsOf(op) < op.nested.size() ||
            (m_stage->kind != StageKind::Job && join.padding))
            return;
        if (join.method != ops::JoinMethod::Replicated)
            return obstruct(op, "plan text does not show this join's other input; run the script instead");
        if (m_stage->kind != StageKind::Job)
            return;
        const Operator* original = m_physical.find(op.id);
        for (const Operator& table : original ? original->inputs.mid(1) : Pipeline())
            join.tables << fileOf(table);
        if (join.tables.isEmpty() || join.tables.contains(QString()))
            obstruct(op, "the text does not say which file holds this join's table; " + openWholeText);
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

    void completeScalar(Operator& call) {
        QList<StageId> unread = m_given.predecessors(m_stage->id);
        for (const Operator* op : operatorsOf(m_stage->body))
            unread.removeIf([&](const StageId& source) { return op->readsFrom.contains(source); });
        unread.removeIf([&](const StageId& source) {
            const Stage& vertex = m_given.stage(verticesOf(m_given, {source}).value(0, source));
            const QList<const Operator*> writers = writersOf(vertex, m_stage->id);
            return writers.isEmpty() || !writers.first()->is<ops::ValueOutput>() ||
                   std::ranges::any_of(operatorsOf(*writers.first()), summarizesSample);
        });
        if (unread.size() == 1)
            call.readsFrom = unread;
        else
            obstruct(call,
                     "plan text does not say which vertex this scalar comes from; run the script instead");
    }

    void completeRearrange(Operator& op) {
        if (m_indexes.contains(op.id))
            op.as<ops::Rearrange>()->index = m_indexes[op.id];
        Operator* preCombine = keylessPreCombineOf(op);
        if (!preCombine)
            return;
        preCombine->nested = physicalKeyOf(m_given, m_physical, *m_stage, op);
        const std::optional<int> column =
            preCombine->nested.isEmpty() ? onlyFittingKey(m_given, *m_stage, op, *preCombine) : std::nullopt;
        if (!column)
            return;
        const DataType type = op.nested.first().type;
        preCombine->nested = {build::column(*column, type)};
        preCombine->nested.first().lineage.provenance = Provenance::Inferred;
        const Diagnostic inference{
            {}, phrase("%1 groups by $%2, the only column of type %3.", nameOf(op), *column, type)};
        if (!m_result.inferences.contains(inference))
            m_result.inferences << inference;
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
    void numberBranches(Stage& job) {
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
                return obstruct(package, "the text does not say which branch of the Demux gets which rows; " +
                                             openWholeText);
            rearrange->branch = static_cast<int>(aliases.indexOf(op.alias));
        });
        editOperators(job.combiner.plan, Reach::Rows, [](Operator& op) {
            if (op.is<ops::Demux>())
                std::ranges::sort(op.nested, {}, [](const Operator& leaf) {
                    return leaf.is<ops::Rearrange>() ? leaf.as<ops::Rearrange>()->branch : std::nullopt;
                });
        });
    }

    const Plan& m_given;
    PhysicalIndex m_physical;
    CompletePlan m_result;
    const Stage* m_stage = nullptr;
    QHash<OperatorId, int> m_indexes;
    QList<Edge> m_links;
};

} // namespace

CompletePlan completePlan(const Plan& plan) {
    return Completion(plan).run();
}

} // namespace pigscope
