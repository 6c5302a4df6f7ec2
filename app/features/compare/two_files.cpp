#include "app/features/compare/two_files.h"

#include "core/inspect/saved_inspection.h"
#include "core/reports/plan_review.h"

namespace pigscope {
namespace {

template <typename T>
Sided<T> inOrder(const T& own, const T& others, const OtherInput& other) {
    return other.standsSecond ? Sided<T>{own, others} : Sided<T>{others, own};
}

/// The files' names, with as many of their folders as it takes to tell them apart.
Sided<QString> fileTitles(const QString& own, const OtherInput& other) {
    const QString& others = other.inspection.source.name;
    const auto ending = [](const QString& path, int parts) { return path.section('/', -parts); };
    if (own == others)
        return inOrder<QString>(ending(own, 1), ending(own, 1) + " (on disk)", other);
    int parts = 1;
    while (ending(own, parts) == ending(others, parts))
        ++parts;
    return inOrder(ending(own, parts), ending(others, parts), other);
}

} // namespace

Comparison besideOtherFile(const Inspection& own, const OtherInput& other, Engine engine) {
    const Sided<const Inspection*> files = inOrder(&own, &other.inspection, other);
    const Sided<QString> titles = fileTitles(own.source.name, other);
    Comparison plans = compareInspections(*files.before, *files.after, {}, {}, engine);
    plans.twoPlans.value().firstTitle = titles.before;
    plans.twoPlans.value().secondTitle = titles.after;
    return plans;
}

TwoFiles compareFiles(const Inspection& own, const InspectOptions& options, const OtherInput& other,
                      Engine engine) {
    const Sided<SourceText> sources = inOrder(own.source, other.inspection.source, other);
    const Sided<InspectOptions> given = inOrder(options, other.options, other);
    TwoFiles files{.plans = besideOtherFile(own, other, engine),
                   .names = {sources.before.name, sources.after.name}};
    files.rows = differenceRowsOf(files.plans, findingsBetween(sources.before, given.before, sources.after,
                                                               given.after, files.plans.before.engine()));
    if (own.isScript && other.inspection.isScript)
        files.scripts = scriptDiffOf({sources.before.text, sources.after.text});
    return files;
}

Result<OtherInput> inspectOther(const SourceText& file, const InspectOptions& options) {
    return (isSavedInspection(file.text) ? readSavedInspection(file) : SavedInspection{file, options})
        .and_then([&](SavedInspection other) {
            other.options.readFrom << file.name;
            // The credentials that a saved file lacks may be this document's.
            for (const QString& name : std::as_const(other.options.withheld)) {
                if (options.parameters.contains(name))
                    other.options.parameters.insert(name, options.parameters[name]);
            }
            return inspect(other.source, other.options).map([&](const Inspection& inspection) {
                return OtherInput{inspection, other.options};
            });
        });
}

} // namespace pigscope
