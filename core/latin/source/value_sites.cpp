#include "core/latin/source/value_sites.h"

#include "core/latin/source/scanner.h"
#include "core/latin/source/vocabulary.h"

#include <QRegularExpression>

namespace pigscope::latin {
namespace {

/// Reads one text, or one comment in it.
class SiteFinder {
public:
    SiteFinder(ValueSites& found, qsizetype index, QStringView text, qsizetype start = 0)
        : m_found(found), m_index(index), m_text(text), m_scanner(text, start), m_isComment(start > 0) {}

    void run() {
        bool beginsStatement = true;
        for (Lexeme lexeme = next(); lexeme.kind != TokenKind::End; lexeme = next()) {
            const bool isCommand = readCommand(lexeme, beginsStatement);
            if (!isCommand)
                readPart(lexeme);
            beginsStatement =
                isCommand || lexeme.is(u";") || lexeme.is(u"{") || lexeme.is(u"}") || lexeme.is(u">");
        }
    }

private:
    /// A bracket that is open, with the parameters of what it calls.
    struct Call {
        QStringList receivers;
        qsizetype argument = 0;
    };

    /// A line that was commented out still holds its password.
    Lexeme next() {
        Lexeme lexeme = m_scanner.nextWithComments();
        for (; lexeme.kind == TokenKind::Comment; lexeme = m_scanner.nextWithComments()) {
            if (m_isComment)
                continue;
            const QStringView inside = lexeme.text.sliced(2).chopped(lexeme.text.startsWith(u'/') ? 2 : 0);
            const qsizetype start = m_scanner.offsetOf(inside);
            add(inside, {});
            SiteFinder(m_found, m_index, m_text.first(start + inside.size()), start).run();
        }
        return lexeme;
    }

    void add(QStringView part, const QString& receiver) {
        const qsizetype start = m_scanner.offsetOf(part);
        if (!part.isEmpty())
            m_found.sites << ValueSite{m_index, {start, start + part.size()}, receiver, m_macro};
    }

    static QStringView inside(QStringView value) {
        const bool isQuoted =
            value.size() >= 2 && value.front() == value.back() && QStringView(u"'\"`").contains(value[0]);
        return isQuoted ? value.sliced(1).chopped(1) : value;
    }

    /// In quotes, or up to a space.
    QStringView readValue() {
        static const QRegularExpression form(
            R"(\h*+\K(?:'(?:\\'|[^'])*+'|"(?:\\"|[^"])*+"|`[^`]*+`|(?:(?!--|/\*)\S)*+))");
        const qsizetype start = m_scanner.offsetOf(m_previous) + m_previous.size();
        const QRegularExpressionMatch value = form.match(
            QString::fromRawData(m_text.data(), m_text.size()), start, QRegularExpression::NormalMatch,
            QRegularExpression::AnchorAtOffsetMatchOption |
                QRegularExpression::DontCheckSubjectStringMatchOption);
        m_scanner = Scanner(m_text, std::max(start, value.capturedEnd()));
        return value.hasMatch() ? m_text.sliced(value.capturedStart(), value.capturedLength())
                                : m_previous.last(0);
    }

    bool readCommand(const Lexeme& first, bool beginsStatement) {
        const bool mayBeCommand = beginsStatement && first.kind == TokenKind::Word;
        if (!mayBeCommand && !first.is(u"%"))
            return false;
        const Lexeme second = m_scanner.peek();
        if (second.is(u"=") || second.is(u","))
            return false;
        if (first.is(u"%") && (second.is(u"default") || second.is(u"declare"))) {
            next();
            m_previous = next().text;
            const QString name = m_previous.toString();
            const QStringView value = readValue();
            // A command's own words are no credential. What it prints is.
            add(inside(value), value.startsWith(u'`') ? QString() : name);
        } else if (first.is(u"set")) {
            readSet();
        } else if (first.is(u"define")) {
            return readMacroHeading();
        } else if (isGruntCommand(first.text) && !second.is(u"(")) {
            add(m_scanner.restOfCommand(), {});
        } else {
            return false;
        }
        return true;
    }

    void readSet() {
        const QStringView command = m_scanner.restOfCommand();
        const auto isGap = [](QChar sign) { return sign.isSpace() || sign == u'='; };
        const auto* const gap = std::ranges::find_if(command, isGap);
        const QStringView value(std::find_if_not(gap, command.end(), isGap), command.end());
        const bool isOnNextLine = value.isEmpty() && m_scanner.peek().kind == TokenKind::String;
        add(inside(isOnNextLine ? next().text : value), "SET " + QStringView(command.begin(), gap).toString());
    }

    bool readMacroHeading() {
        Scanner ahead = m_scanner;
        const QString name = ahead.next().text.toString();
        if (m_isComment || !ahead.next().is(u"("))
            return false;
        QStringList parameters;
        for (Lexeme word = ahead.next(); word.kind == TokenKind::Word || word.is(u","); word = ahead.next()) {
            if (word.kind == TokenKind::Word)
                parameters << word.text.toString();
        }
        m_found.macroParameters.insert(name, parameters);
        m_macro = name;
        m_braces = 0;
        return false;
    }

    void readPart(const Lexeme& lexeme) {
        const QString receiver =
            m_calls.isEmpty() ? QString() : m_calls.last().receivers.value(m_calls.last().argument);
        if (lexeme.kind == TokenKind::String || lexeme.kind == TokenKind::Command) {
            add(inside(lexeme.text), receiver);
        } else if (lexeme.kind == TokenKind::Unclosed ||
                   (lexeme.kind == TokenKind::Parameter && !receiver.isEmpty())) {
            add(lexeme.text, receiver);
            for (const ParameterUse& use : parameterUsesIn(receiver.isEmpty() ? QStringView() : lexeme.text))
                m_found.usedAsWord << m_found.meaningOf(use.name, m_macro);
        } else if (lexeme.kind == TokenKind::Parameter && !m_isComment) {
            for (const ParameterUse& use : parameterUsesIn(lexeme.text))
                m_found.usedAsCode << m_found.meaningOf(use.name, m_macro);
        } else if (lexeme.kind == TokenKind::Symbol) {
            followBrackets(lexeme);
        }
        m_previous = lexeme.text;
    }

    void followBrackets(const Lexeme& symbol) {
        if (symbol.is(u"("))
            m_calls << Call{receiversOf(m_previous.toString())};
        else if (symbol.is(u",") && !m_calls.isEmpty())
            ++m_calls.last().argument;
        else if (symbol.is(u")") && !m_calls.isEmpty())
            m_calls.removeLast();
        else if (symbol.is(u"{"))
            ++m_braces;
        else if (symbol.is(u"}") && --m_braces == 0)
            m_macro.clear();
    }

    [[nodiscard]] QStringList receiversOf(const QString& callee) const {
        // Piggybank's storer takes a driver, a URL, a user and a password, if a query follows them.
        if (callee == "DBStorage" && hasFifthArgument())
            return {{}, {}, {}, "DBStorage/password"};
        QStringList receivers;
        for (const QString& parameter : m_found.macroParameters.value(callee))
            receivers << callee + '/' + parameter;
        return receivers;
    }

    [[nodiscard]] bool hasFifthArgument() const {
        Scanner ahead = m_scanner;
        for (int argument = 1; argument < 5; ++argument) {
            ahead.next();
            if (!ahead.next().is(u","))
                return false;
        }
        return true;
    }

    ValueSites& m_found;
    qsizetype m_index;
    QStringView m_text;
    Scanner m_scanner;
    bool m_isComment;
    QString m_macro;
    int m_braces = 0;
    QList<Call> m_calls;
    QStringView m_previous;
};

} // namespace

ValueSites findValueSites(const QStringList& texts) {
    ValueSites found;
    // The first reading learns the macros, which may be called before they are defined.
    for (int reading = 0; reading < 2; ++reading) {
        found = {.macroParameters = found.macroParameters};
        for (qsizetype index = 0; index < texts.size(); ++index)
            SiteFinder(found, index, texts[index]).run();
    }
    return found;
}

QList<ParameterUse> parameterUsesIn(QStringView text) {
    QList<ParameterUse> uses;
    for (qsizetype at = text.indexOf(u'$'); at >= 0; at = text.indexOf(u'$', at + 1)) {
        const qsizetype length = parameterLength(text.sliced(at));
        const bool isEscaped = text.first(at).endsWith(u'\\') && !text.first(at).endsWith(u"\\\\");
        if (length == 0 || isEscaped)
            continue;
        const QStringView written = text.sliced(at + 1, length - 1);
        uses << ParameterUse{(written.endsWith(u'}') ? written.sliced(1).chopped(1) : written).toString(),
                             {at, at + length}};
    }
    return uses;
}

} // namespace pigscope::latin
