#pragma once

#include <QStringList>

namespace pigscope {

struct Term {
    QString name;
    /// How a text may spell it, in lower case. Each may also have an s.
    QStringList spellings;
    /// Markdown.
    QString meaning;
};

/// The one source of the lessons' links, of Learn ▸ Glossary and of docs/glossary.md. In alphabetical order.
const QList<Term>& glossary();

struct TermUse {
    const Term* term = nullptr;
    qsizetype start = 0;
    qsizetype length = 0;
};

/// Every use of a term in the text. Of "vertex" and "vertex group", the longer counts.
QList<TermUse> termsIn(const QString& text);

/// All terms, as Markdown.
QString glossaryText();

} // namespace pigscope
