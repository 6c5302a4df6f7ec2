#include "core/exec/files/path_lists.h"

#include <QRegularExpression>

namespace pigscope::exec {

QStringList alternativesIn(const QString& text) {
    QStringList parts = {QString()};
    int depth = 0;
    for (const QChar character : text) {
        depth += character == '{' ? 1 : character == '}' ? -1 : 0;
        if (character == ',' && depth == 0)
            parts << QString();
        else
            parts.last() += character;
    }
    return parts;
}

QStringList withBracesExpanded(const QString& path) {
    static const QRegularExpression innermost(R"(\{([^{}]*)\})");
    QStringList paths = {path};
    for (qsizetype at = 0; at < paths.size();) {
        const QRegularExpressionMatch braces = innermost.match(paths[at]);
        if (!braces.hasMatch()) {
            ++at;
            continue;
        }
        const QString pattern = paths.takeAt(at);
        for (const QString& choice : braces.captured(1).split(','))
            paths << QString(pattern).replace(braces.capturedStart(), braces.capturedLength(), choice);
        if (paths.size() > maxExpandedPaths)
            return {};
    }
    return paths;
}

qsizetype firstWildcardIn(const QString& path) {
    static const QRegularExpression wildcard(R"([*?\[])");
    return path.indexOf(wildcard);
}

bool isHiddenName(const QString& name) {
    return name.startsWith('_') || name.startsWith('.');
}

bool takesName(const QString& segment, const QString& name) {
    if (segment == name)
        return true;
    return !isHiddenName(name) && firstWildcardIn(segment) >= 0 &&
           name.contains(
               QRegularExpression::fromWildcard(QString(segment).replace("[^", "[!"), Qt::CaseSensitive));
}

bool takesFile(const QStringList& segments, const QStringList& names) {
    return segments.size() <= names.size() &&
           std::equal(segments.begin(), segments.end(), names.begin(), takesName) &&
           std::none_of(names.begin() + segments.size(), names.end(), isHiddenName);
}

} // namespace pigscope::exec
