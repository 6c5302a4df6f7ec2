#pragma once

#include "core/advice/workload.h"

/// What several findings ask of a script's logical plan.
namespace pigscope::advice {

/// The relations that have at most so many rows on any data, such as those after a LIMIT or a GROUP ALL.
QHash<StatementKey, qint64> rowBounds(const Workload& workload);

/// GROUP ALL, or any other key that is a constant.
bool hasOneKey(const latin::Relation& group);

/// 1.0 and 1.00, two NaNs, and one instant in two zones are equal to a FILTER, and not to every kind of JOIN.
bool equalsExactly(const Operator& keyPart);

/// Whether `holds` is true of this relation or one that its rows come from. It does not look behind one that
/// `endsSearch`.
bool anyUpstream(const Workload& workload, const latin::Relation& relation,
                 const std::function<bool(const latin::Relation&)>& holds,
                 const std::function<bool(const latin::Relation&)>& endsSearch = {});

/// False too for a user's function, which may remember the rows before.
bool isKnownToBePure(const Operator& expression);

/// Whether no value can make it fail the job, so that it may see rows which a test used to keep from it.
bool cannotFail(const Operator& expression);

/// The column that an expression gives, if it does no more than cast one.
std::optional<int> columnUnderCasts(const Operator& expression);

/// A column as a statement can name it: by its name if that is its own, and else as `$2`.
QString columnText(const Schema& schema, int column);

/// The ones that take the groups of a GROUP with their bags: the FOREACHes, and what lies on the way to them.
/// Nothing if a bag gets anywhere else.
std::optional<QList<latin::RelationId>> bagReadersOf(const Workload& workload, const latin::Relation& group);

/// Where the argument of a function comes from, in a statement that reads the groups of a GROUP.
struct BagArgument {
    const Operator* call = nullptr;
    /// The operators of a block that the bag goes through on its way there.
    bool isFiltered = false;
    bool isPickedFirst = false;
    const Operator* distinct = nullptr;
};

/// Nothing unless the bag goes only into SIZE and algebraic functions, with at most a FILTER, a DISTINCT or a
/// choice of columns on the way.
std::optional<QList<BagArgument>> aggregatesOf(const Workload& workload,
                                               const QList<latin::RelationId>& readers);

} // namespace pigscope::advice
