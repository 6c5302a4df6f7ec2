#include "core/compare/diff.h"
#include "core/formats/plan_text_writer.h"
#include "core/inspect/comparison.h"
#include "tests/core/passes/verdicts.h"
#include "tests/support/random_plans.h"
#include "tests/support/test_registry.h"

namespace pigscope::test {

class MovesTest : public QObject {
    Q_OBJECT

    static Trace traceOf(const QString& sample) {
        return must(optimize(readPlan(sample), {.reconstruct = true}));
    }

    static QStringList namesOf(const QList<Move>& moves) {
        QStringList names;
        for (const Move& move : moves)
            names << move.name;
        return names;
    }

    static bool shows(const Plan& plan, const Evidence& evidence) {
        const Stage* stage = plan.find(evidence.stage);
        return stage && (evidence.edgeTo.isEmpty() || plan.edge(evidence.stage, evidence.edgeTo)) &&
               (evidence.op.isEmpty() ||
                std::ranges::count(operatorsOf(*stage), evidence.op, &Operator::id) > 0);
    }

private slots:
    void unionPlaysAsFourMoves() {
        const Step step = traceOf("samples/union-group.txt").runs.last().steps.first();
        const QList<Move> moves = step.moves();
        QCOMPARE(namesOf(moves), (QStringList{"Groups", "Clone", "Connect", "Remove"}));
        const StageId vertex = step.decision.target;
        const StageId group = moves[0].evidence.first().stage;
        QVERIFY(moves[0].plan.stage(group).isGroup());
        for (const StageId& member : step.decision.related) {
            QCOMPARE(PlanDiff(step.before, moves[0].plan).ofStage(member), Change::Kept);
            QCOMPARE(PlanDiff(moves[0].plan, moves[1].plan).ofStage(member), Change::Changed);
        }
        QCOMPARE(moves[0].caption,
                 "A vertex group is made for the one output of “u”: the edge to the vertex of “g”.");
        VERIFY_CONTAINS(moves[1].caption, "The 2 members each get");
        for (const Move& move : moves)
            QVERIFY2(!move.caption.contains("scope-"), qPrintable(move.caption));
        QVERIFY(moves[1].plan.predecessors(group).isEmpty());
        QCOMPARE(moves[2].plan.predecessors(group), step.decision.related);
        VERIFY_CONTAINS(moves[2].caption, "combiner");
        QCOMPARE(PlanDiff(moves[2].plan, moves[3].plan).ofStage(vertex), Change::Removed);
    }

    void joinPlaysAsThreeMoves() {
        const Step step = traceOf("samples/join-streams.txt").runs.last().steps.first();
        const QList<Move> moves = step.moves();
        QCOMPARE(namesOf(moves), (QStringList{"Fuse", "Change the key", "Choose the stream"}));
        const auto shuffleAfter = [&](int move) {
            return streamingShuffleOf(moves[move].plan.stage(step.decision.target));
        };
        QCOMPARE(shuffleAfter(0), std::nullopt);
        QCOMPARE(shuffleAfter(1).value().streamedInput, ShuffleLayout::undecided);
        QCOMPARE(shuffleAfter(2), step.decision.shuffle);
        VERIFY_CONTAINS(moves[2].caption, "The rows of " + step.decision.inputs.last());
    }

    void joinHoldsEveryInputUntilItsLastMove() {
        const Trace trace = traceOf("samples/join-streams.txt");
        for (qsizetype move = 0; move < 3; ++move) {
            const Comparison shown = compareAt(trace, {trace.runs.size() - 1, 0, move});
            const Holdings held =
                holdingsOf(shown.after, shown.after.stage(shown.verdict.value().target)).value();
            const qsizetype bags = move < 2 ? 2 : 1;
            QCOMPARE(std::ranges::count(held.inputs, Holding::Whole, &HeldInput::holding), bags);
            QCOMPARE(held.reason.contains("streamed input"), move == 2);
            QCOMPARE(shown.savings().constLast().after, bags);
        }
    }

    void blockedRewriteHasNone() {
        QVERIFY(traceOf("samples/union-limit.txt").runs.last().steps.first().moves().isEmpty());
    }

    void positionNamesAMove() {
        const Trace trace = traceOf("samples/union-store.txt");
        const TracePosition position{trace.runs.size() - 1, 0, 1};
        const QList<Move> moves = trace.runs.last().steps.first().moves();
        const Comparison comparison = compareAt(trace, position);
        QCOMPARE(comparison.move.value().move.name, "Clone");
        QCOMPARE(comparison.move.value().count, 4);
        QCOMPARE(writePlanText(comparison.before), writePlanText(moves[0].plan));
        QCOMPARE(writePlanText(comparison.after), writePlanText(moves[1].plan));
        QCOMPARE(counterpartOf(comparison, position, trace), position);
    }

    void lastMoveGivesThePlanThatApplyGives() {
        int played = 0;
        for (quint32 seed = 1; seed <= 150; ++seed) {
            const Plan plan = randomPlan(seed % 3 == 0 ? Engine::MapReduce : Engine::Tez, seed);
            const PassOptions both{.passes = {{&joinStreaming(), &unionElimination()}}};
            for (const PassRun& run : must(optimize(plan, both)).runs) {
                for (const Step& step : run.steps) {
                    const QList<Move> moves = step.moves();
                    QCOMPARE(moves.isEmpty(), !step.decision.rewrites());
                    Plan previous = step.before;
                    for (const Move& move : moves) {
                        QVERIFY(move.caption.endsWith('.') && !move.caption.contains('\n'));
                        QVERIFY(!writePlanText(move.plan).isEmpty());
                        for (const Evidence& evidence : move.evidence)
                            QVERIFY2(shows(move.plan, evidence) || shows(previous, evidence),
                                     qPrintable(move.caption));
                        previous = move.plan;
                        ++played;
                    }
                    QCOMPARE(writePlanText(previous), writePlanText(step.after));
                }
            }
        }
        QVERIFY(played > 300);
    }
};

PIGSCOPE_TEST(MovesTest)

} // namespace pigscope::test

#include "core/passes/holdings.h"
#include "moves_test.moc"
