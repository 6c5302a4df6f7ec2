// The part of ExpressionBinder that reads the statements of a FOREACH block.
#include "core/base/wording.h"
#include "core/latin/binding/expression_binder.h"
#include "core/latin/binding/expressions.h"
#include "core/latin/source/script_limits.h"

namespace pigscope::latin {

namespace {

int heightOf(const Operator& op) {
    int height = 0;
    for (const Operator& part : op.inputs + op.nested)
        height = std::max(height, heightOf(part));
    return height + 1;
}

void checkHeight(int height, const Place& place) {
    if (height > maxExpressionHeight)
        refuseOutright(place,
                       phrase("this expression is deeper than the limit of %1 operators", maxExpressionHeight));
}

const Operator& rowsBehind(const Operator& op) {
    const auto* project = op.as<ops::Project>();
    return project && project->fromRelation ? op.inputs.first() : op;
}

bool picksColumnsOfBag(const Operator& op) {
    const auto* project = op.as<ops::Project>();
    return project && !op.inputs.isEmpty() && op.inputs.first().type == DataType::Bag &&
           project->form == ops::ProjectForm::Columns && project->columns.size() == op.schema.size();
}

/// In a block, Pig picks the columns of `bag.column` with a ForEach.
Operator pickingForEach(const Operator& project, const QString& alias) {
    Pipeline columns = columnOperators(project.schema);
    for (qsizetype at = 0; at < columns.size(); ++at)
        columns[at].as<ops::Project>()->columns = {project.as<ops::Project>()->columns[at]};
    return {.kind = ops::ForEach{QList<bool>(columns.size(), false)},
            .alias = alias,
            .type = DataType::Bag,
            .inputs = {rowsBehind(project.inputs.first())},
            .nested = columns,
            .schema = project.schema};
}

bool namesColumns(const Expression& expression) {
    return expression.kind == Expression::Kind::Member && expression.operands.first().operands.isEmpty();
}

} // namespace

void ExpressionBinder::bindBlock(const QList<Statement>& block) {
    for (const Statement& statement : block) {
        BlockAlias alias;
        try {
            alias.value = blockStatement(statement);
        } catch (const ScriptError& fault) {
            if (fault.isOutright)
                throw;
            alias.fault = fault;
        }
        if (statement.verb == Verb::Copy && !givesRows(alias.value.op))
            alias.written = spelledOut(statement.inputs.first().relation);
        m_aliases[statement.alias->text] = alias;
    }
}

/// With each of the block's expressions in the place of its alias.
Expression ExpressionBinder::spelledOut(const Expression& expression) const {
    const auto alias = m_aliases.constFind(expression.token.text);
    if (expression.kind == Expression::Kind::Name && alias != m_aliases.cend() && alias->written)
        return *alias->written;
    Expression result = expression;
    const qsizetype count = expression.kind == Expression::Kind::Range    ? 0
                            : expression.kind == Expression::Kind::Member ? 1
                                                                          : expression.operands.size();
    for (qsizetype at = 0; at < count; ++at) {
        result.operands[at] = spelledOut(expression.operands[at]);
        result.height = std::max(result.height, result.operands[at].height + 1);
    }
    checkHeight(result.height, expression.token.place);
    return result;
}

/// The column of a bag has the name of its alias. That of any other value has not, unless it is a constant.
Value ExpressionBinder::blockStatement(const Statement& statement) {
    const Input& first = statement.inputs.first();
    const QString& alias = statement.alias->text;
    Value value = statement.verb == Verb::Copy ? bind(first.relation) : blockInput(first);
    if (statement.verb != Verb::Copy) {
        const Operator bag = value.op;
        value.op = bagOperator(statement, value);
        value.op.inputs.prepend(bag);
        // Pig prints none for a CROSS.
        value.op.alias = statement.verb == Verb::Cross ? QString() : alias;
    } else if (namesColumns(first.relation) && picksColumnsOfBag(value.op)) {
        value.op = pickingForEach(value.op, alias);
    }
    if (givesRows(value.op))
        value.op.source = m_script.sourceOf(statement);
    if (givesRows(value.op) || value.op.is<ops::Constant>() ||
        (namesColumns(first.relation) && value.op.type == DataType::Unknown))
        value.name = alias;
    checkHeight(heightOf(value.op), statement.first);
    return value;
}

Value ExpressionBinder::blockInput(const Input& input) {
    const Place& place = input.relation.token.place;
    Value bag = bind(input.relation);
    if (bag.op.type != DataType::Bag && !isUntyped(bag.op.type))
        refuse(place, phrase("a bag is needed here, not a value of type %1", bag.op.type));
    if (!bag.op.is<ops::Project>() && input.relation.kind == Expression::Kind::Name)
        refuseOutright(
            place,
            "in a block, Pig cannot work on a bag that an expression gives; compute it in an earlier FOREACH");
    bag.op = Operator(rowsBehind(bag.op));
    if (picksColumnsOfBag(bag.op)) {
        bag.name = m_script.madeUpAlias();
        bag.op = pickingForEach(bag.op, bag.name);
    }
    return bag;
}

/// The operator of a statement in a block, without its first input.
Operator ExpressionBinder::bagOperator(const Statement& statement, const Value& bag) {
    const Expression& written = statement.inputs.first().relation;
    ExpressionBinder rows(m_script,
                          {written.kind == Expression::Kind::Name ? inQuotes(written.token.text) : "the bag",
                           bag.op.schema, m_columns.opaque || bag.op.type == DataType::Unknown, true},
                          this);
    Operator op{.kind = ops::Distinct{}, .type = DataType::Bag, .schema = bag.op.schema};
    if (statement.verb == Verb::Filter) {
        op.kind = ops::Filter{};
        op.nested = {rows.condition(spelledOut(*statement.argument))};
    } else if (statement.verb == Verb::Order) {
        const auto [keys, ascending] = rows.sortKeys(statement.order);
        op.kind = ops::Sort{ascending};
        op.nested = keys;
    } else if (statement.verb == Verb::Limit) {
        op = withType(rows.limit(spelledOut(*statement.argument)), fieldOf(op));
    } else if (statement.verb == Verb::ForEach) {
        Statement forEach = statement;
        for (Item& item : forEach.items)
            item.value = spelledOut(item.value);
        op = rows.generate(forEach).forEach;
    } else if (statement.verb == Verb::Cross) {
        op.kind = ops::Cross{};
        op.schema = prefixed(bag.name, op.schema);
        for (const Input& input : statement.inputs.sliced(1)) {
            const Value other = blockInput(input);
            op.inputs << other.op;
            op.schema = op.schema.isEmpty() || other.op.schema.isEmpty()
                            ? Schema()
                            : op.schema + prefixed(other.name, other.op.schema);
            m_script.spend(op.schema.size(), statement.first);
        }
        requireDistinctNames(op.schema, statement.first);
    }
    return op;
}

} // namespace pigscope::latin
