#pragma once

#include "core/passes/decision.h"

namespace pigscope {

/// What a criterion found, as the window and the exports put it.
struct FindingWords {
    QString heading;
    /// Of its reason.
    QString rest;
};

/// Only a criterion that holds, or does not apply, goes by its title. Beside a cross, that would say the
/// opposite of the fact.
FindingWords wordsFor(const Finding& finding);

} // namespace pigscope
