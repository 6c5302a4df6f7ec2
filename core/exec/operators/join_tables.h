#pragma once

#include "core/exec/shuffle/record.h"
#include "core/values/value.h"

#include <mutex>
#include <string>
#include <unordered_map>
#include <vector>

namespace pigscope::exec {

/// The small input of a replicated join, by encoded key. As in Pig, it must fit in memory.
class JoinTable {
public:
    void add(Bytes key, Bytes record) {
        Rows& rows = m_rows[std::string(key)];
        rows.records.commit(putSized(rows.records.room(record.size() + maxLengthBytes), record));
        ++rows.count;
    }

    [[nodiscard]] Bag find(Bytes key) const {
        const auto found = m_rows.find(key);
        return found == m_rows.end()
                   ? Bag()
                   : Bag{.count = found->second.count, .records = found->second.records.view()};
    }

private:
    struct Rows {
        Buffer records;
        int64_t count = 0;
    };
    struct Hash {
        using is_transparent = void;
        size_t operator()(Bytes key) const { return hashOf(key); }
    };

    std::unordered_map<std::string, Rows, Hash, std::equal_to<>> m_rows;
};

/// The first task of a join builds its tables, and the others use them.
struct SharedTables {
    std::mutex building;
    std::vector<JoinTable> tables;
};

} // namespace pigscope::exec
