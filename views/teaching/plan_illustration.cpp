#include "views/teaching/plan_illustration.h"

#include "core/base/wording.h"
#include "views/export/step_text.h"
#include "views/picture/layout/placement.h"
#include "views/picture/pane_painter.h"

namespace pigscope::handout {
namespace {

QString sentenceOf(const QString& text) {
    return text.isEmpty() || text.endsWith('.') ? text : text + '.';
}

QStringList readersOf(const Box& box, const Pane& pane) {
    QStringList readers;
    for (const Link& link : pane.links) {
        if (const Box* reader = link.from == box.id ? pane.boxOf(link.to) : nullptr)
            readers << inQuotes(reader->title);
    }
    return readers;
}

/// Every stage with every operator, for someone who cannot see it.
QString spokenPlan(const Pane& pane) {
    QStringList sentences = {sentenceOf(pane.title)};
    for (const Box* box : pane.boxesInReadingOrder()) {
        QStringList rows;
        std::ranges::transform(box->rows, std::back_inserter(rows), &Row::spokenText);
        sentences << sentenceOf(box->spokenText() + (rows.isEmpty() ? "" : ": " + rows.join("; ")));
        if (const QStringList readers = readersOf(*box, pane); !readers.isEmpty())
            sentences << phrase("Its rows go to %1.", listed(readers));
    }
    return sentences.join(' ');
}

/// Which stage feeds which, or the operators of the only one.
QString outlineOf(const Pane& pane) {
    QStringList parts;
    for (const Box* box : pane.boxesInReadingOrder()) {
        const QStringList readers = readersOf(*box, pane);
        if (!readers.isEmpty())
            parts << phrase("%1 feeds %2", inQuotes(box->title), listed(readers));
        else if (std::ranges::count(pane.links, box->id, &Link::to) == 0)
            parts << inQuotes(box->title);
    }
    if (pane.boxes.size() != 1)
        return sentenceOf(listed(parts));
    constexpr qsizetype mostListedRows = 7;
    const QList<Row>& rows = pane.boxes.first().rows;
    QStringList telling;
    for (const Row& row : rows) {
        const bool isLandmark =
            row.style == RowStyle::Band || row.isChip() || row.icon == Icon::Load || row.icon == Icon::Store;
        if (isLandmark || (rows.size() <= mostListedRows && row.style == RowStyle::Operator))
            telling << row.text;
    }
    return phrase("One stage, %1: %2.", parts.value(0), telling.join("; "));
}

QStringList partsWith(Tone tone, const Pane& pane) {
    QStringList parts;
    for (const Box* box : pane.boxesInReadingOrder()) {
        const bool isWhole = box->tone == tone && (tone == Tone::Added || tone == Tone::Removed);
        if (isWhole)
            parts << inQuotes(box->title);
        for (const Row& row : box->rows) {
            if (!isWhole && row.tone == tone && row.style == RowStyle::Operator)
                parts << inQuotes(row.text);
        }
    }
    parts.removeDuplicates();
    return parts;
}

QString captionOf(const Picture& picture, const Comparison& step) {
    QStringList sentences;
    if (step.pass)
        sentences << sentenceOf(stepHeadline(step));
    const QString outline = outlineOf(picture.panes.before);
    sentences << (picture.hasAfter ? "Before: " + outline.left(1).toLower() + outline.mid(1) : outline);
    const auto addMarked = [&](const char* pattern, Tone tone, Side side) {
        if (const QStringList parts = partsWith(tone, picture.panes[side]); !parts.isEmpty())
            sentences << phrase(pattern, listed(parts));
    };
    addMarked("What blocks the rule (×): %1.", Tone::Blocking, Side::Before);
    if (picture.hasAfter) {
        addMarked("Removed (−): %1.", Tone::Removed, Side::Before);
        addMarked("Added (+): %1.", Tone::Added, Side::After);
    }
    return sentences.join(' ');
}

} // namespace

Result<Illustration> illustrationOf(const Comparison& step, const PictureOptions& options,
                                    WaitingLayout& layout) {
    const Sketch sketch = sketchOf(step, operatorsAround(step.before, blockingEvidence(step)), options);
    return layout.layOut(sketch.graph).map([&](const GraphLayout& places) {
        const Picture picture = placeSketch(sketch, places);
        Illustration figure{.caption = captionOf(picture, step)};
        for (const Side side : picture.hasAfter ? QList{Side::Before, Side::After} : QList{Side::Before}) {
            const Pane& pane = picture.panes[side];
            const auto paint = [pane, size = picture.size](QPainter& painter) {
                paintPane(painter, pane, Theme::light(), {}, {{}, size});
            };
            figure.plates << Plate{pane.title, {picture.size, spokenPlan(pane), paint}};
        }
        return figure;
    });
}

} // namespace pigscope::handout
