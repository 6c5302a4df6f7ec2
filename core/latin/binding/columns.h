#pragma once

#include "core/latin/syntax/syntax.h"
#include "core/plan/operator.h"

#include <QSet>

namespace pigscope::latin {

/// An expression, and the name that its column would have.
struct Value {
    Operator op;
    QString name;

    [[nodiscard]] Field field() const { return {name, op.type, op.schema}; }
};

Pipeline operatorsIn(const QList<Value>& values);

/// The columns of a relation, a bag or a tuple, as a script refers to them.
struct Columns {
    /// What messages call their owner.
    QString owner;
    Schema schema;
    /// With no schema: there may be one out of sight, so a column's type is unknown rather than bytearray.
    bool opaque = false;
    /// With no schema: any name is taken on trust.
    bool takesAnyName = opaque;

    /// A name stands for itself, or for the one column that ends in `::name`.
    [[nodiscard]] std::optional<qsizetype> find(const Token& name) const;
    /// A name or a position.
    [[nodiscard]] Value one(const Token& reference, const QStringList& otherNames = {}) const;
    /// The columns that `*` or a range stands for.
    [[nodiscard]] QList<Value> several(const Expression& range) const;
};

/// Refuses the second of two fields with one name.
class DistinctNames {
public:
    void add(const QString& name, const Place& place);
    /// It passes over a name that is only a guess at Pig's.
    void add(const Field& field, const Place& place);

private:
    QSet<QString> m_names;
};

void requireDistinctNames(const Schema& schema, const Place& place);

/// What Pig puts before the fields of a flattened value that has no name.
inline const QString namelessPrefix = "null";

/// The fields with `prefix::` before their names, as a JOIN or a FLATTEN gives them.
Schema prefixed(const QString& prefix, Schema fields);

} // namespace pigscope::latin
