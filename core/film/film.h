#pragma once

#include "core/film/cue.h"

#include <array>

/// A shuffle as a story: a few rows of a real run, and where each is at every beat. It has no geometry.
namespace pigscope {

/// The three pieces of code that read a shuffle's key.
enum class KeyReader { Partitioner, SortComparator, GroupingComparator };

inline constexpr std::array allKeyReaders = {KeyReader::Partitioner, KeyReader::SortComparator,
                                             KeyReader::GroupingComparator};

QString toText(KeyReader reader);

/// What one of them reads, which is always the key itself and may be more.
struct KeyUse {
    bool readsIndex = false;
    bool readsSecondary = false;
    /// "uid alone: equal keys meet".
    QString note;
    bool isBroken = false;
};

/// The fields on one line, with the word for those that are null.
QString fieldsText(const QStringList& cells, const QString& separator = " ");

/// A row on its way.
struct Chip {
    /// A position in `Reel::sources`.
    int input = 0;
    int lane = 0;
    /// Empty where rows travel without one.
    QString key;
    bool keyHoldsNull = false;
    QString secondaryKey;
    /// The fields other than the key.
    QString value;
    QStringList cells;
    /// What the sort compares.
    QByteArray keyBytes;
    QByteArray secondaryBytes;
    /// Of a row that the combiner takes: the chip that leaves in its place.
    std::optional<int> foldsInto;
    /// The combiner made it.
    bool isPartial = false;
    /// Of a row that goes to several tasks: the chip that went first.
    std::optional<int> copyOf;
};

/// The rows that the grouping comparator gives to the reducer at once.
struct ReducerCall {
    int lane = 0;
    QList<int> chips;
    /// These count the rows that have no chip too.
    QList<qint64> rowsByInput;
    qint64 peakRowsHeld = 0;
    qint64 rowsOut = 0;
    /// What the plain way holds for the same key, if this is not it.
    std::optional<qint64> plainPeak;

    [[nodiscard]] qint64 hiddenRows() const;
};

struct OutRow {
    enum class Standing {
        Right,
        /// The sound run does not give it.
        Wrong,
        /// Only the sound run gives it.
        Lost,
        /// The run's rows are wrong, and it is not known whether this is one of those.
        Unchecked,
    };

    int lane = 0;
    /// Unset for a lost row, and in a union.
    std::optional<int> call;
    QStringList cells;
    /// The chips that it was made from, where its fields show that.
    QList<int> madeFrom;
    Standing standing = Standing::Right;
};

/// One moment. Chips, calls and rows are positions in the reel's lists.
struct Beat {
    ShufflePhase phase = ShufflePhase::Map;
    /// The beats of two reels that have the same act are played together.
    int act = 0;
    QString sentence;

    std::optional<KeyReader> reader;
    /// The chips whose keys it reads now.
    QList<int> read;
    bool readsIndex = false;
    bool readsSecondary = false;
    /// The chips that the sentence is about.
    QList<int> lit;

    /// How many of the sources have given their rows keys.
    int keyedSources = 0;
    bool isCombined = false;
    /// Each lane from top to bottom, with a place for each chip that is still to come.
    QList<QList<int>> lanes;
    QList<int> arrived;

    /// The first calls have been told apart, and the first of those have ended.
    int callsFound = 0;
    int callsEnded = 0;
    std::optional<int> call;
    /// The chips that the reducers have read.
    QList<int> taken;
    QList<int> held;
    std::optional<int> streamed;
    /// In memory, or of a union sent over an edge. It counts rows that have no chip too.
    qint64 gauge = 0;
    /// The first rows are out, and the last few of those came at this beat.
    int rowsOut = 0;
    int freshRows = 0;
    bool isEnd = false;
};

/// What the receiving side does with rows.
enum class Handling { Whole, Streamed, Combined, Batched, InTurn, TableInMap, UnionVertex, VertexGroup };

/// One way of doing the work, from its first beat to its last.
struct Reel {
    /// "Plain", "Streaming", "Vertex group".
    QString title;
    Handling handling = Handling::Whole;
    /// The inputs in the script's order, or a union's members.
    QStringList sources;
    /// "Reducer 0".
    QStringList lanes;
    std::optional<int> streamedInput;
    /// In the order of `KeyReader`.
    std::array<KeyUse, 3> keyUses;
    QList<Chip> chips;
    QList<ReducerCall> calls;
    /// In the order in which they come out, and then those that are lost.
    QList<OutRow> rows;
    QList<Beat> beats;
    /// The gauge's highest in the whole run.
    qint64 peak = 0;
    /// The run's rows are not those of the script.
    bool isWrong = false;

    [[nodiscard]] const KeyUse& useBy(KeyReader reader) const {
        return keyUses.at(static_cast<size_t>(reader));
    }
};

/// The joins come first.
enum class FilmKind { Join, SkewedJoin, MapJoin, Group, Distinct, Sort, Union };

struct Film {
    /// "Join users and clicks".
    QString title;
    FilmKind kind = FilmKind::Join;
    /// "uid", or "key" where it has no short name.
    QString keyName;
    /// One, or else the plain way and then the optimized one.
    QList<Reel> reels;
    /// The one that the plan takes.
    FilmMode modeOfPlan = FilmMode::Plain;
    FilmWishes wishes;
    /// Whether its shuffle has an index to misread.
    bool canBreak = false;
    bool isMadeUp = false;
    /// How it differs from the user's job: "3 of 1,000 keys, the hottest among them."
    QStringList notes;

    [[nodiscard]] bool joins() const { return kind <= FilmKind::MapJoin; }
    /// Positions in `reels`. A film with one reel has it in every mode.
    [[nodiscard]] QList<int> reelsIn(FilmMode mode) const;
    [[nodiscard]] QList<ShufflePhase> phases() const;
    /// "Partition", "Join".
    [[nodiscard]] QString titleOf(ShufflePhase phase) const;
};

/// What plays at one tick of the clock.
struct FilmMoment {
    ShufflePhase phase = ShufflePhase::Map;
    /// A beat for each reel of the mode. One that has less to do waits for the other.
    QList<int> beats;
    /// One, or one for each reel after its title where they differ.
    QStringList sentences;
};

QList<FilmMoment> momentsOf(const Film& film, FilmMode mode);

/// Where every row is, for those who cannot see the picture.
QString stateText(const Reel& reel, const Beat& beat);

/// Whether the two reels look the same until the reducers begin.
bool startsAlike(const Film& film);

} // namespace pigscope
