#include "core/base/wording.h"
#include "core/storage/binary/binary_rows.h"
#include "core/storage/binary/twos_complement.h"
#include "core/storage/schema_file.h"
#include "core/values/casts.h"
#include "core/values/codecs/row_codec.h"
#include "core/values/run_error.h"

#include <QtEndian>

namespace pigscope::storage {
namespace {

std::string bytesOfBigInteger(Value number) {
    std::optional<std::string> bytes = twosComplementOf(number.text());
    if (!bytes)
        failJob(phrase("a biginteger has more digits than the limit of %1 for BinStorage", mostBinaryDigits));
    return std::move(*bytes);
}

class BinaryWriter final : public RowWriter {
public:
    explicit BinaryWriter(Destination& destination) : m_file(destination.open(destination.partName())) {}

    void write(Row row) override {
        m_file.bytes.append(binaryRowMarker);
        put(Value::tuple(row));
        m_file.flushIfFull();
    }

private:
    template <typename Number>
    void putBigEndian(Number number) {
        m_file.bytes.commit(putNumber(m_file.bytes.room(sizeof number), qToBigEndian(number)));
    }

    template <typename Length>
    void putBytesAfter(Bytes bytes) {
        putBigEndian(static_cast<Length>(bytes.size()));
        m_file.bytes.append(bytes);
    }

    void putAll(Row values, size_t count) {
        putBigEndian(static_cast<int32_t>(count));
        for (const Value value : values)
            put(value);
    }

    void put(Value value) {
        constexpr int32_t minute = 60'000;
        if (value.is(Kind::CharArray) && value.text().size() >= std::numeric_limits<uint16_t>::max()) {
            m_file.bytes.append(longCharArrayCode);
            return putBytesAfter<int32_t>(value.text());
        }
        m_file.bytes.append(static_cast<char>(typeCodeOf(typeOf(value.kind()))));
        switch (value.kind()) {
        case Kind::Null: return;
        case Kind::Boolean: return m_file.bytes.append(value.isTrue() ? '\1' : '\0');
        case Kind::Int: return putBigEndian(static_cast<int32_t>(value.whole()));
        case Kind::Long: return putBigEndian(value.whole());
        case Kind::Float: return putBigEndian(std::bit_cast<uint32_t>(static_cast<float>(value.real())));
        case Kind::Double: return putBigEndian(std::bit_cast<uint64_t>(value.real()));
        case Kind::DateTime:
            putBigEndian(value.moment().millis);
            return putBigEndian(static_cast<int16_t>(value.moment().zone.offset / minute));
        case Kind::CharArray: return putBytesAfter<uint16_t>(value.text());
        case Kind::ByteArray:
        case Kind::BigDecimal: return putBytesAfter<int32_t>(value.text());
        case Kind::BigInteger: return putBytesAfter<int32_t>(bytesOfBigInteger(value));
        case Kind::Map: return putAll(value.fields(), value.fields().size() / 2);
        case Kind::Tuple: return putAll(value.fields(), value.fields().size());
        case Kind::Bag:
            putBigEndian(value.bag().count);
            return forEachRow(value.bag(), [&](Row row) {
                put(Value::tuple(row));
                m_file.flushIfFull();
            });
        }
    }

    OutputFile& m_file;
};

} // namespace

std::unique_ptr<RowWriter> binaryWriter(Destination& destination) {
    return std::make_unique<BinaryWriter>(destination);
}

} // namespace pigscope::storage
