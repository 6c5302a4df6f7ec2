#include "core/latin/source/scanner.h"

#include <array>

namespace pigscope::latin {
namespace {

bool isDigit(QChar character) {
    return character >= u'0' && character <= u'9';
}

bool isBlank(QChar character) {
    return character.isSpace() || character == QChar::ByteOrderMark;
}

qsizetype symbolLength(QStringView text) {
    constexpr std::array pairs = {u"==", u"!=", u"<=", u">=", u"::", u"..", u"=>"};
    const bool isPair = std::ranges::any_of(pairs, [&](QStringView pair) { return text.startsWith(pair); });
    return isPair || (text[0].isHighSurrogate() && text.size() > 1) ? 2 : 1;
}

} // namespace

bool beginsMacro(const Lexeme& first, Scanner rest) {
    return first.is(u"define") && rest.next().kind == TokenKind::Word && rest.next().is(u"(");
}

bool namesAlias(Scanner rest) {
    const Lexeme second = rest.next();
    return second.is(u"=") || second.is(u",");
}

bool skipPasteNoise(const Lexeme& first, Scanner& rest) {
    if (first.is(u"#") || first.is(u"``"))
        rest.skipLine();
    else if (first.is(u"grunt") && rest.peek().is(u">"))
        rest.next();
    else
        return false;
    return true;
}

bool isWordCharacter(QChar character) {
    return character.unicode() < 128 && (character.isLetterOrNumber() || character == u'_');
}

qsizetype parameterLength(QStringView text) {
    if (!text.startsWith(u'$'))
        return 0;
    const bool braced = text.startsWith(u"${");
    qsizetype end = braced ? 2 : 1;
    while (end < text.size() && text[end] == u'_')
        ++end;
    if (end >= text.size() || isDigit(text[end]) || !isWordCharacter(text[end]))
        return 0;
    while (end < text.size() && isWordCharacter(text[end]))
        ++end;
    if (braced && !text.sliced(end).startsWith(u'}'))
        return 0;
    return braced ? end + 1 : end;
}

Lexeme Scanner::next() {
    Lexeme lexeme = nextWithComments();
    while (lexeme.kind == TokenKind::Comment)
        lexeme = nextWithComments();
    return lexeme;
}

Lexeme Scanner::nextWithComments() {
    while (isBlank(at(m_at)))
        ++m_at;
    const qsizetype start = m_at;
    const TokenKind kind = scan();
    const Lexeme lexeme{kind, start, m_text.sliced(start, m_at - start)};
    if (kind != TokenKind::Comment)
        m_inArguments = lexeme.text == u"(" || lexeme.text == u",";
    return lexeme;
}

QStringView Scanner::restOfCommand() {
    const qsizetype start = m_at;
    for (QChar quote; m_at < m_text.size() && at(m_at) != u'\n'; ++m_at) {
        const QChar character = at(m_at);
        const QStringView rest = m_text.sliced(m_at + 1);
        if (quote.isNull() && (character == u';' || (character.isSpace() && rest.startsWith(u"--"))))
            break;
        if (character == u'\\' && at(m_at + 1) == quote && !quote.isNull())
            ++m_at;
        else if (character == quote)
            quote = QChar();
        else if (quote.isNull() && QStringView(u"'\"`").contains(character))
            quote = character;
    }
    return m_text.sliced(start, m_at - start).trimmed();
}

void Scanner::skipLine() {
    const qsizetype end = m_text.indexOf(u'\n', m_at);
    m_at = end < 0 ? m_text.size() : end;
}

Lexeme Scanner::skipBlock() {
    for (int depth = 1;;) {
        const Lexeme lexeme = next();
        depth += lexeme.is(u"{") ? 1 : lexeme.is(u"}") ? -1 : 0;
        if (depth == 0 || lexeme.kind == TokenKind::End)
            return lexeme;
    }
}

TokenKind Scanner::scan() {
    const QStringView rest = m_text.sliced(m_at);
    if (rest.isEmpty())
        return TokenKind::End;
    // Most of a script is words and these, so they come before all else.
    if (isWordCharacter(rest[0]) && !isDigit(rest[0]))
        return scanWord();
    if (rest[0] == u',' || rest[0] == u';' || rest[0] == u'(' || rest[0] == u')') {
        ++m_at;
        return TokenKind::Symbol;
    }
    if (rest.startsWith(u"--")) {
        skipLine();
        return TokenKind::Comment;
    }
    if (rest.startsWith(u"/*")) {
        const qsizetype end = rest.indexOf(u"*/", 2);
        m_at += end < 0 ? rest.size() : end + 2;
        return end < 0 ? TokenKind::Unclosed : TokenKind::Comment;
    }
    if (rest[0] == u'\'' || rest[0] == u'`')
        return scanQuoted(rest[0]);
    if (rest[0] == u'$' && isDigit(at(m_at + 1))) {
        for (++m_at; isDigit(at(m_at));)
            ++m_at;
        return TokenKind::Position;
    }
    if (isDigit(rest[0]) || (rest[0] == u'.' && isDigit(at(m_at + 1)))) {
        scanNumber();
        return scanWord() == TokenKind::Parameter ? TokenKind::Parameter : TokenKind::Number;
    }
    if (parameterLength(rest) > 0)
        return scanWord();
    m_at += symbolLength(rest);
    return TokenKind::Symbol;
}

TokenKind Scanner::scanQuoted(QChar quote) {
    const bool spansLines = quote == u'`' || m_inArguments;
    for (++m_at; m_at < m_text.size() && (spansLines || at(m_at) != u'\n'); ++m_at) {
        if (at(m_at) == quote) {
            ++m_at;
            return quote == u'`' ? TokenKind::Command : TokenKind::String;
        }
        if (at(m_at) == u'\\' && m_at + 1 < m_text.size())
            ++m_at;
    }
    return TokenKind::Unclosed;
}

TokenKind Scanner::scanWord() {
    TokenKind kind = TokenKind::Word;
    while (m_at < m_text.size()) {
        if (isWordCharacter(at(m_at))) {
            ++m_at;
            continue;
        }
        const QStringView rest = m_text.sliced(m_at);
        const qsizetype length = rest[0] == u'\\' && at(m_at + 1) == u'$' ? 2 : parameterLength(rest);
        if (length == 0)
            break;
        m_at += length;
        kind = TokenKind::Parameter;
    }
    return kind;
}

void Scanner::scanNumber() {
    const auto digits = [&] {
        while (isDigit(at(m_at)))
            ++m_at;
    };
    digits();
    if (at(m_at) == u'.' && at(m_at + 1) != u'.') {
        ++m_at;
        digits();
    }
    if (at(m_at).toLower() == u'e' && (at(m_at + 1) == u'-' || at(m_at + 1) == u'+') && isDigit(at(m_at + 2)))
        m_at += 2;
}

} // namespace pigscope::latin
