#include "core/base/wording.h"
#include "core/compare/structure.h"
#include "core/formats/plan_text_writer.h"
#include "core/formats/text/plan_text_reader.h"
#include "core/plan/verifier.h"
#include "core/plan/vertex_groups.h"
#include "tests/core/passes/verdicts.h"
#include "tests/support/random_plans.h"
#include "tests/support/test_registry.h"

namespace pigscope::test {

class PassPropertiesTest : public QObject {
    Q_OBJECT

    const quint32 m_seeds = seedCount(400);

    static QByteArray about(quint32 seed, const Plan& plan) {
        return phrase("seed %1:\n%2", seed, writePlanText(plan)).toUtf8();
    }

    /// Pig decides each union once, before those that feed it. Eliminating one of those can leave a kept union
    /// with a single source, and a second walk would then judge it by other criteria.
    static bool leavesAKeptUnionWithOneSource(const PassRun& run) {
        return std::ranges::any_of(run.steps, [&](const Step& step) {
            const Stage* kept = run.after.find(step.decision.target);
            const Operator* input = kept ? unionInputOf(*kept) : nullptr;
            return run.pass == &unionElimination() && input && step.decision.related.size() > 1 &&
                   verticesOf(run.after, input->readsFrom).size() == 1;
        });
    }

private slots:
    void initTestCase_data() {
        QTest::addColumn<QString>("passId");
        QTest::addColumn<bool>("isTez");
        QTest::newRow("join on MapReduce") << "join-streaming" << false;
        QTest::newRow("join on Tez") << "join-streaming" << true;
        QTest::newRow("order") << "order-streaming" << false;
        QTest::newRow("union") << "union-elimination" << true;
    }

    void planStaysValidAndChangesOnlyOnceAndOnlyWhenTheRuleApplies() const {
        QFETCH_GLOBAL(QString, passId);
        QFETCH_GLOBAL(bool, isTez);
        const Pass& pass = *findPass(passId);
        QMap<Outcome, quint32> outcomes;
        quint32 excepted = 0;
        for (quint32 seed = 1; seed <= m_seeds; ++seed) {
            const Plan plan = randomPlan(isTez ? Engine::Tez : Engine::MapReduce, seed);
            const Result<PassRun> run = runPass(pass, plan);
            QVERIFY2(run, errorOf(run).toUtf8() + about(seed, plan));
            for (const Step& step : run->steps) {
                ++outcomes[step.decision.outcome];
                QVERIFY2(verify(step.after).isEmpty(), about(seed, plan));
                QVERIFY2((writePlanText(step.after) != writePlanText(step.before)) == step.decision.rewrites(),
                         about(seed, plan));
                QCOMPARE(step.decision.findings.size(), pass.criteria().size());
            }
            const Plan again = must(runPass(pass, run->after)).after;
            if (leavesAKeptUnionWithOneSource(*run))
                ++excepted;
            else
                QVERIFY2(writePlanText(again) == writePlanText(run->after), about(seed, plan));
        }
        QVERIFY2(excepted < m_seeds / 10, qPrintable(toText(excepted)));
        QVERIFY(outcomes[Outcome::Applied] > m_seeds / 8);
        QVERIFY(outcomes[Outcome::Blocked] > m_seeds / 20);
    }

    void rewrittenPlanSurvivesBeingPrintedAndRead() const {
        QFETCH_GLOBAL(QString, passId);
        QFETCH_GLOBAL(bool, isTez);
        for (quint32 seed = 1; seed <= m_seeds / 6; ++seed) {
            const Plan plan = randomPlan(isTez ? Engine::Tez : Engine::MapReduce, seed);
            const Plan after = must(runPass(*findPass(passId), plan)).after;
            const Result<ReadPlan> read = readPlanText({"plan", writePlanText(after)});
            QVERIFY2(read, errorOf(read).toUtf8() + about(seed, after));
            QVERIFY2(sameStructure(read->plan, after), about(seed, after));
        }
    }
};

PIGSCOPE_TEST(PassPropertiesTest)

} // namespace pigscope::test

#include "pass_properties_test.moc"
