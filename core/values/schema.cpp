#include "core/values/schema.h"

#include <QStringList>

#include <algorithm>
#include <array>

namespace pigscope {
namespace {

// In the order of DataType.
constexpr std::array dataTypeNames = {
    u"Unknown",    u"NULL",       u"boolean",  u"byte",      u"int",       u"long",  u"float", u"double",
    u"biginteger", u"bigdecimal", u"datetime", u"bytearray", u"chararray", u"tuple", u"bag",   u"map",
};

} // namespace

QString toText(DataType type) {
    const QStringView name = dataTypeNames.at(static_cast<size_t>(type));
    return QString::fromRawData(name.data(), name.size());
}

std::optional<DataType> dataTypeNamed(QStringView name) {
    for (size_t index = 0; index < dataTypeNames.size(); ++index) {
        if (const QStringView known = dataTypeNames.at(index);
            name.size() == known.size() && name.compare(known, Qt::CaseInsensitive) == 0)
            return static_cast<DataType>(index);
    }
    return std::nullopt;
}

bool operator==(const Field& left, const Field& right) {
    return left.name == right.name && left.type == right.type && left.fields == right.fields;
}

bool isNumeric(DataType type) {
    return type >= DataType::Int && type <= DataType::BigDecimal;
}

bool isComplex(DataType type) {
    return type == DataType::Tuple || type == DataType::Bag || type == DataType::Map;
}

bool isUntyped(DataType type) {
    return type == DataType::Unknown || type == DataType::Null || type == DataType::ByteArray;
}

bool sameType(const Field& left, const Field& right) {
    return left.type == right.type && (left.fields.isEmpty() || right.fields.isEmpty() ||
                                       std::ranges::equal(left.fields, right.fields, sameType));
}

QString typeText(const Field& field) {
    QStringList inner;
    for (const Field& part : field.fields)
        inner << typeText(part);
    switch (field.type) {
    case DataType::Tuple: return '(' + inner.join(',') + ')';
    case DataType::Bag: return "{(" + inner.join(',') + ")}";
    case DataType::Map: return '[' + inner.join(',') + ']';
    default: return toText(field.type);
    }
}

} // namespace pigscope
