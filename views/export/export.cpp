#include "views/export/export.h"

#include "core/base/wording.h"
#include "views/export/dot_graph.h"
#include "views/export/figure_file.h"
#include "views/export/html_report.h"
#include "views/export/waiting_layout.h"
#include "views/picture/layout/placement.h"
#include "views/results/run_figures.h"

#include <QFileInfo>
#include <QMimeData>

namespace pigscope {
namespace {

const QStringList exportEndings = {"svg", "png", "pdf", "dot", "html"};

/// A pass that is off, or that met no candidate, leaves nothing to see.
bool isWorthDrawing(const Comparison& step) {
    return !step.pass || std::ranges::any_of(step.decisions, &Decision::candidate);
}

qsizetype sizeOf(const Plan& plan) {
    qsizetype parts = 0;
    for (const Stage* stage : plan.stages())
        parts += 1 + operatorsOf(*stage).size();
    return parts;
}

class Exporter {
public:
    Exporter(const ExportRequest& request, const ExportProgress& progress)
        : m_request(request), m_progress(progress),
          m_graphviz(request.layoutHelper, [this] { return goOn(); }) {
        for (const Comparison& step : request.steps) {
            if (request.steps.size() == 1 || isWorthDrawing(step))
                m_drawn << &step;
        }
    }

    Result<Exported> run() {
        return checkRequest()
            .and_then([&] { return m_request.format == ExportFormat::Dot ? graphs() : pictures(); })
            .and_then([&](const Exported& exported) { return goOn().map([&] { return exported; }); });
    }

private:
    [[nodiscard]] Result<void> checkRequest() const {
        if (m_drawn.isEmpty())
            return failure({}, "there is no step to export");
        if (const qreal scale = m_request.scale.value_or(1);
            !(scale >= smallestExportScale && scale <= largestExportScale))
            return failure(
                {},
                QString("the scale must be from %1 to %2").arg(smallestExportScale).arg(largestExportScale));
        qsizetype parts = 0;
        for (const Comparison* step : m_drawn) {
            for (const Side side : m_request.sidesOf(*step))
                parts += sizeOf(side == Side::Before ? step->before : step->after);
            if (parts > mostExportedParts) {
                return failure({}, phrase("the export would draw more stages and operators than the limit of "
                                          "%1; export one step, or one side",
                                          mostExportedParts));
            }
        }
        return {};
    }

    Result<void> goOn() {
        m_cancelled = m_cancelled || (m_progress && !m_progress(m_done, m_drawn.size()));
        return m_cancelled ? Result<void>(failure({}, "the export was cancelled")) : Result<void>();
    }

    [[nodiscard]] Sketch sketch(const Comparison& step) const {
        OpenOperators open = operatorsAround(step.before, blockingEvidence(step));
        open.insert(m_request.open);
        PictureOptions picture = m_request.picture;
        if (m_request.run)
            picture.figures = {figuresOf(*m_request.run, step.before), figuresOf(*m_request.run, step.after)};
        return sketchOf(step, open, picture);
    }

    Result<Exported> graphs() {
        QString text;
        for (const Comparison* step : std::as_const(m_drawn)) {
            if (const Result<void> wanted = goOn(); !wanted)
                return tl::make_unexpected(wanted.error());
            text += dotGraphOf(sketch(*step), *step, m_request);
            ++m_done;
        }
        return Exported{ExportFormat::Dot, text.toUtf8()};
    }

    Result<Exported> pictures() {
        StepPictures made;
        for (const Comparison* step : std::as_const(m_drawn)) {
            const Result<void> placed = goOn().and_then([&] {
                const Sketch sketched = sketch(*step);
                return m_graphviz.layOut(sketched.graph).map([&](const GraphLayout& layout) {
                    made[step] = placeSketch(sketched, layout);
                });
            });
            if (!placed)
                return tl::make_unexpected(placed.error());
            ++m_done;
        }
        if (m_request.format == ExportFormat::Html)
            return Exported{ExportFormat::Html, htmlReport(m_request, made).toUtf8()};
        QList<Figure> figures;
        for (const Comparison* step : std::as_const(m_drawn))
            figures << Figure(made.take(step), *step, m_request);
        return drawn(figures);
    }

    [[nodiscard]] Result<Exported> drawn(const QList<Figure>& figures) const {
        const Drawing column = columnOf(figures, m_request.theme());
        if (m_request.format == ExportFormat::Svg)
            return Exported{ExportFormat::Svg, svgOf(column).toUtf8()};
        if (m_request.format == ExportFormat::Pdf)
            return Exported{ExportFormat::Pdf, pdfOf(figures)};
        return imageOf(column, m_request.scale).map([&](const QImage& image) {
            const bool isForPasting = m_request.path.isEmpty();
            return Exported{ExportFormat::Png, pngOf(image), isForPasting ? image : QImage(),
                            isForPasting ? svgOf(column).toUtf8() : QByteArray()};
        });
    }

    const ExportRequest& m_request;
    const ExportProgress& m_progress;
    QList<const Comparison*> m_drawn;
    qsizetype m_done = 0;
    bool m_cancelled = false;
    WaitingLayout m_graphviz;
};

/// The plan that the part begins with, and its passes. Those of a large plan come whole.
QList<Comparison> stepsOfPart(const Trace& trace, TracePart part) {
    constexpr qsizetype mostPartsByDecision = 5'000;
    const QList<PassRun>& runs = runsOf(trace, part);
    const qsizetype size = sizeOf(trace.start);
    qsizetype drawn = 0;
    for (const PassRun& run : runs) {
        drawn += std::ranges::count_if(run.steps, [](const Step& step) {
            return step.decision.candidate || step.decision.pass->info().isLogical;
        });
    }
    QList<Comparison> steps = {compareAt(trace, {.part = part})};
    for (qsizetype run = 0; run < runs.size(); ++run) {
        const TracePosition whole{.run = run, .part = part};
        const qsizetype count = drawn * size <= mostPartsByDecision ? runs[run].steps.size() : 0;
        for (qsizetype step = 0; step < count; ++step)
            steps << compareAt(trace, whole.atStep(step));
        if (count == 0)
            steps << compareAt(trace, whole);
    }
    return steps;
}

} // namespace

QString endingOf(ExportFormat format) {
    return exportEndings[static_cast<int>(format)];
}

Result<ExportFormat> exportFormatOf(const QString& path) {
    const qsizetype index = exportEndings.indexOf(QFileInfo(path).suffix().toLower());
    if (index < 0)
        return failure({path}, "the name of an export must end in .svg, .png, .pdf, .dot or .html");
    return static_cast<ExportFormat>(index);
}

QList<Side> ExportRequest::sidesOf(const Comparison& step) const {
    if (!needsTwoPanes(step))
        return {Side::Before};
    return side ? QList{*side} : QList{Side::Before, Side::After};
}

QList<Comparison> allStepsOf(const Trace& trace) {
    QList<Comparison> steps;
    for (const TracePart part : partsOf(trace))
        steps << stepsOfPart(trace, part);
    return steps;
}

QList<Comparison> allStepsOf(const Inspection& inspection) {
    QList<Comparison> steps;
    for (const Trace& trace : inspection.traces) {
        for (const TracePart part : partsOf(trace)) {
            if (part != TracePart::Logical || steps.isEmpty())
                steps << stepsOfPart(trace, part);
        }
    }
    return steps;
}

std::unique_ptr<QMimeData> Exported::toMimeData() const {
    static const QStringList types = {"image/svg+xml", "image/png", "application/pdf", "text/vnd.graphviz",
                                      "text/html"};
    auto data = std::make_unique<QMimeData>();
    data->setData(types[static_cast<int>(format)], bytes);
    if (!image.isNull()) {
        data->setImageData(image);
        data->setData(types[static_cast<int>(ExportFormat::Svg)], svg);
    }
    if (format == ExportFormat::Svg || format == ExportFormat::Dot)
        data->setText(QString::fromUtf8(bytes));
    return data;
}

Result<Exported> runExport(const ExportRequest& request, const ExportProgress& progress) {
    return Exporter(request, progress)
        .run()
        .and_then([&](const Exported& exported) {
            return (request.path.isEmpty() ? Result<void>() : writeFile(request.path, exported.bytes)).map([&] {
                return exported;
            });
        })
        .map_error([&](const Diagnostic& error) {
            return Diagnostic{{request.path}, error.message};
        });
}

} // namespace pigscope
