#include "core/base/wording.h"
#include "core/storage/binary/binary_rows.h"
#include "core/storage/binary/twos_complement.h"
#include "core/storage/lines.h"
#include "core/storage/schema_file.h"
#include "core/values/casts.h"
#include "core/values/codecs/row_codec.h"
#include "core/values/parsing.h"
#include "core/values/run_error.h"
#include "core/values/value_text.h"

#include <QtEndian>

namespace pigscope::storage {
namespace {

class BinaryReader final : public RowReader {
public:
    BinaryReader(Input input, Schema columns) : m_input(std::move(input)), m_columns(std::move(columns)) {}

    bool next(LoadedRow& loaded) override {
        m_rowStart = m_position;
        if (m_position >= m_input.split.end || (m_unread.empty() && !takeBlock()))
            return false;
        m_arena.clear();
        if (takeBytes(binaryRowMarker.size()) != binaryRowMarker)
            refuse(m_rowStart == 0 ? "the file is not BinStorage's: no row begins"
                                   : "the file is damaged: no row begins");
        const Row row = takeTuple(0).fields();
        loaded = {m_columns.isEmpty() ? row : inColumns(row), unknownOffset, row.size()};
        return true;
    }

private:
    [[noreturn]] void refuse(const QString& why) const {
        throw DamagedInput{unknownOffset, phrase("%1 at byte %2", why, m_rowStart)};
    }

    bool takeBlock() {
        m_unread = {m_block.data(), m_input.bytes->read(m_block)};
        return !m_unread.empty();
    }

    void fill(std::span<char> room) {
        if (fillFrom(m_unread, room, [this] { return takeBlock(); }) < room.size())
            refuse("the file is cut short: it ends inside the row that begins");
        m_position += std::ssize(room);
        if (m_position - m_rowStart > qint64{maxRecordBytes})
            refuseSize();
    }

    [[noreturn]] void refuseSize() const {
        refuse(phrase("the file is damaged, or has a row of more than %1 MB, beginning", maxRecordBytes >> 20));
    }

    template <typename Number>
    Number take() {
        std::array<char, sizeof(Number)> bytes{};
        fill(bytes);
        return qFromBigEndian<Number>(bytes.data());
    }

    Bytes takeBytes(size_t count) {
        if (count > maxRecordBytes)
            refuseSize();
        const std::span<char> room = m_arena.array<char>(count);
        fill(room);
        return {room.data(), count};
    }

    /// The count may be wrong, so room is only taken for values that are there.
    template <typename TakeOne>
    Row takeValues(uint64_t count, TakeOne takeOne) {
        const size_t start = m_pending.size();
        for (uint64_t index = 0; index < count; ++index) {
            const Value value = takeOne();
            m_pending.push_back(value);
        }
        const Row values = m_arena.copy(Row(m_pending).subspan(start));
        m_pending.resize(start);
        return values;
    }

    Value takeTuple(int depth) { return checked(takeValue(depth), Kind::Tuple); }

    [[nodiscard]] Value checked(Value value, Kind kind) const {
        if (!value.is(kind))
            refuse(phrase("the file is damaged: a %1 is missing in the row", nameOf(kind)));
        return value;
    }

    Value takeMap(int depth) {
        const auto count = take<uint32_t>();
        const Row entries = takeValues(uint64_t{count} * 2, [&] { return takeValue(depth); });
        for (size_t key = 0; key < entries.size(); key += 2)
            std::ignore = checked(entries[key], Kind::CharArray);
        return makeMap(entries, m_arena, std::max<size_t>(count, 1));
    }

    Value takeDateTime() {
        constexpr int32_t minute = 60'000;
        constexpr int16_t minutesOfDay = 24 * 60;
        const auto millis = take<int64_t>();
        const auto minutes = take<int16_t>();
        return checked(std::abs(minutes) < minutesOfDay ? Value::dateTime({millis, {minutes * minute}})
                                                        : Value(),
                       Kind::DateTime);
    }

    Value takeBigNumber(DataType type) {
        Bytes text = takeBytes(take<uint32_t>());
        if (type == DataType::BigInteger) {
            const std::optional<std::string> digits = digitsOfTwosComplement(text);
            if (!digits)
                refuse(
                    phrase("a biginteger has more digits than the limit of %1, in the row", mostBinaryDigits));
            text = m_arena.copy(*digits);
        }
        return checked(parseValue(text, {.type = type}, m_arena), kindOf(type));
    }

    Value takeValue(int depth) {
        constexpr int deepest = 100;
        const auto code = take<uint8_t>();
        if (code == longCharArrayCode)
            return parseCharArray(takeBytes(take<uint32_t>()), m_arena);
        switch (const DataType type = depth > deepest ? DataType::Unknown : typeWithCode(code)) {
        case DataType::Null: return {};
        case DataType::Boolean: return Value::boolean(take<uint8_t>() != 0);
        case DataType::Int: return Value::int32(take<int32_t>());
        case DataType::Long: return Value::int64(take<int64_t>());
        case DataType::Float: return Value::float32(std::bit_cast<float>(take<uint32_t>()));
        case DataType::Double: return Value::float64(std::bit_cast<double>(take<uint64_t>()));
        case DataType::DateTime: return takeDateTime();
        case DataType::ByteArray: return Value::byteArray(takeBytes(take<uint32_t>()));
        case DataType::CharArray: return parseCharArray(takeBytes(take<uint16_t>()), m_arena);
        case DataType::BigInteger:
        case DataType::BigDecimal: return takeBigNumber(type);
        case DataType::Map: return takeMap(depth + 1);
        case DataType::Tuple:
            return Value::tuple(takeValues(take<uint32_t>(), [&] { return takeValue(depth + 1); }));
        case DataType::Bag:
            return m_arena.bagOf(takeValues(take<uint64_t>(), [&] { return takeTuple(depth + 1); }));
        default: refuse("the file is damaged: a value has no known type in the row");
        }
    }

    /// The columns are those of the first row, and a later one may differ.
    Row inColumns(Row row) {
        m_row.assign(row.begin(), row.end());
        for (size_t at = 0; at < std::min(row.size(), static_cast<size_t>(m_columns.size())); ++at) {
            const Field& column = m_columns.at(static_cast<qsizetype>(at));
            m_row[at] = castValue(row[at], column, m_arena);
            if (m_row[at].isNull() && !row[at].isNull() && m_input.doubt) [[unlikely]]
                std::exchange(m_input.doubt, nullptr)(
                    {Doubt::Kind::Value, unknownOffset,
                     phrase("%1 did not convert to %2, the type that the first row has there, and became null; "
                            "this is the first such value.",
                            described(row[at]), typeText(column))});
        }
        return m_row;
    }

    Input m_input;
    Schema m_columns;
    std::vector<char> m_block = std::vector<char>(size_t{64} * 1024);
    Bytes m_unread;
    qint64 m_position = 0;
    qint64 m_rowStart = 0;
    Arena m_arena;
    /// The values of the tuples, bags and maps that are being read.
    std::vector<Value> m_pending;
    std::vector<Value> m_row;
};

Schema columnsShownBy(Row row);

Field columnShownBy(Value value) {
    Field column{.type = value.isNull() ? DataType::ByteArray : typeOf(value.kind())};
    if (value.is(Kind::Tuple))
        column.fields = columnsShownBy(value.fields());
    if (value.is(Kind::Bag) && value.bag().count > 0) {
        column.fields = columnsShownBy(value.bag().tuples.front().fields());
        const auto differs = [&](Value tuple) { return columnsShownBy(tuple.fields()) != column.fields; };
        if (std::ranges::any_of(value.bag().tuples.subspan(1), differs))
            column.fields.clear();
    }
    return column;
}

Schema columnsShownBy(Row row) {
    Schema columns;
    std::ranges::transform(row, std::back_inserter(columns), columnShownBy);
    return columns;
}

} // namespace

std::unique_ptr<RowReader> binaryReader(Input input, const Schema& columns) {
    return std::make_unique<BinaryReader>(std::move(input), columns);
}

Result<SourceText> typesOfFirstRow(const QString& path) {
    try {
        return guarded([&] {
            BinaryReader reader(openSplit({&path}), {});
            LoadedRow first;
            reader.next(first);
            return SourceText{path, QString::fromUtf8(schemaFileOf(columnsShownBy(first.row)))};
        });
    } catch (const DamagedInput& damage) {
        return failure({path}, damage.why);
    }
}

} // namespace pigscope::storage
