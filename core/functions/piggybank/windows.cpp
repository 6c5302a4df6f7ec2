// Over and Stitch, with which piggybank does what SQL's window functions do.

#include "core/base/wording.h"
#include "core/functions/call.h"
#include "core/functions/families.h"
#include "core/values/codecs/key_codec.h"
#include "core/values/value_text.h"

#include <cmath>
#include <cstring>

namespace pigscope::functions {
namespace {

/// The class behind `count`, `sum(int)` and the like. Empty for any other word.
QString aggregateClassNamed(const QString& word) {
    static const QRegularExpression typed(R"(\A(sum|avg|min|max)\((\w+)\)\z)");
    static const QHash<QString, QString> prefixes = {{"int", "Int"},          {"long", "Long"},
                                                     {"float", "Float"},      {"double", "Double"},
                                                     {"chararray", "String"}, {"bigdecimal", "BigDecimal"}};
    const QRegularExpressionMatch match = typed.match(word);
    const QString name = match.captured(1);
    if (word == "count" || match.captured(2) == "bytearray")
        return word == "count" ? "COUNT" : name.toUpper();
    const QString variant = prefixes.value(match.captured(2), "?") + name.left(1).toUpper() + name.mid(1);
    return findCallee(variant) ? variant : QString();
}

/// Reads a bag's rows by their places, which is quick as long as those do not go back.
class RowCursor {
public:
    explicit RowCursor(const Bag& bag) : m_bag(bag), m_reader(bag) {}

    /// The row is good until another is asked for.
    Row at(int64_t place) {
        if (place < m_place) {
            m_reader.open(m_bag);
            m_place = -1;
        }
        for (; m_place < place; ++m_place)
            m_reader.next(m_row);
        return m_row;
    }

private:
    const Bag& m_bag;
    BagReader m_reader;
    int64_t m_place = -1;
    Row m_row;
};

/// A range of a bag's rows that moves forward. It holds only those, and none while it begins with the bag.
class SlidingRows {
public:
    explicit SlidingRows(const Bag& bag) : m_bag(bag), m_cursor(bag) {}

    Bag between(int64_t from, int64_t to) {
        if (from == 0) {
            Bag start = m_bag;
            start.count = to;
            return start;
        }
        dropBefore(from);
        for (; m_to < to; ++m_to)
            appendSized(m_records, [&] { encodeRow(m_cursor.at(m_to), m_records); });
        return {.count = to - from, .records = m_records.view().substr(m_dropped)};
    }

private:
    void dropBefore(int64_t from) {
        if (from < m_from || from > m_to) {
            m_from = m_to = from;
            m_dropped = m_records.size();
        }
        for (; m_from < from; ++m_from) {
            const char* record = m_records.data() + m_dropped;
            takeSized(record);
            m_dropped = static_cast<size_t>(record - m_records.data());
        }
        if (const size_t left = m_records.size() - m_dropped; m_dropped > left) {
            std::memcpy(m_records.data(), m_records.data() + std::exchange(m_dropped, 0), left);
            m_records.truncate(left);
        }
    }

    const Bag& m_bag;
    RowCursor m_cursor;
    Buffer m_records;
    /// The bytes at the start of the records that are of rows before `m_from`.
    size_t m_dropped = 0;
    int64_t m_from = 0;
    int64_t m_to = 0;
};

/// Over(bag, function, rows before, rows after, the function's own arguments…). -1 rows is all that there are.
class Window {
public:
    explicit Window(Call& call)
        : m_call(call), m_rows(call.bag(0)), m_count(call.bag(0).count), m_before(setting(2, -1)),
          m_after(setting(3, 0)) {}

    /// Adds one row to the call's result for each of the bag.
    void addValues() {
        const QString word = textOf(m_call.required(1, "its function")).toLower();
        if (const QString className = aggregateClassNamed(word); !className.isEmpty())
            return addAggregates(className);
        if (word == "rank" || word == "dense_rank" || word == "percent_rank")
            return addRanks(word);
        for (int64_t row = 0; row < m_count; ++row)
            add(byPosition(word, row));
    }

private:
    static constexpr size_t firstOwnArgument = 4;

    [[nodiscard]] int64_t setting(size_t index, std::optional<int64_t> usual) const {
        if (index >= m_call.arguments.size() && usual)
            return *usual;
        if (!m_call[index].is(Kind::Int))
            m_call.fail(phrase("needs an int as argument %1, and got %2", index + 1, described(m_call[index])));
        return m_call[index].whole();
    }

    [[nodiscard]] int64_t startFor(int64_t row) const { return m_before == -1 ? 0 : row - m_before; }
    [[nodiscard]] int64_t endFor(int64_t row) const { return m_after == -1 ? m_count : row + m_after + 1; }
    void add(Value value) const { m_call.host.addToResult({&value, 1}); }

    Value fieldAt(int64_t row, Value outside = {}) {
        return row < 0 || row >= m_count ? outside : fieldOf(m_rows.at(row), 0);
    }

    Value byPosition(const QString& word, int64_t row) {
        if (word == "row_number")
            return Value::int32(static_cast<int32_t>(row + 1));
        if (word == "cume_dist")
            return Value::float64(static_cast<double>(row + 1) / static_cast<double>(m_count));
        if (word == "ntile")
            return Value::int32(
                static_cast<int32_t>(row * std::min(setting(firstOwnArgument, {}), m_count) / m_count + 1));
        if (word == "lead" || word == "lag")
            return fieldAt(row + (word == "lead" ? 1 : -1) * setting(firstOwnArgument, 1),
                           m_call[firstOwnArgument + 1]);
        if (word == "first_value")
            return startFor(row) == endFor(row) ? Value() : fieldAt(startFor(row));
        if (word != "last_value")
            m_call.fail(phrase("has no function %1", inQuotes(oneLine(word))));
        if (endFor(row) < 1 || endFor(row) > m_count)
            m_call.fail("has no last_value where the window ends outside its bag");
        return fieldAt(endFor(row) - 1);
    }

    [[nodiscard]] bool differsInRank(Row row, Row previous) const {
        bool differs = false;
        for (size_t at = firstOwnArgument; at == firstOwnArgument || at < m_call.arguments.size(); ++at) {
            const auto column = static_cast<size_t>(setting(at, {}));
            if (column >= row.size())
                m_call.fail(
                    phrase("is to rank by column %1, which a row of its bag lacks", m_call[at].whole()));
            differs = differs || compareValues(row[column], fieldOf(previous, column)) != 0;
        }
        return differs;
    }

    void addRanks(const QString& word) {
        const bool isDense = word == "dense_rank";
        const bool isShare = word == "percent_rank";
        KeptRow previous;
        int32_t rank = 0;
        for (int32_t row = 0; row < m_count; ++row) {
            if (differsInRank(m_rows.at(row), previous.row()) || row == 0) {
                rank = (isDense ? rank : row) + 1;
                previous.keep(m_rows.at(row));
            }
            add(isShare ? Value::float64(m_count == 1 ? std::nan("")
                                                      : (rank - 1) / static_cast<double>(m_count - 1))
                        : Value::int32(rank));
        }
    }

    /// While the window's start stays, only its new rows are added, so a running total takes one pass.
    void addAggregates(const QString& className) {
        const auto partCalled = [&](Part part) {
            return Call(*findCallee(partOf({className}, part).className), {},
                        m_call.isStrict ? Schema() : Schema(1), m_call.arena, m_call.host);
        };
        Call start = partCalled(Part::Batch);
        Call fold = partCalled(Part::Intermediate);
        Call finish = partCalled(Part::Final);
        const auto over = [](Call& part, const Bag& rows) {
            Value bag = Value::bag(&rows);
            return part.invoke({&bag, 1});
        };
        SlidingRows window(m_call.bag(0));
        KeptRow kept;
        for (int64_t row = 0, first = -1, done = 0; row < m_count; ++row) {
            const int64_t from = std::clamp<int64_t>(startFor(row), 0, m_count);
            const int64_t to = std::clamp(endFor(row), from, m_count);
            const bool goesOn = std::exchange(first, from) == from;
            done = goesOn ? done : from;
            const Arena::Mark mark = m_call.arena.mark();
            const std::array both = {Value::tuple(kept.row()), over(start, window.between(done, to))};
            const Value partial = goesOn ? over(fold, {.count = 2, .tuples = both}) : both[1];
            add(over(finish, {.count = 1, .tuples = {&partial, 1}}));
            kept.keep(partial.fields());
            done = to;
            m_call.arena.rewind(mark);
        }
    }

    Call& m_call;
    RowCursor m_rows;
    int64_t m_count;
    int64_t m_before;
    int64_t m_after;
};

Value overWindows(Call& call) {
    Window(call).addValues();
    return call.host.resultRows();
}

/// The setting is `type`, `name:type`, or `true` for the type of the bag's one column.
Result<Field> windowsShape(const Schema& arguments, const QStringList& settings) {
    const QString setting = settings.value(0);
    if (setting.toLower() == "true") {
        const Schema columns = arguments.value(0).fields;
        if (columns.size() != 1)
            return Field{.fields = {{.type = columns.isEmpty() ? DataType::Unknown : DataType::Tuple,
                                     .fields = columns}}};
        return Field{.fields = {{columns[0].name + "_over", columns[0].type, columns[0].fields}}};
    }
    const std::optional<DataType> type = dataTypeNamed(setting.section(':', -1));
    const QString name = setting.contains(':') ? setting.section(':', 0, 0) : "result";
    return Field{.fields = {type ? Field{name, *type} : Field{.type = DataType::ByteArray}}};
}

/// The nth rows of all bags side by side, for as long as the first bag lasts.
Value stitchBags(Call& call) {
    if (call.arguments.size() < 2)
        return call[0];
    std::vector<BagReader> bags;
    bags.reserve(call.arguments.size());
    for (size_t at = 0; at < call.arguments.size(); ++at)
        bags.emplace_back(call.bag(at));
    std::vector<Value> fields;
    for (int64_t left = call.bag(0).count; left > 0; --left) {
        fields.clear();
        for (BagReader& bag : bags) {
            if (Row row; bag.next(row))
                fields.insert(fields.end(), row.begin(), row.end());
        }
        call.host.addToResult(fields);
    }
    return call.host.resultRows();
}

Result<Field> stitchedShape(const Schema& arguments, const QStringList&) {
    Field stitched{"stitched"};
    for (const Field& bag : arguments) {
        if (bag.type != DataType::Bag && bag.type != DataType::Unknown)
            return failure({}, phrase("takes bags, not a value of type %1", bag.type));
        if (bag.fields.isEmpty())
            return Field{stitched.name};
        stitched.fields << bag.fields;
    }
    return stitched;
}

} // namespace

QList<Function> piggybankWindowFunctions() {
    return inPackage(u"org.apache.pig.piggybank.evaluation.", {{.name = "Over",
                                                                .result = DataType::Bag,
                                                                .body = overWindows,
                                                                .nulls = Nulls::ReachTheBody,
                                                                .shape = windowsShape,
                                                                .mostSettings = 1},
                                                               {.name = "Stitch",
                                                                .result = DataType::Bag,
                                                                .body = stitchBags,
                                                                .nulls = Nulls::ReachTheBody,
                                                                .shape = stitchedShape}});
}

} // namespace pigscope::functions
