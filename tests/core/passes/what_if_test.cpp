#include "core/base/wording.h"
#include "core/facts/omissions.h"
#include "core/inspect/options_in_force.h"
#include "core/plan/builder.h"
#include "tests/core/passes/verdicts.h"
#include "tests/support/test_registry.h"

namespace pigscope::test {

class WhatIfTest : public QObject {
    Q_OBJECT

    static PassOptions knowing(const QStringList& texts) {
        PassOptions options;
        for (const QString& text : texts)
            supply(options.facts, must(parseFact(text)));
        return options;
    }

    static QStringList omitted(const Plan& plan, const PassOptions& options = {}) {
        QStringList names;
        for (const Omission& omission : omissionsOf(plan, options.facts, options.properties))
            names << phrase("%1:%2", omission.kind, omission.subject);
        return names;
    }

    template <typename Kind>
    static QList<Kind> all(const Plan& plan) {
        QList<Kind> found;
        for (const Stage* stage : plan.stages()) {
            for (const Operator* op : operatorsOfKind<Kind>(*stage))
                found << std::get<Kind>(op->kind);
        }
        return found;
    }

private slots:
    void passThatIsOffStaysInTheTrace() {
        const Trace trace = must(optimize(readPlan("samples/union-store.txt"),
                                          {.switchedOff = {&unionElimination()}, .reconstruct = true}));
        QCOMPARE(trace.runs.last().pass, &unionElimination());
        QCOMPARE(trace.runs.last().skipped, "it is switched off");
        QCOMPARE(std::ranges::count_if(trace.result().stages(), &Stage::isGroup), 0);
    }

    void extensionRunsOnceItIsSwitchedOn() {
        const Plan plan = readPlan("samples/union-second-edge.txt");
        const Trace trace = must(optimize(plan, {.switchedOn = {&joinStreaming()}}));
        QCOMPARE(trace.runs.size(), must(optimize(plan)).runs.size() + 1);
        QVERIFY(std::ranges::count(all<ops::Package>(trace.result()), ops::Packager::Join,
                                   &ops::Package::packager) > 0);
    }

    void oneJoinStreamsTheInputThatIsPickedForIt() {
        const Plan plan = readPlan("samples/join-streams.txt");
        const Decision usual = must(optimize(plan, {.reconstruct = true})).decisions().first();
        PassOptions options{.stream = {StreamChoice::Kind::Last}, .reconstruct = true};
        options.streamedInputs = {{usual.subject, usual.inputs.first()}, {"gone", "web"}};
        const Trace trace = must(optimize(plan, options));
        QCOMPARE(trace.decisions().first().shuffle.value().streamedInput, 0);
        QCOMPARE(trace.warnings.size(), 1);
        VERIFY_CONTAINS(trace.warnings.first().message, "no join “gone”");
    }

    void suppliedParallelSettlesTheVerdict() {
        const Plan plan = readPlan("samples/union-kept.txt");
        QCOMPARE(omitted(plan), QStringList{"parallel:u"});
        QVERIFY(must(optimize(plan)).decisions().first().assumed);
        const Decision without = must(optimize(plan, knowing({"parallel:u=none"}))).decisions().first();
        QVERIFY(without.rewrites() && !without.assumed);
        const Decision with = must(optimize(plan, knowing({"parallel:u=4"}))).decisions().first();
        QCOMPARE(criteriaThat(Status::Fail, with), QStringList{"no-parallel"});
        QCOMPARE(omitted(plan, knowing({"parallel:u=4"})), QStringList());
    }

    void suppliedStoreFunctionSettlesTheVerdict() {
        build::PlanBuilder tez(Engine::Tez);
        tez.vertex("web", build::load("web.tsv").sendTo("u"));
        tez.vertex("mobile", build::load("mobile.tsv").sendTo("u"));
        tez.vertex("u", build::unionOf({"web", "mobile"}).store("out", "com.shop.Sink"));
        const Plan plan = must(tez.build());
        const auto statusWith = [&](const QStringList& facts) {
            return must(optimize(plan, knowing(facts)))
                .decisions()
                .last()
                .finding("parallel-safe-store")
                ->status;
        };
        QVERIFY(omitted(plan).contains("writers:com.shop.Sink"));
        QCOMPARE(statusWith({}), Status::Unknown);
        QCOMPARE(statusWith({"writers:Sink=parallel"}), Status::Pass);
        QCOMPARE(statusWith({"writers:com.shop.Sink=single", "writers=parallel"}), Status::Fail);
        QVERIFY(!omitted(plan, knowing({"writers:Sink=single"})).contains("writers:com.shop.Sink"));
    }

    void limitIsAskedForOnceHoweverManyOperatorsItBecame() {
        for (const char* file :
             {"tests/cases/plans/order-limit-mr.txt", "tests/cases/plans/order-limit-tez.txt"}) {
            const Plan plan = readPlan(file);
            const QList<Omission> omissions = omissionsOf(plan);
            QCOMPARE(omissions.size(), 2);
            const Omission limit = *std::ranges::find(omissions, FactKind::Limit, &Omission::kind);
            const PassOptions options = knowing({"limit:" + limit.subject + "=5", "order:o=DESC, asc"});
            const Trace trace = must(optimize(plan, options));
            QCOMPARE(trace.warnings, QList<Diagnostic>());
            QVERIFY(all<ops::Limit>(trace.result()).size() > 1);
            for (const ops::Limit& each : all<ops::Limit>(trace.result()))
                QCOMPARE(each.count, 5);
            QVERIFY(std::ranges::count(all<ops::Rearrange>(trace.result()), QList{false, true},
                                       &ops::Rearrange::ascending) > 0);
            QCOMPARE(omitted(plan, options), QStringList());
        }
    }

    void namedFactComesBeforeTheOneForAll() {
        const Trace trace =
            must(optimize(readPlan("samples/union-limit.txt"), knowing({"limit:l=5", "limit=9"})));
        VERIFY_CONTAINS(trace.decisions().last().finding("no-limit")->reason, "LIMIT 5, so up to 10 rows");
        QCOMPARE(std::ranges::count(all<ops::Limit>(trace.opened), 9, &ops::Limit::count), 6);
    }

    void innerFlagsAreAskedForOnlyWhereTheyMatter() {
        QCOMPARE(omitted(readPlan("samples/join-streams.txt")), QStringList());
        const Plan plan = readPlan("samples/join-count-needs-bag.txt");
        const Omission flags = omissionsOf(plan).value(0);
        QCOMPARE(flags.kind, FactKind::Inner);
        QCOMPARE(flags.parts.size(), 2);
        const Plan informed = withFacts(plan, {{flags.subject, facts::Inner{{true, false}}}}).plan;
        QCOMPARE(all<ops::Package>(informed).first().inner, (QList{true, false}));
    }

    void factThatDoesNotFitIsReportedAndNotUsed() {
        const Plan plan = readPlan("samples/order-streams.txt");
        const auto warningFor = [&](const QString& fact) {
            return withFacts(plan, knowing({fact}).facts).warnings.value(0).message;
        };
        VERIFY_CONTAINS(warningFor("order:o=desc"), "it has 1 word, and o needs one for each of age and name");
        VERIFY_CONTAINS(warningFor("order:p=desc"), "only for o");
        VERIFY_CONTAINS(warningFor("limit=3"), "nothing in this plan");
        QCOMPARE(omitted(plan, knowing({"order:o=desc"})), QStringList{"order:o"});
    }

    void factReadsBackFromItsText() {
        for (const char* text : {"parallel:u=none", "parallel:scope-5=12", "limit=0", "order:a::b=desc,asc",
                                 "inner:g=inner,outer", "writers:com.x.Y=single"})
            QCOMPARE(toText(must(parseFact(text))), text);
        for (const char* text : {"", "limit", "limit:l", "size=3", "limit=-1", "limit=1e3", "parallel=0",
                                 "order=", "order=up", "inner=inner,,outer", "writers=parallel,single"})
            QVERIFY2(!parseFact(text), text);
    }

    void eachOptionInForceCanBeTakenBack() {
        InspectOptions options;
        QVERIFY(optionsInForce(options).isEmpty());
        options.passes = knowing({"limit:top=10", "parallel:u=none"});
        options.passes.switchedOff = {&unionElimination()};
        options.passes.streamedInputs = {{"j", "users"}};
        options.passes.forced = {findCriterion("no-limit")};
        options.passes.properties = {{"a", "b"}};
        QStringList texts;
        while (!optionsInForce(options).isEmpty() && texts.size() < 10) {
            const OptionInForce first = optionsInForce(options).first();
            texts << first.text;
            options = first.without;
        }
        QCOMPARE(texts, (QStringList{"Union elimination off", "j streams users",
                                     "Forced past “No LIMIT in the union vertex”", "top keeps 10 rows",
                                     "u has no PARALLEL", "a=b"}));
    }
};

PIGSCOPE_TEST(WhatIfTest)

} // namespace pigscope::test

#include "what_if_test.moc"
