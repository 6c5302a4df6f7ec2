#pragma once

#include "core/base/diagnostic.h"
#include "core/latin/source/scanner.h"

#include <QList>

/// A script as its author wrote it, with no parameter or macro put in, for making edits to it.
namespace pigscope {

struct Replacement {
    /// In UTF-16 code units, as QString and QTextCursor count.
    qsizetype start = 0;
    qsizetype length = 0;
    QString text;
};

/// The replacements are in order, do not overlap, and all count in the text as it is given.
QString withReplacements(QString text, const QList<Replacement>& replacements);

/// Its lexemes point into the script's text.
struct WrittenStatement {
    /// Without comments, and without the semicolon.
    QList<latin::Lexeme> lexemes;
    /// Past the semicolon.
    qsizetype end = 0;

    /// Where, outside all brackets, this word or symbol stands.
    [[nodiscard]] QList<qsizetype> placesOf(QStringView spelling) const;
};

WrittenStatement statementAt(QStringView text, qsizetype offset);
/// Nothing for a place in another file.
std::optional<WrittenStatement> statementAt(const QString& name, QStringView text, const SourceLocation& place);

/// The line end that the text uses.
QString lineEndOf(QStringView text);

} // namespace pigscope
