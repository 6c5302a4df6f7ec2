#include "tests/support/scripts.h"

#include "core/base/wording.h"
#include "core/describe/label.h"

#include <QRandomGenerator>

namespace pigscope::test {
namespace {

/// Every relation has the columns (k:int, s:chararray, v:long), so any may feed any statement.
class ScriptMaker {
public:
    explicit ScriptMaker(quint32 seed) : m_random(seed) {}

    QString script() {
        for (int count = m_random.bounded(1, 4); count > 0; --count) {
            add(oneOf(
                {"FOREACH (LOAD 'data/web.tsv' AS (a:int, b:chararray, c:int)) GENERATE a AS k, b AS s, (long) "
                 "c AS v",
                 "LOAD 'data/mobile.tsv' AS (k:int, s:chararray, v:long)",
                 "FOREACH (LOAD 'data/orders.tsv' AS (o, k:int, s:chararray, v:long)) GENERATE k, s, v"}));
        }
        for (int count = m_random.bounded(2, 9); count > 0; --count)
            step();
        m_text += phrase("STORE r%1 INTO 'last';\n", m_count - 1);
        for (int count = m_random.bounded(3); count > 0; --count)
            m_text += phrase("x = FOREACH %1 GENERATE %2;\nSTORE x INTO 'out%3';\n", any(),
                             oneOf({"*", "s", "v, k"}), count);
        return m_text;
    }

private:
    QString oneOf(const QStringList& choices) {
        return choices[m_random.bounded(static_cast<int>(choices.size()))];
    }
    /// Mostly a recent one, so that chains grow.
    QString any() { return 'r' + toText(std::max(m_random.bounded(m_count), m_random.bounded(m_count))); }
    void add(const QString& operation) { m_text += phrase("r%1 = %2;\n", m_count++, operation); }

    void step() {
        const QString first = any();
        const QString second = any();
        m_text += phrase("a = %1;\nb = %2;\n", first, second);
        const QString joined = " GENERATE a::k AS k, b::s AS s, a::v + b::v AS v";
        const QString method = oneOf({"", "", " USING 'replicated'", " USING 'skewed'"});
        switch (m_random.bounded(17)) {
        case 0:
            return add(
                oneOf({"FILTER a BY v % 2 == 0", "FILTER a BY k > 1 AND s != '/help'", "FILTER a BY k < 4"}));
        case 1: return add("FOREACH a GENERATE k % 4 AS k, s, v + 1 AS v");
        case 2:
        case 3: return add("UNION a, b" + oneOf({"", "", ", " + any(), " PARALLEL 2"}));
        case 4: return add("DISTINCT a");
        case 5: return add("FOREACH (GROUP a BY k) GENERATE group AS k, MAX(a.s) AS s, SUM(a.v) AS v");
        case 6:
            return add("FOREACH (GROUP a BY (k, s)) { d = DISTINCT a.v; GENERATE FLATTEN(group) AS (k, s), "
                       "COUNT(d) AS v; }");
        case 7:
            return add("FOREACH (JOIN a BY (k, v), b BY (k, v)" + oneOf({"", " USING 'replicated'"}) + ')' +
                       joined);
        case 8:
            return add("FOREACH (FILTER (JOIN a BY v" + oneOf({"", " LEFT"}) + ", b BY v" + method +
                       ") BY a::k < 5 AND (b::k IS NULL OR b::k > 1))" + joined);
        case 9:
            return add("FOREACH (COGROUP a BY v, b BY v) GENERATE FLATTEN(a.(k, s)) AS (k, s), " +
                       oneOf({"COUNT_STAR(b)", "FLATTEN(b.v)"}) + " AS v");
        case 10: return add("LIMIT (ORDER a BY v DESC, k, s) 6");
        case 11:
            return add("FOREACH (RANK a BY v DESC" + oneOf({"", " DENSE", ", s"}) + ") GENERATE k, s, $0 AS v");
        case 12:
            m_text += "top = FOREACH (GROUP b ALL) GENERATE MAX(b.v) AS v;\n";
            return add(oneOf({"FILTER a BY v * 2 < top.v", "FOREACH a GENERATE k, s, top.v - v AS v"}));
        case 13:
            m_text += "SPLIT a INTO low IF v < 20, high OTHERWISE;\n";
            add("FILTER low BY k != 2");
            return add("UNION high, b");
        case 14:
            return add("FOREACH (GROUP a BY s) { o = ORDER a BY v, k; l = LIMIT o 2; f = FILTER l BY s == "
                       "group; GENERATE FLATTEN(f) AS (k, s, v); }");
        case 15:
            m_text += "a = FOREACH a GENERATE k, FLATTEN(TOBAG(s, 'x')) AS s, v;\n";
            return add("FOREACH (JOIN a BY v, b BY v) GENERATE b::k AS k, a::s AS s, a::v AS v");
        default:
            m_text += phrase("STORE a INTO 'kept%1';\n", m_count);
            return add(phrase("LOAD 'kept%1' AS (k:int, s:chararray, v:long)", m_count));
        }
    }

    QRandomGenerator m_random;
    QString m_text;
    int m_count = 0;
};

} // namespace

const QString sampleLoads =
    "web = LOAD 'data/web.tsv' AS (uid:int, url:chararray, secs:int);\n"
    "users = LOAD 'data/users.tsv' AS (uid:int, name:chararray, age:int, city:chararray);\n";

Result<Inspection> inspectScript(const QString& text, std::optional<Engine> engine, InspectOptions options) {
    options.engine = engine;
    return inspect({sourcePath("samples/scripts/test.pig"), text}, options);
}

Trace traceOf(const QString& text, Engine engine, const PassOptions& passes) {
    return must(inspectScript(text, engine, {.passes = passes})).traces.first();
}

QStringList stepsOf(const QString& text) {
    const Plan plan = traceOf(text, Engine::MapReduce).opened;
    QStringList steps;
    for (const Stage* stage : plan.stages()) {
        for (const Operator* op : operatorsOf(stage->map) + operatorsOf(stage->body))
            steps << label(plan, *stage, *op);
    }
    return steps;
}

QList<Decision> decisionsOf(const Trace& trace, const Pass& pass) {
    QList<Decision> decisions = trace.decisions();
    decisions.removeIf([&](const Decision& decision) { return decision.pass != &pass; });
    return decisions;
}

QString randomScript(quint32 seed) {
    return ScriptMaker(seed).script();
}

QString wideScript(int blocks) {
    QString text;
    QStringList joins;
    for (int block = 0; block < blocks; ++block) {
        text += phrase("web%1 = LOAD 'web%1' AS (uid:int, url:chararray, secs:int);\n"
                       "mobile%1 = LOAD 'mobile%1' AS (uid:int, url:chararray, secs:int);\n"
                       "users%1 = LOAD 'users%1' AS (uid:int, name:chararray);\n"
                       "clicks%1 = UNION web%1, mobile%1;\n"
                       "visits%1 = JOIN users%1 BY uid, clicks%1 BY uid;\n",
                       block);
        joins << phrase("visits%1", block);
    }
    return text + phrase("everything = UNION %1;\nSTORE everything INTO 'out';\n", joins.join(", "));
}

} // namespace pigscope::test
