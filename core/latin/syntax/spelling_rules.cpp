#include "core/latin/syntax/spelling_rules.h"

#include "core/base/wording.h"
#include "core/latin/source/vocabulary.h"

#include <QRegularExpression>

namespace pigscope::latin {

void checkName(const Token& name) {
    if (name.kind != TokenKind::Word)
        return;
    if (name.text.startsWith('_'))
        refuse(name.place,
               phrase("a name begins with a letter, and %1 does not", inQuotes(oneLine(name.text))));
    if (isReserved(name.text))
        refuse(name.place, phrase("%1 is a keyword of Pig Latin, so it cannot be a name", inQuotes(name.text)));
}

void checkNumber(const Token& digits) {
    static const QRegularExpression number(
        R"(\A(?:\d++(?:l|bi)|(?:\d++(?:\.\d++)?|\.\d++)(?:e[-+]?\d++)?(?:f|bd)?)\z)");
    static const QRegularExpression whole(R"(\A(\d++)(l?)\z)");
    const QString text = digits.text.toLower();
    if (!text.contains(number)) {
        refuse(digits.place,
               phrase("%1 is not a number%2", inQuotes(oneLine(digits.text)),
                      QString(text.contains('.') ? "; a point needs a digit after it, and L takes no point"
                                                 : ", and a name cannot begin with a digit")));
    }
    const QRegularExpressionMatch match = whole.match(text);
    if (!match.hasMatch())
        return;
    bool fitsLong = false;
    const qint64 value = match.captured(1).toLongLong(&fitsLong);
    if (!fitsLong)
        refuse(digits.place, phrase("%1 is out of the range of a long", oneLine(digits.text)));
    if (match.captured(2).isEmpty() && !std::in_range<int>(value))
        refuse(digits.place, phrase("%1 is too big for an int; write %1L", digits.text));
}

void checkEscapes(const Token& string) {
    static const QRegularExpression known(R"(\A(?:[ntbrf\\']|u[0-9a-f]{4}))",
                                          QRegularExpression::CaseInsensitiveOption);
    const QString& text = string.text;
    for (qsizetype at = text.indexOf('\\'); at >= 0; at = text.indexOf('\\', at + 2)) {
        if (!text.mid(at + 1, 5).contains(known)) {
            refuse(string.place,
                   phrase(R"(Pig has no escape \%1; write \\%1 for a backslash and that character)",
                          oneLine(text.mid(at + 1, 1))));
        }
    }
}

} // namespace pigscope::latin
