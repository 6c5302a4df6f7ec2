#include "core/base/wording.h"
#include "core/formats/plan_text_writer.h"
#include "tests/core/exec/sandbox.h"
#include "tests/support/fixtures.h"
#include "tests/support/test_registry.h"

namespace pigscope::test {

/// A run of plan text asks for what the text leaves open, and with the answer gives the script's rows.
class PlanTextRunTest : public QObject {
    Q_OBJECT

    static inline const QString loads =
        "a = LOAD 'a' AS (k:int, s:chararray, n:int); b = LOAD 'b' AS (k:int, t:chararray);";

    static void fill(const Sandbox& box) {
        box.write("a", "1\tx\t10\n2\ty\t9\n2\tz\t8\n");
        box.write("b", "2\tp\n3\tq\n");
    }

    static Result<RunResult> runText(const Sandbox& box, const QString& text, const QString& facts = {}) {
        InspectOptions options;
        for (const QString& fact : facts.split(' ', Qt::SkipEmptyParts))
            supply(options.passes.facts, must(parseFact(fact)));
        return runPlan(must(inspect({"plan.txt", text}, options)).traces.first().result(), box.options);
    }

    static QStringList sortedLines(const RunResult& result) {
        QStringList lines = linesOf(result.outputs.first());
        lines.sort();
        return lines;
    }

private slots:
    void asksWhatDefineGaveAFunction_data() {
        QTest::addColumn<QString>("definition");
        QTest::addColumn<QString>("fact");
        QTest::newRow("nothing") << "TOP"
                                 << "define:TOP=none";
        QTest::newRow("a word") << "TOP('ASC')"
                                << "define:TOP=ASC";
        QTest::newRow("in quotes") << "TOP('ASC')"
                                   << "define='ASC'";
    }

    void asksWhatDefineGaveAFunction() {
        QFETCH(QString, definition);
        QFETCH(QString, fact);
        const Sandbox box;
        fill(box);
        const QString script =
            "DEFINE Best " + definition + "; " + loads +
            "g = GROUP a ALL; r = FOREACH g GENERATE FLATTEN(Best(1, 2, a)); STORE r INTO 'o';";
        for (const Engine engine : {Engine::MapReduce, Engine::Tez}) {
            const Plan plan = box.optimized(script, engine).result();
            const QString text = writePlanText(plan).remove("('ASC')");
            VERIFY_CONTAINS(errorOf(runText(box, text, "key=all type=int")), "did a DEFINE give TOP");
            QCOMPARE(sortedLines(must(runText(box, text, "key=all type=int " + fact))),
                     sortedLines(must(runPlan(plan, box.options))));
        }
    }

    void asksAndThenGivesTheScriptsRows_data() {
        QTest::addColumn<QString>("script");
        QTest::addColumn<bool>("onTez");
        QTest::addColumn<QString>("asked");
        QTest::addColumn<QString>("facts");
        const auto row = [](const char* name, const char* script, bool onTez, const char* asked,
                            const char* facts) { QTest::newRow(name) << script << onTez << asked << facts; };
        row("pruned", "r = FOREACH a GENERATE n, k;", false, "columns:a", "columns:a=0,2");
        row("inner", "g = COGROUP a BY k INNER, b BY k; r = FOREACH g GENERATE FLATTEN(group), a, FLATTEN(b);",
            true, "inner:g", "inner:g=inner,outer");
        row("left outer", "r = JOIN a BY k LEFT OUTER, b BY k USING 'replicated';", true, "inner:r",
            "inner:r=inner,outer");
        row("join package", "r = JOIN a BY k, b BY k;", false, "join:r", "join:r=plain");
        row("key", "g = GROUP a BY n; r = FOREACH g GENERATE group, COUNT_STAR(a);", true, "key:g", "key:g=2");
        row("group all", "g = GROUP a ALL; r = FOREACH g GENERATE group, COUNT_STAR(a);", false, "key:g",
            "key:g=all");
        row("limit", "o = ORDER a BY n DESC; r = LIMIT o 1;", true, "order:o", "order:o=desc limit=1");
        row("constant",
            "c = FOREACH a GENERATE k, s, n, '2' AS two; r = FILTER c BY two == '2' OR RANDOM() > 2;", false,
            "type:", "type=chararray");
    }

    void asksAndThenGivesTheScriptsRows() {
        QFETCH(QString, script);
        QFETCH(bool, onTez);
        QFETCH(QString, asked);
        QFETCH(QString, facts);
        const Sandbox box;
        fill(box);
        const Plan plan =
            box.optimized(loads + script + "STORE r INTO 'out';", onTez ? Engine::Tez : Engine::MapReduce)
                .result();
        const QString text = writePlanText(plan);
        const Result<RunResult> unaided = runText(box, text);
        QVERIFY(!unaided);
        VERIFY_CONTAINS(unaided.error().options.join(' '), "--fact " + asked);
        QVERIFY(!unaided.error().message.contains("--"));
        QCOMPARE(sortedLines(must(runText(box, text, facts))), sortedLines(must(runPlan(plan, box.options))));
    }

    void whatTheDataSettlesIsNotAskedFor() {
        const Sandbox box;
        box.write("a", "1\tx\t10\n");
        box.write("b", "1\tp\n");
        const QString script =
            loads +
            "g = COGROUP a BY k, b BY k; r = FOREACH g GENERATE group, COUNT(a), COUNT(b); STORE r INTO 'o';";
        const QString text = writePlanText(box.optimized(script).result());
        QCOMPARE(sortedLines(must(runText(box, text))), QStringList{"1|1|1"});
        box.write("b", "1\tp\n2\tq\n");
        VERIFY_CONTAINS(errorOf(runText(box, text)), "Which of a and b are INNER");
    }

    void orderOfInputsBehindAGroupIsAskedFor() {
        const Sandbox box;
        box.write("web.tsv", "1\t/a\t5\t2.5\n");
        box.write("mobile.tsv", "2\t/b\t5\t1.5\n");
        const QString text = sourceText("tests/cases/plans/union-joined-with-itself.txt");
        VERIFY_CONTAINS(errorOf(runText(box, text)), "In which order");
        QCOMPARE(sortedLines(must(runText(box, text, "inputs=1,2"))),
                 QStringList({"1|/a|5|2.5|5|/a", "1|/a|5|2.5|5|/b", "2|/b|5|1.5|5|/a", "2|/b|5|1.5|5|/b"}));
    }
};

PIGSCOPE_TEST(PlanTextRunTest)

} // namespace pigscope::test

#include "plan_text_run_test.moc"
