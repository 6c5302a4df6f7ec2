#pragma once

#include "core/latin/source/sources.h"

namespace pigscope::latin {

/// A parser's place in the tokens of one statement, which end in an End token.
class TokenReader {
public:
    explicit TokenReader(const QList<Token>& tokens) : m_tokens(tokens) {}

    [[nodiscard]] const Token& peek(qsizetype ahead = 0) const {
        return m_tokens[std::min(m_at + ahead, m_tokens.size() - 1)];
    }
    [[nodiscard]] const Token& previous() const { return m_tokens[std::max<qsizetype>(m_at - 1, 0)]; }
    const Token& take();
    bool accept(QStringView spelling);
    void expect(QStringView spelling);
    const Token& expect(TokenKind kind, const char* what);
    /// A string of one line.
    const Token& expectString(const char* what);
    const Token& expectAlias();
    /// Words joined by `joint`, as one token: `a::b`, `org.example.Udf`.
    Token takeName(QStringView joint, const char* what);

    /// "expected `what`, not …", with a hint where the next token is a common slip.
    [[noreturn]] void unexpected(const QString& what, const QStringList& words = {}) const;

    /// One or more of what `parse` reads, with commas between.
    template <typename Parse>
    auto list(Parse parse) {
        QList<decltype(parse())> items;
        do {
            items << parse();
        } while (accept(u","));
        return items;
    }

    /// Runs a parse that may come back to its caller, and refuses it past the limit of nesting.
    template <typename Parse>
    auto nested(Parse parse) {
        descend();
        auto result = parse();
        --m_depth;
        return result;
    }

private:
    void descend();

    const QList<Token>& m_tokens;
    qsizetype m_at = 0;
    int m_depth = 0;
};

} // namespace pigscope::latin
