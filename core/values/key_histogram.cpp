#include "core/values/key_histogram.h"

#include "core/base/wording.h"

#include <QLocale>

#include <numeric>

namespace pigscope {

qint64 KeyHistogram::Key::rowsHeld(int streamed) const {
    return std::reduce(rows.begin(), rows.end()) - rows.value(streamed);
}

qint64 KeyHistogram::mostRowsHeld(int streamed) const {
    qint64 most = 0;
    for (const Key& key : keys)
        most = std::max(most, key.rowsHeld(streamed));
    return most;
}

QStringList KeyHistogram::describe(const QStringList& inputNames) const {
    constexpr qsizetype shownKeys = 3;
    const auto number = [](qint64 value) { return QLocale(QLocale::English).toString(value); };
    const bool isEstimate = std::ranges::any_of(inputs, [](const Input& input) { return input.share < 1; });
    QStringList lines;
    for (int index = 0; index < inputs.size(); ++index) {
        const Input& input = inputs[index];
        QList<Key> hottest = keys;
        hottest.removeIf([&](const Key& key) { return key.rows[index] == 0; });
        std::ranges::stable_sort(hottest, std::greater(), [&](const Key& key) { return key.rows[index]; });
        QStringList bars;
        for (const Key& key : hottest.mid(0, shownKeys))
            bars << phrase("%1 × %2", key.text.isEmpty() ? "null" : oneLine(key.text, 30),
                           number(key.rows[index]));
        const QString read = input.share < 1
                                 ? phrase("a sample of %1, from %2% of its data", number(input.rowsRead),
                                          QString::number(100 * input.share, 'g', 2))
                                 : phrase("all %1 of its rows", number(input.rowsRead));
        lines << phrase("Hottest keys of %1, in %2: %3. Streaming it holds %4 %5 for one key.",
                        inputNames.value(index), read, bars.isEmpty() ? "none" : bars.join(", "),
                        isEstimate ? "about" : "at most",
                        number(mostRowsHeld(index)) + (mostRowsHeld(index) == 1 ? " row" : " rows"));
    }
    return lines;
}

} // namespace pigscope
