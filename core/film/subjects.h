#pragma once

#include "core/film/film.h"
#include "core/inspect/comparison.h"

namespace pigscope {

/// A join, group, sort or union that can be played.
struct FilmSubject {
    /// In the plan before jobs are merged, where each has a stage of its own.
    StageId stage;
    FilmKind kind = FilmKind::Join;
    QString title;
    SourceLocation source;
    /// Of a join that is one operator.
    OperatorId join;

    friend bool operator==(const FilmSubject&, const FilmSubject&) = default;
};

/// In the order of the plan.
QList<FilmSubject> subjectsOf(const Trace& trace);

/// Those that are played in a stage of any plan of their trace. With an operator, its own come first.
QList<FilmSubject> subjectsIn(const QList<FilmSubject>& subjects, const Stage& stage,
                              const OperatorId& op = {});

/// The one that the step is about, or else the first join, or else the first.
std::optional<FilmSubject> subjectOf(const QList<FilmSubject>& subjects, const Comparison& step);

} // namespace pigscope
