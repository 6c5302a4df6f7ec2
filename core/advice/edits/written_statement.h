#pragma once

#include "core/base/wording.h"
#include "core/latin/source/scanner.h"

#include <QList>

namespace pigscope {

struct Replacement {
    /// In UTF-16 code units, as QString and QTextCursor count.
    qsizetype start = 0;
    qsizetype length = 0;
    QString text;
};

/// The replacements are in order, do not overlap, and all count in the text as it is given.
QString withReplacements(QString text, const QList<Replacement>& replacements);

/// The line end that the text uses.
QString lineEndOf(QStringView text);

/// The white space that the line of this offset begins with.
QString marginAt(QStringView script, qsizetype offset);

/// Some lexemes of a statement, by their places in it.
struct Span {
    qsizetype first = 0;
    qsizetype end = 0;

    [[nodiscard]] qsizetype size() const { return end - first; }
    [[nodiscard]] bool isEmpty() const { return end <= first; }
};

/// A statement or a subquery as its author wrote it, with no parameter put in, for making edits to it.
struct WrittenStatement {
    QStringView script;
    /// Without comments, and without the semicolon.
    QList<latin::Lexeme> lexemes;
    /// Past the semicolon.
    qsizetype end = 0;
    /// Where a statement that must come before it goes: above its comments, and outside any other statement.
    qsizetype lead = 0;

    [[nodiscard]] qsizetype verb() const { return lexemes.value(1).is(u"=") ? 2 : 0; }
    /// Empty if it has none.
    [[nodiscard]] QString alias() const { return verb() == 0 ? QString() : textOf({0, 1}); }
    /// All that follows the verb.
    [[nodiscard]] Span body() const { return {verb() + 1, lexemes.size()}; }

    /// The first place, outside all brackets, of one of these words or symbols. The span's end if there is
    /// none.
    [[nodiscard]] qsizetype find(Span within, std::initializer_list<QStringView> spellings) const;
    /// The parts between the separators that are outside all brackets.
    [[nodiscard]] QList<Span> split(Span whole, QStringView separator) const;
    /// What is between the bracket at this place and its partner.
    [[nodiscard]] Span inside(qsizetype bracket) const;
    /// With the comments and line breaks between its lexemes.
    [[nodiscard]] QString textOf(Span span) const;

    [[nodiscard]] Replacement replacing(Span span, const QString& text) const;
    /// The white space on one side goes too.
    [[nodiscard]] Replacement removing(Span span) const;
    /// Straight after the lexeme that comes before this place.
    [[nodiscard]] Replacement inserting(qsizetype place, const QString& text) const;
    /// Each is a whole statement, without its semicolon.
    [[nodiscard]] Replacement precededBy(const QStringList& statements) const;
    /// Not for a subquery.
    [[nodiscard]] Replacement succeededBy(const QStringList& statements) const;
    /// Takes its rows through `VERB it REST`, and leaves the result under its own name.
    [[nodiscard]] QList<Replacement> followedBy(const char* nextVerb, const QString& rest) const;

    /// As `phrase`, with the pattern's keywords in the letter case of the statement's verb.
    template <typename... Values>
    [[nodiscard]] QString cased(const char* pattern, const Values&... values) const {
        const bool isLower =
            lexemes.value(verb()).text.first(1) != lexemes.value(verb()).text.first(1).toString().toUpper();
        const QString words = isLower ? QString(pattern).toLower() : QString(pattern);
        if constexpr (sizeof...(values) == 0)
            return words;
        else
            return words.arg(toText(values)...);
    }
};

/// From an offset to the end of the statement or the subquery that begins there.
WrittenStatement statementAt(QStringView script, qsizetype offset);

} // namespace pigscope
