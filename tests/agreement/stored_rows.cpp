#include "tests/agreement/stored_rows.h"

#include "core/base/wording.h"
#include "tests/agreement/text_difference.h"
#include "tests/support/fixtures.h"

#include <QDirIterator>
#include <QRegularExpression>

namespace pigscope::test {
namespace {

QStringList rowsWithSortedBags(const QString& text) {
    static const QRegularExpression bag(R"(\{\(([^{}\n]*)\)\})");
    QString sorted = text;
    for (const QRegularExpressionMatch& match : bag.globalMatch(text)) {
        QStringList tuples = match.captured(1).split("),(");
        tuples.sort();
        sorted.replace(match.capturedStart(1), match.capturedLength(1), tuples.join("),("));
    }
    return sorted.split('\n');
}

} // namespace

StoredRows readStores(const QString& folder) {
    StoredRows stores;
    QDirIterator walk(folder, QDir::Dirs | QDir::NoDotAndDotDot, QDirIterator::Subdirectories);
    while (walk.hasNext()) {
        const QDir store(walk.next());
        for (const QFileInfo& part : store.entryInfoList({"part-*"}, QDir::Files, QDir::Name))
            stores[store.dirName()] += fileText(part.filePath());
    }
    return stores;
}

Result<void> sameRows(const StoredRows& pigs, const StoredRows& ours) {
    for (const auto& [name, text] : pigs.asKeyValueRange()) {
        if (!ours.contains(name))
            return failure({}, "there is no part file for " + name);
        const QStringList expected = rowsWithSortedBags(text);
        const QStringList got = rowsWithSortedBags(ours[name]);
        if (const QStringList differences = unmatched(expected, got); !differences.isEmpty())
            return failure({}, phrase("in %1, %2", name, differences.join("; ")));
        if (name == "sorted" && expected != got)
            return failure({}, "in sorted, " + firstDifference(expected.join('\n'), got.join('\n')));
    }
    return {};
}

} // namespace pigscope::test
