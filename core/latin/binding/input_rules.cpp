#include "core/latin/binding/input_rules.h"

#include "core/base/wording.h"
#include "core/latin/binding/columns.h"
#include "core/latin/binding/type_rules.h"

namespace pigscope::latin {

namespace {

Place placeOfInput(const Statement& statement, qsizetype index) {
    const Input& input = statement.inputs[index];
    return input.subquery.isEmpty() ? input.relation.token.place : statement.first;
}

void checkEachIsReadOnce(const Statement& statement, const QList<const Relation*>& inputs) {
    QSet<const Relation*> seen;
    for (qsizetype index = 0; index < inputs.size(); ++index) {
        if (seen.contains(inputs[index])) {
            const QString& alias = statement.inputs[index].relation.token.text;
            refuseOutright(
                placeOfInput(statement, index),
                phrase("%1 is here twice, which Pig does not allow; make a copy with FOREACH %2 GENERATE *",
                       inQuotes(alias), alias));
        }
        seen << inputs[index];
    }
}

/// Inputs of one width get one schema, to which each is cast.
void checkUnionTypes(const Statement& statement, const QList<const Relation*>& inputs) {
    Schema common = inputs.first()->op.schema;
    for (const Relation* input : inputs) {
        if (input->width() != common.size())
            return;
        std::ranges::transform(common, input->op.schema, common.begin(), unionType);
    }
    requireDistinctNames(common, statement.first);
    for (qsizetype index = 0; index < inputs.size(); ++index) {
        for (qsizetype column = 0; column < common.size(); ++column) {
            const Field& own = inputs[index]->op.schema[column];
            const Field& target = common[column];
            if (own.type != target.type && target.type != DataType::Unknown && !canCast(own, target)) {
                refuse(placeOfInput(statement, index),
                       phrase("the field $%1 has type %2 here, which does not go with its type in another "
                              "input; cast it first",
                              column, own.type));
            }
        }
    }
}

} // namespace

void checkInputs(const Statement& statement, const QList<const Relation*>& inputs) {
    const Verb verb = statement.verb;
    if (verb == Verb::Join || verb == Verb::Group || verb == Verb::Union)
        checkEachIsReadOnce(statement, inputs);
    if (verb == Verb::Union && inputs.size() < 2)
        refuseOutright(statement.first, "this needs at least two inputs");
    if (verb == Verb::Union && !statement.onSchema)
        checkUnionTypes(statement, inputs);
}

} // namespace pigscope::latin
