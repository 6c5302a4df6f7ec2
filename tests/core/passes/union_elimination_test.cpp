#include "core/compare/diff.h"
#include "core/compare/structure.h"
#include "core/inspect/comparison.h"
#include "core/plan/builder.h"
#include "tests/core/passes/verdicts.h"
#include "tests/support/test_registry.h"

namespace pigscope::test {

using namespace build;

class UnionEliminationTest : public QObject {
    Q_OBJECT

    static Flow both() { return unionOf({"web", "mobile"}); }

    static PlanBuilder twoMembersInto(const Flow& unionVertex) {
        PlanBuilder tez(Engine::Tez);
        tez.vertex("web", load("web.tsv").as("web").sendTo("u"));
        tez.vertex("mobile", load("mobile.tsv").as("mobile").sendTo("u"));
        tez.vertex("u", unionVertex).alias = "u";
        return tez;
    }
    static Plan storing(const Flow& rows, const QString& function = "PigStorage") {
        return must(twoMembersInto(rows.store("out", function)).build());
    }

    static Plan thenGroup() {
        PlanBuilder tez = twoMembersInto(both().rearrange(column(0)).to("group"));
        tez.vertex("group", package(DataType::ByteArray).store("out"));
        tez.connect({StageId("u"), StageId("group"), EdgeKind::ScatterGather, {.distinct = true}});
        return must(tez.build());
    }

    static Plan withParallel() {
        Plan plan = storing(both());
        plan.edit(StageId("u"), [](Stage& stage) { stage.parallelism = {Parallelism::Kind::Requested, 7}; });
        return plan;
    }

    static Plan withSecondEdge() {
        PlanBuilder tez(Engine::Tez);
        tez.vertex("web",
                   load("web.tsv").split({Flow().sendTo("u"), Flow().rearrange(column(0), 1).to("join")}));
        tez.vertex("mobile", load("mobile.tsv").sendTo("u"));
        tez.vertex("u", both().rearrange(column(0)).to("join"));
        tez.vertex("join", package(DataType::ByteArray).store("out"));
        return must(tez.build());
    }

    static Plan withSideInput() {
        PlanBuilder tez = twoMembersInto(both().replicatedJoin("table").store("out"));
        tez.vertex("table", load("users.tsv").as("users").rearrange(column(0)).to("u"));
        return must(tez.build());
    }

    /// Both members are branches of one vertex. The join table is a file of its own, or comes from that vertex.
    static Plan oneSource(bool feedsTheTable) {
        QList<Flow> branches = {Flow().sendTo("u"), Flow().sendTo("u")};
        if (feedsTheTable)
            branches << Flow().sendTo("table");
        PlanBuilder tez(Engine::Tez);
        tez.vertex("web", load("web.tsv").split(branches));
        tez.vertex("table", (feedsTheTable ? readFrom("web") : load("users.tsv")).rearrange(column(0)).to("u"));
        tez.vertex("u", unionOf({"web"}).replicatedJoin("table").store("out"));
        return must(tez.build());
    }

    static Step stepOn(const Plan& plan, const PassOptions& options = {}) {
        return onlyStep(unionElimination(), plan, options);
    }

private slots:
    void unionThenStoreLeavesTwoVerticesThatShareALocation() {
        const Step step = stepOn(storing(both()));
        QCOMPARE(criteriaThat(Status::Pass, step.decision),
                 (QStringList{"no-limit", "no-parallel", "no-rank", "parallel-safe-store", "no-side-input"}));
        QCOMPARE(sizeText(step.before), "3 vertices");
        QCOMPARE(sizeText(step.after), "2 vertices, 1 group");
        const Stage& group = step.after.stage(step.after.successors(StageId("web")).first());
        for (const char* member : {"web", "mobile"}) {
            const Operator* store = operatorsOfKind<ops::Store>(step.after.stage(StageId(member))).first();
            QCOMPARE(store->as<ops::Store>()->sharedOutput, group.sharedOutput);
            QCOMPARE(store->lineage.origins, QList{group.sharedOutput.value()});
        }
    }

    void unionThenGroupGivesEachMemberTheCombiner() {
        const Step step = stepOn(thenGroup());
        QCOMPARE(step.decision.finding("no-parallel-edge")->status, Status::Pass);
        QCOMPARE(sizeText(step.before), "4 vertices");
        QCOMPARE(sizeText(step.after), "3 vertices, 1 group");
        const StageId group = step.after.predecessors(StageId("group")).first();
        QCOMPARE(step.after.predecessors(group), (QList{StageId("web"), StageId("mobile")}));
        for (const StageId& member : step.after.predecessors(group))
            QVERIFY(step.after.edge(member, group).value().combiner.distinct);
    }

    void branchesOfOneVertexNeedNoGroupAndTakeTheSideInput() {
        const Step step = stepOn(oneSource(false));
        QCOMPARE(step.decision.finding("no-cycle")->status, Status::Pass);
        QCOMPARE(sizeText(step.after), "2 vertices");
        QCOMPARE(step.after.successors(StageId("table")), QList{StageId("web")});
        QCOMPARE(operatorsOfKind<ops::Join>(step.after.stage(StageId("web"))).size(), 2);
    }

    void oneCriterionFails_data() {
        QTest::addColumn<Plan>("plan");
        QTest::addColumn<QString>("criterion");
        QTest::addColumn<QString>("reason");
        const auto row = [](const Plan& plan, const char* id, const QString& reason) {
            QTest::newRow(id) << plan << QString(id) << reason;
        };
        row(storing(both().limit(5)), "no-limit", "up to 10 rows");
        row(withParallel(), "no-parallel", "PARALLEL 7");
        row(storing(both().then({.kind = ops::Rank{ops::RankPhase::Counter}})), "no-rank", "2 inputs");
        row(storing(both(), "org.apache.pig.piggybank.storage.MultiStorage"), "parallel-safe-store",
            "MultiStorage does not let 2 vertices");
        row(withSecondEdge(), "no-parallel-edge", "already feeds join");
        row(withSideInput(), "no-side-input", "join table users");
        row(oneSource(true), "no-cycle", "rows of web");
    }

    void oneCriterionFails() {
        QFETCH(Plan, plan);
        QFETCH(QString, criterion);
        QFETCH(QString, reason);
        const Step step = stepOn(plan);
        QCOMPARE(step.decision.outcome, Outcome::Blocked);
        QCOMPARE(criteriaThat(Status::Fail, step.decision), QStringList{criterion});
        const Finding& finding = *step.decision.finding(criterion);
        VERIFY_CONTAINS(finding.reason, reason);
        QVERIFY(!finding.fix.isEmpty());
        QVERIFY(!finding.evidence.isEmpty());
        QVERIFY(PlanDiff(plan, step.after).isEmpty());
    }

    void unknownStoreBlocksUntilItIsListed() {
        const Plan plan = storing(both(), "com.example.Sink");
        const Decision decision = stepOn(plan).decision;
        QCOMPARE(criteriaThat(Status::Unknown, decision), QStringList{"parallel-safe-store"});
        QCOMPARE(decision.outcome, Outcome::Blocked);

        PassOptions options;
        options.properties["pig.tez.opt.union.supported.storefuncs"] = "com.example.Sink";
        QCOMPARE(stepOn(plan, options).decision.outcome, Outcome::Applied);
        options.properties["pig.tez.opt.union.unsupported.storefuncs"] = "com.example.Sink";
        QCOMPARE(stepOn(plan, options).decision.outcome, Outcome::Blocked);
    }

    void propertyTurnsThePassOff() {
        PassOptions options;
        options.properties["pig.tez.opt.union"] = "false";
        const PassRun run = must(runPass(unionElimination(), storing(both()), options));
        QCOMPARE(run.skipped, "pig.tez.opt.union is false");
        QVERIFY(run.steps.isEmpty());
    }

    void parallelIsUnknownInPlanTextAndAssumedToHold() {
        const Decision decision = stepOn(readPlan("samples/union-kept.txt")).decision;
        QCOMPARE(criteriaThat(Status::Unknown, decision), QStringList{"no-parallel"});
        QCOMPARE(decision.outcome, Outcome::Applied);
        QVERIFY(decision.assumed);
    }

    void pigsRewriteIsAlreadyAppliedAndCanBeTakenBack() {
        for (const char* sample : {"samples/union-store.txt", "samples/union-group.txt"}) {
            const Plan printed = readPlan(sample);
            QCOMPARE(stepOn(printed).decision.outcome, Outcome::AlreadyApplied);

            const Trace trace = must(optimize(printed, {.reconstruct = true}));
            const Decision decision = trace.decisions().last();
            QVERIFY(decision.reconstructed);
            QCOMPARE(trace.start.stage(decision.target).lineage.provenance, Provenance::Inferred);
            QVERIFY(sameStructure(trace.result(), printed));
        }
    }
};

PIGSCOPE_TEST(UnionEliminationTest)

} // namespace pigscope::test

#include "union_elimination_test.moc"
