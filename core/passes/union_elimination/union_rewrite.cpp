#include "core/passes/union_elimination/union_rewrite.h"

#include "core/passes/union_elimination/union_moves.h"
#include "core/plan/vertex_groups.h"

#include <QSet>

namespace pigscope {
namespace {

/// Puts `feed` where the plan read the union's members.
void graft(Operator& op, const Pipeline& feed) {
    if (!op.inputs.first().is<ops::UnionInput>())
        return graft(op.inputs.first(), feed);
    op.inputs = feed + op.inputs.sliced(1);
}

class UnionRewrite {
public:
    explicit UnionRewrite(const UnionVertex& vertex)
        : m_vertex(vertex), m_union(vertex.stage), m_plan(vertex.plan) {}

    /// `moved` is called after each of the four moves.
    Plan run(const std::function<void()>& moved) {
        const QList<Edge> exits = makeGroups();
        moved();
        cloneOntoMembers();
        moved();
        connectMembers(exits);
        moveSideInputs();
        moved();
        removeVertex();
        // This is also why a union with one source leaves no group.
        for (const Edge& exit : exits) {
            if (exit.kind != EdgeKind::File)
                dissolveIfAlone(m_plan, exit.to);
        }
        moved();
        return m_plan;
    }

    /// The plan so far, less the groups that a union with one source makes only to dissolve them.
    [[nodiscard]] Plan snapshot() const {
        Plan shown = m_plan;
        for (const StageId& group : m_vertex.hasOneSource() ? m_newGroups : QList<StageId>()) {
            if (!shown.find(group))
                continue;
            for (const StageId& target : shown.successors(group)) {
                if (shown.edge(m_union.id, target))
                    replaceSource(shown, target, group, {m_union.id});
            }
            dissolveIfAlone(shown, group);
        }
        return shown;
    }

private:
    StageId addGroup(const StageOutput& output) {
        Stage group{
            .kind = StageKind::VertexGroup, .alias = m_union.alias, .dag = m_union.dag, .batch = m_union.batch};
        for (const auto& [formerOutput, name] : m_union.formerGroups) {
            if (formerOutput == output && !m_plan.find(name))
                group.id = name;
        }
        if (const auto* store = std::get_if<OperatorId>(&output))
            group.sharedOutput = *store;
        group.source = m_union.source;
        group.lineage.origins = {m_union.id};
        return m_newGroups.emplace_back(m_plan.add(group));
    }

    /// One group for each output, unless the union is in one already. It gives the edge that each member will
    /// need.
    QList<Edge> makeGroups() {
        QList<Edge> exits;
        QList<StageOutput> locations;
        for (const Operator* store : operatorsOfKind<ops::Store>(m_union)) {
            const StageOutput location = outputsOf(*store).first();
            if (!locations.contains(location) && routesTo(m_plan, m_union.id, location).isEmpty())
                exits << Edge{m_union.id, addGroup(location)};
            locations << location;
        }
        for (Edge exit : m_plan.edgesFrom(m_union.id)) {
            // The members' tasks no longer pair off with the successor's.
            exit.kind = exit.kind == EdgeKind::OneToOne ? EdgeKind::ScatterGather : exit.kind;
            if (const StageId successor = exit.to;
                exit.kind != EdgeKind::File && !m_plan.stage(successor).isGroup()) {
                exit.to = addGroup(successor);
                m_plan.connect({exit.to, successor, exit.kind});
                replaceSource(m_plan, successor, m_union.id, {exit.to});
            }
            exits << exit;
        }
        return exits;
    }

    void cloneOntoMembers() {
        Operator tail = m_union.body.first();
        editOperators(tail, Reach::Rows, [](Operator& op) {
            if (auto* store = op.as<ops::Store>())
                store->sharedOutput = store->sharedOutput.value_or(op.id);
        });
        QSet<OperatorId> outputs;
        for (const Sender& member : m_vertex.members)
            outputs << member.op->id;
        for (const StageId& member : m_vertex.memberVertices) {
            m_plan.edit(member, [&](Stage& stage) {
                editOperators(stage.body, Reach::Rows, [&](Operator& op) {
                    if (outputs.contains(op.id))
                        op = continuedWith(op, cloned(tail, m_plan.ids()));
                });
            });
        }
    }

    /// What stands in place of a member's output to the union.
    Operator continuedWith(Operator output, Operator tail) {
        const Pipeline feed = std::exchange(output.inputs, {});
        output.writesTo.removeAll(m_union.id);
        graft(tail, output.writesTo.isEmpty() ? feed : Pipeline());
        if (output.writesTo.isEmpty())
            return tail;
        return {
            .kind = ops::Split{}, .id = m_plan.ids().nextOperator(), .inputs = feed, .nested = {output, tail}};
    }

    /// A member that already feeds the same output keeps the one edge that it has.
    void connectMembers(const QList<Edge>& exits) {
        for (Edge exit : exits) {
            const std::optional<StageOutput> output = outputThrough(m_plan, exit.to);
            for (const StageId& member : m_vertex.memberVertices) {
                exit.from = member;
                if (!output || routesTo(m_plan, member, *output).isEmpty())
                    m_plan.connect(exit);
            }
        }
        for (const StageId& successor : m_plan.successors(m_union.id))
            m_plan.disconnect(m_union.id, successor);
    }

    /// Only a union with one source gets this far with a side input.
    void moveSideInputs() {
        for (const StageId& side : m_vertex.sideInputs) {
            Edge edge = m_plan.edge(side, m_union.id).value();
            edge.to = m_vertex.memberVertices.first();
            m_plan.disconnect(side, m_union.id);
            const QList<StageId> writers = verticesOf(m_plan, {side});
            if (const QList<StageId> routes = routesTo(m_plan, writers.first(), edge.to); routes.isEmpty()) {
                m_plan.connect(edge);
            } else if (routes.first() != side && m_plan.stage(side).isGroup()) {
                replaceSource(m_plan, edge.to, side, routes);
                m_plan.remove(side);
            }
            for (const StageId& writer : writers)
                replaceTarget(m_plan, writer, m_union.id, edge.to);
        }
    }

    void removeVertex() {
        for (const StageId& predecessor : m_plan.predecessors(m_union.id)) {
            if (m_plan.stage(predecessor).isGroup())
                m_plan.remove(predecessor);
        }
        m_plan.remove(m_union.id);
    }

    const UnionVertex& m_vertex;
    /// In the plan before, which stays as it is.
    const Stage& m_union;
    Plan m_plan;
    QList<StageId> m_newGroups;
};

} // namespace

Plan eliminateUnion(const UnionVertex& vertex) {
    return UnionRewrite(vertex).run([] {});
}

QList<Move> unionMoves(const UnionVertex& vertex) {
    QList<Plan> plans;
    UnionRewrite rewrite(vertex);
    rewrite.run([&] { plans << rewrite.snapshot(); });
    return {groupsMove(vertex, plans[0]), cloneMove(vertex, plans[1]), connectMove(vertex, plans[1], plans[2]),
            removeMove(vertex, plans[3])};
}

} // namespace pigscope
