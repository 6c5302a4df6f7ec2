#include "core/base/wording.h"
#include "core/describe/label.h"
#include "core/describe/purpose.h"
#include "core/formats/plan_text_writer.h"
#include "tests/core/exec/sandbox.h"
#include "tests/support/test_registry.h"

namespace pigscope::test {

class DefinedOperatorsTest : public QObject {
    Q_OBJECT

    static Inspection opened(const QString& text) {
        return must(inspect({"plan.txt", text}, {.passes = {.facts = {{"g", facts::Key{{0}}}}}}));
    }

    static const Operator& definedIn(const Plan& plan) {
        return *operatorsOfKind<ops::PartialAggregation>(*plan.stages().first()).first();
    }

    static QString partialAggregation() { return sourceText("tests/cases/plans/partial-aggregation.txt"); }

private slots:
    void isReadNamedAndPrinted() {
        const Inspection inspection = opened(partialAggregation());
        const Plan& plan = inspection.traces.first().result();
        QVERIFY(inspection.warnings.isEmpty());
        QCOMPARE(label(plan, *plan.stages().first(), definedIn(plan)), "Partial aggregation");
        QVERIFY(purposeOf(definedIn(plan)).startsWith("Folds"));
        QVERIFY(writePlanText(plan).contains("|---c: Partial Agg[tuple]scope-90\n"));
    }

    void partialAggregationFoldsRowsBeforeTheSort() {
        Sandbox box;
        box.write("clicks", numberedLines(20'000, [](int n) { return phrase("/page/%1\t2", n % 2); }));
        const Plan plan = opened(partialAggregation()).traces.first().result();
        const auto rowsFolded = [&] {
            const RunResult result = must(runPlan(plan, box.options));
            QStringList rows = linesOf(result.outputs.first());
            rows.sort();
            const QStringList expected = {"/page/0|10000|20000", "/page/1|10000|20000"};
            return rows == expected ? result.counters.operators.value(definedIn(plan).id).rows : -1;
        };
        QCOMPARE(rowsFolded(), 2);
        box.options.memoryBytes = 256 << 10;
        QVERIFY(rowsFolded() > 2);
    }

    void collectedGroupMakesABagOfEachRun() {
        const Sandbox box;
        box.write("in", "a\t1\na\t2\nb\t3\n");
        const Inspection inspection = opened(R"(MapReduce node scope-5
Map Plan
g: Store(out:PigStorage) - scope-4
|
|---g: Map side group [tuple]{bytearray} - scope-2
    |   |
    |   Project[bytearray][0] - scope-3
    |
    |---r: Load(in:PigStorage) - scope-1--------
Global sort: false
)");
        const RunResult result = must(runPlan(inspection.traces.first().result(), box.options));
        QCOMPARE(linesOf(result.outputs.first()), QStringList({"a|{(a,1),(a,2)}", "b|{(b,3)}"}));
    }
};

PIGSCOPE_TEST(DefinedOperatorsTest)

} // namespace pigscope::test

#include "defined_operators_test.moc"
