#include "core/base/wording.h"
#include "core/functions/function.h"
#include "core/latin/script.h"
#include "tests/core/exec/sandbox.h"
#include "tests/support/test_registry.h"

namespace pigscope::test {

class BuiltinsTest : public QObject {
    Q_OBJECT

    Sandbox m_sandbox;

    /// The rows, or how the script ends in Pig.
    [[nodiscard]] QString outcomeOf(const QString& script) const {
        if (!readScript({"script.pig", script}))
            return "REJECTED";
        const Result<RunResult> result = m_sandbox.run(script);
        if (result)
            return linesOf(result->outputs.first()).join(" / ");
        return result.error().message.contains("Pig's job fails") ? "FAILS" : result.error().message;
    }

private slots:
    void initTestCase() {
        m_sandbox.write("data/row", "7\t2.5\tab cd\t12\tx\t(1,2)\t{(3,a),(1,b)}\t[v#6,os#linux]\t\ttrue\n");
    }

    void agreesWithPig_data() {
        QTest::addColumn<QString>("given");
        QTest::addColumn<QString>("expected");
        const QStringList lines = sourceText("tests/cases/values/expressions.txt").split('\n');
        for (qsizetype at = 1; at < lines.size(); ++at) {
            if (lines[at].startsWith("  =>"))
                QTest::addRow("line %lld", at) << lines[at - 1] << lines[at].mid(5);
        }
    }

    void agreesWithPig() {
        QFETCH(QString, given);
        QFETCH(QString, expected);
        QCOMPARE(outcomeOf("r = LOAD 'data/row' AS (i:int, d:double, s:chararray, raw, bad, t:(x:int, y:int), "
                           "b:{(n:int, s:chararray)}, m:map[], none:int, yes:boolean, noText:chararray, "
                           "noBag:{(p:int, q:int)}, noMap:map[], noInts:map[int]); u = LOAD 'data/row';" +
                           (given.contains(';') ? given : phrase("p = FOREACH r GENERATE %1;", given)) +
                           "DUMP p;"),
                 expected);
    }

    void aFailureShowsTheRowAndItsLine() {
        m_sandbox.write("ages", "ada\t36\nbo\t\n");
        const QString message = errorOf(m_sandbox.run(
            "u = LOAD 'ages' AS (name:chararray, age:int); p = FOREACH u GENERATE name, ABS(age); DUMP p;"));
        QVERIFY2(message.contains(
                     "ABS cannot take a null int. Pig's job fails too on the row (bo, null), from line 2 of"),
                 qPrintable(message));
    }

    void aMalformedPatternGivesNullAndAWarning() {
        const RunResult result =
            must(m_sandbox.run("u = LOAD 'data/row'; p = FOREACH u GENERATE REPLACE($2, '(', ''); DUMP p;"));
        QCOMPARE(linesOf(result.outputs.first()), QStringList{""});
        QCOMPARE(result.warnings.value(0).message,
                 "REPLACE cannot use the pattern “(”: a group is not closed. As in Pig, 1 value became null.");
    }

    void aHiddenSchemaGetsTheBenefitOfTheDoubt() {
        const QString use = " g = GROUP u ALL; p = FOREACH g GENERATE SUM(u), BagToString(u); DUMP p;";
        QVERIFY(readScript({"script.pig", "u = LOAD 'x' USING my.Loader();" + use}));
        QVERIFY(!readScript({"script.pig", "u = LOAD 'x';" + use}));
    }

    void namesMindLetterCase() {
        QVERIFY(functions::isBuiltin("UPPER") && functions::isBuiltin("org.apache.pig.builtin.ConstantSize"));
        QVERIFY(!functions::isBuiltin("Upper") && !functions::isBuiltin("StringTrim") &&
                !functions::isBuiltin("my.UPPER"));
        QCOMPARE(functions::builtinSpelledLike("isempty"), "IsEmpty");
    }

    void aNameThatPigCannotResolveGetsAWarning() {
        const QString script = "u = LOAD 'x'; p = FOREACH u GENERATE StringTrim($0); DUMP p;";
        VERIFY_CONTAINS(must(readScript({"script.pig", script})).warnings.value(0).message,
                        "Pig has no function “StringTrim”");
        QVERIFY(must(readScript({"script.pig", "REGISTER mine.jar;\n" + script})).warnings.isEmpty());
    }

    void partsHavePigsNames_data() {
        QTest::addColumn<QString>("parts");
        QTest::newRow("COUNT") << "COUNT$Initial COUNT$Intermediate COUNT$Final";
        QTest::newRow("MAX") << "AlgebraicByteArrayMathBase$Initial MAX$Intermediate MAX$Final";
        QTest::newRow("IntSum") << "AlgebraicMathBase$Initial LongSum$Intermediate LongSum$Final";
        QTest::newRow("StringMin") << "StringMin$Initial StringMin$Intermediate StringMin$Final";
        QTest::newRow("TOP") << "TOP$Initial TOP$Intermed TOP$Final";
    }

    void partsHavePigsNames() {
        QFETCH(QString, parts);
        QStringList names;
        for (const auto part :
             {functions::Part::Initial, functions::Part::Intermediate, functions::Part::Final}) {
            const FunctionSpec function = functions::partOf({QTest::currentDataTag()}, part);
            QVERIFY(functions::findCallee(function.className));
            names << function.className.section('.', -1);
        }
        QCOMPARE(names.join(' '), parts);
    }

    void textSortsByUtf16UnitsUnlessItIsTheOneKeyOfAShuffle() {
        m_sandbox.write("marks", "ｚ\n😀\na\n");
        const QString load = "m = LOAD 'marks' AS (s:chararray);";
        QCOMPARE(outcomeOf(load + "p = ORDER m BY s; DUMP p;"), "a / ｚ / 😀");
        QCOMPARE(outcomeOf(load + "k = FOREACH m GENERATE 1 AS n, s; p = ORDER k BY n, s; DUMP p;"),
                 "1|a / 1|😀 / 1|ｚ");
        QCOMPARE(
            outcomeOf(load +
                      "g = GROUP m ALL; p = FOREACH g { o = ORDER m BY s; GENERATE o, MAX(m.s); }; DUMP p;"),
            "{(a),(😀),(ｚ)}|ｚ");
    }
};

PIGSCOPE_TEST(BuiltinsTest)

} // namespace pigscope::test

#include "builtins_test.moc"
