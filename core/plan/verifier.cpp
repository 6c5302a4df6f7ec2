#include "core/plan/verifier.h"

#include "core/base/wording.h"
#include "core/plan/graph.h"
#include "core/plan/vertex_groups.h"

#include <QSet>

namespace pigscope {
namespace {

class Verifier {
public:
    Verifier(const Plan& plan, const Plan& earlier) : m_plan(plan), m_earlier(earlier) {}

    QList<Fault> run() {
        const QList<StageId> stages = m_plan.changedSince(m_earlier);
        for (const StageId& id : stages) {
            const Stage& stage = m_plan.stage(id);
            checkBatch(stage);
            if (stage.isGroup()) {
                checkGroup(stage);
                continue;
            }
            if (isBlank(stage))
                continue;
            for (const Pipeline* pipeline : stage.pipelines()) {
                for (const Operator& leaf : *pipeline)
                    checkRoots(stage, leaf);
            }
            checkReaders(stage);
            checkWriters(stage);
        }
        if (const std::optional<StageId> id = stageOnCycle(m_plan, stages)) {
            const Stage& stage = m_plan.stage(*id);
            report(FaultKind::Cycle, stage, stage.source,
                   phrase("the plan has a cycle: %1 depends on itself", *id));
        }
        return m_faults;
    }

private:
    void report(FaultKind kind, const Stage& stage, const SourceLocation& where, const QString& message) {
        m_faults << Fault{kind, stage.id, {where, message}};
    }

    /// All, if the stage was edited. A union's group may have thousands, and gain a few at each rewrite.
    [[nodiscard]] QList<StageId> newFeedersOf(const Stage& stage) const {
        QList<StageId> feeders = m_plan.predecessors(stage.id);
        if (m_earlier.find(stage.id) != &stage)
            return feeders;
        // Feeders keep their order, and new ones come last.
        qsizetype known = 0;
        const QList<StageId> oldFeeders = m_earlier.predecessors(stage.id);
        for (const StageId& old : oldFeeders)
            known += known < feeders.size() && feeders.at(known) == old ? 1 : 0;
        return feeders.sliced(known);
    }

    void checkBatch(const Stage& stage) {
        for (const StageId& earlier : newFeedersOf(stage)) {
            if (m_plan.stage(earlier).batch > stage.batch)
                report(FaultKind::Cycle, stage, stage.source,
                       phrase("%1 waits for %2, which is in a later batch", stage.id, earlier));
        }
    }

    void checkGroup(const Stage& group) {
        const auto broken = [&](const char* how) {
            report(FaultKind::BrokenGroup, group, group.source, phrase("vertex group %1 %2", group.id, how));
        };
        if (m_plan.predecessors(group.id).isEmpty())
            broken("has no members");
        if (std::ranges::any_of(newFeedersOf(group),
                                [&](const StageId& id) { return m_plan.stage(id).isGroup(); }))
            broken("has another group as a member");
        if (m_plan.successors(group.id).size() > 1)
            broken("has more than one target");
    }

    void checkRoots(const Stage& stage, const Operator& op) {
        for (const Operator& input : op.inputs)
            checkRoots(stage, input);
        if (op.inputs.isEmpty() && !op.isSource() && !op.is<ops::Unknown>()) {
            report(FaultKind::MissingProducer, stage, op.source,
                   phrase("operator %1 in %2 has no input", op.id, stage.id));
        }
    }

    void checkReaders(const Stage& stage) {
        const QList<StageId> predecessors = m_plan.predecessors(stage.id);
        const QSet<StageId> producers(predecessors.begin(), predecessors.end());
        const auto missing = [&](const Operator& op, const QString& what) {
            report(FaultKind::MissingProducer, stage, op.source,
                   phrase("operator %1 in %2 %3", op.id, stage.id, what));
        };
        for (const Operator* op : operatorsOf(stage, Reach::Everything)) {
            for (const StageId& source : op->readsFrom) {
                if (!m_plan.find(source))
                    return report(FaultKind::UnknownStage, stage, op->source,
                                  phrase("operator %1 in %2 reads from %3, which is not in the plan", op->id,
                                         stage.id, source));
            }
        }
        for (const Operator* op : operatorsOf(stage.body)) {
            for (const StageId& source : op->readsFrom) {
                if (!producers.contains(source))
                    missing(*op, phrase("reads from %1, which has no edge to it", source));
            }
            if (op->is<ops::Package>() &&
                (stage.kind == StageKind::Job ? stage.map.isEmpty() : producers.isEmpty()))
                missing(*op, "has nothing that feeds it");
            else if (op->isSource() && !op->is<ops::Package>() && !op->is<ops::Load>() &&
                     op->readsFrom.isEmpty())
                missing(*op, "names no vertex to read from");
        }
    }

    void checkWriters(const Stage& stage) {
        QHash<StageId, QList<StageId>> routes;
        for (const StageId& successor : m_plan.successors(stage.id)) {
            const std::optional<StageOutput> output = outputThrough(m_plan, successor);
            const StageId* target = output ? std::get_if<StageId>(&*output) : nullptr;
            if (target && (routes[*target] << successor).size() == 2) {
                report(
                    FaultKind::DuplicateEdge, stage, stage.source,
                    phrase(
                        "%1 has two edges to %2, counting those through vertex groups; Tez rejects such a DAG",
                        stage.id, *target));
            }
        }
        for (const Operator* op : operatorsOf(stage, Reach::Everything)) {
            for (const StageId& target : op->writesTo) {
                if (!routes.contains(target)) {
                    report(
                        FaultKind::MissingConsumer, stage, op->source,
                        phrase("operator %1 sends to %2, but %3 has no edge to it", op->id, target, stage.id));
                }
            }
        }
    }

    const Plan& m_plan;
    const Plan& m_earlier;
    QList<Fault> m_faults;
};

} // namespace

QList<Fault> verify(const Plan& plan) {
    return verifyChanges(plan, Plan(plan.engine()));
}

QList<Fault> verifyChanges(const Plan& plan, const Plan& earlier) {
    return Verifier(plan, earlier).run();
}

} // namespace pigscope
