#include "core/base/wording.h"
#include "core/pig/running/pig_runner.h"
#include "core/pig/running/redirection.h"
#include "tests/support/program.h"
#include "tests/support/stand_in_pig.h"
#include "tests/support/test_registry.h"

#include <QDir>
#include <QTemporaryDir>

namespace pigscope::test {

class PigRunTest : public QObject {
    Q_OBJECT

    [[nodiscard]] QString pathOf(const QString& name) const { return m_folder->filePath(name); }
    void put(const QString& name, const QString& text) const {
        QVERIFY(writeFile(pathOf(name), text.toUtf8()));
    }
    [[nodiscard]] PigRunRequest requestFor(const QString& script, PigMode mode = PigMode::Local) const {
        return {{standInPig(), mode, {pathOf("s.pig"), script}}, mode == PigMode::Local ? pathOf("o") : "/o"};
    }
    [[nodiscard]] ProgramRun runScript(const QString& script, const QStringList& more = {}) const {
        put("s.pig", script);
        return runProgram(QStringList{"run", pathOf("s.pig"), "--pig", standInPig(), "--out", pathOf("o")} +
                          more);
    }

    std::unique_ptr<QTemporaryDir> m_folder;

private slots:
    void init() { m_folder = std::make_unique<QTemporaryDir>(); }

    void aThousandScriptsMayBeCalled() {
        put("step.pig", "");
        const auto errorOfCalls = [this](int count) {
            return errorOf(redirected(requestFor(QString("run step.pig\n").repeated(count))).mayRun());
        };
        QCOMPARE(errorOfCalls(1000), "");
        VERIFY_CONTAINS(errorOfCalls(1001), "limit of 1000 calls");
    }

    void redirects_data() {
        QTest::addColumn<QString>("script");
        QTest::addColumn<QString>("given");
        const auto row = [](const char* name, const char* script, const char* given) {
            QTest::newRow(name) << script << given;
        };
        row("paths", "STORE a INTO 'x'; store a into '/p/y' using BinStorage; STORE a INTO 'hdfs://nn:1/z/';",
            "STORE a INTO '/o/x' P; store a into '/o/p/y' USING BinStorage; STORE a INTO '/o/z' P;");
        row("parameters", "%default d 'it\\\\'s'\nSTORE a INTO 'x/\\$y'; b = FILTER a BY $0 MATCHES 'a$';",
            "STORE a INTO '/o/x/\\$y' P; b = FILTER a BY $0 MATCHES 'a\\$';");
        row("macros",
            "DEFINE m(r, p) RETURNS void { t = GROUP $r BY x; u = FOREACH t GENERATE COUNT($r.t) AS n; STORE u "
            "INTO '$p'; };"
            "m(a, 'x'); m(b, 'y');",
            "macro_m_t_0 = GROUP a BY x; macro_m_u_0 = FOREACH macro_m_t_0 GENERATE COUNT(a.t) AS n; STORE "
            "macro_m_u_0 INTO '/o/x' P; "
            "macro_m_t_1 = GROUP b BY x; macro_m_u_1 = FOREACH macro_m_t_1 GENERATE COUNT(b.t) AS n; STORE "
            "macro_m_u_1 INTO '/o/y' P;");
        row("cd",
            "cd /p; a = LOAD 'in'; t = LOAD 'db.t' USING HCatLoader(); STORE a INTO 'x'; cd q; b = LOAD "
            "'../x/part*';",
            "exec; a = LOAD '/p/in'; t = LOAD 'db.t' USING HCatLoader(); STORE a INTO '/o/p/x' P; exec; b = "
            "LOAD '/o/p/x/part*';");
        row("lists and globs",
            "STORE a INTO 'd/x'; STORE a INTO 'd/y'; b = LOAD 'in,d/x'; c = LIMIT (LOAD 'd/*/part*') 1;",
            "STORE a INTO '/o/d/x' P; STORE a INTO '/o/d/y' P; b = LOAD 'in,/o/d/x'; c = LIMIT (LOAD "
            "'/o/d/x/part*,/o/d/y/part*') 1;");
        row("load above its store", "b = LOAD 'x'; a = LOAD 'd'; STORE a INTO 'x'; STORE a INTO 'd/sum';",
            "b = LOAD '/o/x'; a = LOAD 'd'; STORE a INTO '/o/x' P; STORE a INTO '/o/d/sum' P;");
        row("input replaced", "a = LOAD 'd'; STORE a INTO 't'; rmf d\nmv t d\nb = LOAD 'd';",
            "a = LOAD 'd'; STORE a INTO '/o/d' P; exec; exec; b = LOAD '/o/d';");
        row("stored twice", "STORE a INTO 'x'; b = LOAD 'x'; fs -rm -r x; STORE b INTO 'x';",
            "STORE a INTO '/o/_discarded/1-x' P; b = LOAD '/o/_discarded/1-x'; exec; STORE b INTO '/o/x' P;");
        row("other bucket", "STORE a INTO 's3://one/x'; b = LOAD 's3://two/x';",
            "STORE a INTO '/o/x' P; b = LOAD 's3://two/x';");
        row("storers' own paths",
            "DEFINE M org.apache.pig.piggybank.storage.MultiStorage('x', '0'); STORE a INTO 'x' USING M;"
            "STORE a INTO 'y' USING PigStorage(',', '-overwrite true');",
            "DEFINE M org.apache.pig.piggybank.storage.MultiStorage('x', '0'); STORE a INTO '/o/x' USING "
            "org.apache.pig.piggybank.storage.MultiStorage('/o/x','0'); STORE a INTO '/o/y' USING "
            "PigStorage(',','');");
        row("commands",
            "REGISTER 'u.py' using jython as u;\nSET job.name 'a;b'\nsh rm x\ncopyToLocal a b; mkdir c; cp a "
            "b; sql drop table t;"
            "kill job_1; explain -out f a; DUMP a; quit; STORE a INTO 'x';",
            "register 'u.py' using jython as u; set job.name 'a;b'; exec; exec; exec; exec; exec; DUMP a;");
    }
    void redirects() {
        QFETCH(QString, script);
        RedirectedScript result = redirected(requestFor(script, PigMode::Tez));
        QVERIFY2(result.refusals.isEmpty(), qPrintable(result.refusals.value(0).toString()));
        QTEST(result.files.first().text.replace("USING org.apache.pig.builtin.PigStorage", "P").simplified(),
              "given");
    }

    void refuses_data() {
        QTest::addColumn<QString>("script");
        QTest::addColumn<QString>("reason");
        const auto row = [](const char* name, const char* script, const char* reason) {
            QTest::newRow(name) << script << reason;
        };
        row("table", "STORE a INTO 'db.t' USING org.apache.hive.hcatalog.pig.HCatStorer();",
            "a table or a database");
        row("renamed", "DEFINE PigStorage DBStorage('d', 'u', 'q'); STORE a INTO 'x' USING PigStorage;",
            "a table or a database");
        row("default storer", "SET pig.default.store.func my.S; STORE a INTO 'x';", "--pig-storer my.S");
        row("scheme", "STORE a INTO 'hbase://t';", "“hbase:” is no file");
        row("namesake", "STORE a INTO 'x' USING my.PigStorage();", "not known where");
        row("above", "cd ..; STORE a INTO 'x';", "not inside the output folder");
        row("clash", "STORE a INTO 'x'; STORE a INTO '/x';", "would both go to");
        row("native", "b = MAPREDUCE 'j.jar' STORE a INTO 'i' LOAD 'o' `i o`;", "native job");
        row("inner store", "b = LIMIT (STORE a INTO 'x') 1;", "inside another statement");
        row("stream file", "DEFINE c `c` OUTPUT('f' USING PigStreaming(','));", "OUTPUT file “f”");
        row("stream log", "DEFINE c `c` STDERR('/var/log');", "STDERR file");
        row("backticks", "%declare d `touch made`\nSTORE a INTO 'x/$d';", "command in backticks");
        row("no value", "a = LOAD '$in';", "has no value");
        row("import", "IMPORT 'gone.pig';", "was not found");
        row("called script", "exec gone.pig", "cannot be checked");
        row("two commands", "SET a b rmf x", "where Pig ends this SET");
        row("early quote", "a = LOAD 'x\\u0027';", "before it reads the statement");
    }
    void refuses() {
        QFETCH(QString, script);
        QFETCH(QString, reason);
        const ProgramRun run = runScript(script);
        QCOMPARE(run.status, 2);
        VERIFY_CONTAINS(run.errors, reason);
        QCOMPARE(QDir(m_folder->path()).entryList(QDir::AllEntries | QDir::NoDotAndDotDot),
                 QStringList{"s.pig"});
    }

    void followsImportsAndCalledScripts() {
        put("m.pig", "DEFINE keep(r) RETURNS void { STORE $r INTO 'kept'; };");
        put("step.pig", "rmf $to\na = LOAD 'kept'; STORE a INTO '$to/$day';");
        put("loop.pig", "run loop.pig");
        const RedirectedScript result = redirected(
            requestFor(
                "%default day 7\nIMPORT 'm.pig'; keep(a); exec -param to='b c' step.pig\nb = LOAD 'b c/7';",
                PigMode::Tez),
            "/t");
        QVERIFY(result.mayRun());
        VERIFY_CONTAINS(result.files.first().text, "exec /t/called-1.pig;\nb = LOAD '/o/b c/7';");
        VERIFY_CONTAINS(result.files.last().text, "exec;\na = LOAD '/o/kept';\nSTORE a INTO '/o/b c/7'");
        QCOMPARE(result.notices.first().location.file, pathOf("step.pig"));
        VERIFY_CONTAINS(errorOf(redirected(requestFor("run loop.pig")).mayRun()), "calls itself");
    }

    void runsAndReports() {
        put("in.tsv", "1\n");
        const QString script = "rmf out\na = LOAD 'hdfs://nn/in.tsv';\nSTORE a INTO 'out' USING my.Files();";
        const ProgramRun run = runScript(script, {"--pig-storer", "my.Files", "--pig-mode", "tez_local"});
        QCOMPARE(run.status, 0);
        for (const QString& line : {QString(":1:1: warning: “rmf out” is left out"),
                                    QString("Pig: batch 1, 50%"), "out is in " + pathOf("o/out")})
            VERIFY_CONTAINS(run.errors, line);
        VERIFY_CONTAINS(must(readTextFile(pathOf("script"))).text, "LOAD '" + pathOf("in.tsv"));
        VERIFY_CONTAINS(runScript(script, {"--pig-storer", "my.Files"}).errors, "output is never overwritten");
        VERIFY_CONTAINS(runProgram({"run", pathOf("s.pig"), "--pig", standInPig()}).errors, "needs --out");
    }

    void refusesTheOptionsOfItsOwnRuns() {
        for (const QString option : {"--skip-blocked", "--seed=2", "--save-examples=rows"})
            VERIFY_CONTAINS(runScript("DUMP a;", {option}).errors, "does not go with --pig");
    }

    void removesOnlyItsOwnTezCache() {
        put("status", "2");
        put("meanwhile", "for n in 1 2; do mkdir tez-local-cache$n; touch tez-local-cache$n/$n.jar;"
                         "ln -s \"$PWD/tez-local-cache$n/$n.jar\" .; done\n");
        put("stderr", "INFO  org.apache.tez.dag.app.launcher.TezLocalCacheManager - Creating symlink: "
                      "file:/demo/tez-local-cache1/1.jar <- file:/demo/1.jar\n");
        QCOMPARE(runScript("a = LOAD 'in'; STORE a INTO 'x';", {"--pig-mode", "tez_local"}).status, 2);
        QCOMPARE(QDir(m_folder->path()).entryList({"tez-*", "*.jar"}, QDir::AllEntries | QDir::System),
                 (QStringList{"2.jar", "tez-local-cache2"}));
    }

    void doesNotFollowALinkOutOfTheFolder() {
        QVERIFY(QDir().mkdir(pathOf("o")) && QFile::link(m_folder->path(), pathOf("o/link")));
        VERIFY_CONTAINS(runScript("STORE a INTO 'link/x';").errors, "leads out of the output folder");
    }

    void laysPigsErrorAtTheLineOfTheScript() {
        put("status", "2");
        put("stderr", "ERROR 1025: <file /t/script.pig, line 2, column 9> No such field\n2024-03-01 "
                      "end\nCaused by: my.Fault: why\n");
        const ProgramRun run =
            runScript("-- one\n\na = LOAD 'in';\n\nb = FOREACH a\n GENERATE x; STORE b INTO 'out';");
        VERIFY_CONTAINS(
            run.errors,
            "s.pig:5:1: Pig failed with status 2: ERROR 1025: No such field\nCaused by: my.Fault: why");
        QVERIFY(!QFile::exists(pathOf("o/out")));
    }

    void comparesTwoScripts() {
        const auto against = [&](const QString& rows) {
            QDir().mkdir(pathOf("other"));
            put("rows", "1\t{(a,1),(b,2)}\t0.30000000000000004\n2\t{}\t\n");
            put("other/rows", rows);
            put("other/s.pig", "a = LOAD 'in'; STORE a INTO 'x' USING BinStorage();");
            QDir(pathOf("o")).removeRecursively();
            return runScript("a = LOAD 'in'; STORE a INTO 'x';", {"--against", pathOf("other/s.pig")});
        };
        QCOMPARE(against("2\t{}\t\n1\t{(b,2),(a,1)}\t0.3\n").output, "x: Same rows (2)\n");
        const ProgramRun run = against("1\t{(a,1),(b,2)}\t0.3\n");
        QCOMPARE(run.status, 1);
        VERIFY_CONTAINS(run.output, "- (2,{},)");
        VERIFY_CONTAINS(runScript("DUMP a;", {"--against", pathOf("s.pig"), "--pig-mode", "tez"}).errors,
                        "local or tez_local");
    }

    void aTimeLimitEndsEvenAChildThatWillNotGo() {
        put("hang", "");
        PigRunRequest request = requestFor("STORE a INTO 'x';");
        request.pig.timeLimit = std::chrono::seconds(1);
        PigRunner runner;
        QString error;
        connect(&runner, &PigRunner::failed, this, [&](const Diagnostic& why) { error = why.message; });
        QVERIFY(runner.start(request));
        QTRY_VERIFY_WITH_TIMEOUT(!runner.isRunning(), 20000);
        VERIFY_CONTAINS(error, "was stopped");
        QTRY_VERIFY(!QFile::exists(pathOf("child")) || hasEnded(pathOf("child")));
    }
};

PIGSCOPE_TEST(PigRunTest)

} // namespace pigscope::test

#include "pig_run_test.moc"
