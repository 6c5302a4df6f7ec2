#include "core/base/wording.h"
#include "core/inspect/two_plans.h"
#include "core/passes/pipeline.h"
#include "core/plan/builder.h"
#include "tests/support/fixtures.h"
#include "tests/support/test_registry.h"
#include "views/export/export.h"
#include "views/finding_words.h"

#include <QFontMetrics>
#include <QMimeData>
#include <QProcess>
#include <QRegularExpression>
#include <QStandardPaths>
#include <QTemporaryDir>
#include <QXmlStreamReader>
#include <QtConcurrentRun>

#include <unistd.h>

#define SKIP_WITHOUT(program)                                                                                  \
    if (QStandardPaths::findExecutable(program).isEmpty())                                                     \
    QSKIP("There is no " program " on PATH.")

namespace pigscope::test {

// NOLINTBEGIN(modernize-raw-string-literal): moc misreads quotes in raw strings.
class ExportTest : public QObject {
    Q_OBJECT

    static inline const QStringList awkwardTexts = {"<b>x",      "a&amp;b&", "\"q'",   "\\N\\G\\",
                                                    "</script>", "数据",     "%1(A-B)"};

    static ExportRequest requestFor(const QList<Comparison>& steps, ExportFormat format) {
        return {.format = format,
                .steps = steps,
                .source = {"plans/plan.txt", {}},
                .layoutHelper = LayoutHelper::of(programPath())};
    }

    static Trace traceOf(const QString& sample) {
        return must(optimize(readPlan(sample), {.reconstruct = true}));
    }

    static Comparison unionStep() {
        const Trace trace = traceOf("samples/union-group.txt");
        return compareAt(trace, mostTelling(trace));
    }

    /// A union for each awkward text, which is its alias and is in the name of its input.
    static ExportRequest awkwardRequest(ExportFormat format) {
        using namespace build;
        PlanBuilder tez(Engine::Tez);
        for (const QString& text : awkwardTexts) {
            const QString name = phrase("u%1", awkwardTexts.indexOf(text));
            tez.vertex(name + 'a', load(QString(text).remove('/')).sendTo(name));
            tez.vertex(name + 'b', load("in").sendTo(name));
            tez.vertex(name, unionOf({name + 'a', name + 'b'}).limit(3).store("out" + name)).alias = text;
        }
        const Trace trace = must(optimize(must(tez.build()), {.passes = {{&unionElimination()}}}));
        ExportRequest request = requestFor({compareAt(trace, {0})}, format);
        request.picture.foldsRepeats = false;
        request.source.name = "<b>&\\N.pig";
        request.options = {"<b>&\\N on"};
        return request;
    }

    static QString missingAwkwardText(const QString& shown) {
        QStringList wanted = {"<b>&\\N.pig", "<b>&\\N on"};
        for (const QString& text : awkwardTexts)
            wanted << "Union " + text << "Load " + QString(text).remove('/');
        wanted.removeIf([&](const QString& text) { return shown.contains(text); });
        return wanted.join(" | ");
    }

    /// A line for each text element. Empty if the SVG is not well formed.
    static QString textOfSvg(const QByteArray& svg) {
        QString text;
        QXmlStreamReader reader(svg);
        while (!reader.atEnd()) {
            if (reader.readNext() == QXmlStreamReader::StartElement && reader.name() == u"text")
                text += reader.readElementText().replace(QChar::Nbsp, ' ') + '\n';
        }
        return reader.hasError() ? QString() : text;
    }

    /// Empty if the program fails, or complains while `isStrict`.
    static QByteArray outputOf(const QString& program, const QStringList& arguments, const QByteArray& input,
                               bool isStrict = true) {
        QProcess process;
        process.start(program, arguments);
        process.write(input);
        process.closeWriteChannel();
        const bool succeeded = process.waitForFinished(120'000) && process.exitCode() == 0;
        return succeeded && (!isStrict || process.readAllStandardError().isEmpty())
                   ? process.readAllStandardOutput()
                   : QByteArray();
    }

    QByteArray browse(ExportRequest request, QStringList arguments) {
        request.path = m_folder.filePath("report.html");
        must(runExport(request));
        arguments << "--headless"
                  << "--disable-gpu"
                  << "--disable-quic"
                  << "--no-first-run"
                  << "--disable-background-networking"
                  << "--disable-component-update"
                  << "--disable-sync"
                  << "--user-data-dir=" + m_folder.filePath("profile");
        if (geteuid() == 0)
            arguments << "--no-sandbox";
        return outputOf("chromium", arguments << QUrl::fromLocalFile(request.path).toString(), {}, false);
    }

    static qsizetype pixelsOf(const QImage& image, const QColor& colour) {
        qsizetype count = 0;
        for (int y = 0; y < image.height(); y += 2) {
            for (int x = 0; x < image.width(); x += 2)
                count += image.pixel(x, y) == colour.rgb() ? 1 : 0;
        }
        return count;
    }

    QTemporaryDir m_folder;

private slots:
    void svgKeepsAwkwardText() {
        QCOMPARE(missingAwkwardText(textOfSvg(must(runExport(awkwardRequest(ExportFormat::Svg))).bytes)), "");
    }

    void dotKeepsAwkwardText() {
        SKIP_WITHOUT("dot");
        const QByteArray graph = must(runExport(awkwardRequest(ExportFormat::Dot))).bytes;
        QCOMPARE(missingAwkwardText(textOfSvg(outputOf("dot", {"-Tsvg"}, graph))), "");
    }

    void pdfKeepsAwkwardText() {
        SKIP_WITHOUT("pdftotext");
        if (!QFontMetrics(sansFont()).inFont(u'数'))
            QSKIP("No font has Chinese characters.");
        const QByteArray pdf = must(runExport(awkwardRequest(ExportFormat::Pdf))).bytes;
        QCOMPARE(missingAwkwardText(QString::fromUtf8(outputOf("pdftotext", {"-raw", "-", "-"}, pdf))), "");
        QVERIFY(!pdf.contains("/Subtype /Image"));
    }

    void reportKeepsAwkwardTextInABrowser() {
        SKIP_WITHOUT("chromium");
        QString page = QString::fromUtf8(browse(awkwardRequest(ExportFormat::Html), {"--dump-dom"}));
        QVERIFY(!page.contains("<b>x") && !page.contains("script>"));
        page.remove(QRegularExpression("<[^>]*>"))
            .replace("&lt;", "<")
            .replace("&gt;", ">")
            .replace("&amp;", "&");
        QCOMPARE(missingAwkwardText(page), "");
        for (const QString& alias : awkwardTexts)
            VERIFY_CONTAINS(page, phrase("Union %1 keeps its vertex", inQuotes(alias)));
    }

    void reportAndItsPicturesFollowTheReadersPalette() {
        SKIP_WITHOUT("chromium");
        for (const bool dark : {false, true}) {
            const QString shot = m_folder.filePath(dark ? "dark.png" : "light.png");
            browse(requestFor({unionStep()}, ExportFormat::Html),
                   {"--screenshot=" + shot, "--window-size=1400,900",
                    phrase("--blink-settings=preferredColorScheme=%1", dark ? 0 : 1)});
            const QImage image(shot);
            // Only the pictures use this colour, for the rows that the rewrite adds.
            QVERIFY(pixelsOf(image, (dark ? Theme::dark() : Theme::light()).green.fill) > 1000);
            QVERIFY(pixelsOf(image, (dark ? Theme::light() : Theme::dark()).panel) < 100);
        }
    }

    void reportHasEveryVerdictAndNeedsNothingElse() {
        const Trace trace = traceOf("samples/join-one-input.txt");
        const Trace other = traceOf("samples/union-second-edge.txt");
        const QString page =
            must(runExport(requestFor(allStepsOf(trace) + allStepsOf(other), ExportFormat::Html))).bytes;
        for (const Decision& decision : trace.decisions() + other.decisions()) {
            VERIFY_CONTAINS(page, decision.headline.toHtmlEscaped());
            for (const Finding& finding : decision.findings) {
                const FindingWords words = wordsFor(finding);
                VERIFY_CONTAINS(page, words.heading.toHtmlEscaped());
                VERIFY_CONTAINS(page, words.rest.toHtmlEscaped());
            }
        }
        QVERIFY(!page.contains(QRegularExpression("<script|<link|src=|url\\(|@import|href=\"[^#]")));
        for (const QRegularExpressionMatch& colour : QRegularExpression(" fill=\"(#\\w+)\"").globalMatch(page))
            VERIFY_CONTAINS(page, phrase("[fill=\"%1\"]", colour.captured(1)));
    }

    void dotHasTheBoxesRowsAndLinksOfThePicture() {
        SKIP_WITHOUT("dot");
        for (const char* sample :
             {"samples/union-cycle.txt", "samples/union-group.txt", "samples/join-outer.txt"}) {
            const Trace trace = traceOf(sample);
            const Comparison step = compareAt(trace, mostTelling(trace));
            const QByteArray svg =
                outputOf("dot", {"-Tsvg"}, must(runExport(requestFor({step}, ExportFormat::Dot))).bytes);
            const Sketch sketch = sketchOf(step, {});
            const bool hasAfter = sketch.hasAfter;
            QCOMPARE(svg.count("class=\"node\""),
                     step.before.stages().size() + (hasAfter ? step.after.stages().size() : 0));
            QCOMPARE(svg.count("class=\"edge\""),
                     sketch.links.before.size() + (hasAfter ? sketch.links.after.size() : 0));
            const QString text = textOfSvg(svg);
            for (const Sketch::Slot& slot : sketch.places) {
                for (const Row& row : slot.before.rows + slot.after.rows)
                    VERIFY_CONTAINS(text, row.text);
            }
        }
    }

    void oneSideShowsOnlyItsPlan() {
        ExportRequest request = requestFor({unionStep()}, ExportFormat::Svg);
        for (const Side side : bothSides) {
            request.side = side;
            const QString text = textOfSvg(must(runExport(request)).bytes);
            QCOMPARE(text.contains("Send to union"), side == Side::Before);
            QCOMPARE(text.contains("Vertex group\n"), side == Side::After);
        }
    }

    void pdfHasAPageForEachStepThatShowsSomething() {
        const QByteArray pdf =
            must(runExport(requestFor(allStepsOf(traceOf("samples/union-group.txt")), ExportFormat::Pdf)))
                .bytes;
        QCOMPARE(pdf.count("/Type /Page\n"), 2);
    }

    void twoPlansComeWithTheirDifferences() {
        const Comparison two = comparePlans({"old.txt", readPlan("samples/join-streams.txt")},
                                            {"new.txt", readPlan("samples/join-outer.txt")});
        const QString page = must(runExport(requestFor({two}, ExportFormat::Html))).bytes;
        for (const char* part : {"old.txt and new.txt", "1 stage changed", "alias web → orders"})
            VERIFY_CONTAINS(page, part);
    }

    void pngHasTheScaleAndThePaletteThatAreAskedFor() {
        ExportRequest request = requestFor({unionStep()}, ExportFormat::Png);
        request.scale = 0.5;
        const QImage small = QImage::fromData(must(runExport(request)).bytes);
        request.scale = 1.5;
        request.dark = true;
        const QImage large = QImage::fromData(must(runExport(request)).bytes);
        QVERIFY(std::abs(large.width() - 3 * small.width()) <= 2);
        QCOMPARE(large.pixelColor(1, 1), Theme::dark().panel);
        request.scale = 9;
        VERIFY_CONTAINS(errorOf(runExport(request)), "from 0.25 to 8");
    }

    void clipboardGetsPixelsAndVectorsFromAWorkerThread() {
        QList<qsizetype> progress;
        const ExportRequest request = requestFor({unionStep()}, ExportFormat::Png);
        const auto work = [&] {
            return runExport(request, [&](qsizetype done, qsizetype) { return (progress << done), true; });
        };
        QThreadPool pool;
        QFuture<Result<Exported>> future = QtConcurrent::run(&pool, work);
        pool.waitForDone();
        const std::unique_ptr<QMimeData> data = must(future.result()).toMimeData();
        QVERIFY(data->imageData().value<QImage>().width() > 1000);
        VERIFY_CONTAINS(textOfSvg(data->data("image/svg+xml")), "needs no vertex");
        QCOMPARE(progress.first(), 0);
        QCOMPARE(progress.last(), 1);
    }

    void cancellingStopsALayoutAndLeavesTheOldFile() {
        ExportRequest request = requestFor({unionStep()}, ExportFormat::Svg);
        request.path = m_folder.filePath("kept.svg");
        request.layoutHelper = {"sleep", {"60"}};
        QVERIFY(writeFile(request.path, "old"));
        int calls = 0;
        VERIFY_CONTAINS(errorOf(runExport(request, [&](qsizetype, qsizetype) { return ++calls < 3; })),
                        "cancelled");
        QCOMPARE(must(readTextFile(request.path)).text, "old");
    }

    void exportPastTheLimitIsRefusedBeforeAnyLayout() {
        ExportRequest request = requestFor(QList<Comparison>(3000, unionStep()), ExportFormat::Svg);
        request.layoutHelper = {};
        VERIFY_CONTAINS(errorOf(runExport(request)), "than the limit of 100000");
    }
};

// NOLINTEND(modernize-raw-string-literal)

PIGSCOPE_TEST(ExportTest)

} // namespace pigscope::test

#include "export_test.moc"
