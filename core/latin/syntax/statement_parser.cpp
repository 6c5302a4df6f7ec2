#include "core/base/wording.h"
#include "core/latin/syntax/parser.h"
#include "core/latin/syntax/spelling_rules.h"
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
            statement.alias = m_reader.expectAlias();
            m_reader.take();
            const std::optional<Verb> verb = verbAhead();
            if ((verb == Verb::Split || verb == Verb::Assert || verb == Verb::Dump) &&
                m_reader.peek(1).kind != TokenKind::End)
                refuse(statement.first,
                       phrase("%1 gives nothing that an alias could name", m_reader.peek().text.toUpper()));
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
        const bool isCopy = m_reader.peek().is(u"(") || m_reader.peek(1).kind == TokenKind::End;
        if (const std::optional<Verb> verb = verbAhead();
            verb && (isReserved(m_reader.peek().text) || m_reader.peek(1).kind != TokenKind::End)) {
            statement.verb = *verb;
            m_reader.take();
            clauses(statement);
        } else if (statement.alias && m_inBlock) {
            statement.inputs = {{parseValue(m_reader)}};
        } else if (isCopy && (m_reader.peek().is(u"(") || (statement.alias && !m_reader.peek().is(u"@")))) {
            statement.inputs = {input()};
        } else {
            m_reader.unexpected(statement.alias ? "an operator such as LOAD, FILTER or JOIN" : "a statement",
                                verbNames());
        }
        if (!m_inBlock)
            parallelism(statement);
        statement.last = m_reader.previous().place;
    }

    void parallelism(Statement& statement) {
        const Verb verb = statement.verb;
        if (m_reader.accept(u"partition")) {
            if ((verb != Verb::Group && verb != Verb::Join && verb != Verb::Cross && verb != Verb::Distinct) ||
                statement.text.text.compare("skewed", Qt::CaseInsensitive) == 0) {
                refuse(m_reader.previous().place,
                       "PARTITION BY goes with GROUP, COGROUP, CROSS, DISTINCT, and a JOIN that is not skewed");
            }
            m_reader.expect(u"BY");
            statement.partitioner = function().className;
        }
        if (!m_reader.accept(u"parallel"))
            return;
        const Token& count = m_reader.expect(TokenKind::Number, "a number of tasks");
        bool isWhole = false;
        // 0 leaves the choice to Pig.
        if (const int tasks = count.text.toInt(&isWhole); tasks > 0)
            statement.parallel = tasks;
        if (!isWhole)
            refuse(count.place, "PARALLEL takes a whole number");
    }

    void clauses(Statement& statement) {
        switch (statement.verb) {
        case Verb::Load: return load(statement);
        case Verb::Define: return definition(statement);
        case Verb::Native: return nativeJob(statement);
        case Verb::Group:
        case Verb::Join: return keyedInputs(statement);
        case Verb::Union:
            if (m_reader.peek().is(u"all"))
                refuse(m_reader.peek().place, "Pig's UNION keeps all rows, so leave out ALL");
            statement.onSchema = m_reader.accept(u"onschema");
            [[fallthrough]];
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
        case Verb::Limit: statement.argument = rowCount(); return;
        case Verb::Sample: statement.argument = parseValue(m_reader); return;
        default: return;
        }
    }

    Input input() {
        if (m_inBlock)
            return {bagInput()};
        if (!m_reader.accept(u"("))
            return {nameOf(m_reader.accept(u"@") ? m_reader.previous() : m_reader.expectAlias())};
        if (!verbAhead())
            m_reader.unexpected("an operator such as LOAD or FILTER after “(”", verbNames());
        const Statement subquery = m_reader.nested([&] { return assignment(); });
        m_reader.expect(u")");
        return {.subquery = {subquery}};
    }

    Expression bagInput() {
        // `LIMIT rows (n + 1)` is no call.
        const bool isPlain = m_reader.previous().is(u"limit") && !m_reader.peek(1).is(u".");
        const Expression bag = isPlain ? parseColumns(m_reader) : parseValue(m_reader);
        if (!isColumn(bag.kind == Expression::Kind::Member ? bag.operands.first() : bag))
            refuse(bag.token.place, "in a block, this takes a field, an alias or bag.field; compute anything "
                                    "else in an earlier FOREACH");
        return bag;
    }

    static bool isColumn(const Expression& expression) {
        return expression.kind == Expression::Kind::Name || expression.kind == Expression::Kind::Position;
    }

    static Expression nameOf(const Token& token) { return {Expression::Kind::Name, token}; }

    /// A count that stands alone needs no L.
    Expression rowCount() {
        const Token& next = m_reader.peek(1);
        bool isWhole = false;
        m_reader.peek().text.toLongLong(&isWhole);
        if (m_reader.peek().kind == TokenKind::Number && isWhole &&
            (next.kind != TokenKind::Symbol || next.is(u")") || next.is(u";")))
            return {Expression::Kind::Literal, m_reader.take()};
        return parseValue(m_reader);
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
        statement.text = m_reader.expectString("a path in quotes");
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
        QStringList unused = {"SHIP", "CACHE", "INPUT", "OUTPUT", "STDERR"};
        while (m_reader.peek().kind == TokenKind::Word && m_reader.peek(1).is(u"(")) {
            if (!unused.removeOne(m_reader.peek().text.toUpper()))
                m_reader.unexpected(listed(unused << "“;”", "or"));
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
        statement.argument = parseCondition(m_reader);
        if (statement.verb == Verb::Assert && m_reader.accept(u","))
            statement.text = m_reader.expectString("a message in quotes");
    }

    QList<Expression> keys(bool takesAll) {
        const Token& token = m_reader.peek();
        if (takesAll && m_reader.accept(u"all"))
            return {{Expression::Kind::Literal, {TokenKind::String, "all", token.place}}};
        if (!m_reader.accept(u"by"))
            m_reader.unexpected(takesAll ? "BY or ALL" : "BY");
        const Expression key = parseValue(m_reader);
        return key.kind == Expression::Kind::Tuple && !key.operands.isEmpty() ? key.operands : QList{key};
    }

    void joinSide(Token& side, bool isFirst) {
        const Token& word = m_reader.peek();
        if (word.is(u"inner"))
            refuse(word.place, "a JOIN is inner unless it says LEFT, RIGHT or FULL; leave out INNER");
        if (word.is(u"outer"))
            refuse(word.place, "an outer join is LEFT, RIGHT or FULL");
        if (!word.is(u"left") && !word.is(u"right") && !word.is(u"full"))
            return;
        if (!isFirst)
            refuse(word.place, phrase("%1 goes after the key of the first input", word.text.toUpper()));
        side = m_reader.take();
        m_reader.accept(u"outer");
    }

    void keyedInputs(Statement& statement) {
        const bool isJoin = statement.verb == Verb::Join;
        Token side;
        std::optional<bool> takesAll;
        statement.inputs = m_reader.list([&] {
            const bool isFirst = !takesAll.has_value();
            Input each = input();
            const bool isAll = m_reader.peek().is(u"all");
            if (takesAll.value_or(isAll) != isAll && !isJoin)
                refuse(m_reader.peek().place, "either every input is grouped by ALL, or none");
            takesAll = isAll;
            each.keys = keys(!isJoin);
            each.inner = isJoin || m_reader.accept(u"inner");
            if (isJoin)
                joinSide(side, isFirst);
            else if (!each.inner)
                m_reader.accept(u"outer");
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
        const bool ranks = statement.verb == Verb::Rank;
        statement.order = m_reader.list([&] {
            const bool isBracketed = !ranks && m_reader.accept(u"(");
            const Expression value = parseValue(m_reader);
            if (!isColumn(value) && value.kind != Expression::Kind::Star &&
                value.kind != Expression::Kind::Range)
                refuse(value.token.place, "Pig sorts only by fields; compute this in a FOREACH first");
            const bool ascending = m_reader.accept(u"asc") || !m_reader.accept(u"desc");
            if (isBracketed && !m_reader.accept(u")"))
                refuse(m_reader.peek().place, "Pig sorts only by fields, and a list of them has no brackets");
            return SortKey{value, ascending};
        });
        for (const SortKey& key : std::as_const(statement.order)) {
            if (key.value.kind == Expression::Kind::Star && statement.order.size() > 1)
                refuse(key.value.token.place, "“*” must be the only key");
        }
        statement.dense = ranks && m_reader.accept(u"dense");
        if (!ranks && m_reader.accept(u"using"))
            statement.function = function();
    }

    void split(Statement& statement) {
        m_reader.expect(u"INTO");
        statement.branches = m_reader.list([&] {
            Branch branch{m_reader.expectAlias()};
            if (m_reader.accept(u"if"))
                branch.condition = parseCondition(m_reader);
            else if (m_reader.accept(u"otherwise"))
                branch.takesNulls = m_reader.accept(u"all");
            else
                m_reader.unexpected("IF or OTHERWISE");
            if (!branch.condition && m_reader.peek().is(u","))
                refuse(branch.alias.place, "OTHERWISE is the last branch of a SPLIT");
            return branch;
        });
        if (statement.branches.size() < 2)
            refuse(statement.first, "a SPLIT needs at least two branches; for one, write a FILTER");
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
            each.columns = m_reader.list([&] {
                const Expression column = parseValue(m_reader);
                if (!isColumn(column) && column.kind != Expression::Kind::Star &&
                    column.kind != Expression::Kind::Range)
                    refuse(column.token.place, "a dimension is a field; compute this in a FOREACH first");
                return column;
            });
            m_reader.expect(u")");
            return each;
        });
    }

    Item item() {
        Item result{.flatten = m_reader.peek(1).is(u"(") && m_reader.accept(u"flatten")};
        if (result.flatten)
            m_reader.take();
        result.value = parseValue(m_reader);
        if (result.flatten &&
            (result.value.kind == Expression::Kind::Star || result.value.kind == Expression::Kind::Range))
            refuse(result.value.token.place, "FLATTEN takes one value, and this stands for several fields");
        if (result.flatten)
            m_reader.expect(u")");
        if (m_reader.accept(u"as"))
            result.declared = parseDeclaration(m_reader);
        return result;
    }

    void forEach(Statement& statement) {
        const bool hasBlock = m_reader.accept(u"{");
        if (hasBlock && m_inBlock)
            refuse(m_reader.previous().place, "a FOREACH inside a block cannot have a block of its own");
        const bool wasInBlock = std::exchange(m_inBlock, m_inBlock || hasBlock);
        while (hasBlock && m_reader.peek(1).is(u"=")) {
            statement.block << m_reader.nested([&] { return assignment(); });
            m_reader.expect(u";");
        }
        if (!m_reader.accept(u"generate"))
            m_reader.unexpected("GENERATE", {"GENERATE"});
        statement.items = m_reader.list([&] { return item(); });
        m_inBlock = wasInBlock;
        if (!hasBlock)
            return;
        m_reader.expect(u";");
        m_reader.expect(u"}");
    }

    TokenReader m_reader;
    bool m_inBlock = false;
};

} // namespace

Statement parseStatement(const QList<Token>& tokens) {
    for (const Token& token : tokens) {
        if (token.kind == TokenKind::String)
            checkEscapes(token);
    }
    return StatementParser(tokens).whole();
}

} // namespace pigscope::latin
