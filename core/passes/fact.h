#pragma once

#include "core/base/diagnostic.h"

#include <QList>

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
    qint64 count = 0;
    friend bool operator==(const Limit&, const Limit&) = default;
};
struct Order {
    /// One for each sort key.
    QList<bool> ascending;
    friend bool operator==(const Order&, const Order&) = default;
};
struct Inner {
    /// One for each input of a COGROUP.
    QList<bool> flags;
    friend bool operator==(const Inner&, const Inner&) = default;
};
struct Writers {
    /// Whether a store function lets several vertices write to one location.
    bool parallel = false;
    friend bool operator==(const Writers&, const Writers&) = default;
};

} // namespace facts

/// In the order of `FactValue`.
enum class FactKind { Parallel, Limit, Order, Inner, Writers };
using FactValue = std::variant<facts::Parallel, facts::Limit, facts::Order, facts::Inner, facts::Writers>;

struct Fact {
    /// An alias, an id, or a store function's class. Empty, it stands for all that no other fact names.
    QString subject;
    FactValue value;

    [[nodiscard]] FactKind kind() const { return static_cast<FactKind>(value.index()); }

    friend bool operator==(const Fact&, const Fact&) = default;
};

/// `parallel`, `limit`, `order`, `inner` or `writers`.
QString toText(FactKind kind);
/// `4`, `none`, `desc,asc`, `inner,outer`, `parallel`.
QString toText(const FactValue& value);
/// As `--fact` takes it: `limit:top=10`.
QString toText(const Fact& fact);

/// The reverse of each `toText`.
Result<FactValue> parseFactValue(FactKind kind, const QString& text);
Result<Fact> parseFact(const QString& text);

/// Adds the fact, in place of any earlier one of its kind about its subject.
void supply(QList<Fact>& facts, const Fact& fact);

} // namespace pigscope
