#include "core/compare/structure.h"
#include "core/plan/builder.h"
#include "tests/core/passes/verdicts.h"
#include "tests/support/test_registry.h"

namespace pigscope::test {

using namespace build;

class OrderStreamingTest : public QObject {
    Q_OBJECT

    static Flow sorted(const QString& file, int index = 0) {
        return load(file).rearrange(column(0, DataType::Int), index).as("o");
    }

    static Plan sortJob(const Flow& map, const Item& item) {
        PlanBuilder mr(Engine::MapReduce);
        mr.job("sort", map, package(DataType::Int).forEach({item}).store("out")).globalSort = true;
        return must(mr.build());
    }

private slots:
    void bothCriteriaHoldForASort() {
        const Step step = onlyStep(orderStreaming(), sortJob(sorted("in"), flatten(bag(1))));
        QCOMPARE(criteriaThat(Status::Pass, step.decision),
                 (QStringList{"single-sorted-input", "flatten-only"}));
        QVERIFY(packageOf(step.after.stage(StageId("sort")))->isPackage(ops::Packager::Lite));
    }

    void twoInputsBlockIt() {
        const Plan plan = sortJob(merge({sorted("a"), sorted("b", 1)}), flatten(bag(1)));
        const Step step = onlyStep(orderStreaming(), plan);
        QCOMPARE(criteriaThat(Status::Fail, step.decision), QStringList{"single-sorted-input"});
        QVERIFY(sameStructure(step.after, plan));
    }

    void bagThatIsKeptBlocksIt() {
        const Plan plan = sortJob(sorted("in"), {bag(1)});
        const Step step = onlyStep(orderStreaming(), plan);
        QCOMPARE(criteriaThat(Status::Fail, step.decision), QStringList{"flatten-only"});
        QVERIFY(sameStructure(step.after, plan));
    }

    void pigsSortIsAlreadyAppliedAndCanBeTakenBack() {
        const Plan printed = readPlan("samples/order-streams.txt");
        QCOMPARE(onlyStep(orderStreaming(), printed).decision.outcome, Outcome::AlreadyApplied);
        const Trace trace = must(optimize(printed, {.reconstruct = true}));
        QVERIFY(!sameStructure(trace.start, printed));
        QVERIFY(sameStructure(trace.result(), printed));
    }
};

PIGSCOPE_TEST(OrderStreamingTest)

} // namespace pigscope::test

#include "order_streaming_test.moc"
