#include "core/latin/highlight.h"

#include "core/functions/catalogue.h"
#include "core/latin/source/scanner.h"
#include "core/latin/source/vocabulary.h"

namespace pigscope {
namespace {

using latin::Lexeme;
using latin::TokenKind;

std::optional<SyntaxKind> syntaxKindOf(const Lexeme& lexeme, const Lexeme& next) {
    switch (lexeme.kind) {
    case TokenKind::Position: return SyntaxKind::Position;
    case TokenKind::Number: return SyntaxKind::Number;
    case TokenKind::String:
    case TokenKind::Command: return SyntaxKind::String;
    case TokenKind::Parameter: return SyntaxKind::Parameter;
    case TokenKind::Comment: return SyntaxKind::Comment;
    case TokenKind::Unclosed: return lexeme.text.startsWith(u'/') ? SyntaxKind::Comment : SyntaxKind::String;
    case TokenKind::Word: break;
    default: return std::nullopt;
    }
    if (next.is(u"(") && functions::isBuiltin(lexeme.text.toString()))
        return SyntaxKind::Builtin;
    if (latin::typeKeyword(lexeme.text))
        return SyntaxKind::Type;
    return latin::isKeyword(lexeme.text) ? std::optional(SyntaxKind::Keyword) : std::nullopt;
}

void markParameters(const Lexeme& string, QList<SyntaxSpan>& spans) {
    for (qsizetype at = 1; at < string.text.size(); ++at) {
        const qsizetype length = latin::parameterLength(string.text.sliced(at));
        if (length > 0 && string.text[at - 1] != u'\\')
            spans << SyntaxSpan{string.start + at, length, SyntaxKind::Parameter};
    }
}

} // namespace

HighlightedLine highlightLine(QStringView line, bool beginsInComment) {
    HighlightedLine result;
    qsizetype start = 0;
    if (beginsInComment) {
        const qsizetype close = line.indexOf(u"*/");
        start = close < 0 ? line.size() : close + 2;
        result = {{{0, start, SyntaxKind::Comment}}, close < 0};
    }
    latin::Scanner scanner(line, start);
    Lexeme lexeme = scanner.nextWithComments();
    // The glob in `rmf /logs/*` opens no comment.
    if (latin::isGruntCommand(lexeme.text) && !scanner.peek().is(u"=")) {
        result.spans << SyntaxSpan{lexeme.start, lexeme.text.size(), SyntaxKind::Keyword};
        scanner.restOfCommand();
        lexeme = scanner.nextWithComments();
    }
    for (; lexeme.kind != TokenKind::End; lexeme = scanner.nextWithComments()) {
        const Lexeme next = scanner.peek();
        if (lexeme.is(u"%") && (next.is(u"default") || next.is(u"declare"))) {
            result.spans << SyntaxSpan{lexeme.start, scanner.next().end() - lexeme.start, SyntaxKind::Keyword};
        } else if (const std::optional<SyntaxKind> kind = syntaxKindOf(lexeme, next)) {
            result.spans << SyntaxSpan{lexeme.start, lexeme.text.size(), *kind};
            result.endsInComment = lexeme.kind == TokenKind::Unclosed && kind == SyntaxKind::Comment;
            if (kind == SyntaxKind::String)
                markParameters(lexeme, result.spans);
        }
    }
    return result;
}

} // namespace pigscope
