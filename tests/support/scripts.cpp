#include "tests/support/scripts.h"

#include "core/base/wording.h"
#include "core/describe/label.h"
#include "tests/support/random_script.h"

namespace pigscope::test {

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
    // The samples' tables are not sorted.
    return RandomScript(seed).text().remove(" USING 'merge'");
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
