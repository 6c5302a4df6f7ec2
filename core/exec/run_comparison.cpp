#include "core/exec/run_comparison.h"

#include "core/base/wording.h"
#include "core/exec/files/kept_rows.h"
#include "core/exec/shuffle/merger.h"
#include "core/values/codecs/key_codec.h"
#include "core/values/run_error.h"
#include "core/values/value_text.h"

#include <charconv>

namespace pigscope {
namespace exec {
namespace {

enum class Precision { Exact, Rounded };

/// The text of a row with each bag sorted, so that rows that mean the same read the same.
void appendCanonical(Row row, Precision precision, Buffer& out) {
    for (const Value field : row) {
        if (field.is(Kind::Bag)) {
            std::vector<std::string> members;
            forEachRow(field.bag(), [&](Row member) {
                Buffer text;
                appendCanonical(member, precision, text);
                members.emplace_back(text.view());
            });
            std::ranges::sort(members);
            for (const std::string& member : members)
                appendSized(out, [&] { out.append(member); });
        } else if (field.is(Kind::Tuple) || field.is(Kind::Map)) {
            appendSized(out, [&] { appendCanonical(field.fields(), precision, out); });
        } else if (precision == Precision::Rounded && field.is(Kind::Double)) {
            char* start = out.room(32);
            out.commit(std::to_chars(start, start + 32, field.real(), std::chars_format::scientific, 9).ptr);
        } else {
            appendText(field, out);
        }
        out.append('\t');
    }
}

/// Sorts the rows of both sides together, and counts each side's share of every run of equal rows.
class MultisetComparer {
public:
    MultisetComparer(RunResources& resources, qsizetype maxDifferences)
        : m_resources(resources), m_sorter(resources, m_spills), m_maxDifferences(maxDifferences) {}

    OutputComparison compare(const RunOutput& before, const RunOutput& after) {
        const RunOutput& named = after.name.isEmpty() ? before : after;
        m_result = {named.name, named.columns, before.rowCount, after.rowCount};
        add(before, 0);
        add(after, 1);
        m_sorter.drain([&](ShuffleRecord record) { return count(record), true; });
        endEqualRows();
        return m_result;
    }

private:
    /// A record's value is its side, a hash of the exact row, and the row.
    static constexpr size_t rowOffset = 9;

    void add(const RunOutput& output, char side) {
        if (output.rowCount == 0)
            return;
        if (!output.kept)
            abortRun({}, phrase("the rows of %1 were not kept, so they cannot be compared", output.name));
        Buffer text;
        Buffer key;
        output.kept->forEach([&](Row row) {
            text.clear();
            appendCanonical(row, Precision::Exact, text);
            const uint64_t exact = hashOf(text.view());
            if (std::ranges::any_of(
                    row, [](Value field) { return field.is(Kind::Double) || field.kind() >= Kind::Map; })) {
                text.clear();
                appendCanonical(row, Precision::Rounded, text);
            }
            key.clear();
            encodeKey(Value::byteArray(text.view()), key);
            m_sorter.add(key.view(), [&](Buffer& value) {
                value.commit(putNumber(putNumber(value.room(rowOffset), side), exact));
                encodeRow(row, value);
            });
            return true;
        });
    }

    void count(ShuffleRecord record) {
        if (record.key != m_key) {
            endEqualRows();
            m_key = record.key;
            m_row = record.value.substr(rowOffset);
        }
        const auto side = static_cast<size_t>(static_cast<uint8_t>(record.value.front()));
        ++m_counts.at(side);
        m_hashes.at(side) += loadNumber<uint64_t>(record.value.data() + 1);
    }

    void endEqualRows() {
        m_resources.checkRunning();
        const auto [before, after] = std::exchange(m_counts, {});
        const auto [hashBefore, hashAfter] = std::exchange(m_hashes, {});
        m_key.clear();
        m_result.missing += std::max<qint64>(before - after, 0);
        m_result.extra += std::max<qint64>(after - before, 0);
        m_result.rounded += before == after && hashBefore != hashAfter ? before : 0;
        if (before != after && m_result.differences.size() < m_maxDifferences) {
            Arena arena;
            m_result.differences << DifferingRow{cellsOf(decodeRow(m_row, arena)), before, after};
        }
    }

    RunResources& m_resources;
    SpillTally m_spills;
    ExternalSorter m_sorter;
    qsizetype m_maxDifferences;
    OutputComparison m_result;
    std::string m_key;
    std::string m_row;
    std::array<qint64, 2> m_counts{};
    std::array<uint64_t, 2> m_hashes{};
};

/// Pig prints whole paths, so `out` in a script is `file:///demo/out` in its plan.
QList<RunOutput>::iterator counterpartOf(const RunOutput& output, const QList<RunOutput>& own,
                                         QList<RunOutput>& others) {
    if (const auto same = std::ranges::find(others, output.name, &RunOutput::name); same != others.end())
        return same;
    return std::ranges::find_if(others, [&](const RunOutput& other) {
        return (other.name.endsWith('/' + output.name) || output.name.endsWith('/' + other.name)) &&
               std::ranges::count(own, other.name, &RunOutput::name) == 0;
    });
}

} // namespace
} // namespace exec

Result<RunComparison> compareRuns(const RunResult& before, const RunResult& after, const RunOptions& options,
                                  qsizetype maxDifferences) {
    return exec::guarded([&] {
        exec::RunResources resources(options.memoryBytes, options.spillFolder, options.cancel);
        exec::MultisetComparer comparer(resources, maxDifferences);
        RunComparison comparison;
        QList<RunOutput> unmatched = before.outputs;
        for (const RunOutput& output : after.outputs) {
            const auto match = exec::counterpartOf(output, after.outputs, unmatched);
            const RunOutput earlier =
                match == unmatched.end() ? RunOutput() : unmatched.takeAt(match - unmatched.begin());
            comparison.outputs << comparer.compare(earlier, output);
        }
        for (const RunOutput& output : std::as_const(unmatched))
            comparison.outputs << comparer.compare(output, {});
        return comparison;
    });
}

} // namespace pigscope
