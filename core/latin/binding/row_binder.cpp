// The part of Binder for the statements that work on the rows of one input: FILTER, FOREACH, ORDER, LIMIT,
// SPLIT.
#include "core/base/wording.h"
#include "core/latin/binding/binder.h"
#include "core/latin/binding/builtins.h"
#include "core/latin/binding/expressions.h"
#include "core/latin/binding/literals.h"
#include "core/plan/builder.h"

namespace pigscope::latin {

RelationId Binder::filter(const Statement& statement, const Named& input) {
    Relation relation = begin(statement, RelationKind::Filter, {input});
    const Expression& argument = *statement.argument;
    Expression condition = argument;
    if (statement.verb == Verb::Sample) {
        over(input).rowless(argument);
        const Expression random{Expression::Kind::Call,
                                {TokenKind::Word, "org.apache.pig.builtin.RANDOM", statement.first}};
        condition = {Expression::Kind::Binary,
                     {TokenKind::Word, "SAMPLE", statement.first},
                     {random, argument},
                     ops::BinaryOperator::Less};
    }
    Operator test = over(input).condition(condition);
    if (statement.verb == Verb::Assert) {
        test = callOperator({"Assert"},
                            {test, build::constant(unescaped(statement.text.text), DataType::CharArray)},
                            statement.first);
        relation.op.alias = input.alias;
    }
    relation.op.kind = ops::Filter{};
    relation.op.type = DataType::Bag;
    relation.op.nested = {test};
    return add(relation, statement.first);
}

RelationId Binder::forEach(const Statement& statement, const Named& input) {
    Relation relation = begin(statement, RelationKind::ForEach, {input});
    Generated generated = over(input).generate(statement);
    generated.forEach.alias = relation.op.alias;
    generated.forEach.source = relation.op.source;
    relation.op = generated.forEach;
    relation.widths = generated.widths;
    const bool flattensUnknown = m_plan[input.id].width() > 0 ||
                                 std::ranges::count(relation.op.nested, DataType::Unknown, &Operator::type) > 0;
    relation.opaque = relation.opaque || (relation.width() == 0 && flattensUnknown);
    relation.declared = generated.declared;
    const RelationId id = add(relation, statement.first);
    return generated.castTo.isEmpty() ? id : addCasts(id, generated.castTo, statement.first);
}

RelationId Binder::sorted(const Statement& statement, const Named& input) {
    const bool ranks = statement.verb == Verb::Rank;
    Relation relation = begin(statement, ranks ? RelationKind::Rank : RelationKind::Order, {input});
    std::tie(relation.op.nested, relation.ascending) = over(input).sortKeys(statement.order);
    relation.op.kind = ops::Sort{};
    if (ranks)
        relation.op.kind = ops::Rank{.dense = statement.dense};
    if (ranks && relation.width() > 0)
        relation.op.schema.prepend({"rank_" + input.name, DataType::Long});
    relation.opaque = relation.opaque || (ranks && relation.width() == 0);
    if (ranks)
        requireDistinctNames(relation.op.schema, statement.first);
    return add(relation, statement.first);
}

RelationId Binder::limit(const Statement& statement, const Named& input) {
    Relation relation = begin(statement, RelationKind::Limit, {input});
    const Operator op = over(input).limit(*statement.argument);
    relation.op.kind = op.kind;
    relation.op.nested = op.nested;
    return add(relation, statement.first);
}

void Binder::split(const Statement& statement) {
    const Named input = sound(resolve(statement.inputs.first()));
    Relation fork = begin(statement, RelationKind::Split, {input});
    fork.op.kind = ops::Split{};
    const Named shared{add(fork, statement.first), input.name};
    Pipeline conditions;
    for (const Branch& branch : statement.branches) {
        if (branch.condition)
            conditions << over(input).condition(*branch.condition);
    }
    qsizetype next = 0;
    for (const Branch& branch : statement.branches) {
        Operator test = branch.condition ? conditions[next++] : joined(ops::BinaryOperator::Or, conditions);
        if (!branch.condition) {
            const Operator none = unaryOperator(ops::UnaryOperator::Not, test);
            test = branch.takesNulls ? joined(ops::BinaryOperator::Or,
                                              {unaryOperator(ops::UnaryOperator::IsNull, test), none})
                                     : none;
        }
        Relation relation = begin({.alias = branch.alias, .first = statement.first, .last = statement.last},
                                  RelationKind::Filter, {shared});
        relation.op.kind = ops::Filter{};
        relation.op.type = DataType::Bag;
        relation.op.nested = {test};
        relation.pinned = true;
        define(branch.alias, add(relation, branch.alias.place));
    }
}

} // namespace pigscope::latin
