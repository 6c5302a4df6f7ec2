#include "core/compare/diff.h"
#include "core/compare/structure.h"
#include "core/formats/plan_text_writer.h"
#include "core/plan/builder.h"
#include "tests/core/passes/verdicts.h"
#include "tests/support/test_registry.h"

namespace pigscope::test {

using namespace build;

class JoinStreamingTest : public QObject {
    Q_OBJECT

    static Flow keyed(const QString& name, int index) {
        return load(name + ".tsv").as(name).rearrange(column(0, DataType::Int), index).as("j");
    }
    static Flow cogroup() { return package(DataType::Int).as("j"); }

    static Plan joinWith(const Flow& reduce) {
        PlanBuilder mr(Engine::MapReduce);
        mr.job("job", merge({keyed("users", 0), keyed("web", 1)}), reduce.store("out"));
        return must(mr.build());
    }
    static Plan generating(const QList<Item>& items) { return joinWith(cogroup().forEach(items)); }
    static Plan plainJoin() { return generating({flatten(bag(1)), flatten(bag(2))}); }

    static Plan oneInput() {
        PlanBuilder mr(Engine::MapReduce);
        mr.job("job", keyed("web", 0), cogroup().forEach({flatten(bag(1))}).store("out"));
        return must(mr.build());
    }

    static Plan combined() {
        Plan plan = plainJoin();
        plan.edit(StageId("job"), [](Stage& job) {
            job.combiner.plan = package(DataType::Int, ops::Packager::Combiner).rearrange(column(0)).pipeline();
        });
        return plan;
    }

    static PassOptions streaming(StreamChoice::Kind kind, const QString& alias = {}) {
        PassOptions options;
        options.stream = {kind, alias};
        return options;
    }

private slots:
    void everyCriterionHoldsForAPlainJoin() {
        const Step step = onlyStep(joinStreaming(), plainJoin());
        QCOMPARE(criteriaThat(Status::Pass, step.decision),
                 (QStringList{"package-foreach-root", "union-map-leaf", "no-combiner", "projections-only",
                              "streamed-input-flattened"}));
        QCOMPARE(step.decision.outcome, Outcome::Applied);
        const Stage& job = step.after.stage(StageId("job"));
        QVERIFY(packageOf(job)->isPackage(ops::Packager::Join));
        QVERIFY(operatorsOfKind<ops::ForEach>(job).isEmpty());
        QCOMPARE(packageOf(job)->lineage.origins.size(), 2);
    }

    void oneCriterionFails_data() {
        QTest::addColumn<Plan>("plan");
        QTest::addColumn<QString>("criterion");
        QTest::addColumn<QString>("reason");
        const auto row = [](const char* name, const Plan& plan, const QString& id, const QString& reason) {
            QTest::newRow(name) << plan << id << reason;
        };
        const Operator count = call("org.apache.pig.builtin.COUNT", DataType::Long, {bag(1)});
        row("filter between",
            joinWith(cogroup().filter(constant("true", DataType::Boolean)).forEach({flatten(bag(1))})),
            "package-foreach-root", "whole bags of users and web");
        row("stored as bags", joinWith(cogroup()), "package-foreach-root", "follows the Package");
        row("group", oneInput(), "union-map-leaf", "not in a Union");
        row("combiner", combined(), "no-combiner", "partial results");
        row("count", generating({{count}, flatten(bag(2))}), "projections-only", "COUNT(");
        row("constant", generating({flatten(bag(2)), {constant("1", DataType::Int)}}), "projections-only",
            "only projections");
        row("bag kept", generating({flatten(bag(1)), {bag(2)}}), "streamed-input-flattened",
            "web is not flattened");
        row("bag twice", generating({flatten(bag(2)), flatten(bag(2))}), "streamed-input-flattened",
            "used 2 times");
        row("bag unused", generating({flatten(bag(1))}), "streamed-input-flattened", "does not use");
    }

    void oneCriterionFails() {
        QFETCH(Plan, plan);
        QFETCH(QString, criterion);
        QFETCH(QString, reason);
        const Step step = onlyStep(joinStreaming(), plan);
        QCOMPARE(step.decision.outcome, Outcome::Blocked);
        QCOMPARE(criteriaThat(Status::Fail, step.decision), QStringList{criterion});
        const Finding& finding = *step.decision.finding(criterion);
        VERIFY_CONTAINS(finding.reason, reason);
        QVERIFY(!finding.fix.isEmpty());
        QVERIFY(!finding.evidence.isEmpty());
        QVERIFY(PlanDiff(plan, step.after).isEmpty());
    }

    void everyFailureIsReported() {
        const Plan plan = generating({flatten(bag(1)), {call("COUNT", DataType::Long, {bag(2)})}});
        QCOMPARE(criteriaThat(Status::Fail, onlyStep(joinStreaming(), plan).decision),
                 (QStringList{"projections-only", "streamed-input-flattened"}));
    }

    void groupIsNoCandidate() { QVERIFY(!onlyStep(joinStreaming(), oneInput()).decision.candidate); }

    void streamedInputComesLastInTheShuffle() {
        using Kind = StreamChoice::Kind;
        const auto orderWith = [](const PassOptions& options) {
            const Plan after = onlyStep(joinStreaming(), plainJoin(), options).after;
            return streamingShuffleOf(after.stage(StageId("job"))).value().sortOrder();
        };
        QCOMPARE(orderWith({}), (QList{0, 1}));
        QCOMPARE(orderWith(streaming(Kind::First)), (QList{1, 0}));
        QCOMPARE(orderWith(streaming(Kind::Last)), (QList{0, 1}));
        QCOMPARE(orderWith(streaming(Kind::Alias, "web")), (QList{0, 1}));
    }

    void choiceThatIsNotPigsSaysHowToReorder() {
        const PassOptions options = streaming(StreamChoice::Kind::First);
        VERIFY_CONTAINS(onlyStep(joinStreaming(), plainJoin(), options).decision.notes.join(' '),
                        "order the inputs web, users");
    }

    void unknownAliasIsRefusedWithTheInputs() {
        const PassOptions options = streaming(StreamChoice::Kind::Alias, "wbe");
        VERIFY_CONTAINS(errorOf(runPass(joinStreaming(), plainJoin(), options)), "users and web");
    }

    void forcedCriterionStillFails() {
        PassOptions options;
        options.forced = {findCriterion("streamed-input-flattened")};
        const Step step = onlyStep(joinStreaming(), generating({flatten(bag(1)), {bag(2)}}), options);
        QCOMPARE(step.decision.outcome, Outcome::Forced);
        QCOMPARE(criteriaThat(Status::Fail, step.decision), QStringList{"streamed-input-flattened"});
        QVERIFY(streamingShuffleOf(step.after.stage(StageId("job"))).has_value());
        QCOMPARE(step.decision.notes.filter("Apache Pig"),
                 QStringList{"Apache Pig cannot be forced past a criterion."});
    }

    void pigsRewriteIsAlreadyAppliedAndCanBeTakenBack() {
        const Plan printed = readPlan("samples/join-streams.txt");
        QCOMPARE(onlyStep(joinStreaming(), printed).decision.outcome, Outcome::AlreadyApplied);

        const Trace trace = must(optimize(printed, {.reconstruct = true}));
        QVERIFY(!writePlanText(trace.start).contains("JoinPackager"));
        QVERIFY(trace.decisions().last().reconstructed);
        QCOMPARE(trace.decisions().last().shuffle.value().streamedInput, 1);
        QVERIFY(sameStructure(trace.result(), printed));
    }
};

PIGSCOPE_TEST(JoinStreamingTest)

} // namespace pigscope::test

#include "join_streaming_test.moc"
