#include "core/base/wording.h"
#include "tests/support/fixtures.h"
#include "tests/support/test_registry.h"

#include <QRegularExpression>

namespace pigscope::test {

class AdviceInVerdictsTest : public QObject {
    Q_OBJECT

    static Decision joinOf(const QString& kind) {
        const QString script = phrase(
            "a = LOAD 'a' AS (k:int); b = LOAD 'b' AS (k:int); j = JOIN a BY k %1, b BY k; STORE j INTO 'o';",
            kind);
        const QList<Decision> decisions =
            must(inspect({"s.pig", script}, {.engine = Engine::MapReduce})).traces.first().decisions();
        return *std::ranges::find_if(decisions, [](const Decision& each) { return each.shuffle.has_value(); });
    }

private slots:
    void withNoOptionsAJoinStreamsItsLastInput() { QCOMPARE(joinOf("").headline, "Join “j” streams b"); }

    void replicatedIsSuggestedOnlyWherePigTakesIt() {
        VERIFY_CONTAINS(joinOf("LEFT OUTER").finding("projections-only")->fix,
                        "If b is small, try USING 'replicated'");
        for (const char* kind : {"RIGHT OUTER", "FULL OUTER"})
            QVERIFY(!joinOf(kind).finding("projections-only")->fix.contains("replicated"));
    }

    void noVertexIsNamedInPigsStyleThatPigDidNotPrint() {
        const QString text = sourceText("tests/cases/basics/mixed-11/tez.txt");
        const Trace trace = must(inspect({"tez.txt", text}, {.passes = {.reconstruct = true}})).traces.first();
        QString said;
        for (const Decision& decision : trace.decisions()) {
            said += ' ' + decision.target.text();
            for (const Finding& finding : decision.findings)
                said += ' ' + finding.reason;
        }
        VERIFY_CONTAINS(said, "rebuilt-");
        for (const QRegularExpressionMatch& id : QRegularExpression(R"(scope-\d+)").globalMatch(said))
            QVERIFY2(text.contains(id.captured()), qPrintable(id.captured()));
    }
};

PIGSCOPE_TEST(AdviceInVerdictsTest)

} // namespace pigscope::test

#include "advice_in_verdicts_test.moc"
