#include "core/film/subjects.h"

#include "core/describe/label.h"
#include "core/describe/stage_title.h"
#include "core/film/takes.h"
#include "core/inspect/history.h"
#include "core/plan/graph.h"

namespace pigscope {
namespace {

std::optional<FilmKind> filmKindOf(const Stage& stage, const Duty& duty) {
    switch (duty.kind) {
    case Duty::Kind::Join: return FilmKind::Join;
    case Duty::Kind::SkewedJoin: return FilmKind::SkewedJoin;
    case Duty::Kind::Group: return FilmKind::Group;
    case Duty::Kind::Distinct: return FilmKind::Distinct;
    case Duty::Kind::Sort: return FilmKind::Sort;
    case Duty::Kind::Union: return FilmKind::Union;
    default: return stage.shufflesUnion ? std::optional(FilmKind::Union) : std::nullopt;
    }
}

bool isSameStatement(const SourceLocation& left, const SourceLocation& right) {
    return left.line > 0 && left.line == right.line && left.column == right.column && left.file == right.file;
}

bool isPlayedIn(const FilmSubject& subject, const Stage& stage) {
    if (stage.kind == StageKind::Statement)
        return isSameStatement(subject.source, stage.source);
    const auto isItsOwn = [&](const Operator* op) {
        return (op->is<ops::Join>() || op->is<ops::Package>()) && isSameStatement(op->source, subject.source);
    };
    // Merged jobs and vertex groups know what they were made from.
    return (subject.join.isEmpty() &&
            (stage.id == subject.stage || stage.lineage.origins.contains(subject.stage))) ||
           (stage.isGroup() && isSameStatement(stage.source, subject.source)) ||
           std::ranges::any_of(operatorsOf(stage), isItsOwn);
}

} // namespace

QList<FilmSubject> subjectsOf(const Trace& trace) {
    const Plan plan = film::unmergedPlanOf(trace);
    const QHash<StageId, Duty> duties = dutiesOf(plan);
    QList<FilmSubject> subjects;
    for (const Stage* stage : inDependencyOrder(plan)) {
        Duty duty = duties.value(stage->id);
        if (const std::optional<FilmKind> kind = filmKindOf(*stage, duty)) {
            duty.kind = kind == FilmKind::Union ? Duty::Kind::Union : duty.kind;
            subjects << FilmSubject{stage->id, *kind, titleOf(plan, *stage, duty), duty.source};
        }
        for (const Operator* join : operatorsOfKind<ops::Join>(*stage))
            subjects << FilmSubject{stage->id, FilmKind::MapJoin, label(plan, *stage, *join), join->source,
                                    join->id};
    }
    return subjects;
}

QList<FilmSubject> subjectsIn(const QList<FilmSubject>& subjects, const Stage& stage, const OperatorId& op) {
    QList<FilmSubject> found = subjects;
    found.removeIf([&](const FilmSubject& subject) { return !isPlayedIn(subject, stage); });
    if (const Operator* chosen = findOperator(&stage, op))
        std::stable_partition(found.begin(), found.end(), [&](const FilmSubject& subject) {
            return isSameStatement(subject.source, chosen->source);
        });
    return found;
}

std::optional<FilmSubject> subjectOf(const QList<FilmSubject>& subjects, const Comparison& step) {
    const Stage* target = step.verdict ? step.before.find(step.verdict->target) : nullptr;
    if (const QList<FilmSubject> own = target ? subjectsIn(subjects, *target) : QList<FilmSubject>();
        !own.isEmpty())
        return own.first();
    const auto join = std::ranges::find(subjects, FilmKind::Join, &FilmSubject::kind);
    return subjects.isEmpty() ? std::nullopt : std::optional(join == subjects.end() ? subjects.first() : *join);
}

} // namespace pigscope
