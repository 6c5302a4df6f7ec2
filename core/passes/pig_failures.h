#pragma once

#include "core/passes/driver.h"

/// Some valid scripts make Pig build a plan that cannot run. Pigscope's own plan for them is sound.
namespace pigscope {

/// `cause` goes on from "Pig itself will fail here:", and `wayRound` is a sentence without its full stop.
Diagnostic failureInPig(Engine engine, const SourceLocation& statement, const QString& cause,
                        const QString& wayRound);

/// Those that the passes met, and those that the compiled plan shows. None for a plan that Pig printed.
QList<Diagnostic> pigFailures(const Trace& trace);

} // namespace pigscope
