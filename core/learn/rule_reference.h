#pragma once

#include "core/learn/rule_book.h"

namespace pigscope {

/// The rule book as Markdown, with the verdict on each script and the rows that forcing gets wrong.
/// `id` is that of a pass or a criterion, or `operators`, `findings` or `glossary`. Empty, it is everything.
Result<QString> ruleReference(const QString& id = {}, const QString& folder = builtInLessons);

} // namespace pigscope
