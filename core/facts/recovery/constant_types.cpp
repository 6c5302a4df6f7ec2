#include "core/facts/recovery/constant_types.h"

#include <QRegularExpression>

namespace pigscope {
namespace {

bool isUntypedConstant(const Operator& op) {
    return op.is<ops::Constant>() && op.type == DataType::Unknown && !op.as<ops::Constant>()->isNull;
}

/// Java prints a number in one way only, so `007` and `1.50` are text.
bool canOnlyBeText(const QString& text) {
    static const QRegularExpression other(QRegularExpression::anchoredPattern(
        R"(0|-?[1-9]\d*|-?(0|[1-9]\d*)\.(0|\d*[1-9])(E-?\d+)?|NaN|-?Infinity|true|false|DummyVal|(?s:[({\[].*[)}\]]))"));
    return !text.contains(other);
}

bool isPigsOwn(const Operator& forEach) {
    return forEach.alias.isEmpty() || forEach.type == DataType::Tuple;
}

void typeFromSchema(Operator& forEach) {
    if (forEach.as<ops::ForEach>()->flattens.contains(true) || forEach.schema.size() != forEach.nested.size())
        return;
    for (qsizetype item = 0; item < forEach.nested.size(); ++item) {
        if (const Field& field = forEach.schema[item];
            isUntypedConstant(forEach.nested[item]) && field.type != DataType::ByteArray &&
            forEach.nested[item].as<ops::Constant>()->text != "DummyVal") {
            forEach.nested[item].type = field.type;
            forEach.nested[item].schema = field.fields;
        }
    }
}

} // namespace

void typeConstants(Stage& stage) {
    editOperators(stage, Reach::Everything, [](Operator& op) {
        if (isUntypedConstant(op) && canOnlyBeText(op.as<ops::Constant>()->text))
            op.type = DataType::CharArray;
        else if (op.is<ops::ForEach>())
            typeFromSchema(op);
    });
}

QList<const Operator*> constantsInDoubt(const Stage& stage) {
    QSet<const Operator*> stored;
    for (const Operator* store : operatorsOfKind<ops::Store>(stage)) {
        if (!store->inputs.isEmpty() && !store->as<ops::Store>()->function.shortName().endsWith("InterStorage"))
            stored << &store->inputs.first();
    }
    QList<const Operator*> constants;
    for (const Operator* forEach : operatorsOfKind<ops::ForEach>(stage)) {
        // Whatever its type, a constant that goes straight to a file is written as it is printed.
        for (qsizetype item = 0;
             !isPigsOwn(*forEach) && !stored.contains(forEach) && item < forEach->nested.size(); ++item) {
            if (const Operator& value = forEach->nested[item];
                isUntypedConstant(value) && value.as<ops::Constant>()->text != "DummyVal")
                constants << &value;
        }
    }
    return constants;
}

} // namespace pigscope
