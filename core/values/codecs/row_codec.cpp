#include "core/values/codecs/row_codec.h"

#include "core/values/codecs/bag_shelf.h"

namespace pigscope::values {
namespace {

/// In place of a bag's count: what follows is no rows, but the address of their spool.
constexpr int64_t shelvedMark = -1;

struct ShelfPlace {
    const ShelvedBag* bag;
};

void encodeBag(const Bag& bag, Buffer& out, BagShelf* shelf) {
    if (shelf && bag.spool) {
        const ShelfPlace place{&shelf->keep(bag)};
        char* at = putNumber(out.room(sizeof shelvedMark + 1 + sizeof place), shelvedMark);
        return out.commit(putNumber(putLength(at, sizeof place), place));
    }
    out.commit(putNumber(out.room(8), bag.count));
    appendSized(out, [&] {
        if (!bag.records.empty() && bag.columns.empty())
            return out.append(bag.records);
        forEachRow(bag, [&](Row row) { appendSized(out, [&] { encodeRow(row, out, shelf); }); });
    });
}

[[gnu::always_inline]] inline void encodeValue(Value value, Buffer& out, BagShelf* shelf) {
    char* at = out.room(13 + (value.holdsText() ? value.text().size() : 0));
    *at++ = static_cast<char>(value.kind());
    switch (value.kind()) {
    case Kind::Null: return out.commit(at);
    case Kind::Boolean:
    case Kind::Int: return out.commit(putNumber(at, static_cast<int32_t>(value.whole())));
    case Kind::Long: return out.commit(putNumber(at, value.whole()));
    case Kind::Float:
    case Kind::Double: return out.commit(putNumber(at, value.real()));
    case Kind::DateTime:
        return out.commit(putNumber(putNumber(at, value.moment().millis), value.moment().zone.offset));
    case Kind::BigInteger:
    case Kind::BigDecimal:
    case Kind::ByteArray:
    case Kind::CharArray: return out.commit(putSized(at, value.text()));
    case Kind::Map:
    case Kind::Tuple: return out.commit(at), encodeRow(value.fields(), out, shelf);
    case Kind::Bag: return out.commit(at), encodeBag(value.bag(), out, shelf);
    }
}

template <typename Number>
Number takeNumber(const char*& at) {
    at += sizeof(Number);
    return loadNumber<Number>(at - sizeof(Number));
}

[[gnu::always_inline]] inline Bag takeBag(const char*& at) {
    const auto count = takeNumber<int64_t>(at);
    const Bytes records = takeSized(at);
    if (count != shelvedMark)
        return {.count = count, .records = records};
    const Spool& rows = loadNumber<ShelfPlace>(records.data()).bag->rows;
    return {.count = rows.count(), .spool = &rows};
}

qint64 takeShelvedBytes(const char*& at) {
    qint64 bytes = 0;
    for (uint32_t left = takeLength(at); left > 0; --left) {
        const auto kind = static_cast<Kind>(*at);
        if (kind < Kind::Map) {
            skipValue(at);
        } else if (kind != Kind::Bag) {
            bytes += takeShelvedBytes(++at);
        } else if (takeNumber<int64_t>(++at) == shelvedMark) {
            bytes += loadNumber<ShelfPlace>(takeSized(at).data()).bag->bytes;
        } else {
            Spool::Reader records;
            records.open(takeSized(at));
            for (Bytes record; records.next(record);)
                bytes += shelvedBytesIn(record);
        }
    }
    return bytes;
}

Row decodeFields(const char*& cursor, Arena& arena) {
    const char* at = cursor;
    const std::span<Value> fields = arena.array<Value>(takeLength(at));
    for (Value& field : fields) {
        switch (const auto kind = static_cast<Kind>(*at++)) {
        case Kind::Null: field = {}; break;
        case Kind::Boolean: field = Value::boolean(takeNumber<int32_t>(at) != 0); break;
        case Kind::Int: field = Value::int32(takeNumber<int32_t>(at)); break;
        case Kind::Long: field = Value::int64(takeNumber<int64_t>(at)); break;
        case Kind::Float: field = Value::float32(static_cast<float>(takeNumber<double>(at))); break;
        case Kind::Double: field = Value::float64(takeNumber<double>(at)); break;
        case Kind::DateTime:
            field = Value::dateTime({takeNumber<int64_t>(at), {takeNumber<int32_t>(at)}});
            break;
        case Kind::BigInteger:
        case Kind::BigDecimal: field = Value::bigNumber(kind, takeSized(at)); break;
        case Kind::ByteArray: field = Value::byteArray(takeSized(at)); break;
        case Kind::CharArray: field = Value::charArray(takeSized(at)); break;
        case Kind::Map:
        case Kind::Tuple: {
            cursor = at;
            const Row inner = decodeFields(cursor, arena);
            field = kind == Kind::Map ? Value::map(inner) : Value::tuple(inner);
            at = cursor;
            break;
        }
        case Kind::Bag: field = arena.bag(takeBag(at)); break;
        }
    }
    cursor = at;
    return fields;
}

} // namespace

const char* nameOf(Kind kind) {
    constexpr std::array names = {"null",       "boolean",  "int",       "long",      "float",
                                  "double",     "datetime", "bytearray", "chararray", "biginteger",
                                  "bigdecimal", "map",      "tuple",     "bag"};
    return names.at(static_cast<size_t>(kind));
}

void encodeRow(Row row, Buffer& out, BagShelf* shelf) {
    out.commit(putLength(out.room(maxLengthBytes), row.size()));
    for (const Value field : row)
        encodeValue(field, out, shelf);
}

Row decodeRow(Bytes record, Arena& arena) {
    const char* at = record.data();
    return decodeFields(at, arena);
}

void skipValue(const char*& at) {
    switch (static_cast<Kind>(*at++)) {
    case Kind::Null: break;
    case Kind::Boolean:
    case Kind::Int: at += 4; break;
    case Kind::Long:
    case Kind::Float:
    case Kind::Double: at += 8; break;
    case Kind::DateTime: at += 12; break;
    case Kind::Bag: at += 8; [[fallthrough]];
    case Kind::BigInteger:
    case Kind::BigDecimal:
    case Kind::ByteArray:
    case Kind::CharArray: takeSized(at); break;
    case Kind::Map:
    case Kind::Tuple:
        for (uint32_t left = takeLength(at); left > 0; --left)
            skipValue(at);
    }
}

qint64 shelvedBytesIn(Bytes record) {
    const char* at = record.data();
    return record.empty() ? 0 : takeShelvedBytes(at);
}

Value deepCopy(Value value, Arena& arena) {
    if (value.kind() <= Kind::DateTime)
        return value;
    if (value.holdsText())
        return value.withText(arena.copy(value.text()));
    Buffer record;
    encodeRow({&value, 1}, record);
    return decodeRow(arena.copy(record.view()), arena).front();
}

void KeptRow::keep(Row row) {
    m_spare.clear();
    encodeRow(row, m_spare);
    std::swap(m_record, m_spare);
    m_arena.clear();
    m_row = decodeRow(m_record.view(), m_arena);
}

Row BagReader::decodeNext() {
    if (!m_bottom.next) {
        m_arena.array<Value>(1);
        m_bottom = m_arena.mark();
    }
    m_arena.rewind(m_bottom);
    Bytes record;
    m_records.next(record);
    return decodeRow(record, m_arena);
}

Row BagReader::shownColumns(Row row) {
    m_shown.clear();
    for (const int column : m_bag->columns)
        m_shown.push_back(fieldOf(row, static_cast<size_t>(column)));
    return m_shown;
}

} // namespace pigscope::values
