#include "core/advice/script_text.h"

namespace pigscope {
namespace {

int depthChangeAt(const latin::Lexeme& lexeme) {
    return lexeme.is(u"(") || lexeme.is(u"{") || lexeme.is(u"[")   ? 1
           : lexeme.is(u")") || lexeme.is(u"}") || lexeme.is(u"]") ? -1
                                                                   : 0;
}

} // namespace

QString withReplacements(QString text, const QList<Replacement>& replacements) {
    qsizetype growth = 0;
    for (const Replacement& each : replacements) {
        text.replace(each.start + growth, each.length, each.text);
        growth += each.text.size() - each.length;
    }
    return text;
}

QList<qsizetype> WrittenStatement::placesOf(QStringView spelling) const {
    QList<qsizetype> places;
    int depth = 0;
    for (qsizetype index = 0; index < lexemes.size(); ++index) {
        depth += depthChangeAt(lexemes[index]);
        if (depth == 0 && lexemes[index].is(spelling))
            places << index;
    }
    return places;
}

WrittenStatement statementAt(QStringView text, qsizetype offset) {
    WrittenStatement statement{{}, text.size()};
    latin::Scanner scanner(text, offset);
    int depth = 0;
    for (latin::Lexeme lexeme = scanner.next(); lexeme.kind != latin::TokenKind::End; lexeme = scanner.next()) {
        if (depth <= 0 && lexeme.is(u";")) {
            statement.end = lexeme.end();
            break;
        }
        depth += depthChangeAt(lexeme);
        statement.lexemes << lexeme;
    }
    return statement;
}

std::optional<WrittenStatement> statementAt(const QString& name, QStringView text,
                                            const SourceLocation& place) {
    if (place.file != name || place.line < 1 || place.column < 1)
        return std::nullopt;
    qsizetype offset = 0;
    for (int line = 1; line < place.line && offset < text.size(); ++offset)
        line +=
            text[offset] == '\n' || (text[offset] == '\r' && !text.sliced(offset).startsWith(u"\r\n")) ? 1 : 0;
    return statementAt(text, std::min(offset + place.column - 1, text.size()));
}

QString lineEndOf(QStringView text) {
    return text.contains(u"\r\n") ? "\r\n" : text.contains(u'\r') && !text.contains(u'\n') ? "\r" : "\n";
}

} // namespace pigscope
