#pragma once

#include "core/passes/decision.h"
#include "views/style/theme.h"

#include <QPainterPath>

/// A before and an after as plain geometry and text. The window and every export paint this and nothing else.
namespace pigscope {

enum class Side { Before, After };

template <typename T>
struct Sided {
    T before;
    T after;

    T& operator[](Side side) { return side == Side::Before ? before : after; }
    const T& operator[](Side side) const { return side == Side::Before ? before : after; }
};

inline constexpr std::array bothSides = {Side::Before, Side::After};

/// What can be pointed at: a stage, one of its operators, or an edge that leaves it.
struct Spot {
    StageId stage;
    OperatorId op;
    StageId edgeTo;

    [[nodiscard]] bool isStage() const { return op.isEmpty() && edgeTo.isEmpty(); }

    friend bool operator==(const Spot&, const Spot&) = default;
    friend size_t qHash(const Spot& spot, size_t seed = 0) {
        return qHashMulti(seed, spot.stage, spot.op, spot.edgeTo);
    }
};

enum class RowStyle {
    Operator,
    /// The heading of a job's Map, Combine, Shuffle or Reduce.
    Band,
    Note,
    /// A line of measured numbers.
    Figure,
    /// An input of a Package, which is held whole, or else passes through in rows, batches or partial results.
    Held,
    Streamed,
    /// A nested plan, or Pig's own text, under an operator that is open.
    Detail,
};

struct Row {
    RowStyle style = RowStyle::Operator;
    /// The same on both sides for what survives.
    QString key;
    QString text;
    Tone tone = Tone::Plain;
    /// The operator that the row is, or is about.
    OperatorId op;
    /// The operators that light this row when they are evidence.
    QList<OperatorId> covers;
    QList<OperatorId> origins;
    /// What it does, and Pig's own text for it.
    QString tip;
    bool isOpen = false;
    /// A measured number, at the right.
    QString figure;

    QStringList lines;
    QRectF rect;
};

struct Box {
    StageId id;
    /// The stage that it stands in place of, or its own id.
    StageId slot;
    QString title;
    QString tag;
    Tone tone = Tone::Plain;
    bool isGroup = false;
    /// What it is called from afar, where its rows cannot be read.
    QString name;
    QRectF rect;
    QList<Row> rows;
    QList<QLineF> dividers;
};

struct Link {
    StageId from;
    StageId to;
    Tone tone = Tone::Plain;
    /// It ends at the arrow's tip.
    QPainterPath path;
    QString label;
    /// Empty when there is no free place for the label.
    QRectF labelRect;

    [[nodiscard]] QRectF bounds() const { return path.controlPointRect().adjusted(-1, 0, 1, 0) | labelRect; }
};

struct Pane {
    QString title;
    QList<Box> boxes;
    QList<Link> links;

    [[nodiscard]] const Box* boxOf(const StageId& stage) const;
    [[nodiscard]] const Row* rowOf(const Spot& spot) const;
    [[nodiscard]] const Link* linkOf(const Spot& spot) const;
    /// Empty if the pane does not show it.
    [[nodiscard]] QRectF rectOf(const Spot& spot) const;
    [[nodiscard]] std::optional<Spot> spotAt(QPointF point) const;
    /// What comes next when an arrow key moves on from `spot`.
    [[nodiscard]] std::optional<Spot> neighbourOf(const Spot& spot, QPointF direction) const;
};

struct Picture {
    /// Of each pane. What survives has the same place in both.
    QSizeF size;
    Sided<Pane> panes;
    /// A plan on its own is drawn in the before pane.
    bool hasAfter = true;
};

/// The sizes that measuring and painting must agree on.
namespace metrics {
constexpr qreal headerHeight = 27;
constexpr qreal boxPadding = 5;
constexpr qreal titleInset = 10;
constexpr qreal groupHeight = 30;
constexpr qreal markWidth = 15;
constexpr qreal chevronWidth = 15;

QFont titleFont();
QFont tagFont();
QFont linkFont();
QFont fontOf(RowStyle style);
qreal lineHeightOf(RowStyle style);
/// From the row's left edge to its text.
qreal insetOf(RowStyle style);
} // namespace metrics

} // namespace pigscope
