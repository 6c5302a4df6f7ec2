#include "core/base/wording.h"
#include "core/inspect/inspection.h"
#include "core/values/memory/buffer.h"
#include "core/values/run_error.h"
#include "tests/core/exec/sandbox.h"
#include "tests/support/fixtures.h"
#include "tests/support/limit_table.h"

#include <QtEndian>

namespace pigscope::test {

class RunLimitsTest : public QObject {
    Q_OBJECT

    static constexpr qsizetype megabyte = 1 << 20;

    /// A script may be refused as it is read or as it runs.
    static QString errorOnFile(const QString& script, const QByteArray& bytes = "1\n",
                               const QString& name = "f") {
        Sandbox sandbox;
        sandbox.write(name, bytes);
        sandbox.options.keepRows = false;
        return errorOf(inspect({sandbox.path("s.pig"), script}, {.engine = Engine::MapReduce})
                           .and_then([&](const Inspection& inspection) {
                               return runPlan(inspection.traces.first().result(), sandbox.options);
                           }));
    }

    static QString errorOfExpression(const QString& expression, const QByteArray& bytes = "1\n") {
        return errorOnFile("a = LOAD 'f' AS (n:bigdecimal); b = FOREACH a GENERATE " + expression + "; DUMP b;",
                           bytes);
    }

    static QString loading(const QString& loader, const QString& path = "f") {
        return phrase("a = LOAD '%1' USING %2; g = FILTER a BY $0 IS NULL; DUMP g;", path, loader);
    }

    static QByteArray binaryNumber(qsizetype number) {
        const quint32 bytes = qToBigEndian(static_cast<quint32>(number));
        return {reinterpret_cast<const char*>(&bytes), sizeof bytes};
    }

    /// Lines are read a block at a time, so these sizes are in megabytes.
    static void addLongLines() {
        addLimit("line", 64, "limit of 64 MB", [](qsizetype size) {
            return errorOnFile(loading("PigStorage()"), QByteArray(size * megabyte, 'x') + "\n1\n");
        });
        addPastLimit("line of a gzip file", 64, "limit of 64 MB", [](qsizetype size) {
            return errorOnFile(loading("TextLoader()", "f.gz"),
                               packed(QByteArray(megabyte, 'x'), "f.gz").repeated(size), "f.gz");
        });
        addPastLimit("quoted field", 64, "not closed within 64 MB", [](qsizetype size) {
            const QByteArray line = QByteArray(megabyte - 1, 'x') + '\n';
            return errorOnFile(
                loading("org.apache.pig.piggybank.storage.CSVExcelStorage(',', 'YES_MULTILINE')"),
                '"' + line.repeated(size + 1));
        });
    }

    static void addRecords() {
        // The marks of a row and its tuple, the count of its fields, and the type and length of the one field.
        const QByteArray rowStart = "\x01\x02\x03\x6e" + binaryNumber(1);
        addPastLimit("binary row", 64 * megabyte, "more than 64 MB", [=](qsizetype size) {
            return errorOnFile(loading("BinStorage()"), rowStart + '\x32' + binaryNumber(size) + 'x');
        });
        addLimit("binary tuples", 100, "damaged", [=](qsizetype size) {
            return errorOnFile(loading("BinStorage()"),
                               rowStart + ('\x6e' + binaryNumber(1)).repeated(size - 1) + '\x01');
        });
        addPastLimit("biginteger read from a binary row", 100'000, "limit of 100000", [=](qsizetype digits) {
            const qsizetype size = digits / 2;
            return errorOnFile(loading("BinStorage()"),
                               rowStart + '\x41' + binaryNumber(size) + QByteArray(size, '\x11'));
        });
        addLimit("biginteger stored in a binary row", 100'000, "limit of 100000", [](qsizetype digits) {
            return errorOnFile("a = LOAD 'f' AS (n:biginteger); STORE a INTO 'o' USING BinStorage();",
                               QByteArray(digits, '7'));
        });
        addLimit("types of JsonLoader", 100, "more than 100 deep", [](qsizetype size) {
            return errorOnFile(loading("JsonLoader('t:" + nested("(t:", "int", ")", size) + "')"), "{}\n");
        });
        addPastLimit("value in memory", qsizetype{2048} * megabyte, "2 GB", [](qsizetype size) {
            return errorOf(values::guarded([&] { values::Buffer().room(static_cast<size_t>(size)); }));
        });
    }

    static void addScripts() {
        addLimit("PARALLEL", 10'000, "limit of 10000", [](qsizetype size) {
            const QString script = phrase("a = LOAD 'f'; g = GROUP a BY $0 PARALLEL %1; DUMP g;", size);
            return errorOf(checkRunnable(Sandbox().optimized(script).result()));
        });
        addLimit("inputs of a shuffle", 127, "at most 127 inputs", [](qsizetype size) {
            return errorOnFile(numbered("a# = LOAD 'f' AS (k:int);", size) + "g = COGROUP " +
                               numbered("a# BY k", size, ",") + "; DUMP g;");
        });
        addLimit("paths of a glob", 10'000, "limit of 10000 paths", [](qsizetype size) {
            const QString fifty = '{' + numbered("#", 50, ",") + '}';
            const QString glob =
                size == 10'000 ? fifty + fifty + "{a,b,c,d}" : '{' + fifty + fifty + "{a,b,c,d},f}";
            return errorOnFile(loading("PigStorage()", glob), "1\n", "11a");
        });
        addLimit("digits", 10'000, "at most 10000", [](qsizetype size) {
            return errorOfExpression("n + 1", "1E" + QByteArray::number(size - 1));
        });
        addLimit("quantiles", 10'000, "up to 10000", [](qsizetype size) {
            return errorOnFile(phrase("DEFINE Q datafu.pig.stats.Quantile('%1'); a = LOAD 'f' AS (n:double);"
                                      "g = GROUP a ALL; q = FOREACH g GENERATE SIZE(Q(a.n)); DUMP q;",
                                      size));
        });
        addPastLimit("dimensions of a cube", 20, "limit of 20", [](qsizetype size) {
            return errorOfExpression("CubeDimensions(" + numbered("n", size, ",") + ')');
        });
    }

private slots:
    void limit_data() {
        addLimitColumns();
        if (triesHugeInputs)
            addLongLines();
        addRecords();
        addScripts();
    }

    void limit() { checkLimit(); }
};

PIGSCOPE_TEST(RunLimitsTest)

} // namespace pigscope::test

#include "run_limits_test.moc"
