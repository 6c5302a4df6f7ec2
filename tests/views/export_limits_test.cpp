#include "core/base/wording.h"
#include "core/plan/builder.h"
#include "tests/support/fixtures.h"
#include "tests/support/limit_table.h"
#include "views/export/export.h"
#include "views/export/figure_file.h"

#include <QRegularExpression>

namespace pigscope::test {

class ExportLimitsTest : public QObject {
    Q_OBJECT

    static QString errorOfImage(qsizetype width, qsizetype height) {
        const QSizeF size(static_cast<qreal>(width), static_cast<qreal>(height));
        return errorOf(imageOf({size, {}, [](QPainter&) {}}, 1));
    }

    /// Of one vertex with this many operators.
    static ExportRequest requestFor(ExportFormat format, int operators) {
        auto rows = build::load("in");
        for (int count = 2; count < operators; ++count)
            rows = rows.limit(count);
        build::PlanBuilder tez(Engine::Tez);
        tez.vertex("v", rows.store("out"));
        const Plan plan = must(tez.build());
        return {.format = format,
                .steps = {{nullptr, plan, plan}},
                .layoutHelper = LayoutHelper::of(programPath())};
    }

    static QString errorAtScale(qreal scale) {
        ExportRequest request = requestFor(ExportFormat::Png, 2);
        request.scale = scale;
        return errorOf(runExport(request));
    }

private slots:
    void limit_data() {
        addLimitColumns();
        addLimit("side", 32'000, "too large for a PNG", [](qsizetype size) { return errorOfImage(size, 1); });
        addLimit("pixels", 8'000, "too large for a PNG",
                 [](qsizetype size) { return errorOfImage(size, 8'000); });
        addLimit("largest scale", 8, "from 0.25 to 8",
                 [](qsizetype size) { return errorAtScale(static_cast<qreal>(size)); });
        addLimit("smallest scale", 4, "from 0.25 to 8",
                 [](qsizetype size) { return errorAtScale(1 / static_cast<qreal>(size)); });
    }

    void limit() { checkLimit(); }

    void aPictureTooLargeForAPageIsScaledDown() {
        static const QRegularExpression pageSize("/MediaBox \\[0 0 [0-9.]+ ([0-9.]+)");
        const QByteArray pdf = must(runExport(requestFor(ExportFormat::Pdf, 1'000))).bytes;
        QCOMPARE(qRound(pageSize.match(QString::fromLatin1(pdf)).captured(1).toDouble() / 72), 199);
    }
};

PIGSCOPE_TEST(ExportLimitsTest)

} // namespace pigscope::test

#include "export_limits_test.moc"
