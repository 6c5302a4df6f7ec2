#include "core/latin/source/substitution.h"

#include "core/base/wording.h"
#include "core/latin/source/vocabulary.h"

#include <QRegularExpression>

namespace pigscope::latin {

namespace {

/// With its quotes. Here a backslash escapes only the quote. 0 if it is never closed.
qsizetype quotedValueLength(QStringView text) {
    for (qsizetype at = 1; at < text.size(); ++at) {
        if (text[at] == text[0] && (text[0] == u'`' || text[at - 1] != u'\\'))
            return at + 1;
    }
    return 0;
}

/// Up to a space or a comment. A semicolon does not end it.
qsizetype bareValueLength(QStringView text) {
    const qsizetype wordLength =
        std::ranges::find_if(text, [](QChar sign) { return sign.isSpace(); }) - text.begin();
    const QStringView word = text.first(wordLength);
    const qsizetype opener = word.indexOf(u"/*");
    const qsizetype length = opener >= 0 && text.indexOf(u"*/", opener + 2) >= 0 ? opener : word.size();
    const qsizetype dashes = word.first(length).indexOf(u"--");
    return dashes >= 0 ? dashes : length;
}

class Substitution {
public:
    Substitution(Sources& sources, ParameterTable& parameters, const Place& start, qsizetype end,
                 MacroArguments arguments)
        : m_sources(sources), m_parameters(parameters), m_arguments(std::move(arguments)), m_start(start),
          m_file(sources.text(start.file)), m_text(QStringView(m_file).first(end)),
          m_scanner(m_text, start.offset), m_copied(start.offset), m_passage(start) {}

    Passage run() {
        bool beginsStatement = true;
        for (Lexeme lexeme = m_scanner.next(); lexeme.kind != TokenKind::End; lexeme = m_scanner.next()) {
            if (beginsDirective(lexeme))
                readDirective(lexeme);
            else if (beginsMacro(lexeme, m_scanner))
                skipMacro();
            else if (!beginsStatement || !readLine(lexeme))
                beginsStatement = readLexeme(lexeme, beginsStatement);
        }
        m_passage.copy(m_text.sliced(m_copied), m_copied);
        return std::move(m_passage);
    }

private:
    [[nodiscard]] Place placeAt(qsizetype offset) const {
        return {m_start.file, static_cast<int>(offset), m_start.expansion};
    }

    void replace(qsizetype start, qsizetype end, const Substituted& value) {
        m_passage.copy(m_text.sliced(m_copied, start - m_copied), m_copied);
        m_passage.replace(value.text, start, value.missing);
        m_copied = end;
    }

    /// A parameter with no value is only a warning here: the plan can be drawn unless the parser meets it.
    void warnOfMissing(const Substituted& value, const Place& place) {
        for (const QString& name : value.missing)
            m_sources.warn(place, m_parameters.whyMissing(name));
    }

    void putIn(QStringView part) {
        if (!part.contains(u'$'))
            return;
        const qsizetype start = m_scanner.offsetOf(part);
        const Substituted value = m_parameters.expand(part, placeAt(start), m_arguments);
        warnOfMissing(value, placeAt(start));
        replace(start, start + part.size(), value);
    }

    /// Whether a statement may begin after it.
    bool readLexeme(const Lexeme& lexeme, bool beginsStatement) {
        const bool isOpenComment = lexeme.kind == TokenKind::Unclosed && lexeme.text.startsWith(u'/');
        if (lexeme.is(u"\\") && m_text.sliced(lexeme.end()).startsWith(u'$'))
            putIn(m_text.sliced(lexeme.start, m_scanner.next().end() - lexeme.start));
        else if (lexeme.kind != TokenKind::Position && !isOpenComment)
            putIn(lexeme.text);
        return lexeme.is(u";") || lexeme.is(u"}") || (beginsStatement && lexeme.kind == TokenKind::Parameter);
    }

    /// What ends with its line. The glob in `rmf /logs/*` opens no comment.
    bool readLine(const Lexeme& first) {
        if (skipPasteNoise(first, m_scanner))
            return true;
        if (first.kind != TokenKind::Word || namesAlias(m_scanner) || m_scanner.peek().is(u"(") ||
            (!first.is(u"set") && !isGruntCommand(first.text)))
            return false;
        putIn(m_scanner.restOfCommand());
        return true;
    }

    void skipMacro() {
        for (Lexeme lexeme = m_scanner.next(); lexeme.kind != TokenKind::End; lexeme = m_scanner.next()) {
            if (lexeme.is(u"{")) {
                m_scanner.skipBlock();
                return;
            }
        }
    }

    [[nodiscard]] bool beginsDirective(const Lexeme& lexeme) const {
        if (!lexeme.is(u"%"))
            return false;
        const Lexeme word = m_scanner.peek();
        return word.start == lexeme.end() && (word.is(u"default") || word.is(u"declare"));
    }

    [[nodiscard]] bool isOnLineOf(qsizetype offset, const Lexeme& lexeme) const {
        return lexeme.kind != TokenKind::End && !m_text.sliced(offset, lexeme.start - offset).contains(u'\n');
    }

    void readDirective(const Lexeme& percent) {
        using Origin = ScriptParameter::Origin;
        const Origin origin = m_scanner.next().is(u"default") ? Origin::Default : Origin::Declared;
        const Lexeme word = m_scanner.next();
        const Place place = placeAt(word.start);
        if (word.kind != TokenKind::Word)
            refuse(place, "expected the name of a parameter, without a $");
        const QString name = word.text.toString();
        const Lexeme first = m_scanner.peek();
        if (!isOnLineOf(word.end(), first))
            refuse(place, phrase("expected a value for %1", name));

        const QStringView line = Scanner(m_text, first.start).restOfCommand();
        const bool isTaken = m_parameters.takes(name, line, origin);
        if (const std::optional<QString> fault = isTaken ? typesetQuotesFault(name, line) : std::nullopt)
            refuse(placeAt(first.start), *fault);
        const QStringView value = readValue(name, first.start);
        const TextEncoding& encoding = m_sources.encoding(m_start.file);
        if (const qsizetype bad = isTaken ? badByteIn(value, encoding) : -1; bad >= 0)
            refuse(placeAt(first.start + bad), badByteMessage(encoding));

        // Pig needs the parameters of a %default even when it has no use for its value.
        if (!isTaken && !value.startsWith(u'`'))
            warnOfMissing(m_parameters.expand(value, place, m_arguments), place);
        m_parameters.define(name, value, origin, place, m_arguments);
        replace(percent.start, first.start + value.size(), {" "});
    }

    QStringView readValue(const QString& name, qsizetype start) {
        const QStringView rest = m_text.sliced(start);
        const bool isQuoted = QStringView(u"'\"`").contains(rest[0]);
        const QStringView value = rest.first(isQuoted ? quotedValueLength(rest) : bareValueLength(rest));
        if (value.isEmpty())
            refuse(placeAt(start), phrase("the quote before the value of %1 is never closed", name));
        m_scanner = Scanner(m_text, start + value.size());
        if (!isQuoted)
            checkBareValue(name, value);
        return value;
    }

    void checkBareValue(const QString& name, QStringView value) {
        static const QRegularExpression plainWord(R"(\A_*[A-Za-z]\w*\z)");
        const qsizetype start = m_scanner.offsetOf(value);
        const qsizetype end = start + value.size();
        const Lexeme next = m_scanner.peek();
        const bool opensComment = m_text.sliced(end).startsWith(u"/*");
        const QString advice = phrase("; put the value of %1 in quotes", name);
        const QString why =
            opensComment ? "“/*” begins a comment here" : "a value without quotes ends at a space";
        if (isOnLineOf(end, next) && !(next.is(u";") && value.toString().contains(plainWord)))
            refuse(placeAt(opensComment ? end : next.start), why + advice);
        if (value.contains(u'\'') || value.contains(u'"'))
            refuse(placeAt(start), "a value without quotes cannot hold one" + advice);
        if (opensComment)
            m_sources.warn(placeAt(end), why + advice);
        if (value.endsWith(u';'))
            m_sources.warn(placeAt(end - 1),
                           phrase("this “;” is part of the value of %1, as it is in Pig", name));
    }

    Sources& m_sources;
    ParameterTable& m_parameters;
    MacroArguments m_arguments;
    Place m_start;
    QString m_file;
    QStringView m_text;
    Scanner m_scanner;
    /// How much of the text the passage holds.
    qsizetype m_copied;
    Passage m_passage;
};

} // namespace

Passage withParameters(Sources& sources, ParameterTable& parameters, const Place& start, qsizetype end,
                       MacroArguments arguments) {
    return Substitution(sources, parameters, start, end, std::move(arguments)).run();
}

} // namespace pigscope::latin
