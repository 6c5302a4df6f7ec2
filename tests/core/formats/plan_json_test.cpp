#include "core/base/wording.h"
#include "core/formats/json/plan_json_writer.h"
#include "core/formats/plan_forms.h"
#include "core/formats/plan_text_writer.h"
#include "core/inspect/two_plans.h"
#include "core/reports/json_report.h"
#include "tests/support/fixtures.h"
#include "tests/support/random_plans.h"
#include "tests/support/test_registry.h"

#include <QDir>
#include <QJsonDocument>
#include <QRandomGenerator>
#include <QRegularExpression>

namespace pigscope::test {

// NOLINTBEGIN(modernize-raw-string-literal): moc misreads quotes in raw strings.
class PlanJsonTest : public QObject {
    Q_OBJECT

    static Result<ReadPlan> read(const QString& text) { return readAnyPlan({"plan.json", text}).value(); }

    static QString faultOfRoundTrip(const Plan& plan) {
        const Result<ReadPlan> again = read(writePlanJson(plan));
        if (!again)
            return errorOf(again);
        return writePlanJson(again->plan) != writePlanJson(plan)                       ? "other JSON"
               : writePlanText(again->plan) != writePlanText(plan)                     ? "other plan text"
               : !differencesOf(comparePlans({"", plan}, {"", again->plan})).isEmpty() ? "other facts"
                                                                                       : "";
    }

    static QString sample() { return sourceText("tests/cases/saved/plan-version-1.json"); }

private slots:
    void everySampleReadsBackBeforeAndAfterThePasses() {
        for (const char* folder : {"samples/", "tests/cases/plans/"}) {
            for (const QString& name : QDir(sourcePath(folder)).entryList({"*.txt", "*.pig"})) {
                InspectOptions options;
                options.passes.reconstruct = true;
                for (const Trace& trace :
                     must(inspect(must(readTextFile(sourcePath(folder + name))), options)).traces) {
                    QCOMPARE(name + faultOfRoundTrip(trace.opened), name);
                    QCOMPARE(name + faultOfRoundTrip(trace.start), name);
                    QCOMPARE(name + faultOfRoundTrip(trace.result()), name);
                }
            }
        }
    }

    void builtPlanReadsBackWithItsFacts() {
        for (quint32 seed = 1; seed <= 40; ++seed) {
            const Plan plan = randomPlan(seed % 2 == 0 ? Engine::MapReduce : Engine::Tez, seed);
            QCOMPARE(faultOfRoundTrip(must(optimize(plan)).result()), "");
            const Inspection reopened = must(inspect({"", writePlanJson(plan)}));
            QCOMPARE(jsonReport({{}, reopened.traces, {}}), jsonReport({{}, {must(optimize(plan))}, {}}));
        }
    }

    void versionOneStillReads() {
        const Plan plan = must(read(sample())).plan;
        QVERIFY(
            differencesOf(comparePlans({"", readPlan("samples/join-one-input.txt")}, {"", plan})).isEmpty());
        QVERIFY(read(QJsonDocument::fromJson(sample().toUtf8()).toJson(QJsonDocument::Compact)));
    }

    void faultIsNamed_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("cause");
        const auto row = [](const char* from, const char* to, const char* cause) {
            QTest::newRow(cause) << sample().replace(from, to) << QString(cause);
        };
        row("\"version\": 1", "\"version\": 3", "a newer Pigscope");
        row("\"kind\": \"job\"", "\"kind\": \"vertex\"", "stages[0] is not a MapReduce stage");
        row("\"kind\": \"load\"", "\"kind\": \"lode\"", "physical[0].kind cannot be “lode”");
        row("\"map\":", "\"nap\":", "has no map plan");
        row("\"inputs\": [", "\"inputs\": [\"scope-999\", ", "must come after its inputs");
        row("\"columns\": [", "\"columns\": [-1, ", "columns[0] must be a whole number");
        row("\"edges\": [", "\"edges\": [{\"from\": \"a\", \"to\": \"b\"}", "edges[0] names “a”");
        QTest::newRow("cut") << sample().left(2000) << "cut short";
    }

    void faultIsNamed() {
        QFETCH(QString, text);
        QFETCH(QString, cause);
        VERIFY_CONTAINS(errorOf(read(text)), cause);
    }

    void changedValueIsReadOrRefused() {
        static const QRegularExpression value("(?<=[ \\[,:])(\"[^\"]*\"|\\d+|true|false)(?=[,\\]}])");
        QRandomGenerator random(1);
        QList<int> counts(2);
        for (quint32 seed = 1; seed <= 300; ++seed) {
            const Plan plan =
                must(optimize(randomPlan(seed % 2 == 0 ? Engine::MapReduce : Engine::Tez, seed % 20))).result();
            QString text = QJsonDocument(planJson(plan)).toJson(QJsonDocument::Compact);
            QList<QRegularExpressionMatch> values;
            for (const QRegularExpressionMatch& match : value.globalMatch(text))
                values << match;
            const QRegularExpressionMatch& place = values[random.bounded(values.size())];
            text.replace(place.capturedStart(), place.capturedLength(),
                         QString(values[random.bounded(values.size())].captured()));
            const Result<Inspection> inspection = inspect({"", text}, {.passes = {.reconstruct = true}});
            QVERIFY(inspection ? !writePlanText(inspection->traces.first().result()).isEmpty()
                               : !inspection.error().message.isEmpty());
            ++counts[inspection ? 0 : 1];
        }
        QVERIFY(counts[0] > 30 && counts[1] > 30);
    }
};

// NOLINTEND(modernize-raw-string-literal)

PIGSCOPE_TEST(PlanJsonTest)

} // namespace pigscope::test

#include "plan_json_test.moc"
