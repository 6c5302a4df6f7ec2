#include "core/base/wording.h"
#include "core/inspect/inspection.h"
#include "tests/core/exec/sandbox.h"
#include "tests/support/test_registry.h"

namespace pigscope::test {

class StorageTest : public QObject {
    Q_OBJECT

    static QStringList warningsOf(const QByteArray& data, const QString& clauses = {}) {
        const Sandbox sandbox;
        sandbox.write("in", data);
        QStringList warnings;
        for (const Diagnostic& warning :
             must(sandbox.run(phrase("r = LOAD 'in' %1; DUMP r;", clauses))).warnings)
            warnings << warning.toString().section('/', -1);
        return warnings;
    }

    /// As the command line does it, so that the binder sees the data's folder.
    static QString rowsOf(const Sandbox& sandbox, const QString& script) {
        const Result<RunResult> result =
            inspect({sandbox.path("script.pig"), script}).and_then([&](const Inspection& found) {
                return runPlan(found.traces.first().result(), sandbox.options);
            });
        return result ? linesOf(result->outputs.last()).join(' ') : result.error().message;
    }

    static void writeStock(const Sandbox& sandbox) {
        sandbox.write("stock/part-0", "bolt\t100\nnut\t9\textra\ngear\n");
        sandbox.write("stock/.pig_schema", R"({"fields":[{"name":"item","type":55},{"name":"n","type":10}]})");
    }

private slots:
    void aFileThatIsNotUtf8GetsOneWarning() {
        const QByteArray good = numberedLines(30'000, [](int) { return "Zürich"; });
        for (const char* clauses : {"", "AS (city:chararray)", "USING TextLoader()"}) {
            const QStringList warnings = warningsOf(good + "Z\xfcrich\nS\xe3o Paulo\n", clauses);
            QCOMPARE(warnings.size(), 1);
            VERIFY_CONTAINS(warnings.first(), "in:30001:1: the file is not UTF-8");
            VERIFY_CONTAINS(warnings.first(), "0xFC, which is “ü” in Latin-1");
        }
        QCOMPARE(warningsOf(good + "😀\n"), QStringList());
        QCOMPARE(warningsOf("a\xfez\n", "USING PigStorage('þ')"), QStringList());
    }

    void theSchemaFileNamesAndTypesTheColumns() {
        const Sandbox sandbox;
        writeStock(sandbox);
        QCOMPARE(rowsOf(sandbox, "s = LOAD 'stock'; o = ORDER s BY n; DUMP o;"), "gear| nut|9 bolt|100");
        QCOMPARE(rowsOf(sandbox, "s = LOAD 'stock/part-0'; p = FOREACH s GENERATE n / 2; DUMP p;"), "50 4 ");
        QCOMPARE(
            rowsOf(sandbox, "s = LOAD 'stock' AS (a, b:double); p = FOREACH s GENERATE SIZE(a), b; DUMP p;"),
            "4|100.0 3|9.0 4|");
        QCOMPARE(rowsOf(sandbox, "s = LOAD 'stock' USING PigStorage('\\t', '-noschema'); DUMP s;"),
                 "bolt|100 nut|9|extra gear");
        VERIFY_CONTAINS(rowsOf(sandbox, "s = LOAD 'stock' AS (a); DUMP s;"), "the loader's schema has 2");
    }

    void aSchemaThatIsAskedForMustBeThere() {
        const Sandbox sandbox;
        const QString script = "s = LOAD 'in' USING PigStorage(',', '-schema'); DUMP s;";
        sandbox.write("in/part-0", "1\n");
        VERIFY_CONTAINS(rowsOf(sandbox, script), "needs a schema file");
        sandbox.write("in/.pig_schema", "{\"fields\":");
        VERIFY_CONTAINS(rowsOf(sandbox, script), "is not a schema as Pig writes it");
        QCOMPARE(rowsOf(sandbox, "s = LOAD 'in'; DUMP s;"), "1");
    }

    void aStoredSchemaReachesALaterBatch() {
        Sandbox sandbox;
        writeStock(sandbox);
        sandbox.options.outputFolder = sandbox.path("out");
        QCOMPARE(
            rowsOf(sandbox,
                   "s = LOAD 'stock'; b = FOREACH s GENERATE n, TOBAG(item) AS items; "
                   "STORE b INTO 'b' USING PigStorage(';', '-schema'); exec;\n"
                   "t = LOAD 'b' USING PigStorage(';'); p = FOREACH t GENERATE n + 1, COUNT(items); DUMP p;"),
            "101|1 10|1 |1");
        QCOMPARE(sandbox.read("out/b/.pig_header"), "n;items\n");
    }

    void aTagComesBeforeTheFields() {
        const Sandbox sandbox;
        writeStock(sandbox);
        QCOMPARE(rowsOf(sandbox, "s = LOAD 'stock' USING PigStorage('\\t', '-tagFile'); p = FOREACH s GENERATE "
                                 "INPUT_FILE_NAME, n; DUMP p;"),
                 "part-0|100 part-0|9 part-0|");
    }

    void argumentsAreReadAsPigReadsThem() {
        const Sandbox sandbox;
        sandbox.write("in", "a,bDc\n");
        const auto loaded = [&](const char* arguments) {
            return rowsOf(sandbox, phrase("s = LOAD 'in' USING PigStorage(%1); DUMP s;", arguments));
        };
        QCOMPARE(loaded(R"('\u0044')"), "a,b|c");
        QCOMPARE(loaded(R"('\\u0044')"), "a|bDc");
        QCOMPARE(loaded(R"('\\x2c')"), "a|bDc");
        VERIFY_CONTAINS(loaded("'||'"), "must be one byte");
        VERIFY_CONTAINS(loaded("',', '-header'"), "has no option “-header”");
    }
};

PIGSCOPE_TEST(StorageTest)

} // namespace pigscope::test

#include "storage_test.moc"
