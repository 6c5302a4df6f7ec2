#include "core/exec/shuffle/groups.h"
#include "core/exec/shuffle/merger.h"
#include "core/exec/shuffle/partitioner.h"
#include "core/storage/delimited.h"
#include "core/values/codecs/key_codec.h"
#include "core/values/codecs/row_codec.h"
#include "core/values/parsing.h"
#include "core/values/value_text.h"
#include "tests/core/exec/sandbox.h"
#include "tests/support/test_registry.h"

#include <QRandomGenerator>

#include <cmath>

namespace pigscope::test {
namespace {

using exec::Arena;
using exec::Buffer;
using exec::Bytes;
using exec::Value;
using ValueKind = exec::Kind;

/// Values that are often equal, often nearly equal and often at the edge of their type.
class RandomValues {
public:
    explicit RandomValues(quint32 seed) : m_random(seed) {}

    Value of(ValueKind kind, int depth = 0) {
        using Limits = std::numeric_limits<double>;
        switch (m_random.bounded(12) == 0 ? ValueKind::Null : kind) {
        case ValueKind::Null: return {};
        case ValueKind::Boolean: return Value::boolean(m_random.bounded(2) == 0);
        case ValueKind::Int:
            return Value::int32(
                oneOf<int32_t>({INT32_MIN, -256, -1, 0, 1, 255, INT32_MAX, int32_t(m_random())}));
        case ValueKind::Long:
            return Value::int64(
                oneOf<int64_t>({INT64_MIN, -1, 0, 1, INT64_MAX, int64_t(m_random.generate64())}));
        case ValueKind::Float: return Value::float32(static_cast<float>(of(ValueKind::Double).real()));
        case ValueKind::Double:
            return Value::float64(
                oneOf<double>({-Limits::infinity(), -1.5, -0.0, 0.0, Limits::denorm_min(), 1e30,
                               Limits::infinity(), Limits::quiet_NaN(), m_random.generateDouble() - 0.5}));
        case ValueKind::DateTime: return Value::dateTime({oneOf<int64_t>({-1, 0, 1, 1'700'000'000'000})});
        case ValueKind::BigInteger: return Value::bigNumber(kind, oneOf<Bytes>({"-10", "-9", "0", "1", "100"}));
        case ValueKind::BigDecimal:
            return Value::bigNumber(kind, oneOf<Bytes>({"-1.5", "0", "1E-9", "1.5", "1E+30"}));
        case ValueKind::ByteArray: return Value::byteArray(text({'\0', '\1', '\2', 'a', '\xff'}));
        case ValueKind::CharArray: return Value::charArray(text({'\0', 'a', 'b'}));
        case ValueKind::Tuple: return Value::tuple(fields(depth));
        case ValueKind::Bag:
            return m_arena.bagOf(m_arena.copy(std::vector(m_random.bounded(3U), Value::tuple(fields(depth)))));
        case ValueKind::Map:
            return Value::map(m_arena.tuple({Value::charArray(text({'k'})), any(depth + 1)}).fields());
        }
        Q_UNREACHABLE();
    }

    Value any(int depth = 0) {
        return of(static_cast<ValueKind>(m_random.bounded(depth < 2 ? 14 : 11)), depth);
    }

private:
    template <typename T>
    T oneOf(std::initializer_list<T> choices) {
        return choices.begin()[m_random.bounded(static_cast<int>(choices.size()))];
    }

    Bytes text(std::initializer_list<char> letters) {
        std::string bytes(oneOf<size_t>({0, 0, 7, 300}), 'a');
        for (int more = m_random.bounded(4); more > 0; --more)
            bytes += oneOf(letters);
        return m_arena.copy(bytes);
    }

    exec::Row fields(int depth) {
        std::vector<Value> values(m_random.bounded(3U));
        std::ranges::generate(values, [&] { return any(depth + 1); });
        return m_arena.copy(values);
    }

    QRandomGenerator m_random;
    Arena m_arena;
};

std::string keyBytes(Value key, std::initializer_list<bool> ascending = {}) {
    Buffer bytes;
    exec::encodeKey(key, ascending, bytes);
    return std::string(bytes.view());
}

int signOf(int order) {
    return order < 0 ? -1 : order > 0 ? 1 : 0;
}

std::string taggedKey(Value key, int position) {
    return keyBytes(key) + exec::InputByte::make(position, exec::holdsNull(key));
}

} // namespace

class ShuffleTest : public QObject {
    Q_OBJECT

    static Value drawFrom(RandomValues& random, int kind) {
        return kind == 0 ? random.any() : random.of(static_cast<ValueKind>(kind));
    }

private slots:
    void byteOrderIsValueOrder_data() {
        QTest::addColumn<int>("kind");
        for (int kind = 1; kind <= static_cast<int>(ValueKind::Bag); ++kind)
            QTest::newRow(exec::nameOf(static_cast<ValueKind>(kind))) << kind;
        QTest::newRow("mixed") << 0;
    }

    void byteOrderIsValueOrder() {
        QFETCH(int, kind);
        RandomValues random(kind);
        Arena arena;
        for (int trial = 0; trial < 2000; ++trial) {
            const Value left = drawFrom(random, kind);
            const Value right = drawFrom(random, kind);
            const int order = signOf(exec::compareValues(left, right));
            QCOMPARE(signOf(keyBytes(left).compare(keyBytes(right))), order);
            QCOMPARE(signOf(keyBytes(left, {false}).compare(keyBytes(right, {false}))), -order);
            QCOMPARE(keyBytes(right).starts_with(keyBytes(left)), order == 0);
            for (const bool ascending : {true, false})
                QCOMPARE(exec::compareValues(exec::decodeKey(keyBytes(left, {ascending}), arena), left), 0);
        }
    }

    void numbersSortAsInJava() {
        const double infinity = std::numeric_limits<double>::infinity();
        std::vector<std::string> keys = {keyBytes({})};
        for (const double number : {-infinity, -2.0, -1e-300, -0.0, 0.0, 1e-300, 2.0, infinity, -std::nan("")})
            keys.push_back(keyBytes(Value::float64(number)));
        QVERIFY(std::ranges::adjacent_find(keys, std::greater_equal()) == keys.end());
    }

    void eachPartOfAKeySortsItsOwnWay() {
        RandomValues random(1);
        Arena arena;
        for (int trial = 0; trial < 2000; ++trial) {
            const Value left = arena.tuple({random.of(ValueKind::CharArray), random.of(ValueKind::Int)});
            const Value right = arena.tuple({random.of(ValueKind::CharArray), random.of(ValueKind::Int)});
            const int first = -exec::compareValues(left.fields()[0], right.fields()[0]);
            QCOMPARE(signOf(keyBytes(left, {false, true}).compare(keyBytes(right, {false, true}))),
                     signOf(first != 0 ? first : exec::compareValues(left.fields()[1], right.fields()[1])));
            QCOMPARE(exec::compareValues(exec::decodeKey(keyBytes(left, {false, true}), arena), left), 0);
        }
    }

    void rowsSurviveTheirEncoding() {
        RandomValues random(2);
        Arena arena;
        for (int trial = 0; trial < 2000; ++trial) {
            const Value row = arena.tuple({random.any(), random.any(), random.any()});
            Buffer record;
            exec::encodeRow(row.fields(), record);
            QCOMPARE(exec::compareValues(Value::tuple(exec::decodeRow(record.view(), arena)), row), 0);
        }
    }

    void sortIsStableInAnyMemory_data() {
        QTest::addColumn<int>("memory");
        QTest::addColumn<bool>("spills");
        QTest::newRow("ample") << (64 << 20) << false;
        QTest::newRow("a few runs") << (1 << 20) << true;
        QTest::newRow("several merge passes") << 4096 << true;
    }

    void sortIsStableInAnyMemory() {
        QFETCH(int, memory);
        QFETCH(bool, spills);
        RandomValues random(3);
        exec::RunResources resources(memory, {});
        exec::SpillTally tally;
        exec::ExternalSorter sorter(resources, tally);
        std::vector<std::pair<std::string, std::string>> expected;
        for (int number = 0; number < 20'000; ++number) {
            const auto& added = expected.emplace_back(keyBytes(random.any()), std::to_string(number));
            sorter.add(added.first, [&](Buffer& out) { out.append(added.second); });
        }
        std::ranges::stable_sort(expected, {}, [](const auto& record) { return record.first; });
        decltype(expected) sorted;
        sorter.drain(
            [&](exec::ShuffleRecord record) { return sorted.emplace_back(record.key, record.value), true; });
        QVERIFY(sorted == expected);
        QCOMPARE(tally.spills > 0, spills);
    }

    void nullKeysGroupWithinOneInput() {
        Arena arena;
        for (const Value key : {Value(), arena.tuple({Value::int32(1), {}})}) {
            QVERIFY(exec::sameGroup(taggedKey(key, 0), taggedKey(key, 0)));
            QVERIFY(!exec::sameGroup(taggedKey(key, 0), taggedKey(key, 1)));
        }
        QVERIFY(exec::sameGroup(taggedKey(Value::int32(1), 0), taggedKey(Value::int32(1), 1)));
        QVERIFY(!exec::sameGroup(taggedKey(Value::int32(1), 1), taggedKey(Value::int32(2), 1)));
    }

    void hashSpreadsConsecutiveKeys() {
        std::array<int, 7> counts{};
        for (int key = 0; key < 7000; ++key)
            ++counts.at(
                static_cast<size_t>(exec::Partitioner(7).reducersFor(keyBytes(Value::int32(key))).first));
        QVERIFY(std::ranges::min(counts) > 850);
    }

    void rangeOfAKeyCountsTheQuantilesUpToIt() {
        RandomValues random(5);
        for (int partitions = 2; partitions < 20; ++partitions) {
            std::vector<std::string> sample(static_cast<size_t>(partitions));
            for (std::string& key : sample)
                key = keyBytes(random.any());
            const exec::Partitioner partitioner = exec::Partitioner::byRange(partitions, sample);
            std::ranges::sort(sample);
            for (int trial = 0; trial < 100; ++trial) {
                const std::string key = keyBytes(random.any());
                QCOMPARE(partitioner.reducersFor(key).first,
                         std::upper_bound(sample.begin() + 1, sample.end(), key) - sample.begin() - 1);
            }
        }
    }

    void wholeNumbersOfEachLengthSurviveTheirText() {
        QRandomGenerator random(6);
        for (qint64 power = 1; power < 1'000'000'000'000; power *= 10) {
            for (const qint64 number : {power - 1, power, -power, power + random.bounded(9 * power)}) {
                const std::string text = std::to_string(number);
                QCOMPARE(exec::textOf(Value::int64(number)).toStdString(), text);
                QCOMPARE(exec::parseWhole(text, ValueKind::Long).whole(), number);
                for (const char stray : {'/', ':', '\xb0', '\xff'})
                    QVERIFY(exec::parseWhole(text + stray, ValueKind::Long).isNull());
            }
        }
    }

    void splitsGiveEachLineOnce() {
        QRandomGenerator random(4);
        const Sandbox sandbox;
        const QString path = sandbox.path("lines");
        for (int trial = 0; trial < 60; ++trial) {
            QByteArray text = trial % 3 == 0 ? "\xef\xbb\xbf" : "";
            QStringList expected;
            for (int line = random.bounded(1, 12); line > 0; --line) {
                expected << QString(trial % 10 == 0 ? random.bounded(1, 200'000) : random.bounded(1, 20), 'x');
                text += expected.last().toUtf8() +
                        std::array{"\n", "\r\n", "\r", ""}.at(random.bounded(line == 1 ? 4U : 3U));
            }
            sandbox.write("lines", text);
            QStringList found;
            const qint64 step = trial % 10 == 0 ? 150'000 : random.bounded(4, 30);
            for (qint64 start = 0; start < text.size(); start += step) {
                storage::DelimitedReader reader(
                    storage::openSplit({&path, start, std::min<qint64>(start + step, text.size())}), '\t');
                for (storage::LoadedRow loaded; reader.next(loaded);)
                    found << exec::textOf(loaded.row.front());
            }
            QCOMPARE(found, expected);
        }
    }
};

PIGSCOPE_TEST(ShuffleTest)

} // namespace pigscope::test

#include "shuffle_test.moc"
