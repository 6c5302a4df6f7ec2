#include "core/base/wording.h"
#include "core/latin/source/script_limits.h"
#include "core/latin/syntax/parser.h"
#include "core/latin/syntax/token_reader.h"

#include <array>
#include <span>

namespace pigscope::latin {
namespace {

using ops::BinaryOperator;
using ops::UnaryOperator;
using Kind = Expression::Kind;

struct Infix {
    QStringView spelling;
    BinaryOperator op;
};

constexpr std::array<Infix, 13> comparisons = {{
    {u"==", BinaryOperator::Equal},
    {u"eq", BinaryOperator::Equal},
    {u"!=", BinaryOperator::NotEqual},
    {u"neq", BinaryOperator::NotEqual},
    {u"<", BinaryOperator::Less},
    {u"lt", BinaryOperator::Less},
    {u"<=", BinaryOperator::LessOrEqual},
    {u"lte", BinaryOperator::LessOrEqual},
    {u">", BinaryOperator::Greater},
    {u"gt", BinaryOperator::Greater},
    {u">=", BinaryOperator::GreaterOrEqual},
    {u"gte", BinaryOperator::GreaterOrEqual},
    {u"matches", BinaryOperator::Matches},
}};
constexpr std::array<Infix, 2> sums = {{{u"+", BinaryOperator::Add}, {u"-", BinaryOperator::Subtract}}};
constexpr std::array<Infix, 3> products = {
    {{u"*", BinaryOperator::Multiply}, {u"/", BinaryOperator::Divide}, {u"%", BinaryOperator::Mod}}};

Expression node(Kind kind, const Token& token, QList<Expression> operands = {}) {
    Expression result{kind, token, std::move(operands)};
    for (const Expression& operand : std::as_const(result.operands))
        result.height = std::max(result.height, operand.height + 1);
    if (result.height > maxExpressionHeight)
        refuse(token.place,
               phrase("this expression is deeper than the limit of %1 operators", maxExpressionHeight));
    return result;
}

Expression binaryNode(BinaryOperator op, const Token& token, QList<Expression> operands) {
    Expression result = node(Kind::Binary, token, std::move(operands));
    result.binary = op;
    return result;
}

Expression unaryNode(UnaryOperator op, const Token& token, const Expression& operand) {
    Expression result = node(Kind::Unary, token, {operand});
    result.unary = op;
    return result;
}

/// Each method reads one level of precedence, from the loosest down.
class ExpressionParser {
public:
    explicit ExpressionParser(TokenReader& reader) : m_reader(reader) {}

    Expression expression() {
        return m_reader.nested([&] {
            const Expression condition = disjunction();
            if (!m_reader.accept(u"?"))
                return condition;
            const Token& mark = m_reader.previous();
            const Expression whenTrue = expression();
            m_reader.expect(u":");
            return node(Kind::Conditional, mark, {condition, whenTrue, expression()});
        });
    }

private:
    using Level = Expression (ExpressionParser::*)();

    /// AND and OR take any number of operands, so that a long list costs no depth.
    Expression series(QStringView word, BinaryOperator op, Level operand) {
        QList<Expression> operands = {(this->*operand)()};
        const Token& first = m_reader.peek();
        while (m_reader.accept(word))
            operands << (this->*operand)();
        return operands.size() == 1 ? operands.first() : binaryNode(op, first, operands);
    }

    Expression chain(std::span<const Infix> infixes, Level operand) {
        Expression left = (this->*operand)();
        for (;;) {
            const auto infix = std::ranges::find_if(
                infixes, [&](const Infix& each) { return m_reader.peek().is(each.spelling); });
            if (infix == infixes.end())
                return left;
            const Token& token = m_reader.take();
            left = binaryNode(infix->op, token, {left, (this->*operand)()});
        }
    }

    Expression disjunction() { return series(u"or", BinaryOperator::Or, &ExpressionParser::conjunction); }
    Expression conjunction() { return series(u"and", BinaryOperator::And, &ExpressionParser::negation); }

    Expression negation() {
        if (!m_reader.accept(u"not"))
            return test();
        const Token& token = m_reader.previous();
        return unaryNode(UnaryOperator::Not, token, m_reader.nested([&] { return negation(); }));
    }

    Expression test() {
        const Expression value = chain(comparisons, &ExpressionParser::sum);
        const Token& token = m_reader.peek();
        if (m_reader.accept(u"is")) {
            const bool negated = m_reader.accept(u"not");
            m_reader.expect(u"NULL");
            const Expression isNull = unaryNode(UnaryOperator::IsNull, token, value);
            return negated ? unaryNode(UnaryOperator::Not, token, isNull) : isNull;
        }
        if (token.is(u"not") && m_reader.peek(1).is(u"in"))
            refuse(token.place, "Pig has no NOT IN; write NOT (x IN (…))");
        if (!m_reader.accept(u"in"))
            return value;
        m_reader.expect(u"(");
        QList<Expression> tests;
        for (const Expression& candidate : expressionsUntil(u")"))
            tests << binaryNode(BinaryOperator::Equal, token, {value, candidate});
        if (tests.isEmpty())
            refuse(token.place, "IN needs at least one value");
        return binaryNode(BinaryOperator::Or, token, tests);
    }

    Expression sum() { return chain(sums, &ExpressionParser::product); }
    Expression product() { return chain(products, &ExpressionParser::prefixed); }

    Expression prefixed() {
        const Token& token = m_reader.peek();
        const auto operand = [&] { return m_reader.nested([&] { return prefixed(); }); };
        if (m_reader.accept(u"-")) {
            if (m_reader.peek().kind != TokenKind::Number)
                return unaryNode(UnaryOperator::Negative, token, operand());
            return node(Kind::Literal, {TokenKind::Number, '-' + m_reader.take().text, token.place});
        }
        if (!beginsCast())
            return postfixed();
        m_reader.take();
        const Field target = parseType(m_reader);
        m_reader.expect(u")");
        Expression cast = node(Kind::Cast, token, {operand()});
        cast.target = target;
        return cast;
    }

    /// A type's name is the first word inside the brackets of a cast, and of nothing else.
    [[nodiscard]] bool beginsCast() const {
        const auto isType = [&](qsizetype ahead) {
            const Token& token = m_reader.peek(ahead);
            const Token& next = m_reader.peek(ahead + 1);
            return token.kind == TokenKind::Word && typeKeyword(token.text) && next.kind == TokenKind::Symbol &&
                   QStringView(u"(){[],").contains(next.text);
        };
        return m_reader.peek().is(u"(") &&
               (isType(1) || (m_reader.peek(1).is(u"[") && isType(2)) ||
                (m_reader.peek(1).is(u"{") && m_reader.peek(2).is(u"(") && isType(3)));
    }

    Expression postfixed() {
        Expression value = primary();
        for (;;) {
            const Token& token = m_reader.peek();
            if (m_reader.accept(u"#")) {
                const TokenKind key = m_reader.peek().kind;
                if (key != TokenKind::String && key != TokenKind::Number && !m_reader.peek().is(u"null"))
                    m_reader.unexpected("a key in quotes");
                value = node(Kind::Lookup, m_reader.take(), {value});
            } else if (m_reader.accept(u".")) {
                value = node(Kind::Member, token, QList{value} + members());
            } else {
                return value;
            }
        }
    }

    QList<Expression> members() {
        if (!m_reader.accept(u"("))
            return {column()};
        const QList<Expression> columns = m_reader.list([&] { return columnOrRange(); });
        m_reader.expect(u")");
        return columns;
    }

    Expression column() {
        if (m_reader.peek().kind == TokenKind::Position)
            return node(Kind::Position, m_reader.take());
        return node(Kind::Name, m_reader.takeName(u"::", "a field"));
    }

    Expression columnOrRange() {
        const Token& first = m_reader.peek();
        const Expression open = node(Kind::Star, first);
        const Expression from = first.is(u"..") ? open : column();
        if (!m_reader.accept(u".."))
            return from;
        const Token& next = m_reader.peek();
        const bool hasEnd = next.kind == TokenKind::Position ||
                            (next.kind == TokenKind::Word && (!isKeyword(next.text) || next.is(u"group")));
        return node(Kind::Range, first, {from, hasEnd ? column() : open});
    }

    Expression primary() {
        const Token& token = m_reader.peek();
        if (token.kind == TokenKind::Number || token.kind == TokenKind::String || token.is(u"null") ||
            token.is(u"true") || token.is(u"false"))
            return node(Kind::Literal, m_reader.take());
        if (m_reader.accept(u"*"))
            return node(Kind::Star, token);
        if (m_reader.accept(u"(")) {
            const QList<Expression> parts = expressionsUntil(u")");
            return parts.size() == 1 ? parts.first() : node(Kind::Tuple, token, parts);
        }
        if (m_reader.accept(u"{"))
            return node(Kind::Bag, token, expressionsUntil(u"}"));
        if (m_reader.accept(u"["))
            return node(Kind::Map, token, mapEntries());
        if (m_reader.accept(u"case"))
            return caseExpression(token);
        if (beginsCall()) {
            const Token name = m_reader.takeName(u".", "a function");
            m_reader.expect(u"(");
            return node(Kind::Call, name, expressionsUntil(u")"));
        }
        if (token.kind != TokenKind::Word && token.kind != TokenKind::Position && !token.is(u".."))
            m_reader.unexpected("an expression");
        return columnOrRange();
    }

    [[nodiscard]] bool beginsCall() const {
        qsizetype ahead = 0;
        while (m_reader.peek(ahead).kind == TokenKind::Word && m_reader.peek(ahead + 1).is(u"."))
            ahead += 2;
        return m_reader.peek(ahead).kind == TokenKind::Word && m_reader.peek(ahead + 1).is(u"(");
    }

    QList<Expression> expressionsUntil(QStringView closer) {
        if (m_reader.accept(closer))
            return {};
        const QList<Expression> parts = m_reader.list([&] { return expression(); });
        m_reader.expect(closer);
        return parts;
    }

    QList<Expression> mapEntries() {
        QList<Expression> entries;
        while (m_reader.peek().kind == TokenKind::String && m_reader.peek(1).is(u"#")) {
            entries << node(Kind::Literal, m_reader.take());
            m_reader.take();
            entries << expression();
            m_reader.accept(u",");
        }
        return entries + expressionsUntil(u"]");
    }

    Expression caseExpression(const Token& token) {
        const std::optional<Expression> subject =
            m_reader.peek().is(u"when") ? std::nullopt : std::optional(expression());
        QList<std::pair<Expression, Expression>> arms;
        m_reader.expect(u"WHEN");
        do {
            const Token& at = m_reader.peek();
            const Expression when =
                subject ? binaryNode(BinaryOperator::Equal, at, {*subject, expression()}) : expression();
            m_reader.expect(u"THEN");
            arms.emplace_back(when, expression());
        } while (m_reader.accept(u"when"));
        Expression result = m_reader.accept(u"else")
                                ? expression()
                                : node(Kind::Literal, {TokenKind::Word, "null", token.place});
        m_reader.expect(u"END");
        // Pig tries conditions from the first down, but the values of a subject from the last up.
        if (!subject)
            std::ranges::reverse(arms);
        for (const auto& [when, then] : std::as_const(arms))
            result = node(Kind::Conditional, token, {when, then, result});
        return result;
    }

    TokenReader& m_reader;
};

} // namespace

Expression parseExpression(TokenReader& reader) {
    return ExpressionParser(reader).expression();
}

} // namespace pigscope::latin
