#pragma once

#include "core/exec/run.h"
#include "core/inspect/inspection.h"

/// What the product does with an input once it has read it.
namespace pigscope::fuzz {

using SourceUse = void (*)(const SourceText& source, const InspectOptions& options);

void printReports(const SourceText& source, const InspectOptions& options);
/// Each form that is printed, and each move. The JSON must open again.
void printPlans(const SourceText& source, const InspectOptions& options);
void runOnRows(const SourceText& source, const InspectOptions& options);
void runOnExampleData(const SourceText& source, const InspectOptions& options);
/// With no data, and in every form of report.
void printAdvice(const SourceText& source, const InspectOptions& options);
void compareWithItself(const SourceText& source, const InspectOptions& options);
/// What was saved must open again.
void saveAndShare(const SourceText& source, const InspectOptions& options);

/// A run in which every LOAD reads the one file. A chain of CROSSes may rightly take for ever, so it ends at a
/// number of rows.
Result<RunResult> runOnFile(const Plan& plan, const QString& file, RunOptions options = {});

} // namespace pigscope::fuzz
