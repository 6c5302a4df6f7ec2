#pragma once

#include "core/example/step_examples.h"
#include "core/inspect/inspection.h"
#include "views/latest_job.h"
#include "views/picture/overlay.h"
#include "views/results/needs_page.h"
#include "views/results/rows_table.h"
#include "views/results/run_verdict.h"

namespace pigscope {

class Document;
class Stepper;

/// The plans that are on show, as a thing to run.
struct RunSubject {
    /// Where in a trace a plan stands, in terms that outlast an edit.
    struct Place {
        Engine engine = Engine::MapReduce;
        TracePart part = TracePart::Stages;
        const Pass* pass = nullptr;
        QString target;

        friend bool operator==(const Place&, const Place&) = default;
    };

    /// The whole rewrite, even while one of its moves is shown: a plan between moves cannot run.
    Comparison step;
    Trace trace;
    /// Of a logical step, whose plans are made anew each time that it is shown.
    std::optional<TracePosition> logicalPosition;
    /// The texts that the plans are of. Empty where another file is compared.
    Sided<QString> texts;
    Place place;
    bool isFix = false;

    static RunSubject of(const Document& document, const Stepper& stepper);
    /// Whether these are the very same plans. It is quick, and may miss ones that are only equal.
    [[nodiscard]] bool isSameAs(const RunSubject& other) const;
    [[nodiscard]] bool isOtherFile() const { return texts.before.isEmpty(); }
};

/// Whether one is a copy of the other, with no edit to either.
bool isSameSnapshot(const Plan& left, const Plan& right);

struct FinishedRun {
    RunSubject subject;
    /// Those that ran, which for statements and for a second file are not those that are drawn.
    Sided<Plan> plans;
    StepRun run;
    /// Without its `data` and `outdated`, which are not the run's to know.
    RunContext context;
    Sided<Figures> figures;

    [[nodiscard]] std::optional<RowsTable> sampleAt(const Spot& spot, Side side) const;
};

/// All that has been run since the user last pressed Run: on the same data, so that the figures agree.
struct RunSeries {
    DataSource data;
    RunMode mode = RunMode::Whole;
    /// Made for the first run that needs it.
    std::optional<ExampleData> examples;
    /// The latest first.
    QList<FinishedRun> runs;

    void add(const FinishedRun& run);
    [[nodiscard]] const FinishedRun* find(const RunSubject& subject) const;
    /// The latest at that place, of any version of the script.
    [[nodiscard]] const FinishedRun* findAt(const RunSubject::Place& place) const;
};

struct RunOutcome {
    Result<FinishedRun> run = failure({}, "nothing was run");
    /// Of a run that failed: what it lacks, if that is why.
    RunNeeds needs;
    std::optional<ExampleData> examples;
};

/// It blocks, and belongs on a worker thread. Plans that the series has run are not run again.
RunOutcome runInSeries(const RunSubject& subject, const RunSeries& series, JobControl& control);
/// It reads no rows, but looks at the disk. `refusal` is what a run of the step has answered.
RunNeeds needsOf(const Comparison& step, const DataSource& data, const Diagnostic& refusal = {});

} // namespace pigscope
