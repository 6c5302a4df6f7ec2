// The last phase: what the reducer does with the rows of each call, as the executor recorded it.

#include "core/base/wording.h"
#include "core/film/reels.h"

namespace pigscope::film {
namespace {

using EventKind = ReducerEvent::Kind;

class CallTeller {
public:
    CallTeller(Reel& reel, const Footage& footage, int call)
        : m_reel(reel), m_footage(footage), m_film(footage.film), m_beats(reel), m_index(call),
          m_call(reel.calls[call]), m_key(keyPhrase(m_film, reel.chips[m_call.chips.first()])) {}

    void tell(const QList<ReducerEvent>& events) {
        TextRows atEnd;
        for (qsizetype at = 0; at < events.size();) {
            const ReducerEvent& event = events[at++];
            TextRows given;
            for (; at < events.size() && events[at].kind == EventKind::Emitted; ++at)
                given << events[at].cells;
            if (event.kind == EventKind::Held) {
                hold(event);
                atEnd << given;
            } else if (event.kind == EventKind::Streamed) {
                stream(event, given);
            }
        }
        if (m_call.hiddenRows() > 0)
            skipHidden();
        if (!m_hasStreamed)
            finish(atEnd);
    }

private:
    Beat& add(qint64 rowsHeld) {
        Beat& beat = m_beats.add(ShufflePhase::Reduce, FirstCall + m_index);
        beat.call = beat.callsEnded = m_index;
        beat.held = m_held;
        beat.gauge = rowsHeld;
        return beat;
    }

    /// The grouping comparator is asked about each row.
    Beat& take(const ReducerEvent& event) {
        const int chip = event.row.value();
        Beat& beat = add(event.rowsHeld);
        beat.taken << chip;
        beat.read = beat.lit = {chip};
        beat.reader = KeyReader::GroupingComparator;
        beat.readsIndex = m_reel.useBy(KeyReader::GroupingComparator).readsIndex ||
                          (m_reel.chips[chip].keyHoldsNull && m_reel.sources.size() > 1);
        return beat;
    }

    [[nodiscard]] QString opening(int chip) const {
        return chip == m_call.chips.first() ? phrase("The call for %1 begins. ", m_key) : QString();
    }

    [[nodiscard]] QString holdSentence(const Chip& chip, bool beginsBatch) const {
        const QString name = capitalized(nameOf(chip));
        const QString& source = m_reel.sources[chip.input];
        const int batchSize = packageOf(m_footage.stage())->as<ops::Package>()->batchSize.value_or(0);
        switch (m_reel.handling) {
        case Handling::Streamed:
            return phrase("%1 comes from %2, which does not stream, so it is held.", name, source);
        case Handling::Combined:
            return phrase("One map task's partial result, %1, is held in place of its rows.", nameOf(chip));
        case Handling::Batched:
            return beginsBatch
                       ? phrase(
                             "The functions have taken the full batch, and it is dropped. %1 begins the next.",
                             name)
                       : phrase("%1 goes into a batch of up to %2.", name, rowsText(batchSize));
        default: return phrase("%1 goes into the bag of %2, and stays in memory.", name, source);
        }
    }

    void hold(const ReducerEvent& event) {
        const int chip = event.row.value();
        const bool beginsBatch = event.rowsHeld <= m_held.size();
        if (beginsBatch)
            m_held.clear();
        m_held << chip;
        take(event).sentence = opening(chip) + holdSentence(m_reel.chips[chip], beginsBatch);
    }

    /// The inputs of which no row is held, the streamed one aside.
    [[nodiscard]] QStringList absentInputs() const {
        QStringList names;
        for (int input = 0; input < m_reel.sources.size(); ++input) {
            const auto isOfInput = [&](int chip) { return m_reel.chips[chip].input == input; };
            if (input != m_reel.streamedInput && std::ranges::none_of(m_held, isOfInput))
                names << m_reel.sources[input];
        }
        return names;
    }

    [[nodiscard]] QString joinSentence(const Chip& chip, bool isFirstStreamed, bool gives) const {
        const QString name = capitalized(nameOf(chip));
        const QString& streamed = m_reel.sources[m_reel.streamedInput.value()];
        if (chip.input != m_reel.streamedInput)
            return phrase("%1 of %2 comes after the stream has begun, so it is taken for a row of %3 and %4.",
                          name, m_reel.sources[chip.input], streamed, gives ? "joined as one" : "dropped");
        if (!gives)
            return absentInputs().isEmpty() ? phrase("%1 of %2 gives no row, and is forgotten.", name, streamed)
                                            : phrase("%1 of %2 finds no row of %3 held, so it is dropped.",
                                                     name, streamed, listed(absentInputs(), "or"));
        const QString partners = m_held.isEmpty()     ? "nothing"
                                 : m_held.size() == 1 ? nameOf(m_reel.chips[m_held.first()])
                                                      : "the held rows";
        return isFirstStreamed
                   ? phrase("The first row of %1 ends the holding. It meets %2, goes out, and is forgotten.",
                            streamed, partners)
                   : phrase("The next row still has %1, so it belongs to the same call. It meets %2, goes out, "
                            "and is forgotten.",
                            m_key, partners);
    }

    void stream(const ReducerEvent& event, const TextRows& given) {
        const int chip = event.row.value();
        const bool isFirst = !std::exchange(m_hasStreamed, true);
        Beat& beat = take(event);
        beat.streamed = chip;
        give(beat, given);
        if (m_reel.streamedInput)
            beat.sentence = joinSentence(m_reel.chips[chip], isFirst, !given.isEmpty());
        else if (m_film.kind == FilmKind::Distinct)
            beat.sentence = given.isEmpty() ? "The row says no more than the key does, so it is passed over."
                                            : "The key goes out once, however many rows had it.";
        else
            beat.sentence = capitalized(nameOf(m_reel.chips[chip])) +
                            " is in its place already, so it passes straight through.";
        beat.sentence.prepend(opening(chip));
    }

    void skipHidden() {
        const QString rows = phrase("%1 with %2, not shown,", rowsText(m_call.hiddenRows(), "more row"), m_key);
        const bool holdsAll = m_call.peakRowsHeld == m_call.hiddenRows() + m_call.chips.size();
        add(m_call.peakRowsHeld).sentence =
            holdsAll
                ? phrase("%1 must be held too: %2 are in memory at once.", rows, rowsText(m_call.peakRowsHeld))
                : phrase("%1 will go the same way, with at most %2 in memory.", rows,
                         rowsText(m_call.peakRowsHeld));
    }

    [[nodiscard]] QString resultSentence() const {
        const QString out = rowsText(m_call.rowsOut) + (m_call.rowsOut == 1 ? " goes out" : " go out");
        QStringList empty;
        QStringList sizes;
        qint64 pairs = 1;
        for (int input = 0; input < m_call.rowsByInput.size(); ++input) {
            if (m_call.rowsByInput[input] == 0)
                empty << m_reel.sources[input];
            sizes << quantityText(m_call.rowsByInput[input]);
            pairs = qMulOverflow(pairs, m_call.rowsByInput[input], &pairs) ? -1 : pairs;
        }
        if (m_call.rowsOut == 0)
            return empty.isEmpty()
                       ? "The call ends, and gives no row."
                       : phrase("The call ends without a row of %1, so nothing goes out.", listed(empty, "or"));
        if (m_reel.handling == Handling::Combined)
            return phrase("The reducer folds the partial results into the final one, and %1.", out);
        if (m_reel.handling == Handling::Batched)
            return phrase("The functions take the last batch, and %1.", out);
        if (!empty.isEmpty())
            return phrase(m_film.joins() ? "No row of %1 came, so the outer join puts in nulls, and %2."
                                         : "The bag of %1 stays empty, and %2 all the same.",
                          listed(empty, "or"), out);
        if (m_film.joins() && pairs == m_call.rowsOut)
            return phrase("Only now that it holds them all does the reducer pair them: %1 = %2.",
                          sizes.join(" × "), out);
        return phrase("Only now that %1 complete can the work be done: %2.",
                      sizes.size() == 1 ? "the bag is" : "the bags are", out);
    }

    void finish(const TextRows& given) {
        Beat& beat = add(m_reel.beats.last().gauge);
        beat.sentence = resultSentence();
        give(beat, given);
    }

    /// A joined row is the fields of one row of each input, in the script's order. Empty if these are not.
    [[nodiscard]] QList<int> partsOf(const QStringList& cells, const Beat& beat) const {
        QList<int> parts;
        qsizetype start = 0;
        for (int input = 0; input < m_reel.sources.size(); ++input) {
            const bool streams = beat.streamed && input == m_reel.streamedInput;
            const QList<int> candidates = streams ? QList{*beat.streamed} : m_held;
            const auto found = std::ranges::find_if(candidates, [&](int each) {
                const Chip& chip = m_reel.chips[each];
                return (streams || chip.input == input) && cells.mid(start, chip.cells.size()) == chip.cells;
            });
            if (found == candidates.end())
                return {};
            parts << *found;
            start += m_reel.chips[*found].cells.size();
        }
        return parts;
    }

    void give(Beat& beat, const TextRows& given) {
        // Of a key that is shown in part.
        constexpr int mostRows = 4;
        const QList<int> inHand = beat.streamed ? m_held + QList{*beat.streamed} : m_held;
        for (const QStringList& cells : given) {
            if (m_call.hiddenRows() > 0 && beat.freshRows == mostRows)
                break;
            const QList<int> parts = m_film.joins() ? partsOf(cells, beat) : inHand;
            // It would seem to come from nowhere.
            if (m_call.hiddenRows() > 0 && parts.isEmpty() && beat.freshRows > 0)
                continue;
            m_reel.rows << OutRow{m_call.lane, m_index, cells, parts};
            ++beat.rowsOut;
            ++beat.freshRows;
        }
    }

    Reel& m_reel;
    const Footage& m_footage;
    const Film& m_film;
    BeatWriter m_beats;
    int m_index;
    const ReducerCall m_call;
    const QString m_key;
    QList<int> m_held;
    bool m_hasStreamed = false;
};

} // namespace

void tellCalls(Reel& reel, const Footage& footage) {
    QList<QList<ReducerEvent>> events(reel.calls.size());
    for (const ReducerEvent& event : footage.trace().events)
        events[event.group] << event;
    for (int call = 0; call < events.size(); ++call)
        CallTeller(reel, footage, call).tell(events[call]);
}

} // namespace pigscope::film
