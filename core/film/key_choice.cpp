#include "core/film/key_choice.h"

#include <algorithm>

namespace pigscope::film {
namespace {

constexpr int mostRowsWhole = 16;
constexpr qint64 mostRowsChosen = 12;
constexpr int mostKeysOfJoin = 4;
constexpr int mostKeysOfGroup = 6;

qint64 chipsFor(const QList<qint64>& rowsByInput, qint64 share) {
    qint64 chips = 0;
    for (const qint64 rows : rowsByInput)
        chips += std::min(rows, share);
    return chips;
}

/// The groups that have every input come first, and of those the ones that can be shown whole.
QList<TracedGroup> inOrderOfUse(const ShuffleTrace& survey, qint64 share) {
    QList<TracedGroup> groups = survey.groups;
    const auto flawsOf = [&](const TracedGroup& group) {
        return std::pair(group.rowsByInput.contains(0), std::ranges::max(group.rowsByInput) > share);
    };
    std::ranges::stable_sort(groups, {}, flawsOf);
    QHash<int, int> seen;
    QHash<QString, int> turns;
    for (const TracedGroup& group : std::as_const(groups))
        turns[group.key] = seen[group.partition]++;
    std::ranges::stable_sort(groups, {}, [&](const TracedGroup& group) {
        return std::pair(flawsOf(group).first, turns.value(group.key));
    });

    auto odd = std::ranges::find_if(
        groups, [&](const TracedGroup& group) { return survey.rows[group.rows.first()].keyHoldsNull; });
    if (odd == groups.end())
        odd = std::ranges::find_if(groups, [&](const TracedGroup& group) { return flawsOf(group).first; });
    if (odd == groups.end())
        return groups;
    const TracedGroup example = *odd;
    if (!flawsOf(groups.first()).first)
        groups.removeIf([&](const TracedGroup& group) { return flawsOf(group).first; });
    groups.insert(std::min<qsizetype>(2, groups.size()), example);
    return groups;
}

} // namespace

ShuffleTraceRequest surveyOf(const StageId& stage) {
    return {.stage = stage, .maxRows = 200};
}

std::optional<ShuffleTraceRequest> fewKeysOf(const ShuffleTrace& survey, const StageCounters& counters) {
    // Each call takes some room too.
    const bool fits = survey.rows.size() <= mostRowsWhole &&
                      2 * survey.rows.size() + survey.groups.size() <= 2 * mostRowsWhole + mostKeysOfJoin;
    if ((survey.complete && fits) || counters.hottestKeys.isEmpty())
        return std::nullopt;
    const int share = survey.inputs.size() > 2 ? 2 : 3;
    const qsizetype mostKeys = survey.inputs.size() > 1 ? mostKeysOfJoin : mostKeysOfGroup;
    const HotKey& hottest = counters.hottestKeys.first();
    ShuffleTraceRequest request{
        survey.stage, {hottest.key}, std::max(mostRowsWhole, static_cast<int>(survey.inputs.size())), share};
    qint64 chips = chipsFor(hottest.rowsByInput, share);
    for (const TracedGroup& group : inOrderOfUse(survey, share)) {
        const qint64 more = chipsFor(group.rowsByInput, share);
        if (request.keys.size() < mostKeys && chips + more <= mostRowsChosen &&
            !request.keys.contains(group.key)) {
            request.keys << group.key;
            chips += more;
        }
    }
    return request;
}

} // namespace pigscope::film
