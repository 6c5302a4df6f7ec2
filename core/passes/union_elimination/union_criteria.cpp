#include "core/passes/union_elimination/union_criteria.h"

#include "core/base/wording.h"
#include "core/describe/label.h"
#include "core/facts/store_safety.h"
#include "core/passes/pipeline.h"
#include "core/plan/graph.h"
#include "core/plan/vertex_groups.h"
#include "core/storage/catalogue.h"

#include <QSet>

namespace pigscope {
namespace {

const QString vertexIsNeeded = "Nothing to fix: the vertex is needed for a correct result.";
const QString oneSource = "All members are branches of one vertex, so no group is needed.";

/// `web (scope-44)`: what a vertex sends to another, and its id.
QString describeSender(const Plan& plan, const StageId& vertex, const StageId& receiver) {
    const QList<Sender> senders = sendersIn(vertex, plan.stage(vertex).body,
                                            [&](const Operator& op) { return op.writesTo.contains(receiver); });
    const QString name = senders.isEmpty() ? vertex.text() : aliasesOf(plan, senders.first()).first();
    return name == vertex.text() ? name : phrase("%1 (%2)", name, vertex);
}

/// Outside a single task, LIMIT is two operators: one that trims each task's rows, and one in the next vertex.
bool onlyTrimsEachTask(const UnionVertex& vertex, const Operator* output) {
    if (!output || output->writesTo.size() != 1)
        return false;
    const Pipeline& next = vertex.plan.stage(output->writesTo.first()).body;
    if (next.isEmpty() || !rootOf(next.first()).is<ops::ValueInput>())
        return false;
    const Operator* first = consumerOf(next, rootOf(next.first()));
    return first && first->is<ops::Limit>();
}

Finding noLimit(const UnionVertex& vertex) {
    QList<const Operator*> limits = operatorsOfKind<ops::Limit>(vertex.stage);
    QHash<const Operator*, const Operator*> outputs;
    for (const Operator* output : operatorsOfKind<ops::ValueOutput>(vertex.stage)) {
        for (const Operator& input : output->inputs)
            outputs.insert(&input, output);
    }
    if (limits.removeIf(
            [&](const Operator* limit) { return onlyTrimsEachTask(vertex, outputs.value(limit)); }) > 0 &&
        limits.isEmpty())
        return holds("Its LIMIT only trims each task's rows; a later vertex takes the final ones.");
    if (limits.isEmpty())
        return holds("The vertex holds no LIMIT.");
    const qsizetype copies = vertex.members.size();
    const std::optional<qint64> count = limits.first()->as<ops::Limit>()->count;
    const bool fits = count && *count < std::numeric_limits<qint64>::max() / std::max<qsizetype>(copies, 1);
    return fails(
        fits ? phrase("Each of the %1 inputs would get its own copy of LIMIT %2, so up to %3 would come out.",
                      copies, *count, counted(copies * *count, "row"))
             : phrase("Each of the %1 inputs would get its own copy of the LIMIT, so up to %1 times too many "
                      "rows would come out.",
                      copies),
        vertexIsNeeded, evidenceIn(vertex.stage.id, limits));
}

Finding noParallel(const UnionVertex& vertex) {
    const QList<Evidence> evidence = {{vertex.stage.id, *unionInputOf(vertex.stage)}};
    if (vertex.stage.parallelism.tasks == 1 && noLimit(vertex).status == Status::Fail)
        return holds("The vertex has one task because of its LIMIT, not because of a PARALLEL.");
    switch (vertex.stage.parallelism.kind) {
    case Parallelism::Kind::Default:
        return holds(vertex.isRebuilt() ? "Pig removed the vertex, so it had no PARALLEL."
                                        : "The union has no PARALLEL.");
    case Parallelism::Kind::Requested:
        return fails(
            phrase("The union asks for PARALLEL %1, and only a vertex of its own can run that many tasks.",
                   vertex.stage.parallelism.tasks),
            "Drop the PARALLEL, unless the number of tasks or output files matters.", evidence);
    case Parallelism::Kind::Unknown:
        return isUnknown("Plan text does not print PARALLEL. It is assumed that the union has none.",
                         "Look in the script: if the UNION has a PARALLEL, drop it to lose the vertex.",
                         evidence);
    }
    Q_UNREACHABLE();
}

Finding noRank(const UnionVertex& vertex) {
    QList<const Operator*> counters = operatorsOfKind<ops::Rank>(vertex.stage);
    counters.removeIf([](const Operator* op) { return op->as<ops::Rank>()->phase != ops::RankPhase::Counter; });
    if (counters.isEmpty())
        return holds("The vertex holds no rank counter.");
    return fails(phrase("Each of the %1 inputs would count its rows from 1, so ranks would repeat.",
                        vertex.members.size()),
                 vertexIsNeeded, evidenceIn(vertex.stage.id, counters));
}

Finding parallelSafeStore(const UnionVertex& vertex) {
    const QList<const Operator*> stores = operatorsOfKind<ops::Store>(vertex.stage);
    if (vertex.hasOneSource() || stores.isEmpty())
        return doesNotApply(vertex.hasOneSource() ? oneSource : "The vertex stores nothing.");
    QMap<StoreSafety, QList<const Operator*>> bySafety;
    for (const Operator* op : stores) {
        const StoreSafety safety =
            storeSafety(op->as<ops::Store>()->function, vertex.options.properties, vertex.options.facts);
        // Pig has let the members of a rebuilt union write, whatever its lists said.
        bySafety[vertex.isRebuilt() && safety != StoreSafety::Refused ? StoreSafety::Safe : safety] << op;
    }
    const StoreSafety worst = bySafety.contains(StoreSafety::Unsafe)     ? StoreSafety::Unsafe
                              : bySafety.contains(StoreSafety::Refused)  ? StoreSafety::Refused
                              : bySafety.contains(StoreSafety::Unlisted) ? StoreSafety::Unlisted
                                                                         : bySafety.lastKey();
    const auto& store = std::get<ops::Store>(bySafety[worst].first()->kind);
    const QString function = store.function.shortName();
    const QString writers =
        phrase("%1 vertices write to %2", vertex.memberVertices.size(), inQuotes(fileName(store.path)));
    const QList<Evidence> evidence = evidenceIn(vertex.stage.id, bySafety[worst]);
    switch (worst) {
    case StoreSafety::Safe: return holds(phrase("%1 lets %2.", function, writers), evidence);
    case StoreSafety::Unsafe:
        return fails(
            phrase("%1 does not let %2: they would overwrite each other's output.", function, writers),
            "Store with a function that takes parallel writers, such as PigStorage or OrcStorage, or keep the "
            "vertex.",
            evidence);
    case StoreSafety::Refused:
        return fails(phrase("%1 is listed in %2.", function, unsupportedStoresProperty),
                     phrase("Take it off that list if it lets %1.", writers), evidence);
    case StoreSafety::Unlisted:
        if (store.shown)
            return fails(
                phrase("DUMP writes with %1, which does not tell Pig that it takes several writers.", function),
                "STORE the rows instead, and the vertex goes.", evidence);
        return fails(phrase("%1 does not tell Pig that it lets %2.", function, writers),
                     phrase("Add %1, with its package, to %2.", storage::fullClassName(store.function),
                            supportedStoresProperty),
                     evidence);
    case StoreSafety::Unknown:
        return isUnknown(phrase("It is not known whether %1 lets %2.", function, writers),
                         phrase("If it does, add %1 to %2.", store.function.className, supportedStoresProperty),
                         evidence);
    }
    Q_UNREACHABLE();
}

/// Two edges from one vertex can become one when they feed the same Package or the same union.
bool canShareEdge(const UnionVertex& vertex, const StageId& source, const StageId& target) {
    const Stage& stage = vertex.plan.stage(target);
    const auto feeds = [&](const StageId& sender, bool toUnion) {
        const StageId route = routesTo(vertex.plan, sender, target).first();
        const QList<const Operator*> writers = writersOf(vertex.plan.stage(sender), target);
        // A reader names the group between, or else the sender.
        const auto readsRoute = [&](const Operator* op) {
            return op->readsFrom.contains(route == target ? sender : route);
        };
        return toUnion ? readsRoute(unionInputOf(stage))
                       : std::ranges::none_of(operatorsOf(stage, Reach::Everything), readsRoute) &&
                             std::ranges::all_of(writers, &Operator::is<ops::Rearrange>);
    };
    const bool toUnion = unionInputOf(stage) != nullptr;
    return feeds(source, toUnion) && feeds(vertex.stage.id, toUnion);
}

Finding secondEdge(const UnionVertex& vertex, const StageId& from, const StageId& to) {
    const Stage& sender = vertex.plan.stage(from);
    QList<Evidence> evidence = evidenceIn(from, writersOf(sender, to));
    for (const StageId& route : routesTo(vertex.plan, from, to))
        evidence << Evidence(sender, route);
    return fails(
        phrase("%1 already feeds %2. Without the union vertex it would need a second edge there, and Tez "
               "allows one.",
               describeSender(vertex.plan, from, to), to),
        "If the vertex costs too much, LOAD that input a second time, so that each use has a vertex of its "
        "own.",
        evidence);
}

Finding noParallelEdge(const UnionVertex& vertex) {
    const Plan& plan = vertex.plan;
    const QList<StageId> predecessors =
        vertex.hasOneSource() ? vertex.memberVertices : verticesOf(plan, plan.predecessors(vertex.stage.id));
    bool feedsVertex = false;
    QList<Edge> exits = plan.edgesFrom(vertex.stage.id);
    exits.removeIf([](const Edge& edge) { return edge.kind == EdgeKind::File; });
    for (const Edge& exit : std::as_const(exits)) {
        const StageId& successor = exit.to;
        const std::optional<StageOutput> output = outputThrough(plan, successor);
        const StageId* target = output ? std::get_if<StageId>(&*output) : nullptr;
        feedsVertex = feedsVertex || target;
        for (const StageId& predecessor : target ? predecessors : QList<StageId>()) {
            QList<StageId> routes = routesTo(plan, predecessor, *target);
            if (successor != *target)
                routes.removeOne(successor);
            if (!routes.isEmpty() && !(vertex.hasOneSource() && canShareEdge(vertex, predecessor, *target)))
                return secondEdge(vertex, predecessor, *target);
        }
    }
    if (!vertex.hasOneSource())
        return feedsVertex ? holds("No predecessor feeds a successor of the union.")
                           : doesNotApply("The union feeds no other vertex.");
    // A side input moves to the one source, which it may already feed with something else.
    const StageId& source = vertex.memberVertices.first();
    for (const StageId& side : verticesOf(plan, vertex.sideInputs)) {
        const QList<const Operator*> writers = writersOf(plan.stage(side), source);
        if (!writers.isEmpty() && writers != writersOf(plan.stage(side), vertex.stage.id))
            return secondEdge(vertex, side, source);
    }
    return doesNotApply(oneSource);
}

QList<Evidence> sideInputEvidence(const UnionVertex& vertex, const StageId& side) {
    QList<const Operator*> readers = operatorsOf(vertex.stage, Reach::Everything);
    readers.removeIf(
        [&](const Operator* op) { return op->is<ops::UnionInput>() || !op->readsFrom.contains(side); });
    const Stage& stage = vertex.plan.stage(side);
    return evidenceIn(vertex.stage.id, readers) + evidenceIn(side, writersOf(stage, vertex.stage.id)) +
           QList{Evidence(stage, vertex.stage.id)};
}

Finding noSideInput(const UnionVertex& vertex) {
    if (vertex.hasOneSource())
        return doesNotApply(oneSource);
    if (vertex.sideInputs.isEmpty())
        return holds("The members are the vertex's only predecessors.");
    QList<Evidence> evidence;
    QStringList names;
    for (const StageId& side : vertex.sideInputs) {
        evidence << sideInputEvidence(vertex, side);
        names << describeSender(vertex.plan, side, vertex.stage.id);
    }
    const bool joins = !operatorsOfKind<ops::Join>(vertex.stage).isEmpty();
    return fails(
        phrase("The vertex also reads %1%2, which would have to reach each of the %3 members.",
               joins ? "the join table " : "", listed(names), vertex.memberVertices.size()),
        joins ? "Join each input with the table before the UNION, or use a plain JOIN."
              : "Use the scalar or the skewed join before the UNION, on each input; otherwise keep the vertex.",
        evidence);
}

Finding noCycle(const UnionVertex& vertex) {
    if (!vertex.hasOneSource())
        return doesNotApply("This matters only when all members come from one vertex.");
    const StageId& source = vertex.memberVertices.first();
    for (const StageId& side : vertex.sideInputs) {
        if (descendsFrom(vertex.plan, side, source)) {
            return fails(
                phrase(
                    "The side input %1 is made from the rows of %2. Merged into %2, the union would wait for "
                    "itself.",
                    describeSender(vertex.plan, side, vertex.stage.id), source),
                "If the vertex costs too much, build the side input from a LOAD of its own.",
                sideInputEvidence(vertex, side));
        }
    }
    return holds(vertex.sideInputs.isEmpty() ? "The vertex has no side input."
                                             : phrase("No side input descends from %1.", source));
}

} // namespace

UnionVertex::UnionVertex(const Plan& in, const Stage& target, const PassOptions& given)
    : plan(in), stage(target), options(given), members(unionMembers(in, target)),
      memberVertices(verticesOf(in, unionInputOf(target)->readsFrom)), sideInputs(in.predecessors(target.id)) {
    const Operator* input = unionInputOf(target);
    const QSet<StageId> memberRoutes(input->readsFrom.begin(), input->readsFrom.end());
    sideInputs.removeIf([&](const StageId& id) { return memberRoutes.contains(id); });
    // A member may be a side input as well.
    for (const Operator* op : operatorsOf(target, Reach::Everything)) {
        for (const StageId& source : op == input ? QList<StageId>() : op->readsFrom) {
            if (!sideInputs.contains(source))
                sideInputs << source;
        }
    }
}

UnionOutlook unionOutlook(const UnionVertex& vertex) {
    const auto keepsIt = [&](auto test) { return test(vertex).status == Status::Fail; };
    if (!isGoingToRun(unionElimination(), vertex.options, Engine::Tez) ||
        std::ranges::any_of(std::array{noLimit, noParallel, noRank}, keepsIt))
        return UnionOutlook::Stays;
    const Status stores = parallelSafeStore(vertex).status;
    return stores == Status::Fail || stores == Status::Unknown ? UnionOutlook::GoesWithOneSource
                                                               : UnionOutlook::Goes;
}

const Checks<UnionVertex>& unionChecks() {
    static const Checks<UnionVertex> checks = {
        {{"no-limit", "No LIMIT in the union vertex", "Each member would take its own n rows.",
          Forcing::Possible},
         noLimit},
        {{"no-parallel", "No PARALLEL on the union", "The user asked for that many tasks.", Forcing::Possible},
         noParallel},
        {{"no-rank", "No RANK counter", "Each member would count from 1.", Forcing::Possible}, noRank},
        {{"parallel-safe-store", "Store takes parallel writers", "Fixed part-file names overwrite each other.",
          Forcing::Possible, WhenUnknown::Block},
         parallelSafeStore},
        {{"no-parallel-edge", "No second edge to a successor", "Tez allows one edge between two vertices."},
         noParallelEdge},
        {{"no-side-input", "No side input",
          "A replicated table, a scalar or a skew sample would have to reach every member."},
         noSideInput},
        {{"no-cycle", "No cycle", "The merged vertex would wait for itself."}, noCycle},
    };
    return checks;
}

} // namespace pigscope
