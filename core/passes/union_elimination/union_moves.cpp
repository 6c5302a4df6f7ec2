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

QString outputName(const UnionVertex& vertex, const StageOutput& output) {
    if (const auto* successor = std::get_if<StageId>(&output))
        return "the edge to " + successor->text();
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
                              vertex.memberVertices.first());
        move.evidence << after.stage(vertex.memberVertices.first());
    } else if (outputs.isEmpty()) {
        const QList<StageId> groups = after.successors(vertex.stage.id);
        move.caption = phrase("Union %1 already writes through %2, so it needs no new group.",
                              unionName(vertex), listed(toTexts(groups)));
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
    const QString members = listed(toTexts(vertex.memberVertices));
    return {"Clone",
            vertex.hasOneSource()
                ? phrase("Each branch of %1 that fed the union gets its own copy of %2.", members, work)
                : phrase("%1 each get their own copy of %2.", members, work),
            after, evidence};
}

Move connectMove(const UnionVertex& vertex, const Plan& before, const Plan& after) {
    Move move{"Connect", {}, after, {}};
    QStringList targets;
    bool combines = false;
    for (const StageId& from : vertex.memberVertices + vertex.sideInputs) {
        for (const Edge& edge : after.edgesFrom(from)) {
            if (before.edge(from, edge.to))
                continue;
            move.evidence << Evidence(after.stage(from), edge.to);
            combines = combines || !edge.combiner.isEmpty();
            if (!vertex.memberVertices.contains(edge.to))
                targets << (after.stage(edge.to).isGroup() ? "group " : "") + edge.to.text();
        }
    }
    targets.removeDuplicates();
    const QString senders =
        vertex.hasOneSource() ? vertex.memberVertices.first().text() + " now sends" : "The members now send";
    move.caption = targets.isEmpty() ? "The copies need no new edge to write where the union did"
                                     : phrase("%1 to %2", senders, listed(targets));
    if (combines)
        move.caption += ", with the combiner on each edge";
    if (!vertex.sideInputs.isEmpty())
        move.caption += phrase(", and the side input from %1 goes to %2", listed(toTexts(vertex.sideInputs)),
                               vertex.memberVertices.first());
    move.caption += '.';
    return move;
}

Move removeMove(const UnionVertex& vertex, const Plan& after) {
    return {
        "Remove",
        phrase("Nothing is sent to %1 any more, so the vertex goes, and its tasks with it.", vertex.stage.id),
        after,
        {vertex.stage}};
}

} // namespace pigscope
