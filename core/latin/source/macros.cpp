// The preprocessor's macros. A body is kept as text and read anew for each call, as its parameters may stand
// inside words and strings.

#include "core/base/wording.h"
#include "core/latin/source/preprocessor.h"
#include "core/latin/source/script_limits.h"
#include "core/latin/source/vocabulary.h"

namespace pigscope::latin {
namespace {

/// `a, b = name(x, 'y')`
struct MacroCall {
    QList<Token> results;
    Token name;
    QList<Token> arguments;
};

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
    bool beginsArgument = true;
    for (at += 2; !tokens[at].is(u")"); ++at) {
        if (tokens[at].kind == TokenKind::End)
            refuse(tokens[at].place, "expected “)” after the macro's arguments");
        if (beginsArgument && !tokens[at].is(u","))
            call.arguments << tokens[at];
        else if (!tokens[at].is(u","))
            call.arguments.last().text += tokens[at].text;
        beginsArgument = tokens[at].is(u",");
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
                               isMissing ? QStringList{value.text} : QStringList(), value.scope};
    }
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
    Macro macro{.file = frame.file};
    expect(u"(");
    macro.parameters = names();
    expect(u")");
    expect(u"RETURNS");
    macro.results = names();
    macro.results.removeIf(
        [](const QString& result) { return result.compare("void", Qt::CaseInsensitive) == 0; });
    macro.start = expect(u"{").end();
    for (int depth = 1; depth > 0;) {
        const Lexeme lexeme = scanner.next();
        if (lexeme.kind == TokenKind::End)
            refuse(frame.placeOf(name),
                   phrase("the body of the macro %1 is never closed", name.text.toString()));
        depth += lexeme.is(u"{") ? 1 : lexeme.is(u"}") ? -1 : 0;
        macro.end = lexeme.start;
    }
    if (m_macros.contains(name.text.toString()))
        refuse(frame.placeOf(name), phrase("there is already a macro %1", name.text.toString()));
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
    m_characters += macro.end - macro.start;
    if (frame.depth >= maxExpansionDepth)
        refuse(name.place, phrase("macro calls nest deeper than the limit of %1", maxExpansionDepth));
    if (m_characters > maxScriptCharacters)
        refuse(name.place, phrase("macros expand past the limit of %1 characters", maxScriptCharacters));

    const QString text = m_sources.text(macro.file);
    Frame body{Scanner(QStringView(text).first(macro.end), macro.start), macro.file,
               m_sources.addExpansion({name.text, name.place, serial}), frame.depth + 1};
    bindArguments(body.arguments, name, macro.parameters, call->arguments, "parameter");
    // Scripts do assign from a macro that returns nothing.
    bindArguments(body.arguments, name, macro.results, macro.results.isEmpty() ? QList<Token>() : call->results,
                  "result");
    readStatements(body);
    return true;
}

} // namespace pigscope::latin
