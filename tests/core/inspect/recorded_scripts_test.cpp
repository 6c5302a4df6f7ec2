#include "core/formats/json/plan_json_writer.h"
#include "core/formats/plan_text_writer.h"
#include "core/inspect/two_plans.h"
#include "tests/support/fixtures.h"
#include "tests/support/test_registry.h"

#include <QDir>

namespace pigscope::test {

/// What Pigscope writes of a script is that script's plan when it is opened again.
class RecordedScriptsTest : public QObject {
    Q_OBJECT

    static QString differences(const Inspection& first, const Inspection& second) {
        return differencesOf(compareInspections(first, second)).summary();
    }

    static inline const QString same = PlanDifferences().summary();

private slots:
    void ownTextAndJsonAreNoDifference_data() {
        QTest::addColumn<QString>("script");
        const QDir cases(sourcePath("tests/cases/basics"));
        for (const QString& name : cases.entryList(QDir::Dirs | QDir::NoDotAndDotDot)) {
            if (cases.exists(name + "/script.pig"))
                QTest::newRow(qPrintable(name)) << sourceText("tests/cases/basics/" + name + "/script.pig");
        }
        QTest::newRow("a shared relation that a later pass frees")
            << "a = LOAD 'in' AS (k:int); b = FOREACH a GENERATE k + 1 AS k; u = UNION a, b; v = FOREACH u "
               "GENERATE k;"
               "j = JOIN a BY k, u BY k, v BY k USING 'replicated'; STORE j INTO 'out';";
    }

    void ownTextAndJsonAreNoDifference() {
        QFETCH(QString, script);
        for (const Engine engine : {Engine::MapReduce, Engine::Tez}) {
            const Inspection compiled = must(inspect({"script.pig", script}, {.engine = engine}));
            const Plan& plan = compiled.traces.first().result();
            const Inspection text = must(inspect({"plan.txt", writePlanText(plan)}));
            QCOMPARE(differences(text, compiled), same);
            QCOMPARE(differences(compiled, text), same);
            QCOMPARE(differences(compiled, must(inspect({"plan.json", writePlanJson(plan)}))), same);
        }
    }

    void pigsAbsolutePathsAreNoDifferenceAndOtherPathsAre() {
        const Inspection printed = must(inspect({"mr.txt", sourceText("tests/cases/basics/join-two/mr.txt")}));
        QString script = sourceText("tests/cases/basics/join-two/script.pig");
        QCOMPARE(differences(printed, must(inspect({"script.pig", script}))), same);
        QCOMPARE(differences(printed, must(inspect({"script.pig", script.replace("data/web", "old/web")}))),
                 "1 stage changed");
    }
};

PIGSCOPE_TEST(RecordedScriptsTest)

} // namespace pigscope::test

#include "recorded_scripts_test.moc"
