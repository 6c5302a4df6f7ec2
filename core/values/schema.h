#pragma once

#include <QList>
#include <QString>

#include <optional>

namespace pigscope {

enum class DataType {
    Unknown,
    Null,
    Boolean,
    Byte,
    Int,
    Long,
    Float,
    Double,
    BigInteger,
    BigDecimal,
    DateTime,
    ByteArray,
    CharArray,
    Tuple,
    Bag,
    Map,
};

/// Pig's name for the type.
QString toText(DataType type);
std::optional<DataType> dataTypeNamed(QStringView name);

bool isNumeric(DataType type);
bool isComplex(DataType type);
/// Whether only the data will tell what it holds.
bool isUntyped(DataType type);

struct Field {
    /// Empty when the column has no name, or the input does not give it.
    QString name;
    DataType type = DataType::Unknown;
    /// The columns of a tuple or of a bag's rows, or a map's one value type. Empty when unknown.
    QList<Field> fields;
};

bool operator==(const Field& left, const Field& right);
/// Names do not count, and parts that are unknown fit any.
bool sameType(const Field& left, const Field& right);

/// The columns of a relation. Empty when unknown.
using Schema = QList<Field>;

/// The type as Pig prints it inside a cast: `int`, `(int,long)`, `{(chararray)}`, `[int]`.
QString typeText(const Field& field);

} // namespace pigscope
