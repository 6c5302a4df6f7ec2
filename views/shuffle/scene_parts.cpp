#include "views/shuffle/scene_parts.h"

#include "core/base/wording.h"
#include "views/style/text_wrap.h"

#include <QFontMetricsF>

#include <cmath>

namespace pigscope::scene {
namespace {

constexpr Lettering keyLettering{.isBold = true, .isCentred = true};
constexpr Lettering bytesLettering{.pixels = 10, .isMono = true, .isCentred = true};
constexpr Lettering captionLettering{.ink = Ink::Muted, .pixels = 12};
constexpr Lettering readingLettering{.pixels = 12, .isBold = true};
constexpr qreal cellPadding = 12;

qreal barWidth(const Gauge& reading, qreal most = 110) {
    return std::min(most, static_cast<qreal>(std::max<qint64>({reading.top, reading.value, 1})) * 21);
}

SceneShape lettered(const Lettering& lettering) {
    return {.kind = SceneShape::Kind::Text,
            .ink = lettering.ink,
            .pixels = lettering.pixels,
            .isBold = lettering.isBold,
            .isMono = lettering.isMono,
            .isCentred = lettering.isCentred};
}

QString hexOf(const QByteArray& bytes) {
    constexpr qsizetype mostBytes = 8;
    return QString::fromLatin1(bytes.left(mostBytes).toHex(' ')) + (bytes.size() > mostBytes ? "…" : "");
}

/// The key, the index and the secondary key.
QStringList keyCellsOf(const Chip& row, bool showsBytes) {
    if (!showsBytes || row.keyBytes.isEmpty())
        return {row.key, toText(row.input), row.secondaryKey};
    return {hexOf(row.keyBytes.chopped(1)), hexOf(row.keyBytes.last(1)), hexOf(row.secondaryBytes)};
}

Shapes keyCells(const QString& id, const Chip& row, const QRectF& whole, const ChipSize& size) {
    const QStringList texts = keyCellsOf(row, size.showsBytes);
    const std::array widths = {size.key, size.index, row.secondaryKey.isEmpty() ? 0 : size.secondary};
    const std::array inks = {row.keyHoldsNull ? Ink::Muted : Ink::Text, inkOfInput(row.input), Ink::Text};
    Shapes shapes = {
        box(id + "/cells",
            {whole.x() + 1, whole.y() + 1, widths[0] + widths[1] + widths[2] - 1, whole.height() - 2},
            Ink::None, Ink::Panel, 4)};
    qreal left = whole.x();
    for (size_t cell = 0; cell < widths.size(); ++cell) {
        if (widths.at(cell) == 0)
            continue;
        Lettering lettering = size.showsBytes ? bytesLettering : keyLettering;
        lettering.ink = inks.at(cell);
        lettering.pixels -= row.keyHoldsNull && cell == 0 && !size.showsBytes ? 1 : 0;
        if (cell > 0)
            shapes << box(phrase("%1/rule%2", id, cell), {left - 0.5, whole.y() + 5, 1, whole.height() - 10},
                          Ink::None, Ink::Rule, 0);
        shapes << text(phrase("%1/cell%2", id, cell),
                       {left + 3, whole.y(), widths.at(cell) - 6, whole.height()},
                       texts[static_cast<qsizetype>(cell)], lettering);
        left += widths.at(cell);
    }
    return shapes;
}

} // namespace

SceneShape box(const QString& id, const QRectF& rect, Ink ink, Ink fill, qreal radius) {
    return {.id = id, .rect = rect, .ink = ink, .fill = fill, .radius = radius};
}

SceneShape curve(const QString& id, QPointF from, QPointF to, Ink ink) {
    return {.id = id,
            .kind = SceneShape::Kind::Curve,
            .rect = {from, to},
            .ink = ink,
            .lineWidth = 2,
            .entry = from - to};
}

qreal Lettering::widthOf(const QString& text) const {
    return textWidth(text, lettered(*this).font());
}

SceneShape text(const QString& id, const QRectF& rect, const QString& words, const Lettering& lettering) {
    SceneShape shape = lettered(lettering);
    shape.id = id;
    shape.rect = rect;
    // No letter is much wider than it is high, so most texts need no measuring.
    const bool surelyFits = static_cast<qreal>(words.size() * lettering.pixels) < rect.width();
    shape.text =
        surelyFits ? words : QFontMetricsF(shape.font()).elidedText(words, Qt::ElideMiddle, rect.width() + 0.5);
    if (shape.text != words)
        shape.wholeText = words;
    return shape;
}

ChipSize chipSizeOf(const Film& film, bool showsBytes) {
    const Lettering& lettering = showsBytes ? bytesLettering : keyLettering;
    const qreal widest = showsBytes ? 170 : film.kind == FilmKind::Distinct ? 190 : 96;
    const auto widen = [&](qreal& width, const QString& words) {
        if (!words.isEmpty())
            width =
                std::max(width, std::clamp(std::ceil(lettering.widthOf(words)) + cellPadding, 27.0, widest));
    };
    ChipSize size{.rowWidth = 120, .showsBytes = showsBytes};
    qreal value = 0;
    qreal whole = 0;
    for (const Reel& reel : film.reels) {
        for (const Chip& row : reel.chips) {
            const QStringList cells = keyCellsOf(row, showsBytes);
            widen(size.key, cells[0]);
            widen(size.secondary, cells[2]);
            size.index = !row.key.isEmpty() && reel.sources.size() > 1 ? 25 : 0;
            value = std::max(value, Lettering().widthOf(row.value));
            whole = std::max(whole, Lettering().widthOf(fieldsText(row.cells, "  ")));
        }
        for (const QString& row : rowTextsOf(reel))
            size.rowWidth = std::max(size.rowWidth, std::min(rowLettering.widthOf(row) + 32, 290.0));
    }
    const qreal keys = size.key + size.index + size.secondary;
    size.width =
        std::max({keys + std::min(value, keys > 0 ? 120.0 : 170.0), std::min(whole, 150.0), 100.0}) + 18;
    return size;
}

Shapes chip(const QString& id, const Chip& row, QPointF topLeft, const ChipSize& size, const ChipLook& look) {
    const QRectF whole(topLeft, QSizeF(size.width, size.height()));
    const bool hasKey = look.isKeyed && !row.key.isEmpty();
    const qreal secondary = row.secondaryKey.isEmpty() ? 0 : size.secondary;
    Shapes shapes = {box(id, whole, inkOfInput(row.input), fillOfInput(row.input), 5)};
    shapes.first().lineWidth = look.isLit ? 1.7 : 1;
    if (hasKey)
        shapes << keyCells(id, row, whole, size);
    shapes << text(id + "/value",
                   whole.adjusted((hasKey ? size.key + size.index + secondary : 0) + 8, 0, -5, 0),
                   hasKey ? row.value : fieldsText(row.cells, "  "), {});
    if (look.reading) {
        const qreal read = size.key + (look.reading->readsIndex ? size.index : 0) +
                           (look.reading->readsSecondary ? secondary : 0);
        shapes
            .emplace_back(box(id + "/read", {whole.x() - 1, whole.y() - 1, read + 2, whole.height() + 2},
                              Ink::Reading, Ink::None, 6))
            .lineWidth = 2;
    }
    for (SceneShape& shape : shapes) {
        shape.opacity = look.opacity;
        shape.entry = look.entry;
    }
    return shapes;
}

QStringList rowTextsOf(const Reel& reel) {
    constexpr qsizetype longestPadded = 8;
    constexpr qsizetype mostFields = 24;
    QList<qsizetype> widths(mostFields);
    for (const OutRow& row : reel.rows) {
        for (qsizetype field = 0; field < std::min(row.cells.size(), mostFields); ++field)
            widths[field] =
                std::max(widths[field], std::min(fieldsText({row.cells[field]}).size(), longestPadded));
    }
    QStringList texts;
    for (const OutRow& row : reel.rows) {
        QStringList fields;
        for (const QString& cell : row.cells.mid(0, mostFields))
            fields << fieldsText({cell}).leftJustified(
                fields.size() + 1 < row.cells.size() ? widths[fields.size()] : 0);
        texts << fields.join(row.cells.size() > 4 ? " " : "  ");
    }
    return texts;
}

Shapes legend(const Reel& reel, const Beat& beat, QPointF topLeft, qreal width) {
    const auto shortest = std::ranges::min_element(reel.chips, {}, [](const Chip& row) {
        return std::tuple(row.keyHoldsNull, row.secondaryKey.isEmpty(), -row.input, row.key.size());
    });
    Chip sample{.input = shortest->input,
                .key = shortest->key.size() > 3 ? "key" : shortest->key,
                .secondaryKey = shortest->secondaryKey.isEmpty() ? "" : "2nd"};
    ChipSize size{.key = 33,
                  .index = reel.sources.size() > 1 ? 25.0 : 0,
                  .secondary = sample.secondaryKey.isEmpty() ? 0 : 35.0};
    size.width = size.key + size.index + size.secondary + 1;
    Shapes shapes;
    QRectF row(topLeft, QSizeF(width, legendRowHeight));
    for (const KeyReader reader : allKeyReaders) {
        const QString id = "legend/" + toText(reader);
        const KeyUse& use = reel.useBy(reader);
        const QRectF words = row.adjusted(size.width + 24, 0, -4, 0);
        shapes.emplace_back(box(id + "/lit", row, Ink::None, Ink::ReadingFill, 7)).opacity =
            beat.reader == reader ? 1 : 0;
        shapes << chip(id, sample, {row.x() + 11, row.center().y() - size.height() / 2}, size,
                       {.reading = use});
        shapes << text(id + "/name", words.adjusted(0, 6, 0, -24),
                       toText(reader) + (use.isBroken ? " (broken)" : ""),
                       {.ink = use.isBroken ? Ink::Bad : Ink::Text, .isBold = true});
        shapes << text(id + "/note", words.adjusted(0, 24, 0, -6), use.note, {.ink = Ink::Muted, .pixels = 12});
        row.translate(0, legendRowHeight);
    }
    return shapes;
}

qreal Gauge::width() const {
    return captionLettering.widthOf(caption) + barWidth(*this) + readingLettering.widthOf(text) + 16;
}

Shapes gauge(const QString& id, const Gauge& reading, const QRectF& area) {
    constexpr qreal line = 20;
    constexpr qreal barHeight = 12;
    constexpr qint64 mostCells = 12;
    const bool isStacked = area.height() >= 3 * line;
    const qreal captionWidth = captionLettering.widthOf(reading.caption) + 8;
    const auto top = std::max<qint64>({reading.top, reading.value, 1});
    const qreal width = isStacked ? barWidth(reading, area.width() - 20) : barWidth(reading);
    const QRectF bar(area.x() + (isStacked ? 0 : captionWidth),
                     area.y() + (isStacked ? line : 0) + (line - barHeight) / 2, width, barHeight);
    Shapes shapes = {
        text(id + "/caption", {area.x(), area.y(), captionWidth, line}, reading.caption, captionLettering)};
    if (top > mostCells) {
        const qreal filled =
            reading.value == 0
                ? 0
                : std::max(width * static_cast<qreal>(reading.value) / static_cast<qreal>(top), 3.0);
        shapes << box(id + "/bar", bar, Ink::Outline, Ink::None, 3)
               << box(id + "/level", {bar.topLeft(), QSizeF(filled, barHeight)}, Ink::None, reading.ink, 3);
    }
    for (qint64 cell = 0; top <= mostCells && cell < top; ++cell) {
        const qreal step = width / static_cast<qreal>(top);
        const QRectF rect(bar.x() + step * static_cast<qreal>(cell), bar.y(), step - 3, barHeight);
        shapes.emplace_back(box(phrase("%1/slot%2", id, cell), rect, Ink::Outline, Ink::None, 3)).isDashed =
            true;
        if (cell < reading.value)
            shapes << box(phrase("%1/cell%2", id, cell), rect, reading.ink, reading.ink, 3);
    }
    const QRectF words =
        isStacked ? QRectF(area.x(), area.y() + 2 * line, area.width(), line)
                  : QRectF(QPointF(bar.right() + 6, area.y()), QPointF(area.right(), area.y() + line));
    return shapes << text(id + "/text", words, reading.text, readingLettering);
}

} // namespace pigscope::scene
