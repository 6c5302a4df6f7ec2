#include "core/advice/script_fixes.h"
#include "core/passes/pipeline.h"
#include "tests/support/fixtures.h"
#include "tests/support/test_registry.h"

namespace pigscope::test {

class ScriptFixesTest : public QObject {
    Q_OBJECT

    const QString m_loads = "-- 数据\n"
                            "a = LOAD 'a' AS (k:int, x:int);\n"
                            "b = LOAD 'b' AS (k:int, y:int);\n"
                            "c = LOAD 'c' AS (k:int, z:int);\n";

    static QList<ScriptFix> fixesOf(const QString& script, const InspectOptions& options = {}) {
        const Inspection inspection = must(inspect({"script.pig", script}, options));
        QList<ScriptFix> fixes;
        for (const Trace& trace : inspection.traces) {
            for (const Decision& decision : trace.decisions())
                fixes << scriptFixes(inspection, options, decision);
        }
        return fixes;
    }

    static InspectOptions asPig() { return {.passes = {.stream = {StreamChoice::Kind::Last}}}; }

private slots:
    void edit_data() {
        QTest::addColumn<bool>("streamsLast");
        QTest::addColumn<QString>("script");
        QTest::addColumn<QString>("fixed");
        const auto row = [](const char* name, const QString& script, const QString& fixed,
                            bool streamsLast = false) {
            QTest::newRow(name) << streamsLast << script << fixed;
        };
        const QString store = "STORE u INTO 'o';";
        row("parallel", "u = UNION a, b\n  parallel 4;" + store, "u = UNION a, b;" + store);
        row("parallel after a comment", "u = UNION a, b -- PARALLEL 2\nPARALLEL 4;" + store,
            "u = UNION a, b -- PARALLEL 2\n;" + store);
        row("parallel from a parameter", "%default n 3\nu = UNION a, b PARALLEL $n;" + store,
            "%default n 3\nu = UNION a, b;" + store);
        row("parallel of the second namesake",
            "u = UNION a, b; STORE u INTO 'p';\nd = LOAD 'd'; e = LOAD 'e'; u = UNION d, e PARALLEL 2;" + store,
            "u = UNION a, b; STORE u INTO 'p';\nd = LOAD 'd'; e = LOAD 'e'; u = UNION d, e;" + store);
        const QString set = "pig.tez.opt.union.supported.storefuncs";
        const QString sink = "u = UNION a, b; STORE u INTO 'o' USING com.shop.Sink();";
        row("store list", "set " + set + " 'x.Y'; -- ours\n" + sink,
            "SET " + set + " 'x.Y,com.shop.Sink'; -- ours\n" + sink);
        row("join read by name",
            "j = JOIN a BY k, b BY (k + 1), c BY k PARALLEL 2;\nu = FOREACH j GENERATE x, z;" + store,
            "j = JOIN b BY (k + 1), c BY k, a BY k PARALLEL 2;\nu = FOREACH j GENERATE x, z;" + store);
        row("join that is stored", "  u = join a by k, /* small */ b by k; -- why\n" + store,
            "  u = join b by k, /* small */ a by k; -- why\n  u = foreach u generate a::k, a::x, b::k, "
            "b::y;\n" +
                store);
        row("join read by position", "j = JOIN a BY k, b BY k;\nu = FOREACH j GENERATE $1 AS n;" + store,
            "j = JOIN b BY k, a BY k;\nj = FOREACH j GENERATE a::k, a::x, b::k, b::y;\nu = FOREACH j GENERATE "
            "$1 AS n;" +
                store);
        const QString wide = "w = LOAD 'w' AS (k:int, c1, c2, c3, c4, c5);\n";
        row("wide join", wide + "u = JOIN w BY k, b BY k;\n" + store,
            wide + "u = JOIN b BY k, w BY k;\nu = FOREACH u GENERATE w::k .. w::c5, b::k, b::y;\n" + store);
        const QString flatten = "\nu = FOREACH g GENERATE FLATTEN(a), b;" + store;
        row("cogroup", "g = COGROUP a BY k INNER, b BY k;" + flatten,
            "g = COGROUP b BY k, a BY k INNER;" + flatten, true);
    }

    void edit() {
        QFETCH(bool, streamsLast);
        QFETCH(QString, script);
        QFETCH(QString, fixed);
        for (const char* lineEnd : {"\n", "\r\n"}) {
            const QString text = QString(m_loads + script).replace('\n', lineEnd);
            InspectOptions options;
            if (!streamsLast && script.contains("join", Qt::CaseInsensitive))
                options.passes.stream = {StreamChoice::Kind::Alias, script.contains("JOIN w") ? "w" : "a"};
            const QList<ScriptFix> fixes = fixesOf(text, options);
            QCOMPARE(fixes.size(), 1);
            const QString edited = withReplacements(text, fixes.first().replacements);
            QCOMPARE(edited, QString(m_loads + fixed).replace('\n', lineEnd));
            QCOMPARE(fixesOf(edited, fixes.first().options).size(), 0);
        }
    }

    void joinThatPigStreamsAsWrittenIsNotReordered() {
        const QString script = m_loads + "u = JOIN a BY k, b BY k; STORE u INTO 'o';";
        QCOMPARE(fixesOf(script).size(), 0);
        QCOMPARE(fixesOf(script, {.passes = {.stream = {StreamChoice::Kind::First}}}).size(), 0);
    }

    void joinWithUnknownColumnsIsReorderedAsACogroup() {
        const QString script = m_loads + "d = LOAD 'd'; u = JOIN d BY $0, b BY k; STORE u INTO 'o';";
        const ScriptFix fix = fixesOf(script, {.passes = {.streamedInputs = {{"u", "d"}}}}).value(0);
        const QString edited = withReplacements(script, fix.replacements);
        VERIFY_CONTAINS(edited, "u = COGROUP b BY k, d BY $0;");
        VERIFY_CONTAINS(edited, "GENERATE FLATTEN(d), FLATTEN(b);");
    }

    void reorderingLeavesNoChoiceBehindThatWouldUndoIt() {
        const QString script = m_loads + "u = JOIN a BY k, b BY k; STORE u INTO 'o';";
        const ScriptFix fix = fixesOf(script, {.passes = {.streamedInputs = {{"u", "a"}}}}).value(0);
        QVERIFY(fix.options.passes.streamedInputs.isEmpty());
        const QString edited = withReplacements(script, fix.replacements);
        VERIFY_CONTAINS(edited, "JOIN b BY k, a BY k");
        QCOMPARE(fixesOf(edited).size(), 0);
    }

    void firstSetGoesUnderTheOpeningComment() {
        const QString script = m_loads + "u = UNION a, b; STORE u INTO 'o' USING com.shop.Sink();";
        const ScriptFix fix = fixesOf(script).value(0);
        QCOMPARE(fix.criterion, findCriterion("parallel-safe-store"));
        QCOMPARE(withReplacements(script, fix.replacements).section('\n', 1, 1),
                 "SET pig.tez.opt.union.supported.storefuncs 'com.shop.Sink';");
        InspectOptions overridden;
        overridden.passes.properties["pig.tez.opt.union.supported.storefuncs"] = "x.Y";
        VERIFY_CONTAINS(withReplacements(script, fixesOf(script, overridden).value(0).replacements),
                        "'x.Y,com.shop.Sink';");
    }

    void noneIsOffered_data() {
        QTest::addColumn<QString>("script");
        QTest::newRow("a limit is needed") << "v = UNION a, b; u = LIMIT v 3;";
        QTest::newRow("the store is known to be unsafe")
            << "u = UNION a, b; STORE u INTO 'p' USING org.apache.pig.piggybank.storage.MultiStorage('p', "
               "'0');";
        QTest::newRow("Pig streams it as written")
            << "g = COGROUP a BY k, b BY k; u = FOREACH g GENERATE a, FLATTEN(b);";
        QTest::newRow("no order helps") << "g = COGROUP a BY k, b BY k; u = FOREACH g GENERATE a, b;";
        QTest::newRow("outer join") << "u = JOIN a BY k LEFT, b BY k;";
        QTest::newRow("skewed join") << "u = JOIN a BY k, b BY k USING 'skewed';";
        QTest::newRow("the key's parts would trade names")
            << "d = LOAD 'd' AS (k:int, x:int); g = COGROUP a BY (k, x), d BY (x, k); u = FOREACH g GENERATE "
               "group.k AS n, FLATTEN(a), FLATTEN(d);";
    }

    void noneIsOffered() {
        QFETCH(QString, script);
        QCOMPARE(fixesOf(m_loads + script + "STORE u INTO 'o';").value(0).title, "");
    }

    void planTextHasNone() {
        const InspectOptions options{.passes = {.stream = {StreamChoice::Kind::First}, .reconstruct = true}};
        const Inspection inspection =
            must(inspect({"plan.txt", sourceText("samples/join-streams.txt")}, options));
        QVERIFY(scriptFixes(inspection, options, inspection.traces.first().decisions().first()).isEmpty());
    }
};

PIGSCOPE_TEST(ScriptFixesTest)

} // namespace pigscope::test

#include "script_fixes_test.moc"
