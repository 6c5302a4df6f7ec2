// Eliminating a union leaves a copy of its plan at the end of each member. So the plan of a union is a tail
// that several members of a group have in common, and the longest such tail is that of the union eliminated
// last.

#include "core/passes/union_elimination/union_reconstruction.h"

#include "core/base/wording.h"
#include "core/compare/structure.h"
#include "core/facts/recovery/physical_unions.h"
#include "core/passes/driver.h"
#include "core/plan/graph.h"
#include "core/plan/vertex_groups.h"

#include <QSet>

namespace pigscope {
namespace {

/// The operators from `head` to `leaf`, with the branches under the leaf.
struct Tail {
    Sender head;
    const Operator* leaf = nullptr;
    qsizetype size = 0;
};

QList<StageId> verticesWith(const QList<Tail>& tails) {
    QList<StageId> vertices;
    for (const Tail& tail : tails) {
        if (vertices.isEmpty() || vertices.last() != tail.head.stage)
            vertices << tail.head.stage;
    }
    return vertices;
}

/// Cuts the chain above the operator `head`, puts `feed` there, and gives what was cut off.
Pipeline cutAbove(Operator& op, const OperatorId& head, const Pipeline& feed) {
    return op.id == head ? std::exchange(op.inputs, feed) : cutAbove(op.inputs.first(), head, feed);
}

enum class Copies {
    /// Pig numbers a group before the copies that write to it, and after every original.
    ById,
    /// For text whose ids do not follow Pig's counter.
    ByLikeness,
};

class UnionRebuilder {
public:
    UnionRebuilder(const Plan& plan, Copies copies) : m_plan(plan), m_physical(plan.context().physicalSection) {
        for (const Stage* stage : plan.stages()) {
            if (!stage->isGroup())
                continue;
            m_groups << stage->id;
            const qint64 number = copies == Copies::ById ? stage->id.number() : -1;
            m_lastOriginal[stage->dag] = std::min(m_lastOriginal.value(stage->dag, number), number);
        }
    }

    std::optional<Plan> run() {
        for (const StageId& group : std::as_const(m_groups)) {
            while (m_plan.find(group)) {
                // The tails point into this snapshot while the plan is edited.
                const Plan snapshot = m_plan;
                const QList<Tail> tails = longestCommonTails(snapshot, group);
                if (tails.isEmpty())
                    return std::nullopt;
                const auto [original, members] = narrowToOneUnion(tails);
                rebuild(members, original);
            }
        }
        nameUnionVertices(m_plan, m_physical);
        return m_plan;
    }

private:
    [[nodiscard]] QList<Tail> longestCommonTails(const Plan& plan, const StageId& group) const {
        const std::optional<StageOutput> output = outputThrough(plan, group);
        QMap<QString, QList<Tail>> alike;
        for (const StageId& member : output ? plan.predecessors(group) : QList<StageId>())
            collectTails(plan.stage(member), *output, alike);
        QList<Tail> longest;
        for (const QList<Tail>& tails : std::as_const(alike)) {
            if (verticesWith(tails).size() > 1 &&
                (longest.isEmpty() || tails.first().size > longest.first().size))
                longest = tails;
        }
        return longest;
    }

    /// Files each tail of copies that writes to `output` under its signature.
    void collectTails(const Stage& member, const StageOutput& output, QMap<QString, QList<Tail>>& alike) const {
        const auto isCopy = [&](const Operator& op) {
            return op.id.number() > m_lastOriginal[member.dag] && !op.isSource() && op.readsFrom.isEmpty() &&
                   op.inputs.size() < 2;
        };
        QHash<const Operator*, Sender> copies;
        for (const Sender& copy : sendersIn(member.id, member.body, isCopy))
            copies.insert(copy.op, copy);
        if (member.body.isEmpty())
            return;
        QList<const Operator*> leaves = {&member.body.first()};
        for (const Operator* split : operatorsOfKind<ops::Split>(member)) {
            for (const Operator& branch : split->nested)
                leaves << &branch;
        }
        for (const Operator* leaf : std::as_const(leaves)) {
            QList<const Operator*> covered =
                leaf->hasBranches() ? operatorsOf(leaf->nested) : QList<const Operator*>();
            QString text;
            for (const Operator* op = leaf; copies.contains(op);
                 op = op->inputs.isEmpty() ? nullptr : &op->inputs.first()) {
                covered << op;
                text += signature(*op);
                if (std::ranges::any_of(
                        covered, [&](const Operator* each) { return outputsOf(*each).contains(output); }))
                    alike[text] << Tail{copies[op], leaf, covered.size()};
            }
        }
    }

    /// Directly nested unions leave the same tail in all their members. The physical section tells them apart.
    [[nodiscard]] std::pair<const Operator*, QList<Tail>> narrowToOneUnion(const QList<Tail>& tails) const {
        QList<const Operator*> unions;
        QHash<const Operator*, QList<Tail>> feeding;
        for (const Tail& tail : tails) {
            for (const Operator* op :
                 physicalUnionsOf(m_physical, tail.head).value_or(QList<const Operator*>())) {
                unions << op;
                if (feeding[op].isEmpty() || feeding[op].last().leaf != tail.leaf)
                    feeding[op] << tail;
            }
        }
        for (const Operator* op : std::as_const(unions)) {
            if (feeding[op].size() == op->inputs.size() && verticesWith(feeding[op]).size() > 1 &&
                !m_rebuilt.contains(op))
                return {op, feeding[op]};
        }
        return {nullptr, tails};
    }

    void rebuild(const QList<Tail>& tails, const Operator* original) {
        const Stage& firstMember = m_plan.stage(tails.first().head.stage);
        // Pig's own name for it is lost, and one in Pig's style would be looked for in the text.
        Stage vertex{.id = StageId("rebuilt-" + QString::number(m_plan.ids().nextStage().number())),
                     .dag = firstMember.dag,
                     .batch = firstMember.batch,
                     .body = {*tails.first().leaf}};
        Operator input{
            .kind = ops::UnionInput{}, .id = m_plan.ids().nextOperator(), .readsFrom = verticesWith(tails)};
        input.lineage.provenance = Provenance::Inferred;
        if (original) {
            m_rebuilt << original;
            vertex.alias = original->alias;
            input.source = original->source;
            input.lineage.origins = {original->id};
        }
        cutAbove(vertex.body.first(), tails.first().head.op->id, {input});
        vertex.parallelism.kind = Parallelism::Kind::Default;
        vertex.lineage.provenance = Provenance::Inferred;

        QList<Edge> exits;
        for (const Edge& edge : m_plan.edgesFrom(firstMember.id)) {
            const std::optional<StageOutput> output = outputThrough(m_plan, edge.to);
            if (output && !writersOf(vertex, *output).isEmpty()) {
                exits << Edge{vertex.id, edge.to, edge.kind, edge.combiner};
                vertex.formerGroups << std::pair(*output, edge.to);
                vertex.source = m_plan.stage(edge.to).source;
            }
        }
        m_plan.add(vertex);
        for (const Tail& tail : tails)
            sendToUnion(tail, vertex.id);
        for (const Edge& exit : std::as_const(exits))
            takeOver(exit, input.readsFrom);
    }

    void sendToUnion(const Tail& tail, const StageId& vertex) {
        Operator output{
            .kind = ops::ValueOutput{}, .id = m_plan.ids().nextOperator(), .inputs = tail.head.op->inputs};
        output.writesTo = {vertex};
        output.lineage.provenance = Provenance::Inferred;
        m_plan.edit(tail.head.stage, [&](Stage& stage) {
            editOperators(stage.body, Reach::Rows, [&](Operator& op) {
                if (op.id == tail.leaf->id)
                    op = output;
            });
        });
        m_plan.connect({tail.head.stage, vertex});
    }

    /// The union vertex writes the output in place of the members that no longer do.
    void takeOver(const Edge& exit, const QList<StageId>& members) {
        const StageOutput output = outputThrough(m_plan, exit.to).value();
        m_plan.connect(exit);
        for (const StageId& member : members) {
            if (writersOf(m_plan.stage(member), output).isEmpty())
                m_plan.disconnect(member, exit.to);
        }
        if (m_plan.stage(exit.to).isGroup())
            dissolveIfAlone(m_plan, exit.to);
        const auto* store = std::get_if<OperatorId>(&output);
        if (!store || m_plan.find(exit.to) || writersOf(m_plan.stage(exit.from), output).size() > 1)
            return;
        // With one writer left, the copy is the original Store again.
        m_plan.edit(exit.from, [&](Stage& stage) {
            editOperators(stage.body, Reach::Rows, [&](Operator& op) {
                if (outputsOf(op).contains(output)) {
                    op.id = *store;
                    op.as<ops::Store>()->sharedOutput.reset();
                }
            });
        });
    }

    Plan m_plan;
    PhysicalIndex m_physical;
    QList<StageId> m_groups;
    QHash<int, qint64> m_lastOriginal;
    QSet<const Operator*> m_rebuilt;
};

/// Of two unions that compete for an edge the rule eliminates the first that it meets, so the rebuilt ones must
/// be met before those that Pig kept. This lists them first among successors, and begins the walk at `start`.
Plan inOrderFrom(Plan plan, const StageId& start) {
    const auto isRebuilt = [&](const StageId& id) {
        return plan.stage(id).lineage.provenance == Provenance::Inferred;
    };
    QList<StageId> order = {start};
    for (const Stage* stage : plan.stages()) {
        if (stage->id != start)
            order << stage->id;
    }
    for (const StageId& id : std::as_const(order)) {
        const bool feedsRebuilt = std::ranges::any_of(plan.successors(id), isRebuilt);
        for (const Edge& edge : feedsRebuilt ? plan.edgesFrom(id) : QList<Edge>()) {
            if (!isRebuilt(edge.to)) {
                plan.disconnect(edge.from, edge.to);
                plan.connect(edge);
            }
        }
    }
    plan.reorder(order);
    order.clear();
    for (const Stage* stage : inDependencyOrder(plan))
        order << stage->id;
    plan.reorder(order);
    return plan;
}

} // namespace

Result<Plan> rebuildUnions(const Pass& rule, const Plan& plan) {
    constexpr qsizetype mostStarts = 12;
    const QList<const Stage*> stages = plan.stages();
    const auto group = std::ranges::find_if(stages, &Stage::isGroup);
    if (group == stages.end())
        return plan;
    QList<StageId> starts;
    for (const Stage* stage : stages) {
        if (plan.predecessors(stage->id).isEmpty() && starts.size() < mostStarts)
            starts << stage->id;
    }
    // The rule may also take a union that Pig kept for a reason that the text omits, so compare what it makes
    // of both.
    const Result<PassRun> expected = runPass(rule, plan);
    for (const Copies copies : {Copies::ById, Copies::ByLikeness}) {
        const std::optional<Plan> rebuilt = UnionRebuilder(plan, copies).run();
        for (const StageId& start : rebuilt&& expected ? starts : QList<StageId>()) {
            const Plan candidate = inOrderFrom(*rebuilt, start);
            if (const Result<PassRun> again = runPass(rule, candidate);
                again && sameStructure(again->after, expected->after))
                return candidate;
        }
    }
    return failure((*group)->source,
                   "the union vertices cannot be rebuilt: no plan was found that union elimination "
                   "turns into this one, so its vertex groups are shown as they are");
}

} // namespace pigscope
