#include "core/base/wording.h"
#include "core/latin/syntax/parser.h"
#include "core/latin/syntax/token_reader.h"

namespace pigscope::latin {
namespace {

class StatementParser {
public:
    explicit StatementParser(const QList<Token>& tokens) : m_reader(tokens) {}

    Statement whole() {
        const Statement result = assignment();
        if (m_reader.peek().kind != TokenKind::End)
            m_reader.unexpected("“;”",
                                {"USING", "PARALLEL", "AS", "AND", "OR", "DESC", "OUTER", "LEFT", "RIGHT"});
        return result;
    }

private:
    Statement assignment() {
        Statement statement{.first = m_reader.peek().place};
        if (m_reader.peek().kind == TokenKind::Word && m_reader.peek(1).is(u"=")) {
            statement.alias = m_reader.take();
            m_reader.take();
        } else {
            m_reader.accept(u"=>");
        }
        operation(statement);
        return statement;
    }

    [[nodiscard]] std::optional<Verb> verbAhead(qsizetype ahead = 0) const {
        const Token& token = m_reader.peek(ahead);
        const std::optional<Verb> verb = token.kind == TokenKind::Word ? verbNamed(token.text) : std::nullopt;
        const bool worksOnBags = verb == Verb::Filter || verb == Verb::Order || verb == Verb::Limit ||
                                 verb == Verb::Distinct || verb == Verb::Cross || verb == Verb::ForEach;
        // In a block, `group` and its like are columns.
        return m_inBlock && !worksOnBags ? std::nullopt : verb;
    }

    void operation(Statement& statement) {
        const bool isCopy = m_inBlock || m_reader.peek().is(u"(") || m_reader.peek(1).kind == TokenKind::End;
        if (const std::optional<Verb> verb = verbAhead()) {
            statement.verb = *verb;
            m_reader.take();
            clauses(statement);
        } else if (statement.alias && isCopy) {
            statement.inputs = {input()};
        } else {
            m_reader.unexpected(statement.alias ? "an operator such as LOAD, FILTER or JOIN" : "a statement",
                                verbNames());
        }
        if (m_reader.accept(u"partition")) {
            m_reader.expect(u"BY");
            function();
        }
        if (m_reader.accept(u"parallel"))
            statement.parallel = taskCount();
        statement.last = m_reader.previous().place;
    }

    void clauses(Statement& statement) {
        switch (statement.verb) {
        case Verb::Load: return load(statement);
        case Verb::Define: return definition(statement);
        case Verb::Native: return nativeJob(statement);
        case Verb::Group:
        case Verb::Join: return keyedInputs(statement);
        case Verb::Union: statement.onSchema = m_reader.accept(u"onschema"); [[fallthrough]];
        case Verb::Cross: statement.inputs = m_reader.list([&] { return input(); }); return;
        default: statement.inputs = {input()};
        }
        switch (statement.verb) {
        case Verb::Store: return store(statement);
        case Verb::ForEach: return forEach(statement);
        case Verb::Split: return split(statement);
        case Verb::Stream: return stream(statement);
        case Verb::Cube: return cube(statement);
        case Verb::Filter:
        case Verb::Assert: return condition(statement);
        case Verb::Order:
        case Verb::Rank: return sortKeys(statement);
        case Verb::Limit:
        case Verb::Sample: statement.argument = parseExpression(m_reader); return;
        default: return;
        }
    }

    Input input() {
        Input result;
        if (m_reader.peek().is(u"(") && verbAhead(1)) {
            m_reader.take();
            result.subquery = {m_reader.nested([&] { return assignment(); })};
            m_reader.expect(u")");
        } else if (m_inBlock) {
            result.relation = beginsPlainName() ? nameOf(m_reader.take()) : parseExpression(m_reader);
        } else if (m_reader.accept(u"(")) {
            result = m_reader.nested([&] { return input(); });
            m_reader.expect(u")");
        } else {
            result.relation = nameOf(m_reader.accept(u"@") ? m_reader.previous()
                                                           : m_reader.expect(TokenKind::Word, "an alias"));
        }
        return result;
    }

    /// `LIMIT rows (n + 1)` is no call.
    [[nodiscard]] bool beginsPlainName() const {
        return m_reader.previous().is(u"limit") && m_reader.peek().kind == TokenKind::Word &&
               m_reader.peek(1).is(u"(");
    }

    static Expression nameOf(const Token& token) { return {Expression::Kind::Name, token}; }

    int taskCount() {
        const Token& count = m_reader.expect(TokenKind::Number, "a number of tasks");
        if (count.text.toInt() <= 0)
            refuse(count.place, "PARALLEL takes a whole number above 0");
        return count.text.toInt();
    }

    FunctionSpec function() {
        FunctionSpec spec{m_reader.takeName(u".", "the name of a function").text};
        if (m_reader.accept(u"(") && !m_reader.accept(u")")) {
            spec.arguments =
                m_reader.list([&] { return m_reader.expect(TokenKind::String, "an argument in quotes").text; });
            m_reader.expect(u")");
        }
        return spec;
    }

    void pathAndFunction(Statement& statement) {
        statement.text = m_reader.expect(TokenKind::String, "a path in quotes");
        if (m_reader.accept(u"using"))
            statement.function = function();
    }

    void declaration(Statement& statement) {
        if (m_reader.accept(u"as"))
            statement.schema = parseDeclaration(m_reader);
    }

    void load(Statement& statement) {
        pathAndFunction(statement);
        declaration(statement);
    }

    void store(Statement& statement) {
        m_reader.expect(u"INTO");
        pathAndFunction(statement);
    }

    void definition(Statement& statement) {
        statement.alias = m_reader.expect(TokenKind::Word, "a name");
        if (m_reader.peek().kind != TokenKind::Command) {
            statement.function = function();
            return;
        }
        statement.text = m_reader.take();
        // How a command is shipped and fed does not change the plan.
        while (m_reader.peek().kind == TokenKind::Word && m_reader.peek(1).is(u"(")) {
            int depth = 0;
            m_reader.take();
            do {
                const Token& token = m_reader.take();
                depth += token.is(u"(") ? 1 : token.is(u")") ? -1 : 0;
            } while (depth > 0 && m_reader.peek().kind != TokenKind::End);
        }
    }

    void nativeJob(Statement& statement) {
        statement.text = m_reader.expect(TokenKind::String, "a jar in quotes");
        if (m_reader.accept(u"(")) {
            m_reader.list([&] { return m_reader.expect(TokenKind::String, "a path in quotes"); });
            m_reader.expect(u")");
        }
        for (const QStringView word : {QStringView(u"STORE"), QStringView(u"LOAD")}) {
            if (!m_reader.peek().is(word))
                m_reader.unexpected(word.toString());
            statement.block << m_reader.nested([&] { return assignment(); });
        }
        if (m_reader.peek().kind == TokenKind::Command)
            statement.function = {{}, m_reader.take().text.simplified().split(' ')};
    }

    void condition(Statement& statement) {
        m_reader.expect(u"BY");
        statement.argument = parseExpression(m_reader);
        if (statement.verb == Verb::Assert && m_reader.accept(u","))
            statement.text = m_reader.expect(TokenKind::String, "a message in quotes");
    }

    QList<Expression> keys(bool takesAll) {
        const Token& token = m_reader.peek();
        if (takesAll && (m_reader.accept(u"all") || m_reader.accept(u"any")))
            return {{Expression::Kind::Literal, {TokenKind::String, "all", token.place}}};
        if (!m_reader.accept(u"by"))
            m_reader.unexpected(takesAll ? "BY or ALL" : "BY");
        const Expression key = parseExpression(m_reader);
        return key.kind == Expression::Kind::Tuple && !key.operands.isEmpty() ? key.operands : QList{key};
    }

    void keyedInputs(Statement& statement) {
        const bool isJoin = statement.verb == Verb::Join;
        Token side;
        statement.inputs = m_reader.list([&] {
            Input each = input();
            each.keys = keys(!isJoin);
            each.inner = m_reader.accept(u"inner") || isJoin;
            if (isJoin && (m_reader.accept(u"left") || m_reader.accept(u"right") || m_reader.accept(u"full")))
                side = m_reader.previous();
            if (m_reader.accept(u"outer") && isJoin && side.text.isEmpty())
                refuse(m_reader.previous().place, "an outer join is LEFT, RIGHT or FULL");
            return each;
        });
        if (!side.text.isEmpty()) {
            if (statement.inputs.size() != 2)
                refuse(side.place, "an outer join takes exactly two inputs");
            statement.inputs[0].inner = side.is(u"left");
            statement.inputs[1].inner = side.is(u"right");
        }
        if (m_reader.accept(u"using"))
            statement.text = m_reader.expect(TokenKind::String, "a method in quotes, such as 'replicated'");
    }

    void sortKeys(Statement& statement) {
        if (statement.verb == Verb::Rank && !m_reader.peek().is(u"by"))
            return;
        m_reader.expect(u"BY");
        statement.order = m_reader.list([&] {
            const bool isBracketed =
                (m_reader.peek(2).is(u"asc") || m_reader.peek(2).is(u"desc")) && m_reader.accept(u"(");
            const Expression value = parseExpression(m_reader);
            const bool ascending = m_reader.accept(u"asc") || !m_reader.accept(u"desc");
            if (isBracketed)
                m_reader.expect(u")");
            return SortKey{value, ascending};
        });
        statement.dense = statement.verb == Verb::Rank && m_reader.accept(u"dense");
        if (m_reader.accept(u"using"))
            statement.function = function();
    }

    void split(Statement& statement) {
        m_reader.expect(u"INTO");
        statement.branches = m_reader.list([&] {
            Branch branch{m_reader.expect(TokenKind::Word, "an alias")};
            if (m_reader.accept(u"if"))
                branch.condition = parseExpression(m_reader);
            else if (m_reader.accept(u"otherwise"))
                branch.takesNulls = m_reader.accept(u"all");
            else
                m_reader.unexpected("IF or OTHERWISE");
            return branch;
        });
    }

    void stream(Statement& statement) {
        m_reader.expect(u"THROUGH");
        const bool isNamed = m_reader.peek().kind == TokenKind::Word;
        statement.text =
            m_reader.expect(isNamed ? TokenKind::Word : TokenKind::Command, "a command in backticks");
        declaration(statement);
    }

    void cube(Statement& statement) {
        m_reader.expect(u"BY");
        statement.dimensions = m_reader.list([&] {
            Dimensions each{m_reader.accept(u"rollup")};
            if (!each.rollup)
                m_reader.expect(u"CUBE");
            m_reader.expect(u"(");
            each.columns = m_reader.list([&] { return parseExpression(m_reader); });
            m_reader.expect(u")");
            return each;
        });
    }

    Item item() {
        Item result{.flatten = m_reader.peek(1).is(u"(") && m_reader.accept(u"flatten")};
        result.value = parseExpression(m_reader);
        if (m_reader.accept(u"as"))
            result.declared = parseDeclaration(m_reader);
        return result;
    }

    void forEach(Statement& statement) {
        const bool hasBlock = m_reader.accept(u"{");
        const bool wasInBlock = std::exchange(m_inBlock, m_inBlock || hasBlock);
        while (hasBlock && m_reader.peek(1).is(u"=")) {
            statement.block << m_reader.nested([&] { return assignment(); });
            m_reader.expect(u";");
            while (m_reader.accept(u";")) {
            }
        }
        if (!m_reader.accept(u"generate"))
            m_reader.unexpected("GENERATE", {"GENERATE"});
        statement.items = m_reader.list([&] { return item(); });
        m_inBlock = wasInBlock;
        if (!hasBlock)
            return;
        if (m_reader.accept(u"parallel"))
            taskCount();
        while (m_reader.accept(u";")) {
        }
        m_reader.expect(u"}");
    }

    TokenReader m_reader;
    bool m_inBlock = false;
};

} // namespace

Statement parseStatement(const QList<Token>& tokens) {
    return StatementParser(tokens).whole();
}

} // namespace pigscope::latin
