// The first four phases: map, partition, sort and group.

#include "core/base/wording.h"
#include "core/film/reels.h"
#include "core/plan/inputs.h"

namespace pigscope::film {
namespace {

class ShuffleTeller {
public:
    ShuffleTeller(Reel& reel, const Footage& footage)
        : m_reel(reel), m_footage(footage), m_film(footage.film), m_beats(reel) {}

    void tell() {
        map();
        partition();
        sort();
        group();
    }

private:
    [[nodiscard]] QList<int> chipsWhere(const std::function<bool(const Chip&)>& test) const {
        QList<int> found;
        for (int chip = 0; chip < m_reel.chips.size(); ++chip) {
            if (test(m_reel.chips[chip]))
                found << chip;
        }
        return found;
    }

    Beat& addReading(ShufflePhase phase, int act, KeyReader reader, const QList<int>& chips,
                     const QString& sentence) {
        Beat& beat = m_beats.add(phase, act, sentence);
        beat.reader = reader;
        beat.read = chips;
        beat.readsIndex = m_reel.useBy(reader).readsIndex;
        beat.readsSecondary = m_reel.useBy(reader).readsSecondary;
        return beat;
    }

    /// As if the map tasks ran side by side, which is also what a sort that ignores the index keeps.
    [[nodiscard]] QList<QList<int>> arrivalOrder() const {
        QList<int> sent = chipsWhere([](const Chip& chip) { return !chip.foldsInto; });
        QHash<int, int> counts;
        QHash<int, int> turns;
        for (const int chip : std::as_const(sent))
            turns[chip] = counts[m_reel.chips[chip].input]++;
        std::ranges::stable_sort(
            sent, {}, [&](int chip) { return std::pair(turns.value(chip), -m_reel.chips[chip].input); });
        QList<QList<int>> lanes(m_reel.lanes.size());
        for (const int chip : std::as_const(sent))
            lanes[m_reel.chips[chip].lane] << chip;
        return lanes;
    }

    [[nodiscard]] QString readingSentence() const {
        QStringList parts;
        for (int input = 0; input < m_reel.sources.size(); ++input) {
            const qsizetype count = chipsWhere([&](const Chip& chip) {
                                        return chip.input == input && !chip.isPartial && !chip.copyOf;
                                    }).size();
            parts << phrase("%1 of %2", parts.isEmpty() ? rowsText(count) : toText(count),
                            m_reel.sources[input]);
        }
        return m_footage.trace().complete ? "The map tasks have " + listed(parts) + " to send."
                                          : "Of all that the map tasks send, we follow " + listed(parts) + '.';
    }

    [[nodiscard]] QString keyingSentence(int input) const {
        const QString& source = m_reel.sources[input];
        const QString key = m_film.keyName == "key" ? "its key" : phrase("its %1 as the key", m_film.keyName);
        if (m_film.kind == FilmKind::Distinct)
            return phrase("Each row of %1 is its own key, and has no value.", source);
        if (m_reel.handling == Handling::Combined)
            return phrase("Each row of %1 gets %2, and a partial result for that one row as the value.", source,
                          key);
        const bool hasSecondaryKey = !chipsWhere([&](const Chip& chip) {
                                          return chip.input == input && !chip.secondaryBytes.isEmpty();
                                      }).isEmpty();
        const QString secondary = hasSecondaryKey ? ", with " + secondaryName() + " after it" : "";
        if (m_reel.sources.size() == 1)
            return phrase("Each row of %1 gets %2%3. The rest is the value.", source, key, secondary);
        return phrase("Each row of %1 gets %2%3, and the number of its input, %4.", source, key, secondary,
                      input);
    }

    [[nodiscard]] QString secondaryName() const {
        QStringList names;
        for (const SortColumn& column : secondaryKeyOf(m_footage.take.plan, m_footage.stage()))
            names << oneLine(column.name, 24);
        return names.contains(QString()) ? "the secondary key" : listed(names);
    }

    void map() {
        m_beats.add(ShufflePhase::Map, Reading, readingSentence()).lanes = arrivalOrder();
        for (int input = 0; input < m_reel.sources.size(); ++input) {
            Beat& beat = m_beats.add(ShufflePhase::Map, Keying, keyingSentence(input));
            beat.keyedSources = input + 1;
            beat.lit = chipsWhere([&](const Chip& chip) { return chip.input == input; });
        }
        const QList<int> partials = chipsWhere(&Chip::isPartial);
        if (partials.isEmpty())
            return;
        const QString gain =
            m_footage.trace().complete
                ? phrase("%1 become %2", rowsText(m_footage.trace().uncombined.size()), partials.size())
                : "only those cross the network";
        Beat& beat =
            m_beats.add(ShufflePhase::Map, Combining,
                        phrase("In each map task the combiner folds the rows of a key into one: %1.", gain));
        beat.isCombined = true;
        beat.lit = partials;
    }

    [[nodiscard]] QString lanesText(const QList<int>& chips, std::optional<int> input = {}) const {
        QStringList lanes;
        for (const int chip : chips) {
            if (input.value_or(m_reel.chips[chip].input) == m_reel.chips[chip].input)
                lanes << toText(m_reel.chips[chip].lane);
        }
        lanes.removeDuplicates();
        lanes.sort();
        return lanes.isEmpty() ? QString() : (lanes.size() == 1 ? "reducer " : "reducers ") + listed(lanes);
    }

    [[nodiscard]] QString partitionSentence(const QList<int>& chips) const {
        const Chip& first = m_reel.chips[chips.first()];
        const QString key = keyPhrase(m_film, first);
        const bool isSplit =
            std::ranges::any_of(chips, [&](int chip) { return m_reel.chips[chip].lane != first.lane; });
        const QString rows = chips.size() == 1 ? "the row" : "every row";
        if (m_reel.useBy(KeyReader::Partitioner).isBroken) {
            QStringList parts;
            for (int input = 0; input < m_reel.sources.size(); ++input) {
                if (const QString lanes = lanesText(chips, input); !lanes.isEmpty())
                    parts << phrase("%1 goes to %2", m_reel.sources[input], lanes);
            }
            return phrase("The partitioner hashes the input too. For %1, %2%3.", key, listed(parts),
                          isSplit            ? ": they will never meet"
                          : parts.size() > 1 ? ": they meet only by luck"
                                             : "");
        }
        if (isSplit && m_film.kind == FilmKind::SkewedJoin && !first.keyHoldsNull)
            return phrase("The sample found %1 hot. The partitioner deals its rows of %2 out to %3, and copies "
                          "those of %4 to each.",
                          key, m_reel.sources.first(), lanesText(chips), m_reel.sources.last());
        if (m_film.kind == FilmKind::Sort)
            return phrase(
                "The partitioner has a range of keys for each reducer, from a sample: %1 falls to %2.", key,
                lanesText(chips));
        return phrase("The partitioner hashes the %1 alone, so %2 with %3 goes to %4.", m_film.keyName, rows,
                      key, lanesText(chips));
    }

    void partition() {
        QList<int> left = chipsWhere([](const Chip& chip) { return !chip.foldsInto; });
        while (!left.isEmpty()) {
            const QByteArray key = keyOf(left.first());
            QList<int> chips = left;
            chips.removeIf([&](int chip) { return keyOf(chip) != key; });
            left.removeIf([&](int chip) { return keyOf(chip) == key; });
            Beat& beat = addReading(ShufflePhase::Partition, Sending, KeyReader::Partitioner, chips,
                                    partitionSentence(chips));
            beat.arrived << chips;
            beat.lit = chips;
        }
    }

    [[nodiscard]] QByteArray keyOf(int chip) const { return m_reel.chips[chip].keyBytes.chopped(1); }

    [[nodiscard]] QString furtherSortSentence() const {
        if (!m_reel.streamedInput)
            return phrase("Where keys are equal it goes on to %1, so no bag needs sorting in memory.",
                          secondaryName());
        QStringList held = m_reel.sources;
        const QString streamed = held.takeAt(*m_reel.streamedInput);
        if (*m_reel.streamedInput == 0)
            return phrase("Where keys are equal it reads the input, in reverse as in the original design: %1 "
                          "first, %2 last.",
                          listed(QStringList(held.crbegin(), held.crend())), streamed);
        return phrase("Where keys are equal it reads the input too: %1 first, and last %2, which will stream.",
                      listed(held), streamed);
    }

    void sort() {
        QList<QList<int>> sorted(m_reel.lanes.size());
        for (const ReducerCall& call : std::as_const(m_reel.calls))
            sorted[call.lane] << call.chips;
        // A reducer that has had enough, as for a LIMIT, never reads its last rows.
        QList<QList<int>> byKey = m_reel.beats.last().lanes;
        for (int lane = 0; lane < byKey.size(); ++lane) {
            std::ranges::stable_sort(byKey[lane], {}, [&](int chip) { return keyOf(chip); });
            std::ranges::copy_if(byKey[lane], std::back_inserter(sorted[lane]),
                                 [&](int chip) { return !sorted[lane].contains(chip); });
        }
        const KeyUse& use = m_reel.useBy(KeyReader::SortComparator);
        const bool goesFurther = use.readsIndex || use.readsSecondary;
        const QString rest =
            use.isBroken ? " It ignores the input, so a key's rows stay as they arrived, mixed."
            : goesFurther || m_reel.sources.size() == 1 ? ""
                                                        : " The order within a key does not matter here.";
        const QList<int> all = m_reel.beats.last().arrived;
        Beat& first =
            addReading(ShufflePhase::Sort, SortingKeys, KeyReader::SortComparator, all,
                       phrase("The sort comparator orders each reducer's rows by %1.%2", m_film.keyName, rest));
        first.readsIndex = first.readsSecondary = false;
        first.lanes = goesFurther ? byKey : sorted;
        if (goesFurther)
            addReading(ShufflePhase::Sort, SortingFurther, KeyReader::SortComparator, all,
                       furtherSortSentence())
                .lanes = sorted;
    }

    [[nodiscard]] QString groupSentence(const ReducerCall& call) const {
        const Chip& first = m_reel.chips[call.chips.first()];
        const qint64 count = call.chips.size() + call.hiddenRows();
        const QString key = keyPhrase(m_film, first);
        const QString& source = m_reel.sources[first.input];
        const QString rows = count == 1 ? "the row" : "the " + rowsText(count);
        const QString verb = count == 1 ? "makes" : "make";
        const QString apart = count == 1 ? "gets a call of its own" : "get a call of their own";
        if (m_reel.useBy(KeyReader::GroupingComparator).isBroken)
            return phrase("The grouping comparator reads the input too, so %1 of %2 with %3 %4.", rows, source,
                          key, apart);
        if (first.keyHoldsNull && m_reel.sources.size() > 1)
            return phrase("A null matches nothing, so here the grouping comparator reads the input too: %1 of "
                          "%2 %3.",
                          rows, source, apart);
        if (first.keyHoldsNull)
            return phrase("Within one input, null keys do go together: %1 with %2 %3 one call.", rows, key,
                          verb);
        return phrase("The grouping comparator reads the %1 alone, so %2 with %3 %4 one call of the reducer.",
                      m_film.keyName, rows, key, verb);
    }

    void group() {
        for (int found = 0; const ReducerCall& call : std::as_const(m_reel.calls)) {
            Beat& beat = addReading(ShufflePhase::Group, Grouping, KeyReader::GroupingComparator, call.chips,
                                    groupSentence(call));
            beat.readsIndex =
                beat.readsIndex || (m_reel.chips[call.chips.first()].keyHoldsNull && m_reel.sources.size() > 1);
            beat.callsFound = ++found;
        }
    }

    Reel& m_reel;
    const Footage& m_footage;
    const Film& m_film;
    BeatWriter m_beats;
};

} // namespace

void tellShuffle(Reel& reel, const Footage& footage) {
    ShuffleTeller(reel, footage).tell();
}

} // namespace pigscope::film
