#include "views/results/run_verdict.h"

#include "core/base/wording.h"

#include <algorithm>

namespace pigscope {
namespace {

QString defectText(const PigDefect& defect) {
    return phrase("At line %1, Pig can give other rows than the script means: %2.", defect.statement.line,
                  defect.cause);
}

RunVerdict onDifferentRows(const StepRun& run, const RunContext& context) {
    if (context.isForced)
        return {Tone::Error, "Forced · " + run.verdict(), {}};
    if (context.defect)
        return {Tone::Error, run.verdict(), defectText(*context.defect)};
    if (const QStringList chances = run.after.chanceElements + run.before.chanceElements; !chances.isEmpty())
        return {Tone::Blocking, run.verdict(), "It may be chance. " + chances.first()};
    return {Tone::Error, run.verdict(),
            phrase("%1 against %2.", inQuotes(context.names.after), inQuotes(context.names.before))};
}

RunVerdict onFreshRun(const StepRun& run, const RunContext& context) {
    if (run.differs())
        return onDifferentRows(run, context);
    if (context.isForced)
        return {Tone::Blocking, "Forced · " + run.verdict(),
                "On this data, which proves nothing for other data."};
    if (context.defect)
        return {Tone::Blocking, run.verdict(), defectText(*context.defect)};
    const QString grounds =
        run.isMadeUp() ? QString()
                       : phrase(run.comparison ? "Both plans ran on %1." : "The plan ran on %1.", context.data);
    if (!run.comparison)
        return {Tone::Plain, run.verdict(), grounds};
    if (std::ranges::all_of(run.after.outputs, [](const RunOutput& output) { return output.rowCount == 0; }))
        return {Tone::Unknown, run.verdict(), "Neither plan gave a row, which proves nothing."};
    return {Tone::Holds, run.verdict(), grounds};
}

} // namespace

QString toText(Outdated cause) {
    return phrase("The %1 has changed since this run.", QString(cause == Outdated::ByData ? "data" : "script"));
}

RunVerdict verdictOn(const StepRun& run, const RunContext& context) {
    const RunVerdict fresh = onFreshRun(run, context);
    return context.outdated == Outdated::No
               ? fresh
               : RunVerdict{Tone::Unknown, "Out of date · " + fresh.headline, toText(context.outdated)};
}

QStringList notesOn(const StepRun& run) {
    QStringList notes;
    for (const Diagnostic& warning : run.after.warnings)
        notes << "Warning: " + warning.toString();
    for (const Diagnostic& part : run.before.madeUp + run.after.madeUp)
        notes << "Example data: " + part.message + '.';
    for (const Diagnostic& assumption : run.before.assumptions + run.after.assumptions)
        notes << "Assumed: " + assumption.message;
    for (const Diagnostic& mapping : run.before.mappings + run.after.mappings)
        notes << mapping.message + '.';
    if (run.differs())
        notes << run.after.chanceElements;
    notes.removeDuplicates();
    return notes;
}

} // namespace pigscope
