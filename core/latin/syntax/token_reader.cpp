#include "core/latin/syntax/token_reader.h"

#include "core/base/spelling.h"
#include "core/base/wording.h"
#include "core/latin/source/script_limits.h"
#include "core/latin/syntax/spelling_rules.h"

namespace pigscope::latin {

const Token& TokenReader::take() {
    const Token& token = peek();
    m_at += token.kind == TokenKind::End ? 0 : 1;
    return token;
}

bool TokenReader::accept(QStringView spelling) {
    const bool found = peek().is(spelling);
    m_at += found ? 1 : 0;
    return found;
}

void TokenReader::expect(QStringView spelling) {
    if (!accept(spelling))
        unexpected(spelling[0].isLetter() ? spelling.toString() : inQuotes(spelling.toString()));
}

const Token& TokenReader::expect(TokenKind kind, const char* what) {
    if (peek().kind != kind)
        unexpected(what);
    return take();
}

const Token& TokenReader::expectString(const char* what) {
    const Token& string = expect(TokenKind::String, what);
    if (string.text.contains('\n'))
        refuse(string.place, "this string runs past the end of its line; only those after USING or DEFINE may");
    return string;
}

const Token& TokenReader::expectAlias() {
    checkName(peek());
    return expect(TokenKind::Word, "an alias");
}

Token TokenReader::takeName(QStringView joint, const char* what) {
    Token name = expect(TokenKind::Word, what);
    while (accept(joint))
        name.text += joint.toString() + expect(TokenKind::Word, "a name").text;
    return name;
}

void TokenReader::unexpected(const QString& what, const QStringList& words) const {
    const Token& found = peek();
    if (found.kind == TokenKind::End)
        refuse(found.place, phrase("expected %1, but the statement ends here", what));
    QString hint = found.kind == TokenKind::Word ? suggestion(found.text, words) : QString();
    if (found.kind == TokenKind::Symbol && QString("\"“”‘’").contains(found.text))
        hint = "; a string stands between plain single quotes";
    else if (found.is(u"select"))
        hint = "; SQL's SELECT is FOREACH … GENERATE, and its WHERE is FILTER … BY";
    else if (found.is(u"?"))
        hint = "; a choice stands in brackets: (condition ? a : b)";
    else if (found.is(u"="))
        hint = "; “==” compares, and “;” ends a statement";
    else if (found.kind == TokenKind::Word && peek(1).is(u"="))
        hint = "; is a “;” missing before it?";
    const QString text = found.kind == TokenKind::String ? '\'' + found.text + '\'' : found.text;
    refuse(found.place, phrase("expected %1, not %2%3", what, inQuotes(oneLine(text, 40)), hint));
}

void TokenReader::descend() {
    if (++m_depth > maxNesting)
        refuse(peek().place, phrase("this nests deeper than the limit of %1 levels", maxNesting));
}

} // namespace pigscope::latin
