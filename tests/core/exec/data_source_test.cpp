#include "core/base/wording.h"
#include "tests/core/exec/sandbox.h"
#include "tests/support/fixtures.h"
#include "tests/support/test_registry.h"

namespace pigscope::test {

class DataSourceTest : public QObject {
    Q_OBJECT

    static QString loading(const QStringList& paths) {
        QString script;
        for (const QString& path : paths)
            script += phrase("r = LOAD '%1'; DUMP r;", path);
        return script;
    }

private slots:
    void noOtherFileIsReadInPlaceOfOne_data() {
        QTest::addColumn<QStringList>("paths");
        QTest::addColumn<QString>("error");
        const auto row = [](const char* name, const QStringList& paths, const char* error) {
            QTest::newRow(name) << paths << error;
        };
        row("relative", {"jan/web.tsv"}, "there is no “jan/web.tsv”");
        row("two folders", {"/jan/web.tsv", "/feb/web.tsv"}, "both “/jan/web.tsv” and “/feb/web.tsv”");
        row("two hosts", {"hdfs://a/web.tsv", "hdfs://b/web.tsv"}, "both");
        row("beside a relative one", {"web.tsv", "s3://old/web.tsv"}, "both");
        row("in a list", {"/jan/web.tsv,/feb/web.tsv"}, "two parts of");
        row("in braces", {"/{jan,feb}/web.tsv"}, "two parts of");
        row("inside a folder", {"/jan/logs", "/feb/logs/a.tsv"}, "both");
    }

    void noOtherFileIsReadInPlaceOfOne() {
        QFETCH(QStringList, paths);
        QFETCH(QString, error);
        const Sandbox box;
        box.write("web.tsv", "1\n");
        box.write("logs/a.tsv", "2\n");
        const Result<RunResult> run = box.run(loading(paths));
        VERIFY_CONTAINS(errorOf(run), error);
        QVERIFY(run.error().options.first().startsWith("--input "));
    }

    void aTailIsTakenAndShownWhereNoOtherPathMeetsIt() {
        const Sandbox box;
        box.write("logs/a.tsv", "2\n");
        const RunResult run =
            must(box.run(loading({"hdfs://nn/x/logs", "hdfs://nn/x/logs/a.tsv", "hdfs://nn/x/logs"})));
        QCOMPARE(run.mappings.size(), 2);
        QCOMPARE(run.mappings.last().message,
                 phrase("“hdfs://nn/x/logs/a.tsv” is read from %1", box.path("logs/a.tsv")));
        QCOMPARE(must(box.run(loading({"logs/a.tsv", box.path("logs")}))).mappings.size(), 0);
    }

    void eachPathCanBeGivenItsFile() {
        Sandbox box;
        box.write("web.tsv", "1\n");
        box.write("other.tsv", "2\n");
        box.options.data.replacements = {{"/jan/web.tsv", box.path("other.tsv")}, {"/mar/web.tsv", "x"}};
        const RunResult run = must(box.run(loading({"/jan/web.tsv", "/feb/web.tsv"})));
        QCOMPARE(linesOf(run.outputs.first()) + linesOf(run.outputs.last()), QStringList({"2", "1"}));
        VERIFY_CONTAINS(run.warnings.first().message, "no LOAD has the path “/mar/web.tsv”");
    }
};

PIGSCOPE_TEST(DataSourceTest)

} // namespace pigscope::test

#include "data_source_test.moc"
