#pragma once

#include "core/exec/run.h"
#include "core/film/takes.h"

/// From what a run recorded to a reel.
namespace pigscope::film {

/// `Beat::act`. The calls of the reducers count up from `FirstCall`.
enum Act : int {
    Reading,
    Keying,
    Combining,
    Sending,
    SortingKeys,
    SortingFurther,
    Grouping,
    FirstCall,
    Ending = 1'000'000
};

/// A take that has run.
struct Footage {
    const Film& film;
    const Take& take;
    const RunResult& run;

    [[nodiscard]] const ShuffleTrace& trace() const { return run.trace.value(); }
    [[nodiscard]] const Stage& stage() const { return take.plan.stage(take.stage); }
};

/// Adds beats to a reel, each of which begins as the last one left things.
class BeatWriter {
public:
    explicit BeatWriter(Reel& reel) : m_reel(reel) {}

    /// It is good until the next is added.
    Beat& add(ShufflePhase phase, int act, const QString& sentence = {});

private:
    Reel& m_reel;
};

/// The sources, lanes, chips and calls of a shuffle by key, and what reads the key.
Reel castShuffle(const Footage& footage);
/// Map, partition, sort and group.
void tellShuffle(Reel& reel, const Footage& footage);
/// The last phase but for its ending, with the rows that come out.
void tellCalls(Reel& reel, const Footage& footage);

constexpr qsizetype mostMembers = 4;

/// The members go by their names in the take that has the union's vertex.
Reel unionReel(const Footage& footage, const Take& plain);
/// The run must have kept sample rows.
Result<Reel> mapJoinReel(const Footage& footage, const Operator& join);

/// How a run's rows differ from the right ones.
struct Damage {
    qint64 lost = 0;
    qint64 extra = 0;
    /// They are counted in the script's outputs, and not among the rows that are shown.
    bool isOfOutputs = false;

    [[nodiscard]] bool any() const { return lost + extra > 0; }
};

/// Gives each row its standing, and adds those that are lost.
Damage markRows(Reel& reel, const Reel& sound);
/// The last beat. `plainPeak` is unset for the plain way itself.
void tellEnding(Reel& reel, const Footage& footage, const Damage& damage, std::optional<qint64> plainPeak);

/// "uid 7", "a null uid".
QString keyPhrase(const Film& film, const Chip& chip);
/// "“Ann”", or "a row" where it has no value.
QString nameOf(const Chip& chip);
/// "1,200 rows".
QString rowsText(qint64 count, const QString& noun = "row");
QString capitalized(QString text);

} // namespace pigscope::film
