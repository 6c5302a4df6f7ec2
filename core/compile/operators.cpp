#include "core/compile/operators.h"

#include "core/latin/binding/expressions.h"

namespace pigscope::compiler {

Operator rearrangeBy(const Pipeline& key, const QString& alias, int index) {
    const DataType keyType = key.size() == 1 ? key.first().type : DataType::Tuple;
    return {.kind = ops::Rearrange{.keyType = keyType, .index = index},
            .alias = alias,
            .type = DataType::Tuple,
            .nested = key};
}

Operator packageFor(const Operator& rearrange, const QList<Schema>& inputs, const QString& alias) {
    const DataType keyType = rearrange.as<ops::Rearrange>()->keyType;
    Schema schema = {{"group", keyType}};
    for (const Schema& rows : inputs)
        schema << Field{"rows", DataType::Bag, rows};
    return {.kind = ops::Package{.keyType = keyType, .inner = QList<bool>(inputs.size(), false)},
            .alias = alias,
            .type = DataType::Tuple,
            .schema = schema};
}

Operator forEachOperator(const QList<build::Item>& items, DataType type, const Schema& schema,
                         const QString& alias) {
    Operator forEach = build::Flow().forEach(items).as(alias).pipeline().first();
    forEach.type = type;
    forEach.schema = schema;
    return forEach;
}

Operator flattenRows(const Schema& rows, DataType type, DataType columnType, int column) {
    const Operator bag{.kind = ops::Project{.columns = {column}, .names = {column == 0 ? "group" : "rows"}},
                       .type = columnType,
                       .schema = rows};
    return forEachOperator({build::flatten(bag)}, type, rows);
}

Operator sampledKeys(const Pipeline& keys, bool withSize) {
    QList<build::Item> items;
    Schema schema;
    for (const Operator& key : keys) {
        items << build::Item{key};
        schema << latin::fieldOf(key,
                                 key.is<ops::Project>() ? key.as<ops::Project>()->names.value(0) : QString());
    }
    if (withSize) {
        items << build::flatten(
            internalCall("org.apache.pig.impl.builtin.GetMemNumRows", DataType::Tuple, {build::star()}));
        schema << Field{"bytes", DataType::Long} << Field{"rows", DataType::Long};
    }
    return forEachOperator(items, DataType::Tuple, schema);
}

Operator internalCall(const QString& className, DataType type, Pipeline arguments) {
    return {.kind = ops::Call{{className}, false}, .type = type, .inputs = std::move(arguments)};
}

} // namespace pigscope::compiler
