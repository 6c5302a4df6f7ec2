#include "core/inspect/imports_by_place.h"

#include <QDir>
#include <QRegularExpression>

namespace pigscope {
namespace {

QString withoutLeadingDots(const QString& path) {
    static const QRegularExpression dots(R"(\A(?:\.\./)+)");
    return QDir::cleanPath(path).remove(dots);
}

/// The nearest place that ends in the whole path.
std::optional<QString> placeWithWholePath(QStringList places, const QString& path) {
    if (places.contains(QDir::cleanPath(path)))
        return QDir::cleanPath(path);
    const QString tail = '/' + withoutLeadingDots(path);
    places.removeIf([&](const QString& place) { return !('/' + place).endsWith(tail); });
    const auto nearest =
        std::ranges::min_element(places, {}, [](const QString& place) { return place.count('/'); });
    return nearest == places.end() ? std::nullopt : std::optional(*nearest);
}

/// The longest place that the path ends in.
std::optional<QString> placeWithTail(QStringList places, const QString& path) {
    places.removeIf([&](const QString& place) { return !path.endsWith('/' + withoutLeadingDots(place)); });
    const auto longest = std::ranges::max_element(
        places, {}, [](const QString& place) { return withoutLeadingDots(place).size(); });
    return longest == places.end() ? std::nullopt : std::optional(*longest);
}

} // namespace

ImportedTexts importsByPath(const QMap<QString, QString>& byPlace, const SourceText& script,
                            const InspectOptions& options) {
    ScriptOptions reading{.parameters = options.parameters};
    QMap<QString, QString> places;
    QStringList byTail;
    // Each round finds what the files of the round before import.
    for (qsizetype known = -1; known < places.size();) {
        known = places.size();
        for (const QString& path : outlineScript(script, reading).imports.missing) {
            const std::optional<QString> whole = placeWithWholePath(byPlace.keys(), path);
            const std::optional<QString> place = whole ? whole : placeWithTail(byPlace.keys(), path);
            if (!place)
                continue;
            places.insert(path, *place);
            reading.keptImports.insert(path, byPlace[*place]);
            if (!whole)
                byTail << path;
        }
    }
    for (const QString& path : std::as_const(byTail)) {
        if (places.keys(places[path]).size() > 1)
            reading.keptImports.remove(path);
    }
    return reading.keptImports;
}

} // namespace pigscope
