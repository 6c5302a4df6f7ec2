#pragma once

#include "views/teaching/blocks.h"

namespace pigscope::handout {

/// A strip across the page that no page break may cut.
struct Slice {
    qreal height = 0;
    /// From its own top left corner.
    std::function<void(QPainter&)> paint;
    /// It is dropped at the top of a page.
    qreal spaceAbove = 0;
    bool keepsWithNext = false;
};

/// None is higher than `page`, which is the room inside the margins.
QList<Slice> slicesOf(const Part& part, QSizeF page);

/// Slices that keep together are parted only if no page could hold them.
QList<QList<Slice>> pagesOf(const QList<Slice>& slices, qreal pageHeight);

} // namespace pigscope::handout
