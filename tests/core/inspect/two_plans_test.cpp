#include "core/base/wording.h"
#include "core/formats/plan_text_writer.h"
#include "core/formats/text/plan_text_reader.h"
#include "core/plan/builder.h"
#include "core/plan/verifier.h"
#include "core/reports/diff_report.h"
#include "tests/support/fixtures.h"
#include "tests/support/random_plans.h"
#include "tests/support/test_registry.h"

#include <QDir>
#include <QRandomGenerator>
#include <QRegularExpression>

namespace pigscope::test {

class TwoPlansTest : public QObject {
    Q_OBJECT

    static PlanDifferences between(const Plan& first, const Plan& second) {
        return differencesOf(comparePlans({"a", first}, {"b", second}));
    }

    static QString reportOn(const Plan& first, const Plan& second) {
        const Comparison comparison = comparePlans({"a", first}, {"b", second});
        return diffText(comparison, differencesOf(comparison));
    }

    static Plan fromText(const QString& text) { return must(readPlanText({"plan", text})).plan; }

    /// As another run might make it: other ids, and another order of stages, edges and branches.
    static Plan rerun(const Plan& plan, quint32 seed) {
        QRandomGenerator random(seed);
        QList<const Stage*> stages = plan.stages();
        std::shuffle(stages.begin(), stages.end(), random);
        QHash<StageId, StageId> names;
        for (qsizetype index = 0; index < stages.size(); ++index)
            names[stages[index]->id] = plan.stages()[index]->id;
        const auto rename = [&](Operator& op) {
            op.id = OperatorId("other-" + op.id.text());
            for (QList<StageId>* ends : {&op.readsFrom, &op.writesTo})
                std::ranges::transform(*ends, ends->begin(), [&](const StageId& id) { return names[id]; });
            if (op.is<ops::Split>())
                std::shuffle(op.nested.begin(), op.nested.end(), random);
        };
        Plan other(plan.engine());
        for (const Stage* original : std::as_const(stages)) {
            Stage stage = *original;
            stage.id = names[stage.id];
            editOperators(stage, Reach::Everything, rename);
            other.add(stage);
        }
        QList<Edge> edges = plan.edges();
        std::shuffle(edges.begin(), edges.end(), random);
        for (Edge edge : std::as_const(edges)) {
            editOperators(edge.combiner.plan, Reach::Everything, rename);
            other.connect({names[edge.from], names[edge.to], edge.kind, edge.combiner});
        }
        return other;
    }

    /// One source that sends two filtered copies of its rows to two vertices that look alike.
    static Plan fork(int firstColumn, int secondColumn) {
        using namespace build;
        PlanBuilder tez(Engine::Tez);
        tez.vertex("source", load("in").split({Flow().filter(column(firstColumn)).sendTo("left"),
                                               Flow().filter(column(secondColumn)).sendTo("right")}));
        tez.vertex("left", readFrom("source").store("first"));
        tez.vertex("right", readFrom("source").store("second"));
        return must(tez.build());
    }

    /// Stages that are all alike, in many chains that are all alike.
    static Plan chains(int count, int length, int limitInMiddle) {
        using namespace build;
        PlanBuilder tez(Engine::Tez);
        for (int chain = 0; chain < count; ++chain) {
            const auto name = [&](int link) { return phrase("v%1-%2", chain, link); };
            tez.vertex(name(0), load("in").sendTo(name(1)));
            for (int link = 1; link < length - 1; ++link) {
                const int rows = chain == count / 2 && link == length / 2 ? limitInMiddle : 1;
                tez.vertex(name(link), readFrom(name(link - 1)).limit(rows).sendTo(name(link + 1)));
            }
            tez.vertex(name(length - 1), readFrom(name(length - 2)).store("out"));
        }
        return must(tez.build());
    }

private slots:
    void idsAndTemporaryPathsAreNoDifference() {
        for (const QString& name : QDir(sourcePath("samples")).entryList({"*.txt"})) {
            QString text = sourceText("samples/" + name);
            const Plan first = fromText(text);
            text.replace(QRegularExpression(R"(scope-(\d+))"), R"(scope-1\1)");
            text.replace(QRegularExpression(R"(file:/tmp/temp-?\d+/tmp)"), "hdfs://nn:8020/scratch/temp77/tmp");
            QVERIFY2(between(first, fromText(text)).isEmpty(), qPrintable(reportOn(first, fromText(text))));
        }
    }

    void planIsTheSameAsAnyRerunOfItself() {
        for (quint32 seed = 1; seed <= 200; ++seed) {
            const Plan plan =
                must(optimize(randomPlan(seed % 4 == 0 ? Engine::MapReduce : Engine::Tez, seed))).result();
            QVERIFY2(between(plan, rerun(plan, seed)).isEmpty(), qPrintable(reportOn(plan, rerun(plan, seed))));
        }
    }

    void oneEditIsOneDifference() {
        for (quint32 seed = 1; seed <= 200; ++seed) {
            const Plan plan = randomPlan(seed % 4 == 0 ? Engine::MapReduce : Engine::Tez, seed);
            Plan edited = plan;
            edited.edit(plan.stages()[seed % plan.stages().size()]->id, [](Stage& stage) {
                Operator& leaf = (stage.body.isEmpty() ? stage.map : stage.body).first();
                leaf.inputs = {{.kind = ops::Sample{}, .id = OperatorId("extra-1"), .inputs = leaf.inputs}};
            });
            const PlanDifferences found = between(plan, rerun(edited, seed));
            const QByteArray report = reportOn(plan, rerun(edited, seed)).toUtf8();
            QVERIFY2(found.summary() == "1 stage changed", report);
            QVERIFY2(found.stages.first().operators.size() == 1, report);
        }
    }

    void alignedPlanIsSoundAndKeepsItsOwnNames() {
        for (quint32 seed = 1; seed <= 60; ++seed) {
            const Plan second = randomPlan(Engine::Tez, seed + 1);
            const Comparison comparison = comparePlans({"a", randomPlan(Engine::Tez, seed)}, {"b", second});
            QVERIFY(verify(comparison.after).isEmpty());
            QStringList names;
            for (const Stage* stage : comparison.after.stages())
                names << comparison.twoPlans.value().secondNames.value(stage->id, stage->id).text();
            for (const Stage* stage : second.stages())
                QCOMPARE(names.takeFirst(), stage->id.text());
            QVERIFY(!differencesOf(comparison).isEmpty());
        }
    }

    void sameOperatorsInOtherPlacesDiffer() {
        using namespace build;
        QVERIFY(!between(fork(0, 1), fork(1, 0)).isEmpty());
        const auto job = [](const Flow& flow) {
            PlanBuilder mr(Engine::MapReduce);
            mr.job("job", flow.store("out"));
            return must(mr.build());
        };
        QVERIFY(!between(job(load("in").limit(5).filter(column(0))), job(load("in").filter(column(0)).limit(5)))
                     .isEmpty());
    }

    void factCountsOnlyWhereBothKnowIt() {
        const Plan five = chains(1, 3, 5);
        VERIFY_CONTAINS(reportOn(five, chains(1, 3, 10)), "Limit 5 → Limit 10");
        build::PlanBuilder mr(Engine::MapReduce);
        mr.job("scope-90", build::load("in").limit(5).store("out"));
        const Plan built = must(mr.build());
        QVERIFY(between(built, fromText(writePlanText(built))).isEmpty());
    }

    void reportSaysWhatChangedInsideAnOperator() {
        QString text = sourceText("samples/join-streams.txt");
        const Plan first = fromText(text);
        const QString report = reportOn(first, fromText(text.replace("/data/web.tsv", "/old/web.tsv")));
        VERIFY_CONTAINS(report, "~ Load web.tsv");
        VERIFY_CONTAINS(report, "/old/web.tsv");
        VERIFY_CONTAINS(report, "1 stage changed.");
        const Plan streamsFirst =
            must(optimize(first, {.stream = {StreamChoice::Kind::First}, .reconstruct = true})).result();
        VERIFY_CONTAINS(reportOn(first, streamsFirst), "streamed input 2 → 1");
    }

    void unionEliminationShowsAsItsTraceDoes() {
        const Trace trace = must(optimize(readPlan("samples/union-group.txt"), {.reconstruct = true}));
        QCOMPARE(between(trace.start, rerun(trace.opened, 1)).summary(),
                 "2 stages changed, 1 added, 1 removed; 3 edges added, 3 removed");
    }

    void oneChangeIsFoundAmongThousandsOfLookalikes() {
        for (const auto& [count, length] : {std::pair(1, 3000), std::pair(1000, 3), std::pair(50, 60)}) {
            const PlanDifferences found = between(chains(count, length, 1), chains(count, length, 2));
            QCOMPARE(found.summary(), "1 stage changed");
            QCOMPARE(found.unchangedStages, 2999);
        }
    }
};

PIGSCOPE_TEST(TwoPlansTest)

} // namespace pigscope::test

#include "two_plans_test.moc"
