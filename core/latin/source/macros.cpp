// The preprocessor's macros. A body is kept as text and read anew for each call, as its parameters may stand
// inside words and strings.

#include "core/base/spelling.h"
#include "core/base/wording.h"
#include "core/latin/source/preprocessor.h"
#include "core/latin/source/script_limits.h"
#include "core/latin/source/substitution.h"
#include "core/latin/source/vocabulary.h"

#include <QRegularExpression>

namespace pigscope::latin {
namespace {

/// `a, b = name(x, 'y')`
struct MacroCall {
    QList<Token> results;
    Token name;
    QList<Token> arguments;
};

/// One name, number, position or string. `at` ends up after it.
Token macroArgument(const QList<Token>& tokens, qsizetype& at) {
    static const QRegularExpression longOrFloat("[lLfF]$");
    Token argument = tokens[at];
    if (argument.kind == TokenKind::End)
        refuse(argument.place, "expected “)” after the macro's arguments");
    for (++at; tokens[at].is(u"::") && tokens[at + 1].kind == TokenKind::Word; at += 2)
        argument.text += "::" + tokens[at + 1].text;
    const bool isPlain = argument.kind != TokenKind::Symbol && argument.kind != TokenKind::Command &&
                         !(argument.kind == TokenKind::Word && isReserved(argument.text)) &&
                         !(argument.kind == TokenKind::Number && argument.text.contains(longOrFloat));
    if (!isPlain || (!tokens[at].is(u",") && !tokens[at].is(u")") && tokens[at].kind != TokenKind::End))
        refuse(argument.place,
               "a macro's argument is one name or one plain number; put anything else in quotes");
    return argument;
}

std::optional<MacroCall> macroCallIn(const QList<Token>& tokens) {
    MacroCall call;
    qsizetype at = 0;
    while (tokens[at].kind == TokenKind::Word && (tokens[at + 1].is(u",") || tokens[at + 1].is(u"="))) {
        call.results << tokens[at];
        at += 2;
    }
    // `DISTINCT (FOREACH …)` and its like have a keyword in the name's place.
    if (tokens[at].kind != TokenKind::Word || !tokens[at + 1].is(u"(") || isVerb(tokens[at].text))
        return std::nullopt;
    call.name = tokens[at];
    for (at += 2; !tokens[at].is(u")");) {
        at += !call.arguments.isEmpty() && tokens[at].is(u",") ? 1 : 0;
        call.arguments << macroArgument(tokens, at);
    }
    if (tokens[at + 1].kind != TokenKind::End)
        refuse(tokens[at + 1].place, "expected “;” after the macro call");
    return call;
}

void bindArguments(MacroArguments& bound, const Token& macro, const QStringList& names,
                   const QList<Token>& values, const char* noun) {
    if (names.size() != values.size()) {
        refuse(macro.place, phrase("the macro %1 has %2, and this call has %3", macro.text,
                                   counted(names.size(), noun), values.size()));
    }
    for (qsizetype index = 0; index < names.size(); ++index) {
        const Token& value = values[index];
        const bool isMissing = value.kind == TokenKind::Parameter;
        QString text = value.text;
        bound[names[index]] = {isMissing ? '$' + text : text.replace("\\'", "'"),
                               isMissing ? QStringList{value.text} : QStringList()};
    }
}

/// Whether the body has `$result = …`, or one of the other ways to give it a value.
bool assigns(QStringView body, const QString& result) {
    const QString written = '$' + result;
    Scanner scanner(body);
    for (Lexeme before, lexeme = scanner.next(); lexeme.kind != TokenKind::End;
         before = std::exchange(lexeme, scanner.next())) {
        if (lexeme.text == written && (before.is(u"define") || namesAlias(scanner) ||
                                       scanner.peek().is(u"if") || scanner.peek().is(u"otherwise")))
            return true;
    }
    return false;
}

} // namespace

void Preprocessor::defineMacro(Frame& frame) {
    Scanner& scanner = frame.scanner;
    const auto expect = [&](QStringView spelling) {
        const Lexeme found = scanner.next();
        if (!found.is(spelling))
            refuse(frame.placeOf(found),
                   phrase("expected %1 in the macro's heading", inQuotes(spelling.toString())));
        return found;
    };
    const auto names = [&] {
        QStringList list;
        while (scanner.peek().kind == TokenKind::Word) {
            list << scanner.next().text.toString();
            if (scanner.peek().is(u","))
                scanner.next();
        }
        return list;
    };
    const Lexeme name = scanner.next();
    const Place place = frame.placeOf(name);
    if (place.expansion != 0)
        refuse(place, "a macro cannot be defined inside another");
    if (frame.passage.pieceAt(name.start).isReplacement)
        refuse(place, "Pigscope cannot read a macro that a parameter's value defines");
    Macro macro;
    expect(u"(");
    macro.parameters = names();
    expect(u")");
    expect(u"RETURNS");
    macro.results = names();
    macro.results.removeIf(
        [](const QString& result) { return result.compare("void", Qt::CaseInsensitive) == 0; });
    const qsizetype start = expect(u"{").end();
    const Lexeme closer = scanner.skipBlock();
    if (closer.kind == TokenKind::End)
        refuse(place, phrase("the body of the macro %1 is never closed", name.text.toString()));
    macro.start = frame.passage.placeAt(start);
    macro.end = frame.placeOf(closer).offset;
    for (const QString& result : std::as_const(macro.results)) {
        if (!assigns(QStringView(frame.passage.text()).sliced(start, closer.start - start), result))
            refuse(place,
                   phrase("the macro %1 returns %2, but has no “$%2 = …”", name.text.toString(), result));
    }
    if (m_macros.contains(name.text.toString()))
        refuse(place, phrase("there is already a macro %1", name.text.toString()));
    m_macros.insert(name.text.toString(), macro);
}

Preprocessor::Macro& Preprocessor::macroNamed(const Token& name) {
    if (!m_macros.contains(name.text)) {
        QStringList missing;
        for (const QString& path : m_imports.record().missing)
            missing << inQuotes(oneLine(path));
        const QString hint = missing.isEmpty()
                                 ? suggestion(name.text, m_macros.keys())
                                 : phrase("; it may be in %1, which was not found", listed(missing, "or"));
        refuse(name.place, phrase("there is no macro %1%2", inQuotes(oneLine(name.text)), hint));
    }
    for (int call = name.place.expansion; call != 0; call = m_sources.expansion(call).call.expansion) {
        if (m_sources.expansion(call).macro == name.text)
            refuse(name.place, phrase("the macro %1 calls itself", name.text));
    }
    return m_macros[name.text];
}

bool Preprocessor::expandIfMacroCall(const Frame& frame, const QList<Token>& tokens) {
    const std::optional<MacroCall> call = macroCallIn(tokens);
    if (!call)
        return false;
    const Token& name = call->name;
    const int serial = macroNamed(name).calls++;
    const Macro macro = m_macros.value(name.text);
    // A call takes time however short the body is.
    constexpr qsizetype leastPerCall = 200;
    m_characters += std::max(macro.end - macro.start.offset, leastPerCall);
    if (frame.depth >= maxExpansionDepth)
        refuse(name.place, phrase("macro calls nest deeper than the limit of %1", maxExpansionDepth));
    if (m_characters > maxScriptCharacters)
        refuse(name.place, phrase("macros expand past the limit of %1 characters", maxScriptCharacters));

    MacroArguments arguments;
    bindArguments(arguments, name, macro.parameters, call->arguments, "parameter");
    bindArguments(arguments, name, macro.results, call->results, "result");
    const Place start{macro.start.file, macro.start.offset,
                      m_sources.addExpansion({name.text, name.place, serial})};
    const Passage passage = withParameters(m_sources, m_parameters, start, macro.end, arguments);
    Frame body{passage, frame.depth + 1};
    for (const Token& alias : call->arguments + call->results) {
        if (alias.kind == TokenKind::Word)
            body.passedAliases.insert(alias.text, alias.scope);
    }
    readStatements(body);
    return true;
}

} // namespace pigscope::latin
