#include "tests/support/fixtures.h"
#include "tests/support/program.h"
#include "tests/support/test_registry.h"

#include <QTemporaryDir>

namespace pigscope::test {

class HtmlReportTest : public QObject {
    Q_OBJECT

    const QString m_script = "clicks = LOAD 'clicks.tsv' AS (uid:int, url:chararray);\n"
                             "g = GROUP clicks BY url;\n"
                             "r = FOREACH g GENERATE group, SIZE(clicks); -- <b>\n"
                             "o = ORDER r BY $1;\n"
                             "STORE o INTO 'out';\n";

    static QString reportOn(const QString& input, const QStringList& options = {}) {
        const QTemporaryDir folder;
        const ProgramRun run =
            runProgram(QStringList{"export", input, "-o", folder.filePath("a.html")} + options);
        return run.status == 0 ? fileText(folder.filePath("a.html")) : run.errors;
    }

private slots:
    void leadsWithTheFindingsAndMarksMadeUpRows() {
        const QTemporaryDir folder;
        writeText(folder.filePath("a.pig"), m_script);
        const QString page = reportOn(folder.filePath("a.pig"));
        QCOMPARE(page.indexOf("<section"), page.indexOf("<section id=\"findings\">"));
        VERIFY_CONTAINS(page, "<h2>1 warning</h2>");
        VERIFY_CONTAINS(page, "COUNT_STAR(clicks); -- &lt;b&gt;</code></ins>");
        VERIFY_CONTAINS(page, "<h2>Same rows before and after");
        VERIFY_CONTAINS(page, ">made-up rows<");
    }

    void usesTheFilesAndDoesNotSayWhereTheyAre() {
        const QTemporaryDir folder;
        writeText(folder.filePath("a.pig"), m_script);
        writeText(folder.filePath("clicks.tsv"), "1\t/home\n2\t/shop\n3\t/shop\n");
        const QString page = reportOn(folder.filePath("a.pig"));
        VERIFY_CONTAINS(page, "MapReduce, on the files</b><span>out: Same rows (2)");
        QVERIFY(!page.contains("made-up") && !page.contains(folder.path()));
    }

    void failureIsHeadedByWhatIsSo() {
        const QString page = reportOn("samples/scripts/union-limit.pig", {"--engine", "tez"});
        VERIFY_CONTAINS(page, "so up to 10 rows would come out.</strong>");
        QVERIFY(!page.contains("No LIMIT in the union vertex"));
    }

    void forcedRewriteGetsDifferentRows() {
        const QString page =
            reportOn("samples/scripts/union-limit.pig", {"--engine", "tez", "--force", "no-limit"});
        VERIFY_CONTAINS(page, "<h2>Different rows before and after");
    }
};

PIGSCOPE_TEST(HtmlReportTest)

} // namespace pigscope::test

#include "html_report_test.moc"
