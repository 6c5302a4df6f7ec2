#pragma once

#include "core/exec/shuffle/record.h"

#include <map>
#include <string>
#include <vector>

namespace pigscope::exec {

/// Chooses the reducer for a key. It is never shown the input's index, so equal keys meet.
class Partitioner {
public:
    /// Reducers `first`, `first + 1`…, wrapping around. Only a skewed join's hot key has more than one.
    struct Reducers {
        int first = 0;
        int count = 1;
    };

    /// By the key's hash.
    explicit Partitioner(int partitions = 1) : m_partitions(partitions) {}
    /// For ORDER BY: by the quantiles of a sample of the keys, so that the part files follow each other.
    static Partitioner byRange(int partitions, std::vector<std::string> sample);
    /// For a skewed join: a key with more than one reducer's share of the sample gets several.
    static Partitioner spreadingHotKeys(int partitions, const std::vector<std::string>& sample);

    [[nodiscard]] int partitions() const { return m_partitions; }

    [[nodiscard, gnu::always_inline]] Reducers reducersFor(Bytes key) const {
        if (m_partitions == 1)
            return {};
        return m_byRange || !m_hotKeys.empty() ? fromSample(key) : Reducers{hashPartition(key, m_partitions)};
    }

private:
    [[nodiscard]] Reducers fromSample(Bytes key) const;
    [[nodiscard]] int rangeOf(Bytes key) const;

    int m_partitions;
    bool m_byRange = false;
    /// The first key of each partition but the first.
    std::vector<std::string> m_quantiles;
    std::vector<uint64_t> m_quantilePrefixes;
    std::map<std::string, int, std::less<>> m_hotKeys;
};

} // namespace pigscope::exec
