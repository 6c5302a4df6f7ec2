#include "views/canvas/viewport.h"

#include "views/style/theme.h"

#include <cmath>

namespace pigscope {
namespace {

constexpr qreal smallestScale = 0.005;
constexpr qreal largestScale = 4;
/// A plan that is shown whole may have smaller text than one that must be scrolled anyway.
constexpr qreal smallestWholeScale = 0.74;
constexpr qreal scrollingScale = 0.88;

/// For a class, the picture takes all the room that there is.
qreal largestFittedScale() {
    return uiScale() > 1 ? 1.7 * uiScale() : 1.15;
}

/// The middle of a window of that extent, as near to `wanted` as it can be without leaving the picture.
qreal keptInside(qreal wanted, qreal window, qreal picture) {
    return window >= picture ? picture / 2 : std::clamp(wanted, window / 2, picture - window / 2);
}

} // namespace

QTransform Viewport::toPane(QSizeF pane) const {
    // On whole pixels, so that lines stay sharp.
    const QPoint origin = (QPointF(pane.width(), pane.height()) / 2 - centre * scale).toPoint();
    return QTransform::fromTranslate(origin.x(), origin.y()).scale(scale, scale);
}

Viewport Viewport::panned(QPointF pixels) const {
    return {scale, centre - pixels / scale};
}

Viewport Viewport::zoomed(qreal factor, QPointF about) const {
    const qreal next = std::clamp(scale * factor, smallestScale, largestScale);
    return {next, centre + about / scale - about / next};
}

Viewport Viewport::revealing(const QRectF& rect, QSizeF pane) const {
    const QSizeF half = pane / scale / 2;
    const QRectF wanted = rect.adjusted(-8, -8, 8, 8);
    const auto near = [](qreal middle, qreal low, qreal high, qreal reach) {
        return std::min(std::max(middle, high - reach), low + reach);
    };
    return {scale,
            {near(centre.x(), wanted.left(), wanted.right(), half.width()),
             near(centre.y(), wanted.top(), wanted.bottom(), half.height())}};
}

Viewport Viewport::towards(const Viewport& other, qreal part) const {
    return {std::lerp(scale, other.scale, part), centre + (other.centre - centre) * part};
}

Viewport Viewport::around(const QRectF& rect, QSizeF pane) {
    return {fitting(rect.size() + QSizeF(48, 48), pane).scale, rect.center()};
}

Viewport Viewport::fitting(QSizeF picture, QSizeF pane) {
    if (picture.isEmpty())
        return {};
    const qreal scale = std::min(pane.width() / picture.width(), pane.height() / picture.height());
    return {std::clamp(scale, smallestScale, largestFittedScale()), QRectF({}, picture).center()};
}

Viewport Viewport::readable(QSizeF picture, QSizeF pane, const QRectF& focus) {
    const Viewport whole = fitting(picture, pane);
    // Nobody pans with a remote, so presentation mode too shows a plan whole for as long as it can be read.
    if (whole.scale >= smallestWholeScale)
        return whole;
    // Even in presentation mode, smaller text is better than boxes that are cut at the sides.
    const qreal acrossPane = pane.width() / picture.width();
    const qreal scale =
        acrossPane >= smallestWholeScale ? std::min(acrossPane, scrollingScale * uiScale()) : scrollingScale;
    const QSizeF window = pane / scale;
    // Of a box that is higher than the pane, the title is to be seen.
    const QPointF wanted =
        focus.isEmpty()
            ? QPointF(picture.width() / 2, 0)
            : QPointF(focus.center().x(), std::min(focus.center().y(), focus.top() - 12 + window.height() / 2));
    return {scale,
            {keptInside(wanted.x(), window.width(), picture.width()),
             keptInside(wanted.y(), window.height(), picture.height())}};
}

} // namespace pigscope
