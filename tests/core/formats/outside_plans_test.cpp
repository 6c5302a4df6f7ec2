#include "core/formats/json/plan_json_writer.h"
#include "core/layout/dot_helper.h"
#include "tests/support/fixtures.h"
#include "tests/support/test_registry.h"

namespace pigscope::test {

class OutsidePlansTest : public QObject {
    Q_OBJECT

    /// The error for the naive plan of a script, once its last stage is damaged and it is saved.
    static QString errorAfter(Engine engine, const std::function<void(Stage&)>& damage, QString& stage) {
        const QString script =
            "a = LOAD 'a' AS (k:int); g = GROUP a BY k; c = FOREACH g GENERATE COUNT(a); STORE c INTO 'o';";
        Plan plan = must(inspect({"s.pig", script}, {.engine = engine})).traces.first().opened;
        const StageId last = plan.stages().last()->id;
        plan.edit(last, damage);
        stage = last.text();
        return errorOf(inspect({"plan.json", writePlanJson(plan)}));
    }

private slots:
    void cleanup() { parseDotIn({}); }

    void misshapenStageIsNamed() {
        const QList<std::pair<std::function<void(Stage&)>, QString>> damages = {
            {[](Stage& stage) { stage.body = {rootOf(stage.body.first())}; }, "one chain"},
            {[](Stage& stage) { stage.sharesRows = true; }, "no stage reads them"},
            {[](Stage& stage) { stage.body.first().id = stage.body.first().inputs.first().id; }, "same id"},
        };
        for (const Engine engine : {Engine::MapReduce, Engine::Tez}) {
            for (const auto& [damage, complaint] : damages) {
                QString stage;
                const QString error = errorAfter(engine, damage, stage);
                VERIFY_CONTAINS(error, "the file is damaged: " + stage);
                VERIFY_CONTAINS(error, complaint);
            }
        }
    }

    void physicalSectionThatJsonCouldNotHoldIsLeftOut() {
        QString text = sourceText("tests/cases/types/date-join/mr.txt");
        static const QRegularExpression castOfProject(
            R"((Cast\[\w+\] - (scope-\d+)\n.*\n.*Project.* - )scope-\d+)");
        const QRegularExpressionMatch cast = castOfProject.match(text, text.indexOf("# Physical Plan"));
        text.replace(cast.capturedStart(), cast.capturedLength(), cast.captured(1) + cast.captured(2));
        const Inspection inspection = must(inspect({"plan.txt", text}));
        QCOMPARE(inspection.warnings.size(), 1);
        VERIFY_CONTAINS(inspection.warnings.first().message, "the physical section is left out");
        VERIFY_CONTAINS(inspection.warnings.first().message,
                        cast.captured(2) + ", that is among its own inputs");
        QVERIFY(inspect({"plan.json", writePlanJson(inspection.traces.first().opened)}));
    }

    void dotIsParsedInAHelperWhoseEndIsOnlyAnError() {
        const SourceText dot{"plan.dot", sourceText("tests/cases/forms/join-then-group.mr.dot")};
        const QByteArray inProcess = writePlanJson(must(inspect(dot)).traces.first().opened);
        parseDotIn(programPath());
        QCOMPARE(writePlanJson(must(inspect(dot)).traces.first().opened), inProcess);
        parseDotIn("false");
        VERIFY_CONTAINS(errorOf(inspect(dot)), "Graphviz stopped");
    }
};

PIGSCOPE_TEST(OutsidePlansTest)

} // namespace pigscope::test

#include "outside_plans_test.moc"
