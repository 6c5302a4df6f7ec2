#include "core/base/wording.h"
#include "core/formats/graphs/dot_graph.h"
#include "tests/core/formats/pasted.h"
#include "tests/support/program.h"
#include "tests/support/test_registry.h"

namespace pigscope::test {

class PlanLimitsTest : public QObject {
    Q_OBJECT

    static QString job(qsizetype number, const QString& operators) {
        return phrase("MapReduce node job-%1\nMap Plan\n%2Global sort: false\n", number, operators);
    }

    static QString chainOf(int length) {
        QString text = "Store(out:PigStorage) - op-0\n";
        for (int depth = 1; depth < length; ++depth)
            text += QString(qsizetype{4} * (depth - 1), ' ') +
                    phrase("|---%1 - op-%2\n", depth + 1 < length ? "Limit" : "Load(in:PigStorage)", depth);
        return job(1, text);
    }

private slots:
    void theLongestChainIsReadAndInspected() { QVERIFY(inspect({"plan", chainOf(maxOperatorDepth)})); }

    void aPipeIsReadToItsEnd() {
        const QByteArray log = QByteArray("a line of the log\n").repeated(100'000);
        const ProgramRun run =
            runProgram({"check", "-"}, log + sourceText("samples/join-streams.txt").toUtf8());
        VERIFY_CONTAINS(run.output + run.errors, "MapReduce, 1 job");
    }

    void pastALimitTheLimitIsNamed() {
        QString jobs;
        for (qsizetype number = 0; number <= maxPlanStages; ++number)
            jobs += job(number, "");
        const QString graph = "digraph plan {\nlabel=\"Map, Global Sort: false\";\n";
        const QList<std::pair<QString, qsizetype>> texts = {
            {chainOf(maxOperatorDepth + 1), maxOperatorDepth},
            {jobs, maxPlanStages},
            {job(1, QString(" - ").repeated(maxPlanOperators + 1)), maxPlanOperators},
            {QString(maxInputLines + 1, '\n'), maxInputLines},
            {"<mapReducePlan><mapReduceNode scope='1'><map>" + QString("<POLimit scope='2'>").repeated(50'000),
             maxOperatorDepth},
            {graph + QString("subgraph a {\n").repeated(1000), maxDotDepth},
            {graph + QString(maxDotCharacters, ';'), maxDotCharacters >> 20},
        };
        for (const auto& [text, limit] : texts)
            VERIFY_CONTAINS(errorOf(readPasted(text)), phrase("the limit of %1", limit));
    }
};

PIGSCOPE_TEST(PlanLimitsTest)

} // namespace pigscope::test

#include "limits_test.moc"
