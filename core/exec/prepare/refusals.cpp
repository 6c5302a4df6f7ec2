#include "core/exec/prepare/refusals.h"

#include "core/base/wording.h"
#include "core/exec/prepare/operand_order.h"
#include "core/exec/tasks/dataflow.h"
#include "core/plan/graph.h"
#include "core/plan/merge_inputs.h"
#include "core/plan/planner_calls.h"
#include "core/plan/verifier.h"
#include "core/values/run_error.h"

#include <QDir>

namespace pigscope::exec {
namespace {

/// Compiles each operator's expressions once, which is what finds a Java function or an omitted fact.
class OperatorCheck {
public:
    explicit OperatorCheck(const Substitutes* substitutes = nullptr) { m_context.substitutes = substitutes; }

    void check(const Pipeline& pipeline) {
        for (const Operator* op : operatorsOf(pipeline))
            check(*op);
    }

    void check(const Operator& op) {
        m_op = &op;
        std::visit([this](const auto& kind) { checkKind(kind); }, op.kind);
        if (const int least = aboutOf(op.kind).leastNested; least > 0)
            compileNested(least);
    }

private:
    void refuse(const QString& why) const { abortAt(*m_op, why); }
    void compileNested(qsizetype least) {
        if (least > 0)
            nestedPlanOf(*m_op, least - 1);
        for (const Operator& nested : spanOf(m_op->nested).first(static_cast<size_t>(keyPartsOf(*m_op))))
            compileExpression(nested, m_context);
    }

    void checkKind(const ops::Load&) const { storageFormatOf(*m_op); }
    void checkKind(const ops::Store&) const { storageFormatOf(*m_op); }
    void checkKind(const ops::ForEach& forEach) { compileNested(forEach.flattens.size()); }
    void checkKind(const ops::Limit&) { compileLimit(*m_op, m_context); }
    void checkKind(const ops::Stream& stream) const {
        refuse(phrase("STREAM would run the command %1, and Pigscope never runs commands",
                      inQuotes(oneLine(stream.command))));
    }
    void checkKind(const ops::Package& package) {
        if (package.packager != ops::Packager::Join)
            return;
        if (m_op->nested.isEmpty())
            refuse("the text does not say what this join projects; open the whole output of explain, with its "
                   "physical plan, or run the script");
        m_op = &m_op->nested.first();
        checkKind(std::get<ops::ForEach>(m_op->kind));
    }
    void checkKind(const ops::Join& join) {
        const qsizetype keys = keyPartsOf(*m_op);
        const Pipeline files = m_op->nested.sliced(keys);
        OperatorCheck(m_context.substitutes).check(files);
        const qsizetype inputs =
            (opensFiles(*m_op) ? files.size() : std::max(join.tables.size(), m_op->readsFrom.size())) + 1;
        if (join.method == ops::JoinMethod::Skewed)
            refuse("Pigscope does not run this kind of join as one operator");
        if (opensFiles(*m_op) && (inputs < 2 || (inputs > 2 && join.method != ops::JoinMethod::MergeCogroup)))
            refuse("the plan does not show the right input of this merge join; run the script instead");
        compileNested(inputs);
        if (inputs < 2 || keys == 0 || keys % inputs != 0)
            refuse("the plan does not give a table and a key for each of its inputs");
    }
    void checkKind(const ops::Unknown& unknown) const {
        refuse(phrase("Pigscope does not know the operator %1", inQuotes(oneLine(unknown.text))));
    }

    /// A kind with no check of its own needs only a place among the rows.
    template <typename Kind>
    void checkKind(const Kind&) const {
        if (!ops::InRole<Kind, ops::Role::Source, ops::Role::Rows> || ops::OneOf<Kind, ops::GlobalRearrange>)
            refuse("this operator cannot stand by itself in a job or a vertex");
    }

    RunResources m_resources{0, {}};
    Context m_context{m_resources};
    const Operator* m_op = nullptr;
};

void checkBranches(const Pipeline& pipeline) {
    for (const Operator* op : operatorsOf(pipeline)) {
        for (const Chain& branch : op->hasBranches() ? chainsOf(op->nested) : QList<Chain>()) {
            if (branch.first()->isSource() || branch.first()->is<ops::Demux>())
                abortAt(*branch.first(), "Pigscope does not run a branch that has an input of its own");
        }
    }
}

/// A Package can only begin a plan that a shuffle feeds, and a branch takes its rows from its Split.
void checkChains(const Pipeline& pipeline, bool mayPackage) {
    for (const Chain& chain : chainsOf(pipeline)) {
        for (const Operator* op : chain) {
            const bool isFirst = op == chain.first();
            if (op->isSource() != isFirst || (op->is<ops::Package>() && !mayPackage))
                abortAt(*op, isFirst ? "nothing gives it rows" : "it cannot take rows from another operator");
            if (op->isPackage(ops::Packager::MultiQuery) != (isFirst && chain.value(1, op)->is<ops::Demux>()))
                abortAt(*op, "a multi-query Package and a Demux go together");
        }
    }
    checkBranches(pipeline);
}

/// A combiner runs inside a sort, where there are no files and no edges.
void checkCombiner(const Combiner& combiner) {
    for (const Operator* op : operatorsOf(combiner.plan)) {
        if (!op->is<ops::Package>() && !op->is<ops::Demux>() && !op->is<ops::ForEach>() &&
            !op->is<ops::Filter>() && !op->is<ops::Limit>() && !op->is<ops::Rearrange>())
            abortAt(*op, "this operator cannot be in a combine plan");
    }
}

void checkDemux(const Stage& job) {
    const QList<const Operator*> demuxes = operatorsOfKind<ops::Demux>(job);
    for (const Operator* demux : demuxes) {
        for (const Operator* op : operatorsOfKind<ops::Rearrange>(job.map)) {
            const std::optional<int> branch = op->as<ops::Rearrange>()->branch;
            if (!branch || *branch >= demux->nested.size() || job.kind != StageKind::Job)
                abortAt(*demux, phrase("it has no branch for the rows of %1", op->id));
        }
    }
}

void checkStage(const Stage& stage, OperatorCheck& operators) {
    const auto refuse = [&](const QString& why) {
        abortRun(stage.source, phrase("cannot run %1: %2", stage.id, why));
    };
    if (!stage.isGroup() && (stage.kind == StageKind::Job ? stage.map : stage.body).isEmpty())
        refuse("the input does not give its operators");
    if (stage.secondarySort && std::ranges::none_of(operatorsOf(stage.body), summarizesSample))
        refuse("plan text does not say what its secondary sort orders by; run the script instead");
    for (const Pipeline* pipeline : stage.pipelines()) {
        operators.check(*pipeline);
        checkChains(*pipeline, pipeline != &stage.map);
    }
    checkCombiner(stage.combiner);
    checkDemux(stage);
}

/// Two locations may not be one, nor one inside the other.
void claimLocation(QMap<QString, OperatorId>& owners, const Operator& op) {
    const auto& store = std::get<ops::Store>(op.kind);
    const OperatorId owner = store.sharedOutput.value_or(op.id);
    const QString folder = QDir::cleanPath(withoutScheme(store.path)) + '/';
    const auto place = owners.contains(folder) ? owners.find(folder) : owners.insert(folder, owner);
    const auto next = std::next(place);
    if (place.value() != owner || (next != owners.end() && next.key().startsWith(folder)) ||
        (place != owners.begin() && folder.startsWith(std::prev(place).key())))
        abortAt(op, phrase("another STORE writes to %1, inside it or around it", inQuotes(store.path)));
}

/// The same moves, between the folders that `claimLocation` goes by.
Batch amongFolders(const Batch& batch) {
    const auto folderOf = [](const QString& path) { return path.isEmpty() ? path : withoutScheme(path) + '/'; };
    Batch folders;
    for (const auto& [from, to] : batch.relocated.asKeyValueRange())
        folders.relocated.insert(folderOf(from), folderOf(to));
    return folders;
}

/// In what Pig prints, a column without a name may have one in the script.
void checkNamesKnown(const Operator& store) {
    const auto isNamed = [](const Field& column) { return !column.name.isEmpty(); };
    if (storageFormatOf(store).writesNames &&
        (store.schema.isEmpty() || !std::ranges::all_of(store.schema, isNamed)))
        abortAt(store,
                "it stores the names of its columns, and the text does not give them all; open the whole "
                "output of explain, or run the script");
}

void checkLocations(const Plan& plan) {
    const StoreIndex stores(plan);
    QMap<QString, OperatorId> owners;
    int batch = 0;
    for (const Stage* stage : inDependencyOrder(plan)) {
        for (; batch < stage->batch; ++batch)
            relocate(owners, amongFolders(plan.context().batches.value(batch)));
        for (const Operator* op : operatorsOf(*stage)) {
            if (op->is<ops::Load>())
                stores.checkReadable(*op, *stage);
            if (op->is<ops::Store>() && plan.context().optimizedByPig)
                checkNamesKnown(*op);
            if (op->is<ops::Store>() && !op->as<ops::Store>()->shown && !usesTemporaryFile(*op))
                claimLocation(owners, *op);
        }
    }
}

} // namespace

void checkOperator(const Operator& op) {
    OperatorCheck().check(op);
}

Diagnostic refusalOfJar(const Stage& stage) {
    return {stage.source, phrase("cannot run %1: it runs a jar, and Pigscope never runs programs", stage.id)};
}

void refuseUnrunnable(const Plan& plan, const Substitutes* substitutes) {
    refuseDoubtfulOperands(plan);
    OperatorCheck operators(substitutes);
    for (const Stage* stage : plan.stages()) {
        if (stage->nativeJob.isEmpty())
            checkStage(*stage, operators);
        else if (!substitutes)
            throw RunError{refusalOfJar(*stage)};
    }
    for (const Edge& edge : plan.edges()) {
        operators.check(edge.combiner.plan);
        checkChains(edge.combiner.plan, true);
        checkCombiner(edge.combiner);
    }
    for (const Fault& fault : verify(plan))
        abortRun(fault.diagnostic.location, "cannot run the plan: " + fault.diagnostic.message);
    checkLocations(plan);
}

} // namespace pigscope::exec
