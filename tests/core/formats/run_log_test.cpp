#include "core/base/wording.h"
#include "core/formats/plan_forms.h"
#include "core/inspect/inspection.h"
#include "core/reports/json_report.h"
#include "core/reports/run_report.h"
#include "core/reports/text_report.h"
#include "tests/support/logs.h"
#include "tests/support/test_registry.h"

#include <QJsonDocument>
#include <QRandomGenerator>

namespace pigscope::test {

class RunLogTest : public QObject {
    Q_OBJECT

    static Inspection alone(const QString& text) { return must(inspect({"run.log", text})); }
    static RecordedRun runOf(const QString& text) { return alone(text).run.value_or(RecordedRun()); }
    static QString figuresOf(const QString& text) {
        return QJsonDocument(runFiguresJson(runOf(text))).toJson();
    }
    static QString firstErrorOf(const QString& text) { return runOf(text).summary.batches.last().error.text; }

    static QString totalsText(const RunSummary& summary) {
        const RunTotals totals = totalsOf(summary);
        QStringList cells = {engineId(summary.dags.engine()), totals.status ? toText(*totals.status) : "-"};
        for (const auto& figure :
             {totals.stages, totals.recordsRead, totals.recordsWritten, totals.recordsSpilled})
            cells << (figure ? toText(*figure) : "-");
        return cells.join(' ');
    }

    static QString edited(QString text, const QString& pattern, const QString& replacement) {
        return text.replace(QRegularExpression(pattern, QRegularExpression::MultilineOption), replacement);
    }

    static QString summaryIn(const QString& log) {
        return log.sliced(log.lastIndexOf('\n', log.indexOf("HadoopVersion")) + 1);
    }

    const QString m_cluster = logText("mr-cluster.log");
    const StageId m_join{"job_1709280000000_0007"};

private slots:
    void totalsAreThoseOfTheLog_data() {
        QTest::addColumn<QString>("totals");
        for (const QString& row : logText("expected.tsv").split('\n', Qt::SkipEmptyParts).sliced(1))
            QTest::newRow(qPrintable(row.section('\t', 0, 0))) << row.section('\t', 1).replace('\t', ' ');
    }

    void totalsAreThoseOfTheLog() {
        QFETCH(QString, totals);
        const QString text = logText(QTest::currentDataTag());
        QCOMPARE(totalsText(must(summaryOf(text))), totals);
        const Inspection inspection = alone(text);
        QVERIFY(!inspection.isScript);
        QCOMPARE(inspection.warnings, {});
        QCOMPARE(totalsText(inspection.run.value_or(RecordedRun()).summary), totals);
        VERIFY_CONTAINS(textReport(inspection), "The run ");
        VERIFY_CONTAINS(QString(jsonReport(inspection)), "\"status\"");
    }

    void aJobHasItsTasksTimesAndLines() {
        const RunSummary run = must(summaryOf(m_cluster));
        const StageRun join = run.stages[m_join];
        QCOMPARE(join.maps, 120);
        QCOMPARE(join.reduceTimes.longest, 1510);
        QCOMPARE(join.reduceTimes.median, 44);
        QCOMPARE(join.aliases + join.features, (QStringList{"clicks", "j", "users", "HASH_JOIN"}));
        QCOMPARE(join.lines.first().line, 2);
        QCOMPARE(run.dags.successors(m_join).size(), 1);
        QCOMPARE(volumeRead(run.batches.first(), "/data/users").records, 2000);
    }

    void earlierReleasesHaveOtherColumns() {
        QString old = edited(m_cluster, R"(\tMedian\w+)", "").replace("MinMapTime", "MinMapTIme");
        old = edited(old, R"(^(job_\w+(?:\t\d+){5})\t\d+((?:\t\d+){3})\t\d+)", R"(\1\2)");
        const TaskTimes times = must(summaryOf(old)).stages[m_join].reduceTimes;
        QCOMPARE(times.longest, 1510);
        QCOMPARE(times.mean, 81);
        QVERIFY(!times.median);

        QString local = edited(edited(m_cluster, R"(\t(?:Maps|Reduces|M\w+ime|Avg\w+|\d+(?=\t)))", ""),
                               R"(\d+ records)", "records");
        local = edited(local, R"(^(Counters:|Total .*|Spillable.*)$)", "");
        QCOMPARE(totalsText(must(summaryOf(local))), "mr success 2 - - -");
        QCOMPARE(must(summaryOf(local)).stages[m_join].features, QStringList{"HASH_JOIN"});

        const QString beforeSummaries =
            m_cluster.left(m_cluster.indexOf("\nHadoopVersion")) +
            "2010-05-01 10:00:00,000 [main] INFO  MapReduceLauncher - Records written : 412\n"
            "2010-05-01 10:00:00,000 [main] INFO  MapReduceLauncher - Success!\n";
        QCOMPARE(totalsText(must(summaryOf(beforeSummaries))), "mr success 2 - 412 -");
    }

    void earlyTezSummariesLeaveTheVerticesToTheMessages() {
        const QString log = logText("tez-spill.log");
        const QString early = log.left(log.indexOf("DAG Plan:")) + log.sliced(log.indexOf("Input(s):"));
        const RunSummary run =
            must(summaryOf(QString(early).replace("DAG 0:", "DAG PigLatin:a.pig-0_scope-0:")));
        QCOMPARE(totalsText(run), "tez success 2 20 5 1920");
        VERIFY_CONTAINS(run.warnings.value(0).message, "what feeds what is unknown");
    }

    void pastingChangesNothing_data() {
        QTest::addColumn<QString>("original");
        QTest::addColumn<QString>("pasted");
        for (const char* name : {"mr-cluster.log", "mr-several-jobs.log", "mr-failed-assert-partial.log",
                                 "tez-several-vertices.log"}) {
            const QString text = summaryIn(logText(name));
            const auto row = [&](const QString& how, const QString& pasted) {
                QTest::addRow("%s %s", name, qPrintable(how)) << text << pasted;
            };
            row("CRLF", edited(text, "\n", "\r\n"));
            row("indented", edited(text, "^", "    "));
            row("quoted", "Look:\n" + edited(text, "^", "> ") + "\nAny ideas, anyone?");
            row("one space", edited(text, "[ \t]+", " "));
            row("four spaces", edited(text, "\t", "    "));
            row("trimmed", edited(text, R"(^\h+|\h+$)", ""));
            row("Markdown", edited(edited(text, "([_()])", R"(\\1)"), "\n", "\n\n"));
            row("HTML", edited(edited(text, ">", "&gt;"), "\"", "&quot;"));
            row("scheduler", edited(text, "^", "[2024-03-01 10:31:12,005] {bash.py:173} INFO - "));
            row("logger", edited(text, "^", "2024-03-01 10:31:12 INFO  Launcher - "));
            row("twice", text + text);
            row("twice, cut", text + text.left(text.indexOf("Input(s)")));
            for (const int width : {72, 80, 100, 132}) {
                row(phrase("cut at %1", width), edited(text, phrase("(.{%1})(?=.)", width), "\\1\n"));
                row(phrase("folded at %1", width),
                    edited(text, phrase(R"((?=.{%1})(.{1,%2}\S)\h+(?=\S))", width, width - 2), "\\1\n"));
            }
        }
    }

    void pastingChangesNothing() {
        QFETCH(QString, original);
        QFETCH(QString, pasted);
        QCOMPARE(figuresOf(pasted), figuresOf(original));
    }

    void aLostTabIsMendedOrLeavesTheNumbersOut() {
        QCOMPARE(figuresOf(summaryIn(m_cluster)
                               .replace("44\tclicks", "44clicks")
                               .replace("towns\tGROUP", "townsGROUP")
                               .replace("Feature\tOutputs", "FeatureOutputs")),
                 figuresOf(summaryIn(m_cluster)));
        const RunSummary run = must(summaryOf(QString(m_cluster).replace("81\t44", "8144")));
        QVERIFY(!run.stages[m_join].reduceTimes.longest && !run.stages[m_join].maps);
        VERIFY_CONTAINS(run.warnings.value(0).message, "left out");
        VERIFY_CONTAINS(errorOf(summaryOf(m_cluster.left(m_cluster.indexOf("510")))), "cut short");
    }

    void aLogThatIsCutAfterAnyLineHasNoWrongTotal() {
        for (const char* name : {"mr-several-jobs.log", "tez-several-vertices.log"}) {
            const QString text = summaryIn(logText(name));
            const RunTotals whole = totalsOf(must(summaryOf(text)));
            for (qsizetype end = text.indexOf('\n'); end > 0; end = text.indexOf('\n', end + 1)) {
                const RunTotals cut = totalsOf(summaryOf(text.left(end)).value_or(RunSummary()));
                for (const auto figure :
                     {&RunTotals::recordsRead, &RunTotals::recordsWritten, &RunTotals::recordsSpilled})
                    QVERIFY2(!(cut.*figure) || cut.*figure == whole.*figure,
                             qPrintable(text.left(end).right(200)));
            }
        }
    }

    void aJumbledLogOpensOrIsRefusedWithItsName() {
        const QStringList logs = {
            m_cluster, logText("mr-session.log"), summaryIn(logText("mr-missing-input.log")),
            summaryIn(logText("tez-several-vertices.log")), summaryIn(logText("tez-failed-assert.log"))};
        for (int seed = 0; seed < seedCount(300); ++seed) {
            QRandomGenerator random(static_cast<quint32>(seed));
            QString text = logs[seed % logs.size()];
            for (int edit = 0; edit < 6; ++edit) {
                const QString& other = logs[random.bounded(logs.size())];
                text.replace(random.bounded(text.size()), random.bounded(60),
                             other.mid(random.bounded(other.size()), random.bounded(200)));
            }
            const Result<Inspection> inspection = inspect({"run.log", text});
            VERIFY_CONTAINS(inspection ? textReport(*inspection) + jsonReport(*inspection)
                                       : errorOf(inspection),
                            "run.log");
        }
    }

    void falseFiguresAreLeftOut() {
        const RunSummary local = must(summaryOf(logText("mr-two-batches.log")));
        for (const StageRun& job : local.stages)
            QVERIFY(job.maps && !job.mapTimes.longest && !job.reduceTimes.longest);
        const StageRun failed = must(summaryOf(logText("tez-failed-assert.log"))).stages[StageId("scope-37")];
        QVERIFY(failed.tasks && !failed.reduceInputRecords && !failed.hdfsBytesRead);
        // What Pig prints when Hadoop's history server is down.
        const QString lost = edited(edited(m_cluster, R"(\t\d+(?=\t))", "\t0"),
                                    R"(\d+( records)(?: \(.*\))?|(written : )\d+)", R"(\2 0\1)");
        QCOMPARE(totalsText(must(summaryOf(lost))), "mr success 2 - - -");
        const QString onS3 = QString(m_cluster).replace("records from: \"/data/users",
                                                        "records (380 bytes) from: \"s3a://b/users");
        QVERIFY(!must(summaryOf(onS3)).batches.first().inputs.first().volume.bytes);
    }

    void theFirstRealErrorIsFound() {
        QCOMPARE(firstErrorOf(logText("mr-missing-input.log")),
                 "ERROR 2118: Input path does not exist: file:/demo/data/no-such-file.tsv");
        QCOMPARE(firstErrorOf(logText("tez-missing-input.log")),
                 "ERROR 2118: Input path does not exist: file:/demo/data/not-here");
        const QString assertion =
            "ERROR 2078: Caught error from UDF: org.apache.pig.builtin.Assert [Assertion violated: %1]";
        QCOMPARE(firstErrorOf(logText("mr-failed-assert-partial.log")), assertion.arg("nobody orders five"));
        QCOMPARE(firstErrorOf(logText("tez-failed-assert.log")), assertion.arg("a page is too busy"));
        QCOMPARE(firstErrorOf(summaryIn(logText("tez-failed-assert.log"))),
                 assertion.arg("a page is too busy"));
        QCOMPARE(firstErrorOf(summaryIn(logText("mr-failed-assert-partial.log"))), "");
        QCOMPARE(firstErrorOf(
                     "2024-03-01 10:00:00,000 [main] ERROR org.apache.pig.tools.grunt.Grunt - ERROR 6000: \n"
                     "<line 2, column 0> More info to follow:\nOutput directory out already exists\nDetails at "
                     "logfile: x\n"),
                 "ERROR 6000: <line 2, column 0> More info to follow: Output directory out already exists");
    }

    void aRunWithoutASummaryIsNoSuccess() {
        const QString start = m_cluster.left(m_cluster.indexOf("2024-03-01 10:00:05"));
        const RunSummary cut = must(summaryOf(start));
        QCOMPARE(totalsText(cut), "mr - 1 - - -");
        VERIFY_CONTAINS(cut.warnings.value(0).message, "ends before");
        const RunSummary killed =
            must(summaryOf(start + "2024-03-01 10:09:00,000 [Thread-4] INFO  MapReduceLauncher - Job " +
                           m_join.text() + " killed\n"));
        QCOMPARE(totalsText(killed), "mr failed 1 - - -");
        QCOMPARE(killed.stages[m_join].failure, "KILLED");
        const QString first = logText("tez-one-dag.log").section("Pig script completed", 0, 0);
        const QString second = logText("tez-missing-input.log").section("ScriptState - ", 1);
        QCOMPARE(totalsText(must(summaryOf(first + second))), "tez partial 2 42 10 0");
    }

    void batchesAreOnePlanAndRunsAreNot() {
        const QString batches = logText("tez-two-batches.log");
        QCOMPARE(runOf(batches).plan.stage(StageId("scope-47")).batch, 1);
        QCOMPARE(must(inspect({"run.log", batches}, {.plan = 2})).traces.first().opened.stages().size(), 2);
        const QString runs = logText("mr-one-job.log") + m_cluster;
        VERIFY_CONTAINS(errorOf(inspect({"run.log", runs})), "--plan 2");
        VERIFY_CONTAINS(errorOf(summaryOf(runs)), "second run");
        QCOMPARE(must(inspect({"run.log", runs}, {.plan = 2})).traces.first().opened.stages().size(), 2);
    }

    void aJobThatFailedAboveATezRunIsARunOfItsOwn() {
        const QString tail = "107 [main] INFO  MapReduceLauncher - job job_local19_0002 has failed!\n";
        QCOMPARE(must(summaryOf(tail)).lacksEngine, false);
        const QString tez = logText("tez-one-dag.log");
        const QString runs = tail + tez.mid(tez.indexOf("ScriptState - Pig features"));
        VERIFY_CONTAINS(errorOf(summaryOf(runs)), "second run");
    }

    void whatOnlyLooksLikeALogIsNone() {
        QVERIFY(isScript({"a", "/*\n" + summaryIn(m_cluster) + "*/\n" + logText("mr-cluster.pig")}));
        QVERIFY(isScript({"a", edited(logText("mr-cluster.pig"), "^(?=.)", "grunt> ")}));
        VERIFY_CONTAINS(errorOf(summaryOf("ERROR 1045: Access denied\nSuccess!\n")),
                        "not the log of a Pig run");
    }

    void aLogMayBeLargerThanAnyOtherInput() {
        const QByteArray row = '(' + QByteArray(100'000, 'x') + ")\n";
        QByteArray bytes = row.repeated(maxInputBytes / row.size() + 1);
        const qsizetype rows = bytes.count('\n');
        QBuffer buffer(&bytes);
        buffer.open(QIODevice::ReadOnly);
        VERIFY_CONTAINS(errorOf(readInput(buffer, "big")), "larger than the limit");
        bytes += m_cluster.toUtf8();
        buffer.seek(0);
        const QString text = must(readInput(buffer, "big")).text;
        QVERIFY(text.size() < rows + m_cluster.size() + 2);
        QCOMPARE(figuresOf(text), figuresOf(m_cluster));
        QCOMPARE(runOf(text).summary.stages[m_join].source.line,
                 rows + runOf(m_cluster).summary.stages[m_join].source.line);
    }
};

PIGSCOPE_TEST(RunLogTest)

} // namespace pigscope::test

#include "run_log_test.moc"
