#include "core/latin/source/sources.h"

#include "core/base/wording.h"

#include <QRegularExpression>

namespace pigscope::latin {
namespace {

/// The line, cut to what is near the column, and a caret under that column.
QString caretLines(QStringView line, qsizetype column) {
    constexpr qsizetype reach = 100;
    const qsizetype start = std::max<qsizetype>(column - reach, 0);
    QString shown = line.mid(start, 2 * reach).toString();
    std::ranges::replace_if(
        shown, [](QChar character) { return character.category() == QChar::Other_Control; }, QChar(' '));
    return shown + '\n' + QString(column - start, ' ') + '^';
}

} // namespace

void refuse(const Place& place, QString message) {
    throw ScriptError{place, std::move(message)};
}

void refuseOutright(const Place& place, QString message) {
    throw ScriptError{place, std::move(message), true};
}

int Sources::addFile(const SourceText& file) {
    static const QRegularExpression terminalColour(R"(\x1b\[[0-9;]*[mK])");
    QString text = file.text;
    text.remove(terminalColour).replace("\r\n", "\n").replace('\r', '\n');
    QList<int> lineStarts = {0};
    for (qsizetype end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', end + 1))
        lineStarts << static_cast<int>(end + 1);
    m_files << File{file.name, text, lineStarts, file.encoding};
    return static_cast<int>(m_files.size() - 1);
}

int Sources::addExpansion(Expansion expansion) {
    m_expansions << std::move(expansion);
    return static_cast<int>(m_expansions.size() - 1);
}

void Sources::warn(const Place& place, const QString& message) {
    constexpr qsizetype mostWarnings = 200;
    if (m_warnings.size() < mostWarnings &&
        std::ranges::find(std::as_const(m_warnings), message, &Diagnostic::message) == m_warnings.cend())
        m_warnings << diagnose(place, message);
}

SourceLocation Sources::locate(const Place& place) const {
    const File& file = m_files[place.file];
    const auto after = std::ranges::upper_bound(file.lineStarts, place.offset);
    return {file.name, static_cast<int>(after - file.lineStarts.begin()), place.offset - *(after - 1) + 1};
}

SourceLocation Sources::locateInScript(Place first, Place last) const {
    while (first.file != 0 && first.expansion != 0)
        last = first = m_expansions[first.expansion].call;
    SourceLocation location = locate(first);
    location.lastLine = std::max(location.line, last.file == first.file ? locate(last).line : 0);
    return location;
}

Diagnostic Sources::diagnose(const Place& place, const QString& message) const {
    const SourceLocation location = locate(place);
    const QStringView rest = QStringView(m_files[place.file].text).sliced(place.offset - location.column + 1);
    QString excerpt = caretLines(rest.left(rest.indexOf(u'\n')), location.column - 1);
    for (int index = place.expansion; index != 0; index = m_expansions[index].call.expansion) {
        const SourceLocation call = locate(m_expansions[index].call);
        excerpt += phrase("\nin macro %1, called at %2:%3:%4", m_expansions[index].macro, call.file, call.line,
                          call.column);
    }
    return {location, message, excerpt};
}

} // namespace pigscope::latin
