#include "core/film/reels.h"

#include "core/base/wording.h"

namespace pigscope::film {

Beat& BeatWriter::add(ShufflePhase phase, int act, const QString& sentence) {
    Beat beat = m_reel.beats.value(m_reel.beats.size() - 1);
    beat.phase = phase;
    beat.act = act;
    beat.sentence = sentence;
    beat.reader.reset();
    beat.read = beat.lit = {};
    beat.readsIndex = beat.readsSecondary = false;
    beat.streamed.reset();
    beat.freshRows = 0;
    return m_reel.beats.emplace_back(beat);
}

QString keyPhrase(const Film& film, const Chip& chip) {
    return chip.key == "null" && chip.keyHoldsNull ? "a null " + film.keyName
                                                   : film.keyName + ' ' + oneLine(chip.key, 24);
}

QString nameOf(const Chip& chip) {
    const QString& name = chip.value.isEmpty() ? chip.secondaryKey : chip.value;
    return name.isEmpty() ? "a row" : inQuotes(oneLine(name, 22));
}

QString rowsText(qint64 count, const QString& noun) {
    return counted(count, noun);
}

QString capitalized(QString text) {
    return text.replace(0, 1, text.left(1).toUpper());
}

} // namespace pigscope::film
