#include "views/teaching/slices.h"

#include "core/learn/markdown.h"
#include "views/learn/prose.h"
#include "views/picture/glyphs.h"
#include "views/picture/pane_painter.h"
#include "views/style/text_wrap.h"
#include "views/text/script_highlighter.h"

#include <QAbstractTextDocumentLayout>
#include <QPainter>
#include <QTextBlock>
#include <QTextLayout>
#include <QTextList>

namespace pigscope::handout {
namespace {

constexpr qreal blockGap = 13;
constexpr qreal boxInset = 12;
constexpr qreal plateGap = 10;
constexpr qreal plateTitleHeight = 25;
constexpr qreal plateInset = 4;
/// At the largest scale a picture's text is as large as a caption, and at the smallest it is 6 points.
constexpr qreal largestPlateScale = 0.82;
constexpr qreal smallestScaleBeside = 0.6;

const Theme& ink() {
    return Theme::light();
}

qreal heightOf(const QList<Slice>& slices) {
    qreal height = 0;
    for (const Slice& slice : slices)
        height += slice.spaceAbove + slice.height;
    return height;
}

QList<Slice> keptTogether(QList<Slice> slices) {
    for (Slice& slice : slices)
        slice.keepsWithNext = &slice != &slices.last();
    return slices;
}

/// Text that is not Markdown. Its lines keep with what follows.
QList<Slice> plainLines(const QString& text, const QFont& font, const QColor& colour, qreal width,
                        qreal left = 0) {
    const qreal height = std::round(font.pixelSize() * 1.4);
    QList<Slice> slices;
    for (const QString& line : text.isEmpty() ? QStringList() : wrapText(text, font, width - left)) {
        slices << Slice{.height = height,
                        .paint =
                            [=](QPainter& painter) {
                                paintText(painter, {left, height / 2}, line, font, colour);
                            },
                        .keepsWithNext = true};
    }
    return slices;
}

void paintProseLine(QPainter& painter, const QTextBlock& block, int number, QPointF origin) {
    const QTextLine line = block.layout()->lineAt(number);
    line.draw(&painter, origin);
    if (const QTextList* list = block.textList(); list && number == 0) {
        const QString mark =
            list->format().style() > QTextListFormat::ListDecimal ? "•" : list->itemText(block);
        const QFont font = block.document()->defaultFont();
        painter.setFont(font);
        painter.drawText(origin + line.position() + QPointF(-textWidth(mark, font) - 6, line.ascent()), mark);
    }
}

/// At the size of the text around it, code looks larger.
void shrinkCode(QTextDocument& prose) {
    QTextCharFormat smaller;
    smaller.setProperty(QTextFormat::FontPixelSize, qRound(prose.defaultFont().pixelSize() * 0.9));
    QList<std::pair<int, int>> spans;
    for (QTextBlock block = prose.begin(); block.isValid(); block = block.next()) {
        for (const QTextLayout::FormatRange& range : block.textFormats()) {
            if (range.format.fontFamilies().toStringList() == monoFont().families())
                spans.emplace_back(block.position() + range.start, range.length);
        }
    }
    for (const auto& [start, length] : std::as_const(spans)) {
        QTextCursor cursor(&prose);
        cursor.setPosition(start);
        cursor.setPosition(start + length, QTextCursor::KeepAnchor);
        cursor.mergeCharFormat(smaller);
    }
}

/// A slice for each line. The first and the last line of a paragraph are never alone on a page.
QList<Slice> proseLines(const QString& markdown, const QFont& font, const QColor& colour, qreal width) {
    const auto prose = std::make_shared<Prose>(markdown, font);
    shrinkCode(*prose);
    prose->setUseDesignMetrics(true);
    prose->setTextWidth(width);
    // By their tops, since the cells of a table's row share their lines.
    QMap<qreal, QList<std::pair<QTextBlock, int>>> lines;
    const auto originOf = [prose](const QTextBlock& block) {
        return prose->documentLayout()->blockBoundingRect(block).topLeft();
    };
    for (QTextBlock block = prose->begin(); block.isValid() && !prose->isEmpty(); block = block.next()) {
        const qreal top = originOf(block).y();
        for (int number = 0; number < block.layout()->lineCount(); ++number)
            lines[top + block.layout()->lineAt(number).y()] << std::pair(block, number);
    }
    QList<Slice> slices;
    qreal bottom = lines.isEmpty() ? 0 : lines.firstKey();
    for (const qreal top : lines.keys()) {
        const QList<std::pair<QTextBlock, int>> parts = lines.value(top);
        const auto& [block, number] = parts.first();
        const int following = block.layout()->lineCount() - 1 - number;
        const auto paint = [parts, originOf, colour, top](QPainter& painter) {
            painter.setPen(colour);
            for (const auto& part : parts)
                paintProseLine(painter, part.first, part.second, originOf(part.first) - QPointF(0, top));
        };
        const qreal height = block.layout()->lineAt(number).height();
        const bool leadsOn = block.blockFormat().headingLevel() > 0 || block.text().endsWith(':');
        slices << Slice{height, paint, top - bottom, following == 0 ? leadsOn : number == 0 || following == 1};
        bottom = top + height;
    }
    return slices;
}

/// The slices on a tint, with a margin all round. They must have been made for the narrower width.
QList<Slice> onTint(QList<Slice> slices, qreal width, const QColor& tint, const QColor& edge) {
    const Slice margin{.height = boxInset - 3, .paint = [](QPainter&) {}};
    slices = keptTogether(QList{margin} + slices + QList{margin});
    for (Slice& slice : slices) {
        const qreal above = std::exchange(slice.spaceAbove, 0);
        slice.height += above;
        // Each overlaps the next, or a viewer would show seams between them.
        const QRectF rect(0, 0, width, slice.height + (slice.keepsWithNext ? 1 : 0));
        slice.paint = [inner = slice.paint, rect, above, tint, edge](QPainter& painter) {
            painter.fillRect(rect, tint);
            painter.fillRect(QRectF(0, 0, 2.5, rect.height()), edge);
            painter.translate(boxInset + 2, above);
            inner(painter);
        };
    }
    return slices;
}

void paintPlate(QPainter& painter, const Plate& plate, const QRectF& frame, qreal scale) {
    const QFont font = sansFont(11, QFont::DemiBold);
    paintFrame(painter, frame, 6, QPen(ink().rule, 0.8), Qt::NoBrush);
    paintText(painter, frame.topLeft() + QPointF(10, 15),
              QFontMetricsF(font).elidedText(plate.title, Qt::ElideRight, frame.width() - 20), font,
              ink().text);
    painter.save();
    painter.translate(frame.center().x() - plate.drawing.size.width() * scale / 2,
                      frame.top() + plateTitleHeight);
    painter.scale(scale, scale);
    plate.drawing.paint(painter);
    painter.restore();
}

class Slicer {
public:
    explicit Slicer(QSizeF page) : m_width(page.width()), m_height(page.height()) {}

    [[nodiscard]] QList<Slice> head(const Part& part) const {
        QList<Slice> lead = proseLines(part.lead, sansFont(15), ink().mutedText, m_width);
        if (!lead.isEmpty())
            lead.first().spaceAbove = 4;
        const auto rule = [width = m_width](QPainter& painter) {
            painter.fillRect(QRectF(0, 0, width, 1), ink().outline);
        };
        return plainLines(part.title, sansFont(25, QFont::Bold), ink().text, m_width) + lead +
               QList{Slice{1, rule, 12, true}};
    }

    QList<Slice> operator()(const Heading& heading) const {
        const QFont font = sansFont(16, QFont::Bold);
        QList<Slice> lines = plainLines(heading.text, font, ink().text, m_width, heading.number > 0 ? 26 : 0);
        if (heading.number > 0 && !lines.isEmpty()) {
            lines.first().paint = [first = lines.first(), font,
                                   number = QString::number(heading.number)](QPainter& painter) {
                paintText(painter, {0, first.height / 2}, number, font, ink().accent.ink);
                first.paint(painter);
            };
        }
        return lines;
    }

    QList<Slice> operator()(const Text& text) const {
        return proseLines(text.markdown, sansFont(text.isSmall ? 11 : 13), ink().text, m_width);
    }

    QList<Slice> operator()(const Script& script) const {
        QList<Slice> lines = label(script.title, ink().mutedText);
        bool isInComment = false;
        for (const QString& text : script.text.split('\n')) {
            const HighlightedLine line = highlightLine(text, isInComment);
            isInComment = line.endsInComment;
            lines << codeLines(text, line.spans);
        }
        return onTint(lines, m_width, ink().window, ink().rule);
    }

    QList<Slice> operator()(const Callout& callout) const {
        const ToneColours colours =
            std::array{ink().accent, ink().green, ink().amber}.at(static_cast<size_t>(callout.kind));
        QList<Slice> lines = label(callout.label, colours.ink) +
                             proseLines(callout.markdown, sansFont(), ink().text, innerWidth());
        for (const QString& choice : callout.choices)
            lines << choiceLines(choice);
        if (callout.hasBlank)
            lines << Slice{6, [](QPainter& painter) { painter.fillRect(QRectF(0, 0, 140, 0.8), ink().arrow); },
                           26};
        return onTint(lines, m_width, blended(colours.fill, ink().panel, 0.4F), colours.ink);
    }

    QList<Slice> operator()(const Illustration& figure) const {
        QList<Slice> caption = proseLines("**" + figure.label + "** " + markdown::escaped(figure.caption),
                                          sansFont(11), ink().mutedText, m_width);
        caption.first().spaceAbove = 6;
        const qreal room = std::max(m_height * 0.8 - heightOf(caption), m_height / 2);
        QList<Slice> rows;
        if (figure.plates.size() == 1 ||
            scaleInRow(figure.plates, room) >=
                std::min(smallestScaleBeside, scaleInRow({figure.plates.first()}, room))) {
            rows << row(figure.plates, room);
        } else {
            for (const Plate& plate : figure.plates)
                rows << row({plate}, room);
        }
        rows.last().keepsWithNext = true;
        return rows + keptTogether(caption);
    }

private:
    [[nodiscard]] qreal innerWidth() const { return m_width - 2 * boxInset - 2; }

    [[nodiscard]] QList<Slice> label(const QString& text, const QColor& colour) const {
        return plainLines(text, sansFont(11, QFont::DemiBold), colour, innerWidth()) +
               QList{Slice{3, [](QPainter&) {}}};
    }

    [[nodiscard]] QList<Slice> choiceLines(const QString& choice) const {
        QList<Slice> lines = plainLines(choice, sansFont(), ink().text, innerWidth(), 20);
        if (lines.isEmpty())
            return lines;
        lines.first().spaceAbove = 4;
        lines.first().paint = [first = lines.first()](QPainter& painter) {
            paintFrame(painter, {1, first.height / 2 - 5.5, 11, 11}, 5.5, QPen(ink().arrow, 1), ink().panel);
            first.paint(painter);
        };
        return lines;
    }

    /// A line that is too long goes on, indented.
    [[nodiscard]] QList<Slice> codeLines(const QString& text, const QList<SyntaxSpan>& spans) const {
        const auto layout = std::make_shared<QTextLayout>(text, monoFont(11));
        QList<QTextLayout::FormatRange> formats;
        for (const SyntaxSpan& span : spans) {
            formats << QTextLayout::FormatRange{
                static_cast<int>(span.start), static_cast<int>(span.length), {}};
            formats.last().format.setForeground(colourOf(span.kind, ink()));
        }
        QTextOption option;
        option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
        option.setUseDesignMetrics(true);
        option.setTabStopDistance(textWidth("    ", monoFont(11)));
        layout->setTextOption(option);
        layout->setFormats(formats);
        QList<Slice> slices;
        layout->beginLayout();
        for (QTextLine line = layout->createLine(); line.isValid(); line = layout->createLine()) {
            const qreal indent = slices.isEmpty() ? 0 : 26;
            line.setLineWidth(innerWidth() - indent);
            slices << Slice{16.5, [layout, indent, number = line.lineNumber()](QPainter& painter) {
                                painter.setPen(ink().text);
                                layout->lineAt(number).draw(&painter, {indent, 2});
                            }};
        }
        layout->endLayout();
        return slices;
    }

    [[nodiscard]] qreal frameWidth(const QList<Plate>& plates) const {
        return (m_width + plateGap) / static_cast<qreal>(plates.size()) - plateGap;
    }

    [[nodiscard]] qreal scaleInRow(const QList<Plate>& plates, qreal room) const {
        qreal scale = largestPlateScale;
        for (const Plate& plate : plates) {
            scale = std::min({scale, (frameWidth(plates) - 2 * plateInset) / plate.drawing.size.width(),
                              (room - plateTitleHeight - plateInset) / plate.drawing.size.height()});
        }
        return scale;
    }

    [[nodiscard]] Slice row(const QList<Plate>& plates, qreal room) const {
        const qreal scale = scaleInRow(plates, room);
        qreal height = 0;
        for (const Plate& plate : plates)
            height = std::max(height, plate.drawing.size.height() * scale + plateTitleHeight + plateInset);
        const auto paint = [plates, scale, size = QSizeF(frameWidth(plates), height)](QPainter& painter) {
            for (const Plate& plate : plates) {
                paintPlate(painter, plate, {{}, size}, scale);
                painter.translate(size.width() + plateGap, 0);
            }
        };
        return {height, paint, plateGap};
    }

    qreal m_width;
    qreal m_height;
};

} // namespace

QList<Slice> slicesOf(const Part& part, QSizeF page) {
    const Slicer slicer(page);
    QList<Slice> all = slicer.head(part);
    bool isUnderHeading = false;
    for (const Block& block : part.blocks) {
        QList<Slice> slices = std::visit(slicer, block);
        if (slices.isEmpty())
            continue;
        const bool isHeading = std::holds_alternative<Heading>(block);
        slices.first().spaceAbove = isHeading ? 22 : isUnderHeading ? 7 : blockGap;
        isUnderHeading = isHeading;
        // A question stays with what it asks about.
        all.last().keepsWithNext = all.last().keepsWithNext || std::holds_alternative<Callout>(block);
        all << slices;
    }
    return all;
}

QList<QList<Slice>> pagesOf(const QList<Slice>& slices, qreal pageHeight) {
    QList<QList<Slice>> pages(1);
    qreal used = 0;
    const auto makeRoom = [&](qreal height) {
        if (used > 0 && used + height > pageHeight) {
            pages.emplace_back();
            used = 0;
        }
    };
    for (auto first = slices.begin(); first != slices.end();) {
        const auto last =
            std::find_if(first, slices.end() - 1, [](const Slice& each) { return !each.keepsWithNext; });
        QList<Slice> together(first, last + 1);
        if (heightOf(together) - first->spaceAbove <= pageHeight)
            makeRoom(heightOf(together));
        for (Slice& slice : together) {
            makeRoom(slice.spaceAbove + slice.height);
            slice.spaceAbove = used > 0 ? slice.spaceAbove : 0;
            used += slice.spaceAbove + slice.height;
            pages.last() << slice;
        }
        first = last + 1;
    }
    return pages;
}

} // namespace pigscope::handout
