#pragma once

#include <QStringView>

namespace pigscope::latin {

enum class TokenKind {
    Word,
    /// `$0`
    Position,
    Number,
    String,
    /// A shell command in backticks.
    Command,
    Symbol,
    /// A word or a number with a `$parameter` in it. Past the preprocessor, one that has no value.
    Parameter,
    Comment,
    /// A string or a block comment that the text ends in.
    Unclosed,
    End,
};

/// A stretch of text, with its quotes if it has any.
struct Lexeme {
    TokenKind kind = TokenKind::End;
    qsizetype start = 0;
    QStringView text;

    [[nodiscard]] qsizetype end() const { return start + text.size(); }
    /// Whether it is this symbol, or this word in any letter case.
    [[nodiscard]] bool is(QStringView spelling) const {
        return text.size() == spelling.size() && text.compare(spelling, Qt::CaseInsensitive) == 0;
    }
};

/// Cuts Pig Latin into lexemes. It never fails, and a copy is a cheap way to look ahead.
class Scanner {
public:
    explicit Scanner(QStringView text, qsizetype start = 0) : m_text(text), m_at(start) {}

    Lexeme next();
    Lexeme nextWithComments();
    [[nodiscard]] Lexeme peek() const { return Scanner(*this).next(); }

    /// Takes the text up to a semicolon outside quotes, a comment or the end of the line, as Grunt does.
    QStringView restOfCommand();
    void skipLine();
    /// After a `{`: takes all up to its `}`, and gives that, or else the End.
    Lexeme skipBlock();
    /// Where a part of the text begins.
    [[nodiscard]] qsizetype offsetOf(QStringView part) const { return part.begin() - m_text.begin(); }

private:
    [[nodiscard]] QChar at(qsizetype index) const { return index < m_text.size() ? m_text[index] : QChar(); }
    TokenKind scan();
    TokenKind scanQuoted(QChar quote);
    TokenKind scanWord();
    void scanNumber();

    QStringView m_text;
    qsizetype m_at;
    /// Only an argument may be a string of several lines, so a forgotten quote is caught on its own line.
    bool m_inArguments = false;
};

/// Each of these gets the scanner that has just given a statement's first lexeme.
/// `DEFINE name(`
bool beginsMacro(const Lexeme& first, Scanner rest);
/// A command's name may also be an alias.
bool namesAlias(Scanner rest);
/// Takes a prompt, a code fence or a `#!` line, if one begins here.
bool skipPasteNoise(const Lexeme& first, Scanner& rest);

bool isWordCharacter(QChar character);

/// The length of the `$name` or `${name}` that the text begins with, or 0.
qsizetype parameterLength(QStringView text);

} // namespace pigscope::latin
