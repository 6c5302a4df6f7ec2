#include "core/learn/glossary.h"

#include "core/base/wording.h"
#include "core/learn/markdown.h"
#include "core/learn/rule_book.h"

#include <QHash>
#include <QRegularExpression>

namespace pigscope {
namespace {

QList<Term> readGlossary() {
    const QList<markdown::Section> sections =
        readTextFile(builtInLessons + "/terms/glossary.md")
            .and_then([](const SourceText& source) { return markdown::sectionsOf(source, {"spellings"}); })
            .value();
    QList<Term> terms;
    for (const markdown::Section& section : sections.sliced(1)) {
        Term& term = terms.emplace_back(Term{section.heading, {section.heading.toLower()}});
        for (const markdown::Part& part : section.parts) {
            if (part.fence.isEmpty())
                term.meaning += part.text.trimmed();
            else
                term.spellings = part.text.simplified().split(", ");
        }
    }
    std::ranges::sort(terms, {}, [](const Term& term) { return term.name.toLower(); });
    return terms;
}

struct Spellings {
    QHash<QString, const Term*> terms;
    QRegularExpression pattern;
};

Spellings spellingsOfGlossary() {
    Spellings all;
    for (const Term& term : glossary()) {
        for (const QString& spelling : term.spellings)
            all.terms.insert(spelling, &term);
    }
    QStringList longestFirst = all.terms.keys();
    std::ranges::sort(longestFirst, std::greater(), &QString::size);
    all.pattern = QRegularExpression(phrase(R"(\b(%1)s?\b)", longestFirst.join('|').replace(' ', R"(\s+)")),
                                     QRegularExpression::CaseInsensitiveOption);
    return all;
}

} // namespace

const QList<Term>& glossary() {
    static const QList<Term> terms = readGlossary();
    return terms;
}

QList<TermUse> termsIn(const QString& text) {
    static const Spellings spellings = spellingsOfGlossary();
    QList<TermUse> uses;
    for (const QRegularExpressionMatch& match : spellings.pattern.globalMatch(text)) {
        if (const Term* term = spellings.terms.value(match.captured(1).simplified().toCaseFolded()))
            uses << TermUse{term, match.capturedStart(), match.capturedLength()};
    }
    return uses;
}

QString glossaryText() {
    QString text;
    for (const Term& term : glossary())
        text += phrase("## %1\n\n%2\n\n", term.name, term.meaning);
    return text;
}

} // namespace pigscope
