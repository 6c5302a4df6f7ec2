#include "core/exec/run.h"
#include "tests/fuzz/targets.h"
#include "tests/support/fixtures.h"
#include "tests/support/test_registry.h"

namespace pigscope::test {

/// A target fails by stopping the program: at an assertion, a sanitizer's report or a signal.
class FuzzFindingsTest : public QObject {
    Q_OBJECT

private slots:
    /// A script that is refused would leave the data target with nothing to do.
    void theDataTargetsScriptRuns() {
        const RunOptions options{.data = {.replacements = {{"data", sourcePath("tests/fuzz/values.tsv")}}}};
        const Inspection inspection = must(inspect(must(readTextFile(sourcePath("tests/fuzz/values.pig")))));
        for (const Trace& trace : inspection.traces)
            QCOMPARE(must(runPlan(trace.result(), options)).outputs.size(), 6);
    }

    void whatOnceFailedIsSurvived() {
        for (const fuzz::Target& target : fuzz::allTargets()) {
            QVERIFY2(!target.seeds().isEmpty(), qPrintable(target.name));
            for (const QByteArray& input : fuzz::foundInputs(target.name)) {
                for (const fuzz::Use& use : target.uses)
                    use(input);
            }
        }
    }
};

PIGSCOPE_TEST(FuzzFindingsTest)

} // namespace pigscope::test

#include "fuzz_findings_test.moc"
