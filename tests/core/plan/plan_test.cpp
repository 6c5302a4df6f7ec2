#include "core/base/wording.h"
#include "core/compare/diff.h"
#include "core/plan/builder.h"
#include "core/plan/graph.h"
#include "core/plan/verifier.h"
#include "core/plan/vertex_groups.h"
#include "tests/support/fixtures.h"
#include "tests/support/test_registry.h"

#include <QRandomGenerator>

namespace pigscope::test {

using namespace build;

class PlanTest : public QObject {
    Q_OBJECT

    static Plan twoIntoOne() {
        PlanBuilder tez(Engine::Tez);
        tez.vertex("web", load("web.tsv").sendTo("both"));
        tez.vertex("mobile", load("mobile.tsv").sendTo("both"));
        tez.vertex("both", unionOf({"web", "mobile"}).store("out"));
        return must(tez.build());
    }

    static QList<FaultKind> faultsOf(const Plan& plan) {
        QList<FaultKind> kinds;
        for (const Fault& fault : verify(plan))
            kinds << fault.kind;
        return kinds;
    }

    const StageId m_web{"web"};
    const StageId m_mobile{"mobile"};
    const StageId m_both{"both"};

private slots:
    void builderConnectsWhatSendsAndWhatSharesAFile() {
        QCOMPARE(twoIntoOne().predecessors(m_both), (QList{m_web, m_mobile}));
        PlanBuilder mr(Engine::MapReduce);
        mr.job("first", load("in").store("between"));
        mr.job("second", load("between").store("out"));
        QCOMPARE(must(mr.build()).edges().first().kind, EdgeKind::File);
    }

    void builderRefusesAnEdgeToNowhere() {
        PlanBuilder tez(Engine::Tez);
        tez.vertex("web", load("web.tsv").sendTo("gone"));
        VERIFY_CONTAINS(errorOf(tez.build()), "from web to gone");
    }

    void manyEdgesKeepTheirOrderHoweverTheyComeAndGo() {
        Plan plan(Engine::Tez);
        const StageId hub = plan.add({});
        QList<StageId> others;
        while (others.size() < 100)
            others << plan.add({});
        QList<StageId> linked = others;
        for (const StageId& other : std::as_const(others))
            plan.connect({hub, other});
        QRandomGenerator random(3);
        for (int turn = 0; turn < 400; ++turn) {
            const StageId& other = others.at(random.bounded(100));
            QCOMPARE(plan.edge(hub, other).has_value(), linked.contains(other));
            if (random.bounded(3) == 0) {
                plan.disconnect(hub, other);
                linked.removeOne(other);
            } else {
                plan.connect({hub, other, EdgeKind::Broadcast});
                if (!linked.contains(other))
                    linked << other;
                QCOMPARE(plan.edge(hub, other).value().kind, EdgeKind::Broadcast);
            }
            QCOMPARE(plan.successors(hub), linked);
            QCOMPARE(plan.predecessors(other).size(), linked.count(other));
        }
    }

    void routesAreFoundAmongManySuccessors() {
        Plan plan(Engine::Tez);
        const StageId hub = plan.add({});
        for (int other = 0; other < 10; ++other)
            plan.connect({hub, plan.add({})});
        const StageId group = plan.add({.kind = StageKind::VertexGroup});
        const StageId target = plan.add({});
        plan.connect({group, target});
        plan.connect({plan.successors(hub).constFirst(), target});
        QCOMPARE(routesTo(plan, hub, target), QList<StageId>());
        plan.connect({hub, target});
        QCOMPARE(routesTo(plan, hub, target), QList{target});
        plan.connect({hub, group});
        QCOMPARE(routesTo(plan, hub, target), (QList{target, group}));
        plan.disconnect(hub, target);
        QCOMPARE(routesTo(plan, hub, target), QList{group});
    }

    void newMemberOfASoundGroupIsVerified() {
        Plan earlier(Engine::Tez);
        const StageId group = earlier.add({.kind = StageKind::VertexGroup});
        const StageId leaving = earlier.add({});
        earlier.connect({leaving, group});
        earlier.connect({earlier.add({}), group});
        QVERIFY(verify(earlier).isEmpty());
        Plan plan = earlier;
        plan.remove(leaving);
        plan.connect({plan.add({.batch = 1}), group});
        VERIFY_CONTAINS(verifyChanges(plan, earlier).value(0).diagnostic.message, "in a later batch");
    }

    void copySharesTheStagesThatAreNotEdited() {
        const Plan before = twoIntoOne();
        Plan after = before;
        after.edit(m_web, [](Stage& stage) { stage.alias = "edited"; });
        QCOMPARE(before.stage(m_web).alias, "");
        QCOMPARE(after.find(m_mobile), before.find(m_mobile));
        QCOMPARE(after.changedSince(before), QList{m_web});
    }

    void cloneIsDeepAndKnowsItsOriginals() {
        IdSource ids;
        Operator original = load("in").forEach({{call("COUNT", DataType::Long, {bag(1)})}}).pipeline().first();
        assignIds(original, ids);
        const Operator copy = cloned(original, ids);
        const QList<const Operator*> originals = operatorsOf(original, Reach::Everything);
        const QList<const Operator*> copies = operatorsOf(copy, Reach::Everything);
        QCOMPARE(copies.size(), 4);
        for (qsizetype index = 0; index < copies.size(); ++index) {
            QCOMPARE(copies[index]->lineage.origins, QList{originals[index]->id});
            QVERIFY(copies[index]->id.number() >= originals.size());
            QVERIFY(originals[index]->lineage.origins.isEmpty());
        }
    }

    void verifierFindsACycle() {
        Plan plan = twoIntoOne();
        plan.connect({m_both, m_web});
        QCOMPARE(faultsOf(plan), QList{FaultKind::Cycle});
    }

    void verifierFindsAnInputWithoutAProducer() {
        const Plan before = twoIntoOne();
        Plan plan = before;
        plan.remove(m_web);
        QCOMPARE(faultsOf(plan), QList{FaultKind::UnknownStage});
        QCOMPARE(verifyChanges(plan, before).size(), 1);
    }

    void verifierFindsAGroupWithoutMembers() {
        Plan plan = twoIntoOne();
        plan.add({.kind = StageKind::VertexGroup});
        QCOMPARE(faultsOf(plan), QList{FaultKind::BrokenGroup});
    }

    void verifierFindsASecondEdgeThroughAGroup() {
        Plan plan = twoIntoOne();
        const StageId group = plan.add({.kind = StageKind::VertexGroup});
        plan.connect({m_web, group});
        plan.connect({group, m_both});
        QCOMPARE(faultsOf(plan), QList{FaultKind::DuplicateEdge});
    }

    void diffFollowsIdsAndLineage() {
        const Plan before = twoIntoOne();
        const Plan after = must(optimize(before)).result();
        const PlanDiff diff(before, after);
        const StageId group = after.successors(m_web).first();
        QCOMPARE(diff.ofStage(m_both), Change::Removed);
        QCOMPARE(diff.ofStage(m_web), Change::Changed);
        QCOMPARE(diff.ofStage(group), Change::Added);
        QCOMPARE(diff.replacedBy(group), m_both);
        QCOMPARE(diff.ofEdge(m_web, m_both), Change::Removed);
        QCOMPARE(diff.ofEdge(m_web, group), Change::Added);
        QCOMPARE(diff.ofOperator(m_web, before.stage(m_web).body.first().id), Change::Removed);
        QCOMPARE(diff.ofOperator(m_web, after.stage(m_web).body.first().id), Change::Added);
        QCOMPARE(diff.ofOperator(m_web, rootOf(after.stage(m_web).body.first()).id), Change::Kept);
        QVERIFY(PlanDiff(before, before).isEmpty());
    }

    void longChainOfStagesDoesNotOverflowTheStack() {
        constexpr int length = 20'000;
        Plan plan(Engine::Tez);
        StageId previous = plan.add({});
        for (int index = 1; index < length; ++index) {
            const StageId next = plan.add({});
            plan.connect({previous, next});
            previous = next;
        }
        QCOMPARE(successorsFirst(plan).first()->id, previous);
    }

    void usersTextIsNotAPattern() { QCOMPARE(phrase("%1 and %2", "100%2", 7), "100%2 and 7"); }
};

PIGSCOPE_TEST(PlanTest)

} // namespace pigscope::test

#include "plan_test.moc"
