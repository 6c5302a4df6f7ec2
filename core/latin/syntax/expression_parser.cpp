#include "core/base/wording.h"
#include "core/latin/source/script_limits.h"
#include "core/latin/syntax/parser.h"
#include "core/latin/syntax/spelling_rules.h"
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

Expression asValue(const Expression& expression) {
    const bool isCondition = (expression.kind == Kind::Binary && expression.binary > BinaryOperator::Mod) ||
                             (expression.kind == Kind::Unary && expression.unary != UnaryOperator::Negative);
    if (isCondition)
        refuse(expression.token.place, "to Pig a condition is no value; write (condition ? true : false)");
    return expression;
}

/// A number with a sign is none, and nor is a big one.
bool isWrittenConstant(const Expression& expression) {
    const Token& token = expression.token;
    if (expression.kind == Kind::Literal)
        return token.kind != TokenKind::Number ||
               !(token.text.startsWith('-') || token.text.contains('b', Qt::CaseInsensitive));
    return (expression.kind == Kind::Tuple || expression.kind == Kind::Bag || expression.kind == Kind::Map) &&
           std::ranges::all_of(expression.operands, isWrittenConstant);
}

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

    Expression condition() {
        return m_reader.nested([&] { return disjunction(); });
    }

    Expression value() { return asValue(condition()); }

    Expression columnOrRange() {
        const Token& first = m_reader.peek();
        const Expression open = node(Kind::Star, first);
        const Expression from = first.is(u"..") ? open : column();
        if (!m_reader.accept(u".."))
            return from;
        const Token& next = m_reader.peek();
        const bool hasEnd = next.kind == TokenKind::Position ||
                            (next.kind == TokenKind::Word && (!isReserved(next.text) || next.is(u"group")));
        return node(Kind::Range, first, {from, hasEnd ? column() : open});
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
            left = binaryNode(infix->op, token, {asValue(left), asValue((this->*operand)())});
        }
    }

    Expression disjunction() { return series(u"or", BinaryOperator::Or, &ExpressionParser::conjunction); }
    Expression conjunction() { return series(u"and", BinaryOperator::And, &ExpressionParser::negation); }

    Expression negation() {
        if (!m_reader.accept(u"not"))
            return test();
        const Token& token = m_reader.previous();
        if (m_reader.peek().is(u"not"))
            refuse(m_reader.peek().place, "a second NOT needs brackets: NOT (NOT …)");
        return unaryNode(UnaryOperator::Not, token, test());
    }

    Expression test() {
        const Expression left = chain(comparisons, &ExpressionParser::sum);
        const Token& token = m_reader.peek();
        if (m_reader.accept(u"is")) {
            const bool negated = m_reader.accept(u"not");
            m_reader.expect(u"NULL");
            const Expression isNull = unaryNode(UnaryOperator::IsNull, token, asValue(left));
            return negated ? unaryNode(UnaryOperator::Not, token, isNull) : isNull;
        }
        if (token.is(u"not") && m_reader.peek(1).is(u"in"))
            refuse(token.place, "Pig has no NOT IN; write NOT x IN (…)");
        if (!m_reader.accept(u"in"))
            return left;
        m_reader.expect(u"(");
        QList<Expression> tests;
        for (const Expression& candidate : valuesUntil(u")"))
            tests << binaryNode(BinaryOperator::Equal, token, {asValue(left), candidate});
        if (tests.isEmpty())
            refuse(token.place, "IN needs at least one value");
        return binaryNode(BinaryOperator::Or, token, tests);
    }

    Expression sum() { return chain(sums, &ExpressionParser::product); }
    Expression product() { return chain(products, &ExpressionParser::prefixed); }

    Expression prefixed() {
        const Token& token = m_reader.peek();
        const auto operand = [&] { return asValue(m_reader.nested([&] { return prefixed(); })); };
        if (m_reader.accept(u"-")) {
            if (m_reader.peek().kind != TokenKind::Number)
                return unaryNode(UnaryOperator::Negative, token, operand());
            checkNumber(m_reader.peek());
            return node(Kind::Literal, {TokenKind::Number, '-' + m_reader.take().text, token.place});
        }
        if (!beginsCast())
            return postfixed();
        m_reader.take();
        const Field target = parseCastType(m_reader);
        m_reader.expect(u")");
        Expression cast = node(Kind::Cast, token, {operand()});
        cast.target = target;
        return cast;
    }

    /// `([])x`, where `([])` alone is a constant.
    [[nodiscard]] bool beginsCastToPlainMap() const {
        const Token& after = m_reader.peek(4);
        return m_reader.peek(1).is(u"[") && m_reader.peek(2).is(u"]") && m_reader.peek(3).is(u")") &&
               (after.kind == TokenKind::Position || (after.kind == TokenKind::Word && !isKeyword(after.text)));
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
               (isType(1) || (m_reader.peek(1).is(u"[") && isType(2)) || beginsCastToPlainMap() ||
                (m_reader.peek(1).is(u"{") && m_reader.peek(2).is(u"(") && isType(3)));
    }

    Expression postfixed() {
        const bool isBracketed = m_reader.peek().is(u"(");
        Expression whole = primary();
        if (isBracketed && !isWrittenConstant(whole) && (m_reader.peek().is(u"#") || m_reader.peek().is(u".")))
            refuse(m_reader.peek().place,
                   "Pig takes no field or key of a value in brackets; name the value in a FOREACH first");
        for (;;) {
            const Token& token = m_reader.peek();
            if (m_reader.accept(u"#")) {
                const Token& key =
                    m_reader.peek().is(u"null") ? m_reader.take() : m_reader.expectString("a key in quotes");
                whole = node(Kind::Lookup, key, {whole});
            } else if (m_reader.accept(u".")) {
                whole = node(Kind::Member, token, QList{whole} + members());
            } else {
                return whole;
            }
        }
    }

    QList<Expression> members() {
        if (!m_reader.accept(u"("))
            return {column()};
        const QList<Expression> columns = m_reader.list([&] { return column(); });
        m_reader.expect(u")");
        return columns;
    }

    Expression column() {
        if (m_reader.peek().kind == TokenKind::Position)
            return node(Kind::Position, m_reader.take());
        const Token name = m_reader.takeName(u"::", "a field");
        if (!name.is(u"group") && !m_reader.peek().is(u":"))
            checkName(name);
        return node(Kind::Name, name);
    }

    /// After the `(`: a choice, a tuple, or one expression.
    Expression bracketed(const Token& opener) {
        if (m_reader.accept(u")"))
            return node(Kind::Tuple, opener);
        const Expression first = condition();
        if (m_reader.accept(u"?")) {
            const Token& mark = m_reader.previous();
            const Expression whenTrue = branch();
            m_reader.expect(u":");
            const Expression whenFalse = branch();
            m_reader.expect(u")");
            return node(Kind::Conditional, mark, {first, whenTrue, whenFalse});
        }
        if (m_reader.accept(u",")) {
            const QList<Expression> rest = m_reader.list([&] { return value(); });
            m_reader.expect(u")");
            return node(Kind::Tuple, opener, QList{asValue(first)} + rest);
        }
        m_reader.expect(u")");
        if (first.kind == Kind::Binary && first.token.is(u"in"))
            refuse(opener.place, "Pig cannot read an IN that is alone in brackets; leave them out");
        const bool isTuple = isWrittenConstant(first) || first.kind == Kind::Star || first.kind == Kind::Range;
        return isTuple ? node(Kind::Tuple, opener, {first}) : first;
    }

    Expression branch() {
        const Expression result = condition();
        if (m_reader.peek().is(u"?"))
            refuse(m_reader.peek().place, "a choice inside another needs brackets of its own");
        return asValue(result);
    }

    Expression bag(const Token& opener) {
        const QList<Expression> rows = valuesUntil(u"}");
        const auto isTuple = [](const Expression& row) { return row.kind == Kind::Tuple; };
        if (std::ranges::all_of(rows, isWrittenConstant) && !std::ranges::all_of(rows, isTuple))
            refuse(opener.place, "a constant bag holds tuples, as in {(1), (2)}");
        return node(Kind::Bag, opener, rows);
    }

    Expression primary() {
        const Token& token = m_reader.peek();
        if (token.kind == TokenKind::String)
            return node(Kind::Literal, m_reader.expectString("a string"));
        if (token.kind == TokenKind::Number)
            checkNumber(token);
        if (token.kind == TokenKind::Number ||
            ((token.is(u"null") || token.is(u"true") || token.is(u"false")) && !m_reader.peek(1).is(u"::")))
            return node(Kind::Literal, m_reader.take());
        if (m_reader.accept(u"*"))
            return node(Kind::Star, token);
        if (m_reader.accept(u"("))
            return bracketed(token);
        if (m_reader.accept(u"{"))
            return bag(token);
        if (m_reader.accept(u"["))
            return node(Kind::Map, token, mapEntries());
        if (m_reader.accept(u"case"))
            return caseExpression(token);
        if (m_reader.accept(u"invoke"))
            return invocation(token);
        if (beginsCall()) {
            const Token name = m_reader.takeName(u".", "a function");
            m_reader.expect(u"(");
            if (name.is(u"flatten"))
                refuse(name.place, "FLATTEN stands only around a whole item of GENERATE");
            return node(Kind::Call, name, valuesUntil(u")"));
        }
        if (token.kind != TokenKind::Word && token.kind != TokenKind::Position && !token.is(u".."))
            m_reader.unexpected("an expression");
        return columnOrRange();
    }

    /// `INVOKE&java.lang.Math.abs(x)` or `INVOKE(text)concat(x)`: a Java method, as opaque as the user's
    /// functions.
    Expression invocation(const Token& keyword) {
        QList<Expression> arguments;
        if (!m_reader.accept(u"&")) {
            m_reader.expect(u"(");
            arguments << value();
            m_reader.expect(u")");
        }
        const Token method = m_reader.takeName(u".", "a Java method");
        m_reader.expect(u"(");
        return node(Kind::Call, {TokenKind::Word, "INVOKE." + method.text, keyword.place},
                    arguments + valuesUntil(u")"));
    }

    [[nodiscard]] bool beginsCall() const {
        qsizetype ahead = 0;
        while (m_reader.peek(ahead).kind == TokenKind::Word && m_reader.peek(ahead + 1).is(u"."))
            ahead += 2;
        return m_reader.peek(ahead).kind == TokenKind::Word && m_reader.peek(ahead + 1).is(u"(");
    }

    QList<Expression> valuesUntil(QStringView closer) {
        if (m_reader.accept(closer))
            return {};
        const QList<Expression> parts = m_reader.list([&] { return value(); });
        m_reader.expect(closer);
        return parts;
    }

    QList<Expression> mapEntries() {
        if (m_reader.peek().kind != TokenKind::String || !m_reader.peek(1).is(u"#")) {
            const QList<Expression> parts = valuesUntil(u"]");
            if (!parts.isEmpty() && std::ranges::all_of(parts, isWrittenConstant))
                refuse(parts.first().token.place, "a constant map is written ['key'#value]");
            return parts;
        }
        QList<Expression> entries;
        do {
            entries << node(Kind::Literal, m_reader.expectString("a key in quotes"));
            m_reader.expect(u"#");
            entries << value();
            const Token& token = entries.last().token;
            if (!isWrittenConstant(entries.last()) &&
                (token.kind != TokenKind::Number || token.text.startsWith('-')))
                refuse(token.place, "only a constant with no sign may follow “#” here; write ['key', value]");
        } while (m_reader.accept(u","));
        m_reader.expect(u"]");
        return entries;
    }

    Expression caseExpression(const Token& token) {
        const std::optional<Expression> subject =
            m_reader.peek().is(u"when") ? std::nullopt : std::optional(value());
        QList<std::pair<Expression, Expression>> arms;
        m_reader.expect(u"WHEN");
        do {
            const Token& at = m_reader.peek();
            const Expression when =
                subject ? binaryNode(BinaryOperator::Equal, at, {*subject, value()}) : condition();
            m_reader.expect(u"THEN");
            arms.emplace_back(when, value());
        } while (m_reader.accept(u"when"));
        Expression result =
            m_reader.accept(u"else") ? value() : node(Kind::Literal, {TokenKind::Word, "null", token.place});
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

Expression parseValue(TokenReader& reader) {
    return asValue(parseCondition(reader));
}

Expression parseCondition(TokenReader& reader) {
    const Expression parsed = ExpressionParser(reader).condition();
    if (reader.peek().is(u"?"))
        reader.unexpected("the end of the expression");
    return parsed;
}

Expression parseColumns(TokenReader& reader) {
    return ExpressionParser(reader).columnOrRange();
}

} // namespace pigscope::latin
