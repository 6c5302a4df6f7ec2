#include "core/advice/advise.h"
#include "core/formats/logs/run_log.h"
#include "tests/support/fixtures.h"
#include "tests/support/test_registry.h"

namespace pigscope::test {

class LogFindingsTest : public QObject {
    Q_OBJECT

    /// The line and the title of the worst finding.
    static QString worstOf(const QString& script, const QString& log) {
        advice::AdviceOptions options{.usesData = false, .triesFixes = false};
        options.inspect.summary = must(readRunLogFile(sourcePath(log)));
        const advice::Finding worst = must(advice::advise({"job.pig", script}, options)).findings.value(0);
        return QString::number(worst.source.line) + ": " + worst.title;
    }

private slots:
    void namesTheStatementThatTheLogBlames_data() {
        QTest::addColumn<QString>("finding");
        QTest::newRow("mr-spill") << "4: Group people spilled 1,001 rows to disk";
        QTest::newRow("tez-spill") << "4: Group goods spilled 1,920 rows to disk";
        QTest::newRow("mr-cluster") << "3: Join j waited 25 min 10 s for one reducer";
        QTest::newRow("mr-failed-assert-partial") << "6: Job job_local1926760331_0002 failed: ERROR 2078";
        QTest::newRow("tez-missing-input") << "1: The run failed: ERROR 2118: Input path does not exist";
    }

    void namesTheStatementThatTheLogBlames() {
        QFETCH(QString, finding);
        const QString path = QString("tests/logs/") + QTest::currentDataTag();
        VERIFY_CONTAINS(worstOf(sourceText(path + ".pig"), path + ".log"), finding);
    }

    void spillsOfSeveralShufflesAreNotLaidOnOneAsAFact() {
        const QString log = "samples/scripts/city-report.log";
        QString script = sourceText("samples/scripts/city-report.pig");
        QCOMPARE(worstOf(script, log), "3: The run spilled 1,410,385 rows to disk");
        QCOMPARE(worstOf(script.replace("SIZE", "COUNT_STAR"), log),
                 "3: The run spilled 1,410,385 rows to disk, most likely in j");
    }
};

PIGSCOPE_TEST(LogFindingsTest)

} // namespace pigscope::test

#include "log_findings_test.moc"
