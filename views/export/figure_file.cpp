#include "views/export/figure_file.h"

#include "core/base/wording.h"

#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>
#include <QRegularExpression>
#include <QSvgGenerator>

namespace pigscope {
namespace {

constexpr qreal mostPixels = 64e6;
/// Qt's raster engine draws no further than this.
constexpr qreal longestSide = 32'000;
constexpr int pixelsPerInch = 96;
/// PDF readers refuse a page of more than 200 inches.
constexpr qreal longestPage = 199 * pixelsPerInch;

} // namespace

Drawing columnOf(const QList<Figure>& figures, const Theme& theme) {
    QSizeF size(0, 0);
    for (const Figure& figure : figures)
        size = {std::max(size.width(), figure.size().width()), size.height() + figure.size().height()};
    return {size, figures.first().description(), [&figures, &theme, size](QPainter& painter) {
                painter.fillRect(QRectF({}, size).adjusted(0, 0, 1, 1), theme.panel);
                for (const Figure& figure : figures) {
                    figure.paint(painter);
                    if (&figure != &figures.first())
                        painter.fillRect(QRectF(0, 0, size.width(), 1), theme.rule);
                    painter.translate(0, figure.size().height());
                }
            }};
}

QString svgOf(const Drawing& drawing) {
    QBuffer buffer;
    QSvgGenerator svg;
    svg.setOutputDevice(&buffer);
    svg.setResolution(pixelsPerInch);
    svg.setSize(drawing.size.toSize());
    svg.setViewBox(QRectF({}, drawing.size));
    QPainter painter(&svg);
    drawing.paint(painter);
    painter.end();
    // Qt writes a group for each change of pen, used or not; and only some of its versions escape the title.
    static const QRegularExpression emptyGroup(R"(<g [^>]*>\s*</g>\s*)");
    static const QRegularExpression title(R"(<title>.*</title>\s*<desc>.*</desc>|(?=<defs>))");
    // It also cuts a line wherever the script changes, and the line could then not be searched for.
    static const QRegularExpression cut(R"(</text>\s*<text [^>]*>)");
    // Whoever opens the file may not have these fonts.
    static const QRegularExpression sans(R"re(font-family="(?![^"]*Mono)([^"]*)")re");
    static const QRegularExpression mono(R"re(font-family="([^"]*Mono)")re");
    QString text = QString::fromUtf8(buffer.data())
                       .remove(emptyGroup)
                       .remove(cut)
                       .replace(sans, R"(font-family="\1, Helvetica, Arial, sans-serif")")
                       .replace(mono, R"(font-family="\1, monospace")");
    const QRegularExpressionMatch place = title.match(text);
    return text.replace(place.capturedStart(), place.capturedLength(),
                        phrase("<title>%1</title>", drawing.description.toHtmlEscaped()));
}

QByteArray pdfOf(const QList<Figure>& figures) {
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter pdf(&buffer);
    pdf.setCreator("Pigscope");
    pdf.setTitle(figures.first().description());
    pdf.setResolution(pixelsPerInch);
    QPainter painter;
    for (const Figure& figure : figures) {
        const qreal scale =
            std::min(1.0, longestPage / std::max(figure.size().width(), figure.size().height()));
        const QPageSize page(figure.size() * scale / pixelsPerInch, QPageSize::Inch, {}, QPageSize::ExactMatch);
        pdf.setPageLayout({page, QPageLayout::Portrait, {}});
        painter.isActive() ? pdf.newPage() : painter.begin(&pdf);
        painter.setTransform(QTransform::fromScale(scale, scale));
        figure.paint(painter);
    }
    painter.end();
    return buffer.data();
}

Result<QImage> imageOf(const Drawing& drawing, std::optional<qreal> scale) {
    const auto fitsAt = [size = drawing.size](qreal factor) {
        return size.width() * size.height() * factor * factor <= mostPixels &&
               std::max(size.width(), size.height()) * factor <= longestSide;
    };
    const qreal factor = scale.value_or(fitsAt(2) ? 2 : 1);
    const QSize size = (drawing.size * factor).toSize();
    QImage image = fitsAt(factor) ? QImage(size, QImage::Format_RGB32) : QImage();
    if (image.isNull()) {
        return failure(
            {},
            phrase(
                "at %1 × %2 pixels the picture is too large for a PNG; choose a smaller scale, or SVG or PDF",
                size.width(), size.height()));
    }
    QPainter painter(&image);
    painter.scale(factor, factor);
    drawing.paint(painter);
    painter.end();
    // So that a word processor shows a sharper picture, and not a larger one.
    constexpr qreal inchesPerMetre = 39.37;
    image.setDotsPerMeterX(qRound(factor * pixelsPerInch * inchesPerMetre));
    image.setDotsPerMeterY(image.dotsPerMeterX());
    image.setText("Title", drawing.description);
    return image;
}

QByteArray pngOf(const QImage& image) {
    QBuffer buffer;
    image.save(&buffer, "PNG");
    return buffer.data();
}

} // namespace pigscope
