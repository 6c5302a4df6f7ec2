#include "core/base/wording.h"
#include "core/exec/run_comparison.h"
#include "core/inspect/step_run.h"
#include "core/passes/logical/logical_pass.h"
#include "core/passes/pipeline.h"
#include "tests/core/exec/sandbox.h"
#include "tests/support/test_registry.h"

#include <QRandomGenerator>

namespace pigscope::test {
namespace {

/// Scripts whose rows do not depend on any order. Every relation is (k:int, s:chararray, v:long), so any
/// statement can follow any other.
class ScriptWriter {
public:
    explicit ScriptWriter(QRandomGenerator& random) : m_random(random) {}

    QString write() {
        QString script;
        for (; m_relations < 3; ++m_relations)
            script += phrase("r%1 = LOAD 'in%1' AS (k:int, s:chararray, v:long);\n", m_relations);
        for (int left = m_random.bounded(2, 7); left > 0; --left, ++m_relations)
            script += statement() + '\n';
        script += phrase("STORE r%1 INTO 'last';\n", m_relations - 1);
        if (m_random.bounded(2) == 0)
            script += phrase("STORE %1 INTO 'other';\n", earlier());
        return script +
               phrase("o = ORDER r%1 BY s DESC, v, k%2; STORE o INTO 'sorted';\n", m_relations - 1, parallel());
    }

private:
    QString oneOf(const QStringList& choices) { return choices[m_random.bounded(choices.size())]; }
    QString parallel() { return oneOf({"", "", " PARALLEL 2", " PARALLEL 5"}); }
    QString earlier() {
        return phrase("r%1", std::max(m_random.bounded(m_relations), m_random.bounded(m_relations)));
    }

    /// In the forms, OUT is the new relation, TMP a name of its own, and ONE and TWO are earlier relations.
    QString statement() {
        static const QString pair = "TMPa = FOREACH ONE GENERATE *; TMPb = FOREACH TWO GENERATE *; ";
        static const QString shrink = "TMPg = GROUP TMPj BY ($0, $4) PAR; OUT = FOREACH TMPg GENERATE "
                                      "FLATTEN(group) AS (k, s), COUNT_STAR(TMPj) AS v;";
        static const QString pick = "OUT = FOREACH TMPj GENERATE $0 AS k, $4 AS s, $2 + $5 AS v;";
        static const QStringList forms = {
            "OUT = FILTER ONE BY v % 3 != 0 OR k IS NULL;",
            "OUT = FOREACH ONE GENERATE (k + 1) % 5 AS k, UPPER(s) AS s, v * 2 AS v;",
            "OUT = DISTINCT ONE PAR;",
            "OUT = FILTER ONE BY k < 2 + 2 AND s != LOWER('B') AND v > 3;",
            "TMP = FOREACH ONE GENERATE v, k, s, k + 1, 7; OUT = FOREACH TMP GENERATE k, s, v;",
            pair +
                "TMPa = FOREACH TMPa GENERATE k, FLATTEN(TOKENIZE(s)) AS s, v; TMPj = JOIN TMPa BY v OUTER, "
                "TMPb BY v; "
                "TMPj = FILTER TMPj BY $0 != 2 AND ($3 IS NULL OR $3 > 0); " +
                pick,
            pair + "TMP = COGROUP TMPa BY k + 1, TMPb BY k; TMP = FILTER TMP BY group > 1; "
                   "OUT = FOREACH TMP GENERATE group AS k, FLATTEN(TMPa.s) AS s, COUNT(TMPb) AS v;",
            ("TMP = GROUP ONE BY k; TMP = FOREACH TMP GENERATE group, FLATTEN(ONE); TMP = ORDER TMP BY group; "
             "OUT = FOREACH TMP GENERATE $1 AS k, $2 AS s, $3 AS v;"),
            "TMP = GROUP ONE BY k; TMP = FOREACH TMP GENERATE FLATTEN(ONE) AS (k, s, v); OUT = FILTER TMP BY k "
            "> 0;",
            pair + "TMP = UNION TMPa, TMPb; TMP = LIMIT TMP 7; TMP = GROUP TMP ALL; "
                   "OUT = FOREACH TMP GENERATE 1 AS k, 'a' AS s, COUNT_STAR($1) AS v;",
            pair + "OUT = UNION TMPa, TMPb;",
            pair + "OUT = UNION TMPa, TMPb, r0;",
            "SPLIT ONE INTO TMPa IF v > 20, TMPb OTHERWISE; OUT = UNION TMPa, TMPb;",
            pair + "TMPj = JOIN TMPa BY k OUTER, TMPb BY k METHOD PAR; " + shrink,
            pair + "TMPj = JOIN TMPa BY (k, s) OUTER, TMPb BY (k, s) PAR; " + pick,
            pair + "TMPj = JOIN TMPa BY v SIDE, TMPb BY v USING 'replicated'; " + pick,
            pair + "TMPj = JOIN TMPa BY v, TMPb BY v, r1 BY v PAR; " + pick,
            pair + "TMPf = FILTER TMPb BY v < 9; TMPj = CROSS TMPa, TMPf PAR; " + shrink,
            pair + "TMP = COGROUP TMPa BY k, TMPb BY k INNER PAR; OUT = FOREACH TMP GENERATE group AS k, "
                   "MAX(TMPa.s) AS s, COUNT(TMPb) AS v;",
            ("TMP = GROUP ONE BY k PAR; "
             "OUT = FOREACH TMP GENERATE group AS k, MIN(ONE.s) AS s, SUM(ONE.v) AS v;"),
            ("TMP = GROUP ONE BY s PAR; OUT = FOREACH TMP { d = DISTINCT ONE.k; GENERATE (int) COUNT(d) AS k, "
             "group AS s, (long) AVG(ONE.v) AS v; }"),
            ("TMP = GROUP ONE BY k PAR; OUT = FOREACH TMP { o = ORDER ONE BY v DESC, s; l = LIMIT o 2; "
             "GENERATE "
             "FLATTEN(l) AS (k, s, v); }"),
            "TMP = ORDER ONE BY v DESC, k, s PAR; OUT = LIMIT TMP 9;",
            "TMP = RANK ONE BY k DESC, s RANKING; OUT = FOREACH TMP GENERATE k, s, $0 AS v;",
            ("TMPg = GROUP TWO ALL; TMP = FOREACH TMPg GENERATE COUNT_STAR(TWO) AS n; OUT = FOREACH ONE "
             "GENERATE k, s, v + TMP.n AS v;"),
        };
        QString text = oneOf(forms);
        const QList<std::pair<QString, QString>> words = {{"OUTER", oneOf({"", "", "LEFT", "RIGHT", "FULL"})},
                                                          {"SIDE", oneOf({"", "LEFT"})},
                                                          {"METHOD", oneOf({"", "USING 'skewed'"})},
                                                          {"RANKING", oneOf({"", "DENSE"})},
                                                          {" PAR;", parallel() + ';'},
                                                          {"ONE", earlier()},
                                                          {"TWO", earlier()},
                                                          {"OUT", phrase("r%1", m_relations)},
                                                          {"TMP", phrase("t%1", m_relations)}};
        for (const auto& [word, value] : words)
            text.replace(word, value);
        return text;
    }

    QRandomGenerator& m_random;
    int m_relations = 0;
};

QByteArray randomTable(QRandomGenerator& random) {
    const auto orNull = [&](const QString& text) { return random.bounded(8) == 0 ? QString() : text; };
    return numberedLines(random.bounded(8) == 0 ? 0 : random.bounded(40), [&](int) {
        const QString key = orNull(toText(random.bounded(2) == 0 ? 1 : random.bounded(-2, 6)));
        const QString text =
            orNull(QStringList{"a", "b", "é", "a longer text than a prefix"}[random.bounded(4)]);
        return key + '\t' + text + '\t' + orNull(toText(random.bounded(40)));
    });
}

PassOptions randomPasses(QRandomGenerator& random) {
    PassOptions options =
        streaming(std::array{StreamChoice::Kind::First, StreamChoice::Kind::Last, StreamChoice::Kind::Auto}.at(
            random.bounded(3U)));
    for (int rule = 0; rule <= static_cast<int>(PigRule::NestedLimitOptimizer); ++rule) {
        if (random.bounded(4) == 0)
            options.rulesOff << toText(static_cast<PigRule>(rule));
    }
    options.passes = stagePasses();
    if (random.bounded(2) == 0)
        options.passes->removeIf([&](const Pass*) { return random.bounded(2) == 0; });
    return options;
}

} // namespace

class RandomScriptsTest : public QObject {
    Q_OBJECT

private slots:
    void everyWayGivesTheSameRows_data() {
        QTest::addColumn<int>("seed");
        for (int seed = 0; seed < seedCount(60); ++seed)
            QTest::addRow("%d", seed) << seed;
    }

    void everyWayGivesTheSameRows() {
        QFETCH(int, seed);
        QRandomGenerator random(seed);
        Sandbox sandbox;
        for (const char* name : {"in0", "in1", "in2"})
            sandbox.write(name, randomTable(random));
        const QString script = ScriptWriter(random).write();
        const Result<RunResult> plain = sandbox.run(script, Engine::MapReduce, noPasses());
        QVERIFY2(plain, qPrintable(errorOf(plain) + '\n' + script));
        const auto sortedLines = [](const RunResult& run) {
            return linesOf(*std::ranges::find(run.outputs, "sorted", &RunOutput::name));
        };

        for (int way = 0; way < 6; ++way) {
            sandbox.options.memoryBytes = way < 2 ? 1 << 20 : random.bounded(8000);
            sandbox.options.splitBytes = random.bounded(100, 600);
            const Plan plan =
                sandbox.optimized(script, way % 2 == 0 ? Engine::MapReduce : Engine::Tez, randomPasses(random))
                    .result();
            const Result<RunResult> run = runPlan(plan, sandbox.options);
            const QByteArray context = phrase("way %1: %2\n%3", way, errorOf(run), script).toUtf8();
            QVERIFY2(run && must(compareRuns(*plain, *run)).same(), context);
            QVERIFY2(sortedLines(*run) == sortedLines(*plain), context);
        }
    }

    void logicalPassesKeepTheRows_data() { everyWayGivesTheSameRows_data(); }

    /// Over the seeds, every combination of them is switched off.
    void logicalPassesKeepTheRows() {
        QFETCH(int, seed);
        QRandomGenerator random(seed + 1000);
        Sandbox sandbox;
        for (const char* name : {"in0", "in1", "in2"})
            sandbox.write(name, randomTable(random));
        const QString script = ScriptWriter(random).write();
        const Engine engine = seed % 2 == 0 ? Engine::MapReduce : Engine::Tez;
        const Trace trace = sandbox.optimized(script, engine);
        const RunResult all = must(runPlan(trace.result(), sandbox.options));

        for (const int combination : {seed % 32, 63 - seed % 32}) {
            PassOptions options;
            for (int pass = 0; pass < logicalPasses().size(); ++pass) {
                if ((combination >> pass & 1) != 0)
                    options.switchedOff << logicalPasses()[pass];
            }
            const Result<RunResult> run = sandbox.run(script, engine, options);
            QVERIFY2(run && must(compareRuns(all, *run)).same(),
                     qPrintable(phrase("%1: %2\n%3", combination, errorOf(run), script)));
        }
        const TracePosition pass{.run = seed % logicalPasses().size(), .part = TracePart::Logical};
        const Result<StepRun> step =
            runStep(compareAt(trace, mostTelling(trace, pass.run, pass.part)), sandbox.options);
        QVERIFY2(step && !step->differs(), qPrintable(errorOf(step) + '\n' + script));
    }

    void threadsDoNotChangeTheOutput() {
        QRandomGenerator random(1);
        Sandbox sandbox;
        sandbox.options.splitBytes = 100;
        for (int trial = 0; trial < 10; ++trial) {
            for (const char* name : {"in0", "in1", "in2"})
                sandbox.write(name, randomTable(random));
            const Plan plan =
                sandbox
                    .optimized(ScriptWriter(random).write(), trial % 2 == 0 ? Engine::MapReduce : Engine::Tez)
                    .result();
            const auto rowsWith = [&](int threads) {
                sandbox.options.threads = threads;
                QList<TextRows> rows;
                for (const RunOutput& output : must(runPlan(plan, sandbox.options)).outputs)
                    rows << output.rows;
                return rows;
            };
            QCOMPARE(rowsWith(8), rowsWith(1));
        }
    }
};

PIGSCOPE_TEST(RandomScriptsTest)

} // namespace pigscope::test

#include "random_scripts_test.moc"
