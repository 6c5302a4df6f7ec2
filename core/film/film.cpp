#include "core/film/film.h"

#include "core/base/credentials.h"
#include "core/base/wording.h"

#include <algorithm>
#include <numeric>

namespace pigscope {
namespace {

QStringList sentencesOf(const Film& film, const QList<int>& reels, const QList<int>& beats, bool isShared) {
    QStringList plain;
    QStringList titled;
    for (qsizetype side = 0; side < reels.size(); ++side) {
        const Reel& reel = film.reels[reels[side]];
        plain << reel.beats[beats[side]].sentence;
        titled << phrase("%1: %2", reel.title, plain.last());
    }
    return isShared || plain.first() == plain.last() ? QStringList{plain.last()} : titled;
}

} // namespace

QString toText(KeyReader reader) {
    switch (reader) {
    case KeyReader::Partitioner: return "Partitioner";
    case KeyReader::SortComparator: return "Sort comparator";
    case KeyReader::GroupingComparator: return "Grouping comparator";
    }
    Q_UNREACHABLE();
}

QString fieldsText(const QStringList& cells, const QString& separator) {
    QStringList texts;
    for (const QString& cell : cells)
        texts << (cell.isNull() ? "null" : oneLine(withoutCredentials(cell), 120));
    return texts.join(separator);
}

qint64 ReducerCall::hiddenRows() const {
    return std::accumulate(rowsByInput.begin(), rowsByInput.end(), qint64{0}) - chips.size();
}

QList<int> Film::reelsIn(FilmMode mode) const {
    if (reels.size() == 1 || mode == FilmMode::Plain)
        return {0};
    return mode == FilmMode::Both ? QList{0, 1} : QList{1};
}

QList<ShufflePhase> Film::phases() const {
    using enum ShufflePhase;
    return kind == FilmKind::Union || kind == FilmKind::MapJoin ? QList{Map, Partition, Reduce}
                                                                : QList{Map, Partition, Sort, Group, Reduce};
}

QString Film::titleOf(ShufflePhase phase) const {
    const QStringList titles = kind == FilmKind::Union     ? QStringList{"Read", "Send", "", "", "Write"}
                               : kind == FilmKind::MapJoin ? QStringList{"Read", "Copy", "", "", "Join"}
                                                           : QStringList{"Map", "Partition", "Sort", "Group",
                                                                         joins() ? "Join" : "Reduce"};
    return titles[static_cast<int>(phase)];
}

QList<FilmMoment> momentsOf(const Film& film, FilmMode mode) {
    const QList<int> reels = film.reelsIn(mode);
    const bool isAlike = reels.size() > 1 && startsAlike(film);
    QList<FilmMoment> moments;
    QList<int> beats(reels.size(), -1);
    for (;;) {
        // The reels whose next beats are of the earliest act go on.
        QList<const Beat*> next;
        const Beat* earliest = nullptr;
        for (qsizetype side = 0; side < reels.size(); ++side) {
            const QList<Beat>& all = film.reels[reels[side]].beats;
            next << (beats[side] + 1 < all.size() ? &all[beats[side] + 1] : nullptr);
            if (next.last() && (!earliest || next.last()->act < earliest->act))
                earliest = next.last();
        }
        if (!earliest)
            return moments;
        for (qsizetype side = 0; side < reels.size(); ++side)
            beats[side] += next[side] && next[side]->act == earliest->act ? 1 : 0;
        moments << FilmMoment{
            earliest->phase, beats,
            sentencesOf(film, reels, beats, isAlike && earliest->phase != ShufflePhase::Reduce)};
    }
}

QString stateText(const Reel& reel, const Beat& beat) {
    QStringList parts;
    const auto add = [&](const QString& place, const QList<int>& chips) {
        QStringList rows;
        for (const int index : chips) {
            const Chip& chip = reel.chips[index];
            rows << phrase("%1 %2 of %3", chip.key, chip.value, reel.sources[chip.input]).simplified();
        }
        if (!rows.isEmpty())
            parts << phrase("%1: %2.", place, rows.join(", "));
    };
    QList<int> read;
    for (int chip = 0; beat.phase == ShufflePhase::Map && chip < reel.chips.size(); ++chip) {
        if (!reel.chips[chip].isPartial && !reel.chips[chip].copyOf)
            read << chip;
    }
    add("In the tasks that read", read);
    for (int lane = 0; lane < beat.lanes.size(); ++lane) {
        QList<int> waiting = beat.lanes[lane];
        waiting.removeIf([&](int chip) { return !beat.arrived.contains(chip) || beat.taken.contains(chip); });
        add(reel.lanes[lane], waiting);
    }
    add("Held", beat.held);
    add("Streaming", beat.streamed ? QList{*beat.streamed} : QList<int>());
    for (const OutRow& row : reel.rows.first(beat.rowsOut)) {
        const char* pattern = row.standing == OutRow::Standing::Lost    ? "Lost: %1."
                              : row.standing == OutRow::Standing::Wrong ? "Wrong: %1."
                                                                        : "Out: %1.";
        parts << phrase(pattern, fieldsText(row.cells));
    }
    return parts.join(' ');
}

bool startsAlike(const Film& film) {
    const Reel& plain = film.reels.first();
    const Reel& other = film.reels.last();
    const auto sameChip = [](const Chip& left, const Chip& right) {
        return left.cells == right.cells && left.lane == right.lane && left.secondaryKey == right.secondaryKey;
    };
    return film.kind != FilmKind::Union && std::ranges::equal(plain.chips, other.chips, sameChip) &&
           std::ranges::equal(plain.calls, other.calls, {}, &ReducerCall::chips, &ReducerCall::chips);
}

} // namespace pigscope
