#include "core/base/wording.h"
#include "core/latin/script.h"
#include "tests/support/fixtures.h"
#include "tests/support/limit_table.h"

namespace pigscope::test {

class ScriptLimitsTest : public QObject {
    Q_OBJECT

    static inline const QString load = "a0 = LOAD 'f' AS (i:int);\n";

    static QString errorIn(const QString& script, const ScriptOptions& options = {}) {
        return errorOf(readScript({"s.pig", script}, options));
    }

    static QString errorWith(const QString& statement) { return errorIn(load + statement + "; DUMP x;"); }

    /// File `n` imports `n - 1`.
    static std::optional<Result<SourceText>> importedFile(const QString& path) {
        const int number = path.section('/', -1).toInt();
        return SourceText{path, number > 1 ? phrase("IMPORT '%1';", number - 1) : QString()};
    }

    static void addSizes() {
        addLimit("characters", 8'000'000, "limit of 8000000 characters",
                 [](qsizetype size) { return errorIn((load + "DUMP a0; --").leftJustified(size, 'x')); });
        addLimit("characters of given parameters", 8'000'000, "limit of 8000000 characters",
                 [](qsizetype size) {
                     ParameterValues values = {{"first", QString(size - 1, 'x')}};
                     return errorOf(addParameter(values, "second=x"));
                 });
        addLimit("lines of a parameter file", 10'000, "limit of 10000 lines", [](qsizetype size) {
            ParameterValues values;
            return errorOf(addParameterFile(values, {"p", QString("a=1\n").repeated(size)}));
        });
        if (triesHugeInputs) {
            addPastLimit("tokens", 1'000'000, "limit of 1000000 tokens",
                         [](qsizetype size) { return errorIn("x = " + QString(size - 2, ',')); });
        }
        addPastLimit("steps", 20'000, "limit of 20000 steps",
                     [](qsizetype size) { return errorIn(load + QString("DUMP a0;").repeated(size - 1)); });
        addPastLimit("operators that batches repeat", 300'000, "or 300000 operators", [](qsizetype size) {
            return errorIn(load + "x = FILTER a0 BY i IN (" + numbered("#", 1'000, ",") + ");" +
                           QString("DUMP x;").repeated(size / 1'000 + 1));
        });
        addLimit("columns", 5'000, "limit of 5000", [](qsizetype size) {
            return errorIn("x = LOAD 'f' AS (" + numbered("c#", size, ",") + "); DUMP x;");
        });
        addLimit("position of a column", 5'000, "limit of 5000 columns", [](qsizetype size) {
            return errorIn(phrase("a = LOAD 'f'; x = FOREACH a GENERATE $%1; DUMP x;", size - 1));
        });
    }

    static void addDepths() {
        addLimit("macros", 50, "limit of 50", [](qsizetype size) {
            return errorIn("DEFINE m0() RETURNS void { a = LOAD 'f'; STORE a INTO 'o'; };" +
                           numbered("DEFINE m#() RETURNS void { m@(); };", size - 1) +
                           phrase("m%1();", size - 1));
        });
        addLimit("imports", 50, "limit of 50", [](qsizetype size) {
            return errorIn(phrase("IMPORT '%1';", size) + load + "DUMP a0;", {.readImport = importedFile});
        });
        addLimit("brackets", 100, "limit of 100 levels", [](qsizetype size) {
            return errorWith("x = FILTER a0 BY " + nested("(", "i > 1", ")", size - 1));
        });
        addLimit("types", 100, "limit of 100 levels", [](qsizetype size) {
            return errorWith("x = LOAD 'f' AS " + nested("(t:", "int", ")", size));
        });
        addLimit("subqueries", 100, "limit of 100 levels", [](qsizetype size) {
            return errorWith("x = DISTINCT " + nested("(DISTINCT ", "a0", ")", size));
        });
        addLimit("operators", 400, "limit of 400 operators", [](qsizetype size) {
            return errorWith("x = FOREACH a0 GENERATE i" + QString("+i").repeated(size - 1));
        });
        addLimit("chain", 500, "limit of 500 steps", [](qsizetype size) {
            return errorIn("a0 = LOAD 'f';" + numbered("a# = DISTINCT a@;", size - 2) +
                           phrase("STORE a%1 INTO 'o';", size - 2));
        });
    }

private slots:
    void limit_data() {
        addLimitColumns();
        addSizes();
        addDepths();
    }

    void limit() { checkLimit(); }
};

PIGSCOPE_TEST(ScriptLimitsTest)

} // namespace pigscope::test

#include "script_limits_test.moc"
