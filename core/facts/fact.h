#pragma once

#include "core/base/diagnostic.h"
#include "core/values/schema.h"

#include <optional>
#include <variant>

namespace pigscope {

/// What a user can say that plan text does not.
namespace facts {

struct Parallel {
    /// 0 when the statement has no PARALLEL.
    int tasks = 0;
    friend bool operator==(const Parallel&, const Parallel&) = default;
};

struct Limit {
    /// Unset for a nested ORDER that no LIMIT was merged into.
    std::optional<qint64> count;
    friend bool operator==(const Limit&, const Limit&) = default;
};

struct Order {
    /// One for each sort key.
    QList<bool> ascending;
    friend bool operator==(const Order&, const Order&) = default;
};

struct Inner {
    /// One for each input of a COGROUP or of a replicated join.
    QList<bool> flags;
    friend bool operator==(const Inner&, const Inner&) = default;
};

struct Writers {
    /// Whether a store function lets several vertices write to one location.
    bool parallel = false;
    friend bool operator==(const Writers&, const Writers&) = default;
};

struct Columns {
    /// The columns of its file that a Load reads, from 0. None when it reads all.
    QList<int> positions;
    friend bool operator==(const Columns&, const Columns&) = default;
};

struct Key {
    /// The columns that a GROUP groups by, from 0. None for GROUP ALL.
    QList<int> positions;
    friend bool operator==(const Key&, const Key&) = default;
};

struct Inputs {
    /// The inputs of a Package in the order of its bags, each by its place in the question, from 1.
    QList<int> places;
    friend bool operator==(const Inputs&, const Inputs&) = default;
};

/// A join package is that of a JOIN, and so gives every column of each input.
struct PlainJoin {
    friend bool operator==(const PlainJoin&, const PlainJoin&) = default;
};

struct Dense {
    bool isDense = false;
    friend bool operator==(const Dense&, const Dense&) = default;
};

struct MapKey {
    QString key;
    friend bool operator==(const MapKey&, const MapKey&) = default;
};

struct ConstantType {
    DataType type = DataType::Unknown;
    friend bool operator==(const ConstantType&, const ConstantType&) = default;
};

struct Definition {
    /// What DEFINE gave a function. None where the script calls it as it is.
    QStringList arguments;
    friend bool operator==(const Definition&, const Definition&) = default;
};

} // namespace facts

/// In the order of `FactValue`.
enum class FactKind {
    Parallel,
    Limit,
    Order,
    Inner,
    Writers,
    Columns,
    Key,
    Inputs,
    PlainJoin,
    Dense,
    MapKey,
    ConstantType,
    Definition
};

using FactValue = std::variant<facts::Parallel, facts::Limit, facts::Order, facts::Inner, facts::Writers,
                               facts::Columns, facts::Key, facts::Inputs, facts::PlainJoin, facts::Dense,
                               facts::MapKey, facts::ConstantType, facts::Definition>;

struct Fact {
    /// An alias, an id, or a function's class. Empty, it stands for all that no other fact names.
    QString subject;
    FactValue value;

    [[nodiscard]] FactKind kind() const { return static_cast<FactKind>(value.index()); }
    friend bool operator==(const Fact&, const Fact&) = default;
};

/// `parallel`, `limit`, `order` and so on.
QString toText(FactKind kind);
/// `4`, `none`, `desc,asc`, `inner,outer`, `parallel`.
QString toText(const FactValue& value);
/// As `--fact` takes it: `limit:top=10`.
QString toText(const Fact& fact);
/// As a short statement: "top keeps 10 rows".
QString statementOf(const Fact& fact);
/// What a value of the kind looks like: "a number of rows".
QString valuesOf(FactKind kind);
QStringList factKindNames();

/// The reverse of each `toText`.
Result<FactValue> parseFactValue(FactKind kind, const QString& text);
Result<Fact> parseFact(const QString& text);

/// Adds the fact, in place of any earlier one of its kind about its subject.
void supply(QList<Fact>& facts, const Fact& fact);

} // namespace pigscope
