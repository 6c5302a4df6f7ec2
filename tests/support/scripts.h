#pragma once

#include "tests/support/fixtures.h"

namespace pigscope::test {

/// Two lines that load `web` and `users` from the samples' data.
extern const QString sampleLoads;

/// What the passes make of a script on one engine. It is named as if it were among the sample scripts.
Result<Inspection> inspectScript(const QString& text, std::optional<Engine> engine = {},
                                 InspectOptions options = {});
Trace traceOf(const QString& text, Engine engine, const PassOptions& passes = {});

/// The operators that rows flow through in the naive MapReduce plan, each as its kind and its expressions.
QStringList stepsOf(const QString& text);

/// The decisions of one pass.
QList<Decision> decisionsOf(const Trace& trace, const Pass& pass);

/// A `RandomScript`, to run on the samples' data.
QString randomScript(quint32 seed);

/// Blocks of three loads, a union and a join, all united at the end: five Tez vertices for each block.
QString wideScript(int blocks);

} // namespace pigscope::test
