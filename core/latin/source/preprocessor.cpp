#include "core/latin/source/preprocessor.h"

#include "core/base/wording.h"
#include "core/latin/source/script_limits.h"
#include "core/latin/source/vocabulary.h"

#include <QRegularExpression>

namespace pigscope::latin {
namespace {

/// Follows a statement's brackets, to tell where it ends.
class StatementEnd {
public:
    /// A FOREACH block needs no semicolon after it.
    bool closesBlock(const Lexeme& lexeme) {
        if (m_depth == 0 && lexeme.kind == TokenKind::Word && (lexeme.is(u"foreach") || lexeme.is(u"generate")))
            m_awaitsBlock = lexeme.is(u"foreach");
        if (lexeme.kind != TokenKind::Symbol)
            return false;
        m_depth += lexeme.is(u"(") || lexeme.is(u"{") ? 1 : lexeme.is(u")") || lexeme.is(u"}") ? -1 : 0;
        m_braces += lexeme.is(u"{") ? 1 : lexeme.is(u"}") ? -1 : 0;
        return m_awaitsBlock && m_depth == 0 && lexeme.is(u"}");
    }

    [[nodiscard]] bool isAt(const Lexeme& lexeme) const {
        return lexeme.kind == TokenKind::End || (m_braces <= 0 && lexeme.is(u";"));
    }

private:
    int m_depth = 0;
    int m_braces = 0;
    bool m_awaitsBlock = false;
};

QString withoutDelimiters(const Lexeme& lexeme) {
    const bool isQuoted = lexeme.kind == TokenKind::String || lexeme.kind == TokenKind::Command;
    return (isQuoted ? lexeme.text.sliced(1).chopped(1) : lexeme.text).toString();
}

} // namespace

Preprocessor::Preprocessor(Sources& sources, const ScriptOptions& options, Sink sink)
    : m_sources(sources), m_options(options), m_sink(std::move(sink)),
      m_parameters(sources, options.parameters, options.withheld), m_imports(sources, options) {}

void Preprocessor::run(const SourceText& script) {
    readFile(script, 0);
    m_hasReadAll = true;
}

ScriptOutline Preprocessor::outline() const {
    return {m_parameters.mentioned(), m_parameters.needed(), m_properties, m_imports.record(), m_hasReadAll};
}

void Preprocessor::readFile(const SourceText& source, int depth) {
    const int file = m_sources.addFile({source.name, source.text.left(maxScriptCharacters), source.encoding});
    m_characters += source.text.size();
    if (m_characters > maxScriptCharacters)
        refuse({file}, phrase("the script is longer than the limit of %1 characters", maxScriptCharacters));
    const QString normalized = m_sources.text(file);
    Frame frame{Scanner(normalized), file, 0, depth};
    readStatements(frame);
}

void Preprocessor::readStatements(Frame& frame) {
    for (Lexeme first = frame.scanner.next(); first.kind != TokenKind::End; first = frame.scanner.next()) {
        if (first.is(u";") || readLineCommand(frame, first))
            continue;
        Scanner ahead = frame.scanner;
        if (first.is(u"define") && ahead.next().kind == TokenKind::Word && ahead.next().is(u"(")) {
            defineMacro(frame);
            continue;
        }
        const QList<Token> tokens = readStatement(frame, first);
        if (tokens.size() > 1 && !expandIfMacroCall(frame, tokens))
            deliver(tokens);
    }
}

/// What ends with its line: directives, Grunt's commands, and what a paste brings along.
bool Preprocessor::readLineCommand(Frame& frame, const Lexeme& first) {
    Scanner& scanner = frame.scanner;
    const Place place = frame.placeOf(first);
    const Lexeme second = scanner.peek();
    // A command's name may also be an alias.
    if (first.kind == TokenKind::Word && (second.is(u"=") || second.is(u",")))
        return false;
    if (first.is(u"%")) {
        readDirective(frame, first);
    } else if (first.is(u"#") || first.is(u"``")) {
        scanner.skipLine();
    } else if (first.is(u"grunt") && second.is(u">")) {
        scanner.next();
    } else if (first.is(u"import") && second.kind == TokenKind::String) {
        QList<Token> path;
        append(path, frame, scanner.next());
        import(frame, path.first());
    } else if (first.is(u"set")) {
        readSet(frame, place);
    } else if (first.is(u"dump") && !second.is(u"(")) {
        QList<Token> tokens;
        append(tokens, frame, first);
        append(tokens, frame, scanner.next());
        deliver(tokens << Token{TokenKind::End, {}, place});
    } else if (isGruntCommand(first.text) && !m_macros.contains(first.text.toString())) {
        QString command = scanner.restOfCommand().toString();
        while (first.is(u"register") && (scanner.peek().is(u"using") || scanner.peek().is(u"as"))) {
            scanner.next();
            scanner.restOfCommand();
        }
        command = expandText(command, place, frame).text;
        if ((first.is(u"run") || first.is(u"exec")) && !command.isEmpty())
            m_sources.warn(place,
                           phrase("%1 is not run, so the plan lacks what it does", inQuotes(oneLine(command))));
    } else {
        return false;
    }
    return true;
}

void Preprocessor::readDirective(Frame& frame, const Lexeme& percent) {
    const Lexeme directive = frame.scanner.next();
    if (!directive.is(u"default") && !directive.is(u"declare")) {
        refuse(frame.placeOf(percent),
               "expected %default or %declare" + suggestion(directive.text.toString(), {"default", "declare"}));
    }
    const Lexeme name = frame.scanner.next();
    if (name.kind != TokenKind::Word)
        refuse(frame.placeOf(name), "expected the name of a parameter, without a $");
    const Lexeme quoted = Scanner(frame.scanner).nextAsArgument();
    const bool isQuoted = quoted.kind == TokenKind::String || quoted.kind == TokenKind::Command;
    const QStringView value = isQuoted ? frame.scanner.nextAsArgument().text : frame.scanner.restOfCommand();
    const auto origin =
        directive.is(u"default") ? ScriptParameter::Origin::Default : ScriptParameter::Origin::Declared;
    if (m_parameters.takes(name.text.toString(), value, origin)) {
        checkDecoded(frame, value);
        if (const std::optional<QString> fault = typesetQuotesFault(name.text.toString(), value))
            refuse(frame.placeOf(quoted), *fault);
    }
    if (value.isEmpty() || quoted.kind == TokenKind::Unclosed)
        refuse(frame.placeOf(name), phrase("expected a value for %1", name.text.toString()));
    m_parameters.define(name.text.toString(), value, origin, frame.placeOf(name), frame.arguments);
}

void Preprocessor::readSet(Frame& frame, const Place& place) {
    static const QRegularExpression separator(R"(\s*=\s*|\s+)");
    QString command = frame.scanner.restOfCommand().toString();
    if (frame.scanner.peek().kind == TokenKind::String)
        command += ' ' + frame.scanner.next().text.toString();
    command = expandText(command, place, frame).text;
    const QRegularExpressionMatch gap = separator.match(command);
    if (!gap.hasMatch())
        return;
    const QString name = unquoted(command.first(gap.capturedStart()));
    const QString value = command.sliced(gap.capturedEnd());
    if (typesetQuotesFault(name, name))
        refuse(place,
               "the name of this property is in typeset quotes, which are no quotes to Pig; leave them out");
    const TextEncoding& encoding = m_sources.encoding(frame.file);
    const std::optional<QString> fault =
        badByteIn(command, encoding) >= 0 ? badByteMessage(encoding) : typesetQuotesFault(name, value);
    // The plan is right all the same when it is only the job's name that cannot be read.
    if (fault && changesPlan(name))
        refuse(place, *fault);
    if (fault)
        m_sources.warn(place, *fault);
    m_properties[name] = unquoted(value);
    if (changesPlan(name) && m_options.properties.value(name, m_properties[name]) != m_properties[name])
        m_sources.warn(place, phrase("this SET wins over -D %1, as it does in Pig", name));
}

/// Comments and the commands that are read past may hold any bytes.
void Preprocessor::checkDecoded(const Frame& frame, QStringView part) const {
    const TextEncoding& encoding = m_sources.encoding(frame.file);
    if (const qsizetype bad = badByteIn(part, encoding); bad >= 0)
        refuse({frame.file, static_cast<int>(frame.scanner.offsetOf(part) + bad), frame.expansion},
               badByteMessage(encoding));
}

QList<Token> Preprocessor::readStatement(Frame& frame, Lexeme lexeme) {
    QList<Token> tokens;
    Place end = frame.placeOf(lexeme);
    for (StatementEnd statement; !statement.isAt(lexeme); lexeme = frame.scanner.next()) {
        if (lexeme.is(u"%") && (frame.scanner.peek().is(u"default") || frame.scanner.peek().is(u"declare"))) {
            readDirective(frame, lexeme);
            continue;
        }
        append(tokens, frame, lexeme);
        end.offset = static_cast<int>(lexeme.end());
        if (statement.closesBlock(lexeme) && !frame.scanner.peek().is(u"parallel"))
            break;
    }
    return tokens << Token{TokenKind::End, {}, end};
}

/// A parameter with no value is only a warning here: the plan can be drawn without it unless the parser meets
/// it.
Substituted Preprocessor::expandText(const QString& text, const Place& place, const Frame& frame) {
    const Substituted value = m_parameters.expand(text, place, frame.arguments);
    for (const QString& name : value.missing)
        m_sources.warn(place, m_parameters.whyMissing(name));
    return value;
}

void Preprocessor::append(QList<Token>& tokens, const Frame& frame, const Lexeme& lexeme) {
    if (lexeme.kind != TokenKind::Unclosed)
        checkDecoded(frame, lexeme.text);
    const Place place = frame.placeOf(lexeme);
    const auto add = [&](TokenKind kind, QString text, int scope) {
        if (kind == TokenKind::Unclosed)
            refuse(place, text.startsWith('/') ? "this comment is never closed" : "this quote is never closed");
        if (++m_tokens > maxTokens)
            refuse(place, phrase("the script expands past the limit of %1 tokens", maxTokens));
        tokens << Token{kind, std::move(text), place, scope};
    };
    if (!lexeme.text.contains(u'$') || lexeme.kind == TokenKind::Position || lexeme.kind == TokenKind::Unclosed)
        return add(lexeme.kind, withoutDelimiters(lexeme), frame.expansion);

    const Substituted value = expandText(withoutDelimiters(lexeme), place, frame);
    const int scope = value.scope.value_or(frame.expansion);
    if (lexeme.kind != TokenKind::Parameter)
        return add(lexeme.kind, value.text, scope);
    if (!value.missing.isEmpty())
        return add(TokenKind::Parameter, value.missing.first(), scope);
    Scanner scanner(value.text);
    // A dollar that is left was escaped, as in the name of an inner class.
    for (Lexeme part = scanner.next(); part.kind != TokenKind::End; part = scanner.next())
        add(part.kind == TokenKind::Parameter ? TokenKind::Word : part.kind, withoutDelimiters(part), scope);
}

void Preprocessor::deliver(const QList<Token>& tokens) {
    try {
        m_sink(tokens);
    } catch (const ScriptError&) {
        // The parser knows no parameters, so whatever it says of this statement, the cause is here.
        const auto missing = std::ranges::find(tokens, TokenKind::Parameter, &Token::kind);
        if (missing != tokens.end())
            refuse(missing->place, m_parameters.whyMissing(missing->text));
        throw;
    }
}

void Preprocessor::import(const Frame& frame, const Token& path) {
    if (frame.depth >= maxExpansionDepth)
        refuse(path.place, phrase("imports nest deeper than the limit of %1", maxExpansionDepth));
    const QString searchPath =
        propertiesInForce(m_options.properties, m_properties).value("pig.import.search.path");
    if (const std::optional<SourceText> file = m_imports.find(path, searchPath))
        readFile(*file, frame.depth + 1);
}

} // namespace pigscope::latin
