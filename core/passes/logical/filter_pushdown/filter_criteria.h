#pragma once

#include "core/passes/logical/rewriting.h"
#include "core/passes/rule.h"

namespace pigscope {

/// A condition that stands below a step, and might go above it.
struct FilterPassage {
    /// `ahead` are the conditions that stay between the two.
    FilterPassage(const Rewriting& in, RelationId of, RelationId above, const Operator& test,
                  const Pipeline& ahead);

    const Rewriting& script;
    /// The statement that the condition comes from.
    RelationId filter;
    RelationId step;
    Operator condition;
    /// For each input of the step, the condition over that input's columns, if it has them all.
    QList<std::optional<Operator>> overInputs;
    /// Pig takes filters above a FOREACH in their order, and gives up at one that draws at random.
    bool isBehindRandom = false;

    /// Whether the input gets the condition, once the criteria hold.
    [[nodiscard]] bool goesTo(qsizetype input) const;
};

const Checks<FilterPassage>& filterChecks();

} // namespace pigscope
