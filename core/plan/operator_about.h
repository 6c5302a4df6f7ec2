#pragma once

#include <string_view>
#include <type_traits>

namespace pigscope::ops {

enum class Role {
    /// It makes rows without an input in its own stage.
    Source,
    /// It takes the rows of another operator.
    Rows,
    /// It works on a bag, inside a FOREACH block.
    InBlock,
    Expression,
};

/// What every kind of operator says of itself. The readers, the writers, the window and the rule book go by it.
struct About {
    /// Its `kind` in JSON.
    std::string_view id;
    std::string_view name;
    /// A sentence for someone who knows SQL. An expression needs none.
    std::string_view purpose;
    Role role = Role::Rows;
    /// Pig's text for it, with TYPE for its type and KEY for its `keyType`. Empty where other fields are part
    /// of the text: it then needs a case in `describe/spelling.cpp` and a form in
    /// `formats/text/operator_line.cpp`.
    std::string_view printed;
    /// What Pig prints between that text and the id.
    std::string_view beforeId = " - ";
    /// Its element in `explain -xml`.
    std::string_view pigClass;
    /// How many nested plans it cannot run without.
    int leastNested = 0;
};

/// Names the fields of a kind for JSON and for diffs, each as `key("name", it.field)`.
#define PIGSCOPE_FIELDS(...)                                                                                   \
    static void fields(auto& key, auto& it) {                                                                  \
        __VA_ARGS__;                                                                                           \
    }                                                                                                          \
    static_assert(true)

/// Calls `key` for each field of the kind. One that has fields and does not name them does not compile.
template <typename Kind>
void listFields(auto& key, Kind& kind) {
    if constexpr (!std::is_empty_v<Kind>)
        Kind::fields(key, kind);
}

// A visitor's case takes one of these in place of `auto`, so that a new kind which fits none does not compile.

template <typename Kind, typename... Kinds>
concept OneOf = (std::is_same_v<Kind, Kinds> || ...);

template <typename Kind, Role... Roles>
concept InRole = ((Kind::about.role == Roles) || ...);

template <typename Kind>
concept PrintedPlainly = !Kind::about.printed.empty();

} // namespace pigscope::ops
