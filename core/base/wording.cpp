#include "core/base/wording.h"

#include <QLocale>

namespace pigscope {

QString counted(qsizetype count, const QString& noun, const QString& plural) {
    if (count == 1)
        return "1 " + noun;
    static const QLocale english(QLocale::English);
    return phrase("%1 %2", english.toString(count), plural.isEmpty() ? noun + 's' : plural);
}

QString listed(const QStringList& items, const QString& conjunction) {
    constexpr qsizetype mostNamed = 6;
    if (items.size() < 2)
        return items.value(0);
    if (items.size() > mostNamed + 1)
        return phrase("%1 %2 %3", items.first(mostNamed).join(", "), conjunction,
                      counted(items.size() - mostNamed, "more", "more"));
    return phrase("%1 %2 %3", items.first(items.size() - 1).join(", "), conjunction, items.last());
}

QString inQuotes(const QString& text) {
    return phrase("“%1”", text);
}

QString oneLine(const QString& text, qsizetype limit) {
    QString line;
    for (const QChar character : text) {
        if (line.size() >= limit && !character.isLowSurrogate())
            return line + "…";
        if (character == '\t')
            line += "\\t";
        else if (character == '\n')
            line += "\\n";
        else if (character.category() == QChar::Other_Control || character.isNonCharacter())
            line += "\\u" + QString::number(character.unicode(), 16).rightJustified(4, '0');
        else
            line += character;
    }
    return line;
}

} // namespace pigscope
