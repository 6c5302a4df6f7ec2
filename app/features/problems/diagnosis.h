#pragma once

#include "app/document/stepper.h"
#include "views/picture/overlay.h"
#include "views/sidebar/problem_card.h"

#include <atomic>

namespace pigscope {

/// The plan as it is, and beside it the one with a problem's fix if there is one.
struct ProblemPicture {
    Comparison plans;
    std::optional<OtherInput> fixed;
};

/// "Now" beside "With the fix".
Comparison besideFix(const Trace& now, const Inspection& fixed);

/// The marks of the problems that the script with the fix still has, or has anew. It advises on that script, so
/// it belongs on a worker thread. What only a log can tell is not among them.
QList<Remark> remarksWithFix(const ProblemPicture& picture, bool usesData, const std::atomic<bool>* cancel);

/// The advice on one text, made ready for the window.
struct Diagnosis {
    QList<Problem> problems;
    /// One for each.
    QList<ProblemPicture> pictures;
    AdvisedFile file;
    /// The text that the fixes are edits of.
    QString text;
};

/// It takes a while, and belongs on a worker thread. With `usesData`, a run that spills writes temporary files.
Result<Diagnosis> diagnose(const SourceText& source, InspectOptions options, bool usesData,
                           const std::atomic<bool>* cancel);

/// "2 warnings", "failed run" or "no problems".
QString worstText(const AdvisedFile& file);

/// The script with a comment that hides the finding.
QString withFindingIgnored(const SourceText& script, const advice::Finding& finding);

} // namespace pigscope
