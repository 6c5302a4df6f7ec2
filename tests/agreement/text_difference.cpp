#include "tests/agreement/text_difference.h"

#include "core/base/wording.h"

namespace pigscope::test {

QStringList unmatched(QStringList pigs, QStringList ours) {
    constexpr qsizetype mostShown = 3;
    pigs.sort();
    ours.sort();
    QStringList sentences;
    const auto tell = [&](const QString& owner, const QStringList& own, const QStringList& other) {
        QStringList extra;
        std::set_difference(own.begin(), own.end(), other.begin(), other.end(), std::back_inserter(extra));
        QStringList shown;
        for (const QString& text : extra.mid(0, mostShown))
            shown << inQuotes(oneLine(QString(text).replace('\t', '|'), 120));
        if (extra.size() > mostShown)
            shown << phrase("%1 more", extra.size() - mostShown);
        if (!shown.isEmpty())
            sentences << phrase("only %1 has %2", owner, listed(shown));
    };
    tell("Pig", pigs, ours);
    tell("Pigscope", ours, pigs);
    return sentences;
}

QString firstDifference(const QString& expected, const QString& actual) {
    if (expected == actual)
        return {};
    const QStringList left = expected.split('\n');
    const QStringList right = actual.split('\n');
    const qsizetype line =
        std::mismatch(left.begin(), left.end(), right.begin(), right.end()).first - left.begin();
    return phrase("line %1 is\n%2\nand not\n%3", line + 1, right.value(line, "past the end"),
                  left.value(line, "past the end"));
}

} // namespace pigscope::test
