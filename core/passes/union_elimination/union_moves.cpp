#include "core/passes/union_elimination/union_moves.h"

#include "core/base/wording.h"
#include "core/describe/label.h"
#include "core/plan/vertex_groups.h"

#include <QSet>

namespace pigscope {
namespace {

QString unionName(const UnionVertex& vertex) {
    return inQuotes(vertex.stage.alias.isEmpty() ? vertex.stage.id.text() : vertex.stage.alias);
}

/// The picture shows no ids, so a vertex goes by the relation that it ends in or gathers, where it has one.
QString vertexName(const Plan& plan, const StageId& id) {
    const Stage& stage = plan.stage(id);
    if (stage.isGroup())
        return "a vertex group";
    const Operator* package = packageOf(stage);
    QString alias = package ? package->alias : QString();
    for (const Operator* op : operatorsOf(stage.body))
        alias = alias.isEmpty() ? op->alias : alias;
    return alias.isEmpty() ? id.text() : "the vertex of " + inQuotes(alias);
}

QString vertexNames(const Plan& plan, const QList<StageId>& ids) {
    QStringList names;
    for (const StageId& id : ids)
        names << vertexName(plan, id);
    names.removeDuplicates();
    return listed(names);
}

QString outputName(const UnionVertex& vertex, const StageOutput& output) {
    if (const auto* successor = std::get_if<StageId>(&output))
        return "the edge to " + vertexName(vertex.plan, *successor);
    const Operator* store = writersOf(vertex.stage, output).first();
    return "the store " + inQuotes(fileName(store->as<ops::Store>()->path));
}

} // namespace

Move groupsMove(const UnionVertex& vertex, const Plan& after) {
    Move move{"Groups", {}, after, {}};
    QStringList outputs;
    for (const StageId& id : after.changedSince(vertex.plan)) {
        if (const std::optional<StageOutput> output = outputThrough(after, id);
            output && !vertex.plan.find(id)) {
            outputs << outputName(vertex, *output);
            move.evidence << after.stage(id);
        }
    }
    if (vertex.hasOneSource()) {
        move.caption = phrase("All members of %1 are branches of %2, so it needs no group.", unionName(vertex),
                              vertexNames(after, vertex.memberVertices));
        move.evidence << after.stage(vertex.memberVertices.first());
    } else if (outputs.isEmpty()) {
        const QList<StageId> groups = after.successors(vertex.stage.id);
        move.caption = phrase("Union %1 already writes through %2, so it needs no new group.",
                              unionName(vertex), vertexNames(after, groups));
        for (const StageId& group : groups)
            move.evidence << after.stage(group);
    } else {
        move.caption = phrase(outputs.size() == 1 ? "A vertex group is made for the one output of %1: %2."
                                                  : "A vertex group is made for each output of %1: %2.",
                              unionName(vertex), listed(outputs));
    }
    return move;
}

Move cloneMove(const UnionVertex& vertex, const Plan& after) {
    QStringList labels;
    QList<Evidence> evidence;
    QSet<OperatorId> originals;
    for (const Operator* op : operatorsOf(vertex.stage)) {
        if (op->is<ops::UnionInput>())
            continue;
        labels << label(vertex.plan, vertex.stage, *op);
        evidence << Evidence(vertex.stage.id, *op);
        originals << op->id;
    }
    for (const StageId& member : vertex.memberVertices) {
        for (const Operator* op : operatorsOf(after.stage(member))) {
            if (originals.contains(op->lineage.origins.value(0)))
                evidence << Evidence(member, *op);
        }
    }
    const QString work = labels.size() == 1 ? inQuotes(oneLine(labels.first(), 40))
                                            : phrase("the union's %1 operators", labels.size());
    return {"Clone",
            vertex.hasOneSource()
                ? phrase("Each branch that fed the union gets its own copy of %1.", work)
                : phrase("The %1 members each get their own copy of %2.", vertex.memberVertices.size(), work),
            after, evidence};
}

Move connectMove(const UnionVertex& vertex, const Plan& before, const Plan& after) {
    Move move{"Connect", {}, after, {}};
    QList<StageId> targets;
    bool combines = false;
    for (const StageId& from : vertex.memberVertices + vertex.sideInputs) {
        for (const Edge& edge : after.edgesFrom(from)) {
            if (before.edge(from, edge.to))
                continue;
            move.evidence << Evidence(after.stage(from), edge.to);
            combines = combines || !edge.combiner.isEmpty();
            if (!vertex.memberVertices.contains(edge.to))
                targets << edge.to;
        }
    }
    move.caption = targets.isEmpty() ? "The copies need no new edge to write where the union did"
                                     : "The members now send to " + vertexNames(after, targets);
    if (combines)
        move.caption += ", with the combiner on each edge";
    if (!vertex.sideInputs.isEmpty())
        move.caption += phrase(", and the side input from %1 goes to %2", vertexNames(after, vertex.sideInputs),
                               vertexName(after, vertex.memberVertices.first()));
    move.caption += '.';
    return move;
}

Move removeMove(const UnionVertex& vertex, const Plan& after) {
    return {"Remove",
            phrase("Nothing is sent to union %1 any more, so its vertex goes, and its tasks with it.",
                   unionName(vertex)),
            after,
            {vertex.stage}};
}

} // namespace pigscope
