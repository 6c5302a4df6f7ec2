// Graphviz decides the ranks and the horizontal places. Boxes hang from the top of their rank, and a link only
// bends in the gaps between ranks, so it never crosses a box.

#include "views/picture/layout/placement.h"

#include "views/picture/layout/link_labels.h"
#include "views/picture/layout/shelving.h"

namespace pigscope {
namespace {

constexpr qreal pictureMargin = 10;
constexpr qreal portSpacing = 56;
/// A link comes in straight for this long, to carry its arrowhead.
constexpr qreal arrowRoom = metrics::arrowLength + 1;
/// How far beside its box a link runs that cannot leave from the bottom.
constexpr qreal sideStep = 13;

struct Rank {
    qreal top = 0;
    qreal bottom = 0;
};

void moveBox(Box& box, QPointF offset) {
    box.rect.translate(offset);
    for (Row& row : box.rows) {
        row.rect.translate(offset);
        for (Lane& lane : row.lanes)
            lane.x += offset.x();
    }
    for (QRectF& card : box.cards)
        card.translate(offset);
}

/// The room of each operator that feeds the link, with what is shown of it below.
QList<QRectF> feedersOf(const Box& box, const Link& link) {
    QList<QRectF> rects;
    OperatorId feeder;
    for (const Row& row : box.rows) {
        if (row.feeds.contains(link.to)) {
            feeder = row.op;
            rects << row.rect;
        } else if (!feeder.isEmpty() && row.op == feeder) {
            rects.last() |= row.rect;
        }
    }
    return rects;
}

/// The start of a link, up to where it is at the bottom of its box or beside it.
void leaveBox(Link& link, const Box& box, const QRectF& feeder, qreal x, qreal towards) {
    const QRectF below(feeder.bottomLeft() + QPointF(1, 1), QPointF(feeder.right() - 1, box.rect.bottom()));
    const bool isCovered = !feeder.isNull() && std::ranges::any_of(box.rows, [&](const Row& row) {
        return row.rect.intersects(below);
    });
    const bool isAtLeft = feeder.left() - box.rect.left() < 3 * metrics::boxPadding;
    const bool isAtRight = box.rect.right() - feeder.right() < 3 * metrics::boxPadding;
    if (isCovered && (isAtLeft || isAtRight)) {
        const bool goesLeft = isAtLeft && (!isAtRight || towards < box.rect.center().x());
        const QPointF start(goesLeft ? box.rect.left() : box.rect.right(), feeder.center().y());
        const QPointF bend = start + QPointF(goesLeft ? -sideStep : sideStep, 0);
        link.lead = {{goesLeft ? feeder.left() : feeder.right(), start.y()}, start};
        link.path.moveTo(start);
        link.path.quadTo(bend, bend + QPointF(0, sideStep));
        return;
    }
    link.path.moveTo(x, box.rect.bottom());
    if (!feeder.isNull() && !isCovered && below.height() > metrics::boxPadding + 1)
        link.lead = {x, feeder.bottom(), x, box.rect.bottom()};
}

qreal heightOf(const Sketch::Slot& slot) {
    return std::max(slot.before.rect.height(), slot.after.rect.height());
}

class Placer {
public:
    Placer(const Sketch& sketch, const GraphLayout& layout)
        : m_sketch(sketch), m_layout(shelved(sketch.graph, layout, sketch.hasAfter ? 1 : 1.8)) {
        spaceRanks();
    }

    [[nodiscard]] Pane paneOf(Side side) const {
        Pane pane{m_sketch.titles[side]};
        QList<Box> boxes;
        for (qsizetype slot = 0; slot < m_sketch.places.size(); ++slot) {
            Box box = m_sketch.places[slot][side];
            const Rank& rank = m_ranks[m_layout.ranks[slot]];
            const qreal top = box.isGroup ? (rank.top + rank.bottom - box.rect.height()) / 2 : rank.top;
            moveBox(box, {std::round(m_layout.centres[slot] - box.rect.width() / 2), std::round(top)});
            boxes << box;
            if (!box.id.isEmpty())
                pane.boxes << box;
        }

        const QList<Sketch::SlotLink>& links = m_sketch.links[side];
        QList<QList<QRectF>> feeders;
        QList<QRectF> sources;
        QList<QRectF> targets;
        for (const Sketch::SlotLink& sketched : links) {
            const auto [from, to] = m_sketch.graph.arrows[sketched.arrow];
            feeders << feedersOf(boxes[from], sketched.link);
            sources << feeders.last().value(0, boxes[from].rect);
            targets << boxes[to].rect;
        }
        const QList<qreal> starts = ports(links, sources, End::Start);
        const QList<qreal> tips = ports(links, targets, End::Tip);
        for (qsizetype index = 0; index < links.size(); ++index) {
            const qsizetype arrow = links[index].arrow;
            const auto add = [&](Link link, const QRectF& feeder, qreal x) {
                leaveBox(link, boxes[m_sketch.graph.arrows[arrow].first], feeder, x, courseOf(arrow)[1]);
                route(link.path, arrow, {tips[index], targets[index].top()});
                pane.links << link;
            };
            const Link& first = links[index].link;
            add(first, feeders[index].value(0), starts[index]);
            for (const QRectF& feeder : feeders[index].mid(1))
                add({first.from, first.to, first.tone}, feeder, feeder.center().x());
        }
        placeLabels(pane);
        return pane;
    }

private:
    enum class End { Start, Tip };

    /// Where an arrow is on each rank, from its first box to its last.
    [[nodiscard]] QList<qreal> courseOf(qsizetype arrow) const {
        const auto [from, to] = m_sketch.graph.arrows[arrow];
        return QList{m_layout.centres[from]} + m_layout.lanes[arrow] + QList{m_layout.centres[to]};
    }

    /// A gap grows with the distance that links travel sideways in it.
    void spaceRanks() {
        const qsizetype count = m_layout.ranks.isEmpty() ? 0 : *std::ranges::max_element(m_layout.ranks) + 1;
        QList<qreal> heights(count);
        QList<qreal> sideways(count);
        for (qsizetype slot = 0; slot < m_sketch.places.size(); ++slot)
            heights[m_layout.ranks[slot]] =
                std::max(heights[m_layout.ranks[slot]], heightOf(m_sketch.places[slot]));
        for (qsizetype arrow = 0; arrow < m_sketch.graph.arrows.size(); ++arrow) {
            const QList<qreal> course = courseOf(arrow);
            const qsizetype first = m_layout.ranks[m_sketch.graph.arrows[arrow].first];
            for (qsizetype step = 1; step < course.size(); ++step)
                sideways[first + step - 1] =
                    std::max(sideways[first + step - 1], std::abs(course[step] - course[step - 1]));
        }
        const auto isRibbon = [](const Sketch::SlotLink& each) { return each.link.width > 0; };
        const qreal leastGap =
            std::ranges::any_of(m_sketch.links.before + m_sketch.links.after, isRibbon) ? 46 : 38;
        qreal top = 0;
        for (qsizetype rank = 0; rank < count; ++rank) {
            m_ranks << Rank{top, top + heights[rank]};
            top += heights[rank] + std::round(std::min(leastGap + sideways[rank] / 14, 140.0));
        }
    }

    /// Spreads the links that end at one rectangle over its width, in the order of where they go or come from.
    [[nodiscard]] QList<qreal> ports(const QList<Sketch::SlotLink>& links, const QList<QRectF>& rects,
                                     End end) const {
        QMap<std::pair<qreal, qreal>, QList<std::pair<qreal, qsizetype>>> linksAt;
        for (qsizetype index = 0; index < links.size(); ++index) {
            const QList<qreal> course = courseOf(links[index].arrow);
            linksAt[{rects[index].x(), rects[index].y()}]
                << std::pair(course[end == End::Start ? 1 : course.size() - 2], index);
        }
        QList<qreal> places(links.size());
        for (QList<std::pair<qreal, qsizetype>>& sharing : linksAt) {
            const QRectF& rect = rects[sharing.first().second];
            const auto count = static_cast<qreal>(sharing.size());
            const qreal spacing = std::min(portSpacing, (rect.width() - metrics::groupHeight) / count);
            qreal x = rect.center().x() - spacing * (count - 1) / 2;
            std::ranges::sort(sharing);
            for (const auto& [towards, index] : std::as_const(sharing))
                places[index] = std::exchange(x, x + spacing);
        }
        return places;
    }

    void route(QPainterPath& path, qsizetype arrow, QPointF tip) const {
        qsizetype rank = m_layout.ranks[m_sketch.graph.arrows[arrow].first];
        const QList<qreal> course = m_layout.lanes[arrow] + QList{tip.x()};
        for (const qreal& x : course) {
            const QPointF from(path.currentPosition().x(), m_ranks[rank].bottom);
            rank = std::min(rank + 1, m_ranks.size() - 1);
            // However many ranks it goes straight through, that is one line.
            if (x == from.x() && &x != &course.last())
                continue;
            const QPointF to(x, m_ranks[rank].top - arrowRoom);
            const qreal bend = (to.y() - from.y()) * 0.62;
            path.lineTo(from);
            path.cubicTo(from + QPointF(0, bend), to - QPointF(0, bend), to);
        }
        path.lineTo(tip);
    }

    const Sketch& m_sketch;
    GraphLayout m_layout;
    QList<Rank> m_ranks;
};

} // namespace

Picture placeSketch(const Sketch& sketch, const GraphLayout& layout) {
    const Placer placer(sketch, layout);
    Picture picture{{}, {placer.paneOf(Side::Before), placer.paneOf(Side::After)}, sketch.hasAfter};
    QRectF bounds;
    for (const Side side : bothSides) {
        for (const Box& box : std::as_const(picture.panes[side].boxes))
            bounds |= box.rect;
        for (const Link& link : std::as_const(picture.panes[side].links))
            bounds |= link.bounds();
    }
    bounds = bounds.adjusted(-pictureMargin, -pictureMargin, pictureMargin, pictureMargin).toAlignedRect();
    picture.size = bounds.size();
    for (const Side side : bothSides) {
        for (Box& box : picture.panes[side].boxes)
            moveBox(box, -bounds.topLeft());
        for (Link& link : picture.panes[side].links) {
            link.path.translate(-bounds.topLeft());
            link.labelRect.translate(-bounds.topLeft());
            link.lead.translate(-bounds.topLeft());
        }
    }
    return picture;
}

} // namespace pigscope
