#include "core/formats/plan_text_writer.h"
#include "core/latin/script.h"
#include "tests/support/scripts.h"
#include "tests/support/test_registry.h"

#include <QTemporaryDir>

namespace pigscope::test {

class PreprocessorTest : public QObject {
    Q_OBJECT

    using Origin = ScriptParameter::Origin;

    static QString planOf(const QString& script, const ParameterValues& given = {}) {
        const Result<Inspection> inspection = inspectScript(script, Engine::MapReduce, {.parameters = given});
        return inspection ? writePlanText(inspection->traces.first().result()) : errorOf(inspection);
    }

    static Result<Script> withFiles(const QString& script, const QMap<QString, QString>& files) {
        const auto read = [&](const QString& path) -> std::optional<Result<SourceText>> {
            return files.contains(path) ? std::optional(SourceText{path, files[path]}) : std::nullopt;
        };
        return readScript({"/p/src/main.pig", script}, {.readImport = read});
    }

private slots:
    void readsLikeTheCleanScript_data() {
        QTest::addColumn<QString>("script");
        const QString clean = "a = LOAD 'in/x';\nb = FILTER a BY $0 > 15;\nSTORE b INTO 'out';\n";
        QTest::newRow("CRLF") << QString(clean).replace("\n", "\r\n");
        QTest::newRow("CR") << "-- a comment\r" + QString(clean).replace("\n", "\r");
        QTest::newRow("no-break spaces") << QString(clean).replace(' ', QChar::Nbsp);
        QTest::newRow("colour codes") << QString(clean).replace("LOAD", "\x1b[1;34mLOAD\x1b[0m");
        QTest::newRow("no last semicolon") << clean.chopped(2);
        QTest::newRow("prompts") << "grunt> " + clean.trimmed().replace("\n", "\ngrunt> ");
        QTest::newRow("fenced") << "```pig\n" + clean + "```\n";
        QTest::newRow("Grunt commands")
            << "#!/usr/bin/env pig\nREGISTER lib/*.jar\nregister 'u.py'\n USING jython AS u;\nrmf /o/*\nfs -rm "
               "-r x; sh echo it's\nset job.name 'a; b'\n" +
                   clean + "describe b\nEXPLAIN -brief b;\nillustrate b;";
        QTest::newRow("parameters")
            << "%default DIR in\n%DECLARE F '$DIR/x';\n%default N 1 -- why\n%default DIR other\na = LOAD "
               "'${F}';\nb = FILTER a BY $0 > ${N}5; -- $none\nSTORE b INTO 'out';";
        QTest::newRow("a parameter of several tokens")
            << "%declare C '$0 > 15'\na = LOAD 'in/x'; b = FILTER a BY $C; STORE b INTO 'out';";
        QTest::newRow("a value that is a comment sign")
            << "%default OFF '--'\n%default A '/*'\n%default Z '*/'\n$OFF b = nonsense;\n$A more;\n$Z " + clean;
        QTest::newRow("a value that is a command")
            << "%default TUNE 'SET job.name x; rmf out'\n$TUNE\n" + clean;
        QTest::newRow("a value that ends its statement")
            << "%default N 15;\n" + QString(clean).replace("15;", "$N");
        QTest::newRow("a value with quotes")
            << "%default P '\\'in/x\\''\n" + QString(clean).replace("'in/x'", "$P");
        QTest::newRow("an escaped position") << QString(clean).replace("$0", "\\$0");
        QTest::newRow("text after quit") << clean + "quit\nwhat came next";
        QTest::newRow("macros") << "DEFINE rd(p) RETURNS r { $r = LOAD 'in/$p'; };\ndefine over(r, c, n) "
                                   "returns o { $o = FILTER $r BY $c > $n; }\nDEFINE wr(r) RETURNS void { "
                                   "STORE $r INTO 'out'; };\na = rd('x'); b = over(a, $0, 15); wr(b);";
    }

    void readsLikeTheCleanScript() {
        QFETCH(QString, script);
        QCOMPARE(planOf(script), planOf("a = LOAD 'in/x'; b = FILTER a BY $0 > 15; STORE b INTO 'out';"));
    }

    void declareWinsOverTheUserAndTheUserOverDefault() {
        const QString script =
            "%declare A 1\n%default B 2\n%default C 3\n%declare D `date`\na = LOAD '$A$B$C$D$E\\$F'; DUMP a;";
        VERIFY_CONTAINS(planOf(script, {{"A", "x"}, {"B", "y"}}), "Load(1y3$D$E$F:");
        VERIFY_CONTAINS(planOf(script, {{"D", "d"}}), "Load(123d$E$F:");
        QList<Origin> origins;
        for (const ScriptParameter& parameter :
             outlineOf({"s.pig", script}, {.parameters = {{"B", "y"}}}).parameters)
            origins << parameter.origin;
        QCOMPARE(origins,
                 (QList{Origin::Declared, Origin::Given, Origin::Default, Origin::Command, Origin::Missing}));
    }

    void readsADirectiveAsPigDoes_data() {
        QTest::addColumn<QString>("directive");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* directive, const char* expected) {
            QTest::newRow(directive) << QString(directive) << QString(expected);
        };
        row("%default P 7;", "Load([7;]:");
        row("%default P a.b; -- why", "Load([a.b;]:");
        row("%default P word ;", "Load([word]:");
        row("%default P '7';", "Load([7]:");
        row("%default P \"a b\"", "Load([a b]:");
        row("%default P 7--why", "Load([7]:");
        row("%default P 1st /* why */", "Load([1st]:");
        row("%default P logs/*/x", "Load([logs/*/x]:");
        row("%default P=5", "Load([=5]:");
        row("%default P '$_1'", "Load([$_1]:");
        row("%default P 1 2", ":1:14: a value without quotes ends at a space");
        row("%default P = 5", "a value without quotes ends at a space");
        row("%default P 7 ;", "a value without quotes ends at a space");
        row("%default P logs/*/x/*/y", "“/*” begins a comment here");
        row("%default P F('a')", "put the value of P in quotes");
        row("%default P\n'x'", "expected a value for P");
        row("%default P 'it\\'s'", "this quote is never closed");
        row("%default Q '$P'\n%default P 1", ":1:10: the parameter $P is used before line 2 gives it a value");
    }

    void readsADirectiveAsPigDoes() {
        QFETCH(QString, directive);
        QFETCH(QString, expected);
        VERIFY_CONTAINS(planOf(directive + "\na = LOAD '[$P]'; DUMP a;"), expected);
    }

    void aMacroSeesTheLastValueAndKeepsItsOwn() {
        const QString plan =
            planOf("%declare P 1\nDEFINE rd() RETURNS r { $r = LOAD 'last$P'; };\n"
                   "DEFINE own() RETURNS r {\n%declare P 2\n$r = LOAD 'own$P'; };\n"
                   "a = own(); b = rd(); c = LOAD 'here$P';\n%declare P 3\nDUMP a; DUMP b; DUMP c;");
        for (const char* path : {"Load(own2:", "Load(last3:", "Load(here1:"})
            VERIFY_CONTAINS(plan, path);
    }

    void anImportComesAfterTheParameters() {
        const QString script = "IMPORT '/m.pig';\na = LOAD '$P';";
        VERIFY_CONTAINS(errorOf(withFiles(script, {{"/m.pig", "%default P 1\n"}})),
                        ":2:10: the parameter $P has no value here");
        VERIFY_CONTAINS(errorOf(withFiles(script, {{"/m.pig", "SET a 'b';"}})),
                        "/m.pig:1:1: “SET” is a command");
    }

    void aMissingParameterInAStringIsAWarning() {
        const Inspection inspection = must(inspectScript("a = LOAD '$IN/$DAY';\nDUMP a;"));
        QCOMPARE(inspection.warnings.size(), 2);
        VERIFY_CONTAINS(inspection.warnings.last().message, "-p DAY=VALUE");
    }

    void aMissingParameterInCodeIsAnErrorThatStillListsTheRest() {
        const QString script = "%declare M $N\na = LOAD 'f';\nb = LIMIT a $M;\nSTORE b INTO '$OUT';";
        VERIFY_CONTAINS(planOf(script), ":3:13: the parameter $N has no value");
        QCOMPARE(outlineOf({"s.pig", script}).parameters.last().name, "OUT");
    }

    void noCommandIsRun() {
        const QTemporaryDir folder;
        const QString touch = "touch " + folder.filePath("ran");
        QVERIFY(inspectScript("%declare A `" + touch + "`\nsh " + touch +
                              "\na = LOAD '$A'; b = STREAM a THROUGH `" + touch + "`; DUMP b;"));
        QVERIFY(QDir(folder.path()).isEmpty());
    }

    void readsAParameterFile() {
        ParameterValues values;
        QVERIFY(addParameterFile(
            values, {"p", "# why\r\nA = 'x # y' # z\r\n\r\nB=$A/1\r\nC=a#c\r\nD=1 # d\r\nE=e > 1\r\nF=f G=g"}));
        QCOMPARE(values, (ParameterValues{{"A", "x # y"},
                                          {"B", "x # y/1"},
                                          {"C", "a"},
                                          {"D", "1 # d"},
                                          {"E", "e> 1"},
                                          {"F", "f"},
                                          {"G", "g"}}));
        for (const char* text : {"A=a=b\n", "A=\nB=1\n", "A=New York\n", "A='x"})
            VERIFY_CONTAINS(errorOf(addParameterFile(values, {"p", text})), "put the value in quotes");
        VERIFY_CONTAINS(errorOf(addParameterFile(values, {"p", "A=1\noops\n"})),
                        "p:2:1: a parameter is NAME=VALUE");
    }

    void aMacroKeepsItsAliasesToItself() {
        const QString plan =
            planOf("DEFINE m(in) RETURNS out { a = DISTINCT $in; g = GROUP a ALL; $out = FOREACH g GENERATE "
                   "COUNT(a); };"
                   "a = LOAD 'f'; b = LOAD 'g'; x = m(b); y = m(b); STORE x INTO 'x'; STORE y INTO 'y'; STORE "
                   "a INTO 'a';");
        VERIFY_CONTAINS(plan, "macro_m_g_0: ");
        VERIFY_CONTAINS(plan, "macro_m_g_1: ");
        VERIFY_CONTAINS(plan, "\na: Store(a:");
    }

    void anAliasThatIsSpeltLikeAnArgumentIsTheCallers() {
        VERIFY_CONTAINS(
            planOf("DEFINE m(r) RETURNS void { a = LOAD 'inner'; }; a = LOAD 'outer'; m(a); DUMP a;"),
            "Load(inner:");
    }

    void anErrorInAMacroNamesTheCall() {
        const Diagnostic error =
            withFiles("IMPORT 'm.pig';\na = LOAD 'f' AS (n);\nb = m(a);",
                      {{"/p/src/m.pig", "DEFINE m(r) RETURNS o {\n  $o = ORDER $r BY zz;\n};"}})
                .error();
        VERIFY_CONTAINS(error.toString(), "/p/src/m.pig:2:20: ");
        VERIFY_CONTAINS(error.excerpt, "in macro m, called at /p/src/main.pig:3:5");
    }

    void refusesBadCalls() {
        const QString macro = "DEFINE twice(r) RETURNS o { $o = twice($r); }; a = LOAD 'f';";
        VERIFY_CONTAINS(planOf(macro + "b = twice(a);"), "calls itself");
        VERIFY_CONTAINS(planOf(macro + "b = twice(a, a);"), "has 1 parameter, and this call has 2");
        for (const char* call : {"b = twice(-1);", "b = twice(1L);", "b = twice(group);", "b = twice(a.x);"})
            VERIFY_CONTAINS(planOf(macro + call), "put anything else in quotes");
        VERIFY_CONTAINS(planOf("DEFINE m() RETURNS void { }; b = m();"), "has 0 results, and this call has 1");
        VERIFY_CONTAINS(planOf("DEFINE m() RETURNS r { r = LOAD 'f'; };"), "has no “$r = …”");
        VERIFY_CONTAINS(planOf("DEFINE m() RETURNS void { rmf x; }; m();"),
                        "“rmf” is a command of Pig's shell");
        VERIFY_CONTAINS(planOf(macro + "b = twise(a);"), "did you mean “twice”?");
        VERIFY_CONTAINS(planOf("IMPORT 'gone.pig'; b = m(1);"), "it may be in “gone.pig”");
    }

    void importsAreFoundAboveAndReadOnce() {
        const Script script = must(
            withFiles("IMPORT 'lib/a.pig'; IMPORT 'lib/a.pig';\nx = rd(); DUMP x;",
                      {{"/p/lib/a.pig", "IMPORT 'b.pig';"},
                       {"/p/lib/b.pig", "IMPORT 'a.pig';\n\n\nDEFINE rd() RETURNS r { $r = LOAD 'f'; };"}}));
        QCOMPARE(script.outline.imports.files, (QStringList{"/p/lib/a.pig", "/p/lib/b.pig"}));
        VERIFY_CONTAINS(script.warnings.value(0).message, "“lib/a.pig” is read from “/p/lib/a.pig”");
        QCOMPARE(script.plan[0].op.source.line, 2);
    }

    void setWinsOverTheCommandLine() {
        const QString script = "SET pig.tez.opt.union false\n" + sampleLoads + "u = UNION web, users; DUMP u;";
        VERIFY_CONTAINS(traceOf(script, Engine::Tez).runs.last().skipped, "is false");
        VERIFY_CONTAINS(
            traceOf(script, Engine::Tez, {.properties = {{"pig.tez.opt.union", "true"}}}).runs.last().skipped,
            "is false");
    }
};

PIGSCOPE_TEST(PreprocessorTest)

} // namespace pigscope::test

#include "preprocessor_test.moc"
