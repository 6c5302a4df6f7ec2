#include "core/advice/edits/script_text.h"

#include "core/latin/source/grunt_command.h"
#include "core/latin/source/vocabulary.h"

namespace pigscope {

using latin::Lexeme;
using latin::Scanner;
using latin::TokenKind;

ScriptText::ScriptText(QString name, QString text) : m_name(std::move(name)), m_text(std::move(text)) {
    const QStringView whole = m_text;
    for (qsizetype at = 0; at < whole.size(); ++at) {
        if (whole[at] == '\n' || (whole[at] == '\r' && !whole.sliced(at).startsWith(u"\r\n")))
            m_lineStarts << at + 1;
    }
    Scanner scanner(whole);
    qsizetype lead = -1;
    int lineAbove = 0;
    for (Lexeme first = scanner.nextWithComments(); first.kind != TokenKind::End;
         first = scanner.nextWithComments()) {
        const int line = lineOf(first.start);
        if (line > lineAbove + 1)
            lead = -1;
        if (first.kind == TokenKind::Comment) {
            lead = lead < 0 && line > lineAbove ? first.start : lead;
            lineAbove = lineOf(first.start + first.text.trimmed().size() - 1);
            m_comments << first;
        } else if (!first.is(u";") && !latin::skipPasteNoise(first, scanner)) {
            Part& part = m_parts.emplace_back(readPart(first, scanner));
            part.lead = lead < 0 ? first.start : std::exchange(lead, -1);
            lineAbove = lineOf(part.end - 1);
            noteWords(part);
            scanner = Scanner(whole, part.end);
        }
    }
}

ScriptText::Part ScriptText::readPart(const Lexeme& first, Scanner& scanner) const {
    const bool isCommand = first.is(u"set") || first.is(u"import") || latin::isGruntCommand(first.text) ||
                           (first.is(u"dump") && !scanner.peek().is(u"("));
    if (first.is(u"%") || (isCommand && !latin::namesAlias(scanner))) {
        const QStringView rest = scanner.restOfCommand();
        const qsizetype end = rest.isEmpty() ? first.end() : scanner.offsetOf(rest) + rest.size();
        return {first.is(u"%") ? Part::Kind::Directive : Part::Kind::Command, first,
                scanner.peek().is(u";") ? scanner.peek().end() : end, rest};
    }
    if (!latin::beginsMacro(first, scanner))
        return {Part::Kind::Statement, first,
                std::max(pigscope::statementAt(m_text, first.start).end, first.end())};
    while (scanner.peek().kind != TokenKind::End && !scanner.next().is(u"{")) {
    }
    return {Part::Kind::Macro, first, scanner.skipBlock().end()};
}

void ScriptText::noteWords(const Part& part) {
    // A command's path may hold what looks like the start of a comment.
    const bool isCode = part.kind == Part::Kind::Statement || part.kind == Part::Kind::Macro;
    Scanner scanner(QStringView(m_text).first(part.end), part.first.start);
    for (Lexeme lexeme = scanner.nextWithComments(); lexeme.kind != TokenKind::End;
         lexeme = scanner.nextWithComments()) {
        if (lexeme.kind == TokenKind::Word)
            m_words.insert(lexeme.text, lexeme.start);
        else if (lexeme.kind == TokenKind::Comment && isCode)
            m_comments << lexeme;
    }
}

int ScriptText::lineOf(qsizetype offset) const {
    return static_cast<int>(std::ranges::upper_bound(m_lineStarts, offset) - m_lineStarts.begin());
}

qsizetype ScriptText::offsetOf(const SourceLocation& place) const {
    const bool isHere =
        place.file == m_name && place.line >= 1 && place.line <= m_lineStarts.size() && place.column >= 1;
    return isHere ? m_lineStarts[place.line - 1] + place.column - 1 : -1;
}

const ScriptText::Part* ScriptText::partAt(const SourceLocation& place) const {
    const qsizetype offset = offsetOf(place);
    const auto part = std::ranges::upper_bound(m_parts, offset, {}, &Part::end);
    return part != m_parts.end() && part->first.start <= offset ? &*part : nullptr;
}

bool ScriptText::isInMacro(const SourceLocation& place) const {
    const Part* part = partAt(place);
    if (!part || part->kind != Part::Kind::Statement)
        return part && part->kind == Part::Kind::Macro;
    // What an imported macro does is laid at its call.
    const WrittenStatement call = pigscope::statementAt(m_text, part->first.start);
    const qsizetype equals = call.find({0, call.lexemes.size()}, {u"="});
    const qsizetype name = equals == call.lexemes.size() ? 0 : equals + 1;
    return call.lexemes.value(name + 1).is(u"(") && !latin::isVerb(call.lexemes[name].text);
}

std::optional<WrittenStatement> ScriptText::statementAt(const SourceLocation& place) const {
    const Part* part = partAt(place);
    if (!part || part->kind != Part::Kind::Statement)
        return std::nullopt;
    WrittenStatement statement = pigscope::statementAt(m_text, offsetOf(place));
    statement.lead = part->lead;
    const bool isPlain = statement.body().size() > 0 && latin::isVerb(statement.lexemes[statement.verb()].text);
    return isPlain ? std::optional(statement) : std::nullopt;
}

bool ScriptText::readsFrom(qsizetype offset, const QString& alias) const {
    return std::ranges::any_of(m_words.values(alias), [&](qsizetype mention) {
        return mention >= offset && !Scanner(m_text, mention + alias.size()).next().text.startsWith(':');
    });
}

QString ScriptText::unusedName(const QString& wanted) const {
    QString name = wanted;
    for (int number = 2; m_words.contains(name) || latin::isReserved(name); ++number)
        name = phrase("%1_%2", wanted, number);
    return name;
}

Replacement ScriptText::cutting(qsizetype start, qsizetype end) const {
    const QStringView text = m_text;
    const qsizetype lineStart = m_lineStarts[lineOf(start) - 1];
    const qsizetype lineEnd = m_lineStarts.value(lineOf(end - 1), text.size());
    const QStringView rest = text.sliced(end, lineEnd - end).trimmed();
    if (rest.isEmpty() && text.sliced(lineStart, start - lineStart).trimmed().isEmpty())
        return {lineStart, lineEnd - lineStart, {}};
    return {start, (rest.isEmpty() ? end : rest.begin() - text.begin()) - start, {}};
}

Replacement ScriptText::removing(const Part& part) const {
    return cutting(part.first.start, part.end);
}

QList<Replacement> ScriptText::moving(const Part& command, const Part& above) const {
    const Lexeme next = Scanner(m_text, command.end).nextWithComments();
    const bool hasRemark = next.text.startsWith(u"--") && lineOf(next.start) == lineOf(command.end - 1);
    const qsizetype end = hasRemark ? next.start + next.text.trimmed().size() : command.end;
    return {
        {above.lead, 0,
         m_text.sliced(command.lead, end - command.lead) + lineEndOf(m_text) + marginAt(m_text, above.lead)},
        cutting(command.lead, end)};
}

Replacement ScriptText::setting(const QString& property, const QString& value) const {
    const QString command = phrase("SET %1 %2;", property, value);
    Replacement edit{m_parts.value(0).first.start, 0, command + lineEndOf(m_text)};
    for (const Part& part : m_parts) {
        if (part.kind == Part::Kind::Command && part.first.is(u"set") &&
            latin::gruntCommand(part.first.text, part.arguments.toString(), {}).arguments.value(0) == property)
            edit = {part.first.start, part.end - part.first.start, command};
    }
    return edit;
}

} // namespace pigscope
