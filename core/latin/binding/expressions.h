#pragma once

#include "core/plan/operator.h"

/// Typed expression operators. Each has its value's type in `type`, and that value's inner fields in `schema`.
namespace pigscope::latin {

Field fieldOf(const Operator& value, const QString& name = {});
Operator withType(Operator value, const Field& field);

Operator columnOperator(const Schema& schema, qsizetype column);
/// One for each column.
Pipeline columnOperators(const Schema& schema);
Operator nullOperator(const Field& field);
Operator unaryOperator(ops::UnaryOperator op, Operator operand);
/// The conditions joined by AND or OR: from the left, as Pig does, unless so many would make a deep tree.
Operator joined(ops::BinaryOperator op, const Pipeline& conditions);

/// The column that the operator gives as it is, if that is all it does.
std::optional<int> plainColumn(const Operator& value);
/// Lets `edit` change or replace each Project that reads the row which the expression is given.
void editColumnReads(Operator& expression, const std::function<void(Operator&)>& edit);
/// The columns that they read, once for each read. Nothing if one reads a range, or a column of unknown place.
std::optional<QList<int>> columnsRead(const Pipeline& expressions);
/// Whether the same row always gives the same value, and nothing else happens.
bool isPure(const Operator& expression);

/// The type that holds the values of both, if there is one.
std::optional<Field> commonType(const Field& left, const Field& right);
bool isWholeNumber(DataType type);
/// The value as that type. A number or a null is retyped in place, and an unknown type is left alone.
Operator converted(const Operator& value, const Field& target);
Operator castOperator(const Operator& value, const Field& target);

/// As Java prints it: `2.0`, `1.0E7`.
QString javaText(double value, DataType type);

} // namespace pigscope::latin
