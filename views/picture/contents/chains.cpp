#include "views/picture/contents/chains.h"

#include <QHash>

namespace pigscope {
namespace {

using Boxes = QList<qsizetype>;

constexpr qsizetype fewestRounds = 4;
constexpr qsizetype longestRound = 12;
/// Anything shorter is a side branch.
constexpr qsizetype shortestSpine = 5;

/// Follows the long paths of a plan, its spines, and looks for stretches of them that repeat.
class ChainFinder {
public:
    ChainFinder(const QStringList& shapes, const QList<Boxes>& feeders, const QList<Boxes>& readers)
        : m_shapes(shapes), m_feeders(feeders), m_readers(readers), m_onSpine(shapes.size(), {-1, 0}),
          m_branches(shapes.size()), m_isBranch(shapes.size()), m_looks(shapes.size()) {
        for (qsizetype box = 0; box < shapes.size(); ++box)
            m_places << ChainPlace{box};
    }

    QList<ChainPlace> run(const Boxes& order) {
        findSpines(order);
        findBranches(order);
        for (const Boxes& spine : std::as_const(m_spines))
            findRounds(spine);
        return m_places;
    }

private:
    /// From each end upwards by the deepest feeder, the deepest end first.
    void findSpines(Boxes order) {
        Boxes depths(m_shapes.size());
        for (const qsizetype box : std::as_const(order)) {
            for (const qsizetype feeder : m_feeders[box])
                depths[box] = std::max(depths[box], depths[feeder] + 1);
        }
        const auto depthOf = [&](qsizetype box) { return depths[box]; };
        std::ranges::stable_sort(order, std::greater(), depthOf);
        QList<bool> isTaken(m_shapes.size());
        for (const qsizetype end : std::as_const(order)) {
            Boxes spine;
            for (qsizetype box = end; box >= 0 && !std::exchange(isTaken[box], true);) {
                spine.prepend(box);
                box = m_feeders[box].isEmpty() ? -1 : std::ranges::max(m_feeders[box], {}, depthOf);
            }
            if (spine.size() < shortestSpine)
                continue;
            for (qsizetype place = 0; place < spine.size(); ++place)
                m_onSpine[spine[place]] = {m_spines.size(), place};
            m_spines << spine;
        }
    }

    /// Takes away, one after another, the boxes off the spines that have one neighbour left.
    void findBranches(const Boxes& order) {
        Boxes left;
        for (qsizetype box = 0; box < m_shapes.size(); ++box)
            left << m_feeders[box].size() + m_readers[box].size();
        for (Boxes waiting = order; !waiting.isEmpty();) {
            const qsizetype box = waiting.takeLast();
            if (m_isBranch[box] || m_onSpine[box].first >= 0 || left[box] != 1)
                continue;
            const Boxes around = m_feeders[box] + m_readers[box];
            const auto owner =
                std::ranges::find_if(around, [&](qsizetype other) { return !m_isBranch[other]; });
            m_isBranch[box] = true;
            m_looks[box] = lookOf(box, {owner - around.begin() < m_feeders[box].size() ? 1 : 0});
            m_branches[*owner] << box;
            --left[*owner];
            waiting << *owner;
        }
    }

    /// A number that boxes share if they have one shape, like branches and the same `more`.
    qsizetype lookOf(qsizetype box, Boxes more) {
        std::ranges::stable_sort(m_branches[box], {}, [&](qsizetype branch) { return m_looks[branch]; });
        more << -1 << (m_shapes[box].isEmpty() ? box : -1);
        for (const qsizetype branch : std::as_const(m_branches[box]))
            more << m_looks[branch];
        const std::pair key(m_shapes[box], more);
        return m_known[key] = m_known.value(key, m_known.size());
    }

    /// A neighbour on its own spine counts by its distance. Any other, and one that many share, counts as
    /// itself.
    [[nodiscard]] Boxes surroundingsOf(qsizetype box) const {
        constexpr qsizetype mostOwnNeighbours = 4;
        Boxes surroundings;
        for (const QList<Boxes>* neighbours : {&m_feeders, &m_readers}) {
            Boxes codes;
            for (const qsizetype other : (*neighbours)[box]) {
                const qsizetype distance = std::abs(m_onSpine[other].second - m_onSpine[box].second);
                const qsizetype count =
                    m_feeders[other].size() + m_readers[other].size() - m_branches[other].size();
                if (!m_isBranch[other])
                    codes << (m_onSpine[other].first == m_onSpine[box].first && count <= mostOwnNeighbours
                                  ? -distance
                                  : other);
            }
            std::ranges::sort(codes);
            surroundings << codes.size() << codes;
        }
        return surroundings;
    }

    void findRounds(const Boxes& spine) {
        Boxes looks;
        for (const qsizetype box : spine)
            looks << lookOf(box, surroundingsOf(box));
        for (qsizetype start = 0; start < spine.size();) {
            qsizetype length = 1;
            qsizetype rounds = 1;
            for (qsizetype tried = 1; tried <= longestRound && start + tried < spine.size(); ++tried) {
                const auto from = looks.cbegin() + start;
                const qsizetype count = (std::mismatch(from + tried, looks.cend(), from).first - from) / tried;
                if (count >= fewestRounds && count * tried > rounds * length) {
                    length = tried;
                    rounds = count;
                }
            }
            for (qsizetype place = 0; rounds > 1 && place < rounds * length; ++place)
                join(spine[start + place], {spine[start + place % length], spine[start], place / length});
            start += rounds * length;
        }
    }

    void join(qsizetype box, const ChainPlace& place) {
        m_places[box] = place;
        for (qsizetype index = 0; index < m_branches[box].size(); ++index)
            join(m_branches[box][index], {m_branches[place.first][index], place.chain, place.round});
    }

    const QStringList& m_shapes;
    const QList<Boxes>& m_feeders;
    const QList<Boxes>& m_readers;
    QList<Boxes> m_spines;
    /// The spine of each box, or -1, and its place there.
    QList<std::pair<qsizetype, qsizetype>> m_onSpine;
    QList<Boxes> m_branches;
    QList<bool> m_isBranch;
    Boxes m_looks;
    QHash<std::pair<QString, Boxes>, qsizetype> m_known;
    QList<ChainPlace> m_places;
};

} // namespace

QList<ChainPlace> chainsOf(const QStringList& shapes, const QList<Boxes>& feeders, const QList<Boxes>& readers,
                           const Boxes& order) {
    return ChainFinder(shapes, feeders, readers).run(order);
}

} // namespace pigscope
