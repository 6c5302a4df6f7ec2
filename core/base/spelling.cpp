#include "core/base/spelling.h"

#include "core/base/wording.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace pigscope {

namespace {

/// Insertions, deletions, changes and swaps of neighbours. Letter case is free.
qsizetype editDistance(const QString& from, const QString& to) {
    QList<qsizetype> before;
    QList<qsizetype> last(to.size() + 1);
    std::iota(last.begin(), last.end(), 0);
    const auto same = [&](qsizetype row, qsizetype column) {
        return from[row].toLower() == to[column].toLower();
    };
    for (qsizetype row = 0; row < from.size(); ++row) {
        QList<qsizetype> next = {row + 1};
        for (qsizetype column = 0; column < to.size(); ++column) {
            next << std::min(
                {last[column + 1] + 1, next[column] + 1, last[column] + (same(row, column) ? 0 : 1)});
            if (row > 0 && column > 0 && same(row, column - 1) && same(row - 1, column))
                next.last() = std::min(next.last(), before[column - 1] + 1);
        }
        before = std::exchange(last, next);
    }
    return last.last();
}

} // namespace

QString suggestion(const QString& wrong, const QStringList& names) {
    constexpr qsizetype longestName = 80;
    qsizetype best = std::clamp<qsizetype>(wrong.size() / 3, 1, 3) + 1;
    QString closest;
    for (const QString& name : wrong.size() > longestName ? QStringList() : names) {
        if (std::abs(name.size() - wrong.size()) >= best || name == wrong)
            continue;
        if (const qsizetype distance = editDistance(wrong, name); distance < std::min(best, wrong.size())) {
            best = distance;
            closest = name;
        }
    }
    return closest.isEmpty() ? QString() : phrase("; did you mean %1?", inQuotes(closest));
}

} // namespace pigscope
