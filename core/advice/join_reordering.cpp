#include "core/advice/join_reordering.h"

#include "core/base/wording.h"

#include <QHash>

namespace pigscope {
namespace {

using latin::Lexeme;
using latin::TokenKind;

/// A run of more columns than this is written as a range.
constexpr qsizetype mostSpelledOut = 5;

bool countsColumns(const Lexeme& lexeme) {
    return lexeme.kind == TokenKind::Position || lexeme.is(u"*") || lexeme.is(u"..");
}

/// The old columns by name, in runs that are also side by side in the new order.
std::optional<QList<QStringList>> runsOfColumns(const Schema& old, const Schema& reordered) {
    QHash<QString, qsizetype> places;
    for (qsizetype column = 0; column < reordered.size(); ++column)
        places[reordered[column].name] = column;
    if (old.isEmpty() || places.size() != old.size() || places.contains(QString()))
        return std::nullopt;
    QList<QStringList> runs;
    qsizetype previous = -2;
    for (const Field& field : old) {
        const qsizetype place = places.value(field.name, -1);
        (place == previous + 1 ? runs.last() : runs.emplace_back()) << field.name;
        previous = place;
    }
    return runs;
}

} // namespace

std::optional<WrittenJoin> WrittenJoin::in(QStringView text, const WrittenStatement& statement) {
    const QList<Lexeme>& words = statement.lexemes;
    if (words.size() < 4 || words[0].kind != TokenKind::Word || !words[1].is(u"=") ||
        !(words[2].is(u"join") || words[2].is(u"cogroup") || words[2].is(u"group")))
        return std::nullopt;
    for (const qsizetype place : statement.placesOf(u"using")) {
        if (const Lexeme method = words.value(place + 1);
            !method.is(u"'hash'") && !method.is(u"'default'") && !method.is(u"'regular'"))
            return std::nullopt;
    }
    const QList<qsizetype> clauses = statement.placesOf(u"using") + statement.placesOf(u"partition") +
                                     statement.placesOf(u"parallel") + QList{words.size()};
    const qsizetype last = std::ranges::min(clauses);
    WrittenJoin join(text, statement);
    qsizetype first = 3;
    for (const qsizetype comma : statement.placesOf(u",") + QList{last}) {
        if (comma > last || comma <= first)
            continue;
        const qsizetype start = words[first].start;
        const qsizetype length = words[comma - 1].end() - start;
        join.m_inputs << Replacement{start, length, text.sliced(start, length).toString()};
        first = comma + 1;
    }
    return join;
}

QList<Replacement> WrittenJoin::movingLast(qsizetype input) const {
    QList<Replacement> replacements = m_inputs.sliced(input);
    for (qsizetype index = 0; index < replacements.size(); ++index)
        replacements[index].text = m_inputs[input + (index + 1) % replacements.size()].text;
    return replacements;
}

bool WrittenJoin::isReadByNameOnly() const {
    const QStringView name = m_statement.lexemes.first().text;
    bool isRead = false;
    for (qsizetype offset = end(); offset < m_text.size();) {
        const WrittenStatement later = statementAt(m_text, offset);
        const QList<Lexeme>& words = later.lexemes;
        for (qsizetype index = 0; index < words.size(); ++index) {
            // A parameter or an import may hide any use.
            if (words[index].kind == TokenKind::Parameter || words[index].is(u"@") ||
                words[index].is(u"import"))
                return false;
            if (words[index].text != name)
                continue;
            if (!words.value(index - 1).is(u"foreach") || std::ranges::any_of(words, countsColumns))
                return false;
            isRead = true;
        }
        offset = later.end;
    }
    return isRead;
}

std::optional<Replacement> WrittenJoin::restoring(const Schema& old, const Schema& reordered) const {
    const std::optional<QList<QStringList>> runs = runsOfColumns(old, reordered);
    if (!runs)
        return std::nullopt;
    QStringList items;
    for (const QStringList& run : *runs)
        items << (run.size() > mostSpelledOut ? QStringList{run.first() + " .. " + run.last()} : run);
    const bool isLowerCase = m_statement.lexemes[2].text.front().isLower();
    const QString statement =
        phrase(isLowerCase ? "%1 = foreach %1 generate %2;" : "%1 = FOREACH %1 GENERATE %2;", alias(),
               items.join(", "));

    const QString lineEnd = lineEndOf(m_text);
    const QStringView before = m_text.first(m_statement.lexemes.first().start);
    const QStringView margin = before.sliced(before.lastIndexOf(lineEnd.back()) + 1);
    // A comment at the end of the join's line stays with the join.
    const Lexeme next = latin::Scanner(m_text, end()).nextWithComments();
    const bool hasRemark =
        next.text.startsWith(u"--") && !m_text.sliced(end(), next.start - end()).contains(lineEnd);
    const qsizetype place = hasRemark ? next.start + next.text.trimmed().size() : end();
    const QString semicolon = m_text[end() - 1] == ';' ? "" : lineEnd + ';';
    return Replacement{place, 0,
                       semicolon + lineEnd + (margin.trimmed().isEmpty() ? margin.toString() : "") + statement};
}

} // namespace pigscope
