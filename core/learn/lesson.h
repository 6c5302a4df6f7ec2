#pragma once

#include "core/film/cue.h"
#include "core/inspect/inspection.h"

namespace pigscope {

/// The optimizer and the executor give a lesson's answers and numbers.
/// docs/lessons.md describes the file.

enum class SceneTab { Script, PlanText, Results, Shuffle, Problems };

/// What the panes show beside a step of a lesson.
struct Scene {
    SourceText sample;
    InspectOptions options;
    /// Null for the plan before any pass.
    const Pass* pass = nullptr;
    /// A criterion's id, or words to find in the plan.
    QString light;
    SceneTab tab = SceneTab::Script;
    /// The plan after is measured with its fault, which the player shows only when the learner asks.
    ShuffleCue cue;
    /// A peak is that of the whole plan, as a challenge judges it, and not of the stage that the step is about.
    bool measuresWholePlan = false;
};

/// A number that a plan or its run gives.
struct Measure {
    /// `stages`, `keys`, or the id of one of the executor's metrics.
    QString id;
    bool isBefore = false;
};

struct Prediction {
    enum class Kind {
        /// Will the rule apply?
        Fires,
        /// Which criterion fails?
        Criterion,
        /// Does the measure fall, stay or rise with the step?
        Trend,
        Number,
        /// Which input of the join streams?
        Streamed,
        /// How much of a key's rows does the Package hold of one input?
        Holding,
        /// Which problem is the worst?
        Finding,
    };
    Kind kind = Kind::Fires;
    Measure measure;
    /// For `Holding`.
    QString input;
    /// In place of the usual words. Like `choices`, `answer` and `reason`, it may have `{{measures}}`.
    QString question;
    /// For `Number`. Each stands for the first number in it, or without one for 0.
    QStringList choices;
    /// The ids of the criteria or findings to offer. Empty, it is all of them.
    QStringList among;
    /// What the text was written for. It is a fault of the lesson if the optimizer finds another.
    QString answer;
    QString reason;
    /// The scene is in sight while the question stands, and not just the plan before.
    bool showsScene = false;
};

/// The edited script must always give the rows that the sample gives.
struct Challenge {
    /// It must apply to every candidate, of which there must be one.
    const Pass* applies = nullptr;
    /// It must be lower than for the sample.
    std::optional<Measure> lowers;
    /// Markdown.
    QString hint;
    /// A whole script, or nothing.
    QString solution;
};

struct LessonStep {
    QString heading;
    SourceLocation source;
    Scene scene;
    /// Markdown, with `{{measures}}` still to be filled in.
    QString text;
    std::optional<Prediction> prediction;
    std::optional<Challenge> challenge;
    /// Shown once the prediction is made, or the challenge is solved.
    QString afterwards;
};

struct Lesson {
    /// Its file, which is also what progress is remembered by.
    QString path;
    QString title;
    QString summary;
    QList<LessonStep> steps;
};

Result<Lesson> readLesson(const SourceText& source);

struct LessonFolder {
    QList<Lesson> lessons;
    /// One for each file that is no sound lesson.
    QList<Diagnostic> errors;
};

/// Every `.md` file but a README, in the order of their names.
LessonFolder readLessons(const QString& folder);

} // namespace pigscope
