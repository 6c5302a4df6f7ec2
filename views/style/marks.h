#pragma once

#include "core/passes/decision.h"
#include "views/style/theme.h"

class QPainter;

namespace pigscope {

Tone toneOf(Status status);
Tone toneOf(const Finding& finding);
Tone toneOf(const Decision& decision);

/// Draws the tone's mark, 10 pixels across: + − ✕ ? ✓ or –. They are strokes, so they need no font.
void paintMark(QPainter& painter, Tone tone, QPointF centre, const QColor& colour);

/// Draws how bad a problem is, 15 pixels across: a red disc for `Error`, an amber triangle for `Blocking`, and
/// else a blue disc with an i.
void paintBadge(QPainter& painter, Tone tone, QPointF centre, const Theme& theme);
/// For what is in both of two plans, and has changed.
void paintTilde(QPainter& painter, QPointF centre, const QColor& colour);
void paintChevron(QPainter& painter, Qt::ArrowType direction, QPointF centre, const QColor& colour);

} // namespace pigscope
