#include "core/exec/shuffle/partitioner.h"

#include <algorithm>

namespace pigscope::exec {

Partitioner Partitioner::byRange(int partitions, std::vector<std::string> sample) {
    Partitioner partitioner(partitions);
    partitioner.m_byRange = true;
    std::ranges::sort(sample);
    const auto count = static_cast<size_t>(partitions);
    for (size_t partition = 1; partition < count && !sample.empty(); ++partition)
        partitioner.m_quantiles.push_back(sample[partition * sample.size() / count]);
    std::ranges::transform(partitioner.m_quantiles, std::back_inserter(partitioner.m_quantilePrefixes),
                           [](Bytes key) { return prefixOf(key); });
    return partitioner;
}

Partitioner Partitioner::spreadingHotKeys(int partitions, const std::vector<std::string>& sample) {
    Partitioner partitioner(partitions);
    std::map<std::string, size_t> counts;
    for (const std::string& key : sample)
        ++counts[key];
    for (const auto& [key, count] : counts) {
        const size_t reducers = (count * static_cast<size_t>(partitions) + sample.size() - 1) / sample.size();
        if (reducers > 1)
            partitioner.m_hotKeys[key] = static_cast<int>(reducers);
    }
    return partitioner;
}

int Partitioner::rangeOf(Bytes key) const {
    // A binary search by the prefixes that has no branch to guess.
    const uint64_t prefix = prefixOf(key);
    size_t below = 0;
    for (size_t left = m_quantilePrefixes.size(); left > 0; left /= 2)
        below += (left + 1) / 2 * static_cast<size_t>(m_quantilePrefixes[below + (left - 1) / 2] < prefix);
    if (below == m_quantiles.size() || m_quantilePrefixes[below] != prefix)
        return static_cast<int>(below);
    return static_cast<int>(std::upper_bound(m_quantiles.begin(), m_quantiles.end(), key) -
                            m_quantiles.begin());
}

Partitioner::Reducers Partitioner::fromSample(Bytes key) const {
    if (m_byRange)
        return {rangeOf(key)};
    const auto hot = m_hotKeys.find(key);
    return {hashPartition(key, m_partitions), hot == m_hotKeys.end() ? 1 : hot->second};
}

} // namespace pigscope::exec
