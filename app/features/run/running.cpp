#include "app/features/run/data_choice.h"
#include "app/features/run/data_watch.h"
#include "app/features/run/run_display.h"
#include "app/workspace/feature.h"
#include "core/base/wording.h"
#include "core/facts/hidden_parts.h"
#include "core/inspect/sharing.h"

#include <QAction>
#include <QFileInfo>

#include <algorithm>

namespace pigscope {
namespace {

/// A script as the user has written it and filled it in.
struct Edition {
    QString text;
    ParameterValues parameters;

    friend bool operator==(const Edition&, const Edition&) = default;
};

struct Attempt {
    /// Where more of the data is. With it, nothing was run.
    std::optional<QString> folder;
    RunOutcome outcome;
    /// Of the first run of a series.
    std::optional<DataStamp> stamp;
};

Attempt attemptOn(const RunSubject& subject, const RunSeries& series, const QStringList& folders,
                  JobControl& control) {
    if (const std::optional<QString> folder = betterFolder(subject.trace.opened, series.data, folders))
        return {.folder = folder};
    Attempt attempt;
    if (series.runs.isEmpty()) {
        QList<Plan> plans = {subject.trace.opened};
        if (subject.isOtherFile())
            plans << subject.step.before << subject.step.after;
        attempt.stamp = stampOf(plans, series.data);
    }
    attempt.outcome = runInSeries(subject, series, control);
    return attempt;
}

QString toldInPlace(Diagnostic error) {
    error.location.file = QFileInfo(error.location.file).fileName();
    return error.toString();
}

/// From the moment that the user presses Run, it runs whatever plans are on show, until the script or its
/// data changes.
class Running : public Feature {
public:
    explicit Running(Workspace& tab) : Feature(tab) {
        connect(m_display.panel()->needs(), &NeedsPage::answered, this, [this] { run(); });
        connect(&m_data, &DataChoice::filesRequested, this, [this] { listLoads(); });
        connect(&workspace, &Workspace::runWanted, this, [this] { run(); });
        connect(&document, &Document::runModeChanged, this, [this] { run(); });
        connect(&workspace, &Workspace::stepShown, this, [this] { follow(); });
        connect(&stepper, &Stepper::cleared, this, [this] { forget(); });
        connect(&document, &Document::textChanged, this, [this] { followEdit(); });
        connect(&document, &Document::settled, this, [this] { m_runsOnArrival ? run() : followEdit(); });
        workspace.addRemedies(RemedyKind::Force, [this](const Decision& decision, const Finding* finding) {
            return waysToForce(decision, finding);
        });
        invite();
    }

    void bind(Binding& binding) override {
        QAction* action = binding.actions.run;
        binding.on(action, [this] { runAndShow(); });
        binding.on(binding.actions.chooseData, [this] { listLoads(); });
        binding.follow(&workspace, &Workspace::statusChanged,
                       [this, action] { action->setIconText(m_isStale ? "Run again" : "Run"); });
    }

    [[nodiscard]] Activity activity() const override {
        return Activity::when(m_job.isBusy(), Doing::Running, m_job.progress());
    }

    void cancel() override {
        m_runsOnArrival = false;
        if (!m_job.isBusy())
            return;
        stop();
        m_isPaused = true;
        m_display.clearFigures();
        invite("The run was cancelled.");
    }

    [[nodiscard]] QString summary() const override {
        return m_series.runs.isEmpty() ? QString() : m_isStale ? "run out of date" : "ran on " + m_ranOn;
    }

private:
    void invite(const QString& text = "Run shows the rows of each step's plans, and what they cost.") {
        m_display.showMessage(text, Tone::Plain, {runRemedy("Run")});
    }

    Remedy runRemedy(const QString& text) {
        return {"runHere", text, [this] { run(); }};
    }

    Remedy switchTo(RunMode mode, const QString& name, const QString& text) {
        return {name, text, [this, mode] { document.setRunMode(mode); }};
    }

    void stop() {
        m_job.cancel();
        m_isFirst = false;
    }

    void runAndShow() {
        workspace.bringForward(m_display.panel());
        run();
    }

    /// Begins a series, so files that have changed are read again.
    void run() {
        applyAnswers();
        m_runsOnArrival = document.isBusy();
        if (m_runsOnArrival)
            return;
        stop();
        if (const Result<void> isReady = readiness(); !isReady)
            return refuse(isReady.error());
        m_series = {document.data(), document.runMode(), {}, {}};
        m_editions = {editionOfPlan()};
        m_watch.stop();
        m_isStale = m_isPaused = m_hasDataChanged = false;
        m_opened = stepper.trace().opened;
        m_isFirst = true;
        emit workspace.runStarted();
        start(RunSubject::of(document, stepper), m_data.foldersToTry());
    }

    void applyAnswers() {
        RunAnswers answers = m_display.panel()->needs()->takeAnswers();
        if (answers.isEmpty())
            return;
        for (QString& file : answers.files)
            file = m_data.located(file);
        const auto give = [](auto& values, const QMap<QString, QString>& given) {
            for (const auto& [name, value] : given.asKeyValueRange()) {
                values.remove(name);
                if (!value.isEmpty())
                    values.insert(name, value);
            }
        };
        document.changeOptions([&](InspectOptions& options) {
            give(options.parameters, answers.parameters);
            give(options.data.replacements, answers.files);
            for (const Fact& fact : answers.facts)
                supply(options.passes.facts, fact);
        });
    }

    [[nodiscard]] Result<void> readiness() const {
        if (const std::optional<Diagnostic>& error = document.error())
            return tl::make_unexpected(*error);
        if (!document.isScript() && document.inspection()->run && whatIsHidden(stepper.trace().opened))
            return failure({}, "A log shows no operators. Open its script too, and run that.");
        return checkCredentialsGiven(stepper.trace().opened, document.optionsOfPlan());
    }

    /// The last plan that compiled is not this script's, so it is not run in its place.
    void refuse(const Diagnostic& error) {
        RunNeeds needs{.parameters = document.outline().parameters};
        needs.parameters.removeIf([](const ScriptParameter& parameter) { return parameter.hasValue(); });
        if (needs.count() > 0) {
            ask(needs);
        } else if (document.isBlank()) {
            invite("There is nothing to run yet.");
        } else if (error.location.file.isEmpty()) {
            m_display.showMessage("It cannot run. " + error.message, Tone::Error, {});
        } else {
            m_display.showMessage("It cannot run. " + toldInPlace(error), Tone::Error, {runRemedy("Run")});
        }
        emit workspace.statusChanged();
    }

    void ask(const RunNeeds& needs) {
        const bool lacksFiles =
            std::ranges::any_of(needs.loads, [](const LoadResolution& load) { return !load.files; });
        QList<Remedy> ways;
        if (needs.hasStandIns())
            ways << switchTo(RunMode::ExampleData, "useExampleData", "Use example data");
        if (lacksFiles)
            ways << Remedy{"chooseFolder", "Choose a folder…", [this] { m_data.askForFolder(); }};
        ways << runRemedy("Run");
        if (const QStringList& stores = needs.runnable;
            needs.count() > 0 && !stores.isEmpty() && needs.facts.isEmpty()) {
            ways << switchTo(RunMode::Unblocked, "runUnblocked",
                             "Run only " + (stores.size() == 1 ? inQuotes(oneLine(stores.first(), 20))
                                                               : counted(stores.size(), "store")));
        }
        // Another step would only ask again, over what the user is typing.
        m_isPaused = true;
        m_display.showNeeds(needs, ways);
    }

    void listLoads() {
        stop();
        if (const Result<void> isReady = readiness(); !isReady) {
            workspace.bringForward(m_display.panel());
            return refuse(isReady.error());
        }
        m_job.start([step = RunSubject::of(document, stepper).step, data = document.data()](
                        JobControl&) { return Attempt{.outcome = {.needs = needsOf(step, data)}}; },
                    [this](const Attempt& attempt) {
                        ask(attempt.outcome.needs);
                        emit workspace.statusChanged();
                    });
        emit workspace.statusChanged();
    }

    [[nodiscard]] Edition editionOfPlan() const {
        return {document.inspection()->source.text, document.optionsOfPlan().parameters};
    }

    [[nodiscard]] bool isEdited() const {
        return !m_editions.isEmpty() &&
               (!m_editions.contains({document.source().text, document.options().parameters}) ||
                !m_editions.contains(editionOfPlan()));
    }

    [[nodiscard]] bool isOutOfDate() const { return m_hasDataChanged || isEdited(); }

    void followData() {
        m_hasDataChanged = true;
        // The problems, and any schema that lies beside the data, come from those files too.
        document.inspectAgain();
    }

    /// A text that does not compile brings no new step.
    void followEdit() {
        if (!document.inspection())
            return;
        if (isOutOfDate() != m_isStale)
            follow();
        else if (m_editions.isEmpty() && m_display.isAsking() && !document.error())
            invite();
    }

    void forget() {
        stop();
        m_series = {};
        m_editions.clear();
        m_watch.stop();
        m_isStale = m_hasDataChanged = false;
        invite();
        emit workspace.statusChanged();
    }

    void follow() {
        if (m_editions.isEmpty() || !document.inspection())
            return;
        if (!isSameSnapshot(std::exchange(m_opened, stepper.trace().opened), stepper.trace().opened)) {
            stop();
            m_isPaused = false;
        }
        // A learner's attempt is small, and its rows are the point of the edit.
        if (workspace.role() == TabRole::Lesson && !m_series.runs.isEmpty())
            m_editions = {editionOfPlan(), {document.source().text, document.options().parameters}};
        m_isStale = isOutOfDate();
        if (m_isStale)
            showStale();
        else
            showOrStart(RunSubject::of(document, stepper));
        emit workspace.statusChanged();
    }

    void showStale() {
        if (m_series.runs.isEmpty())
            return forget();
        stop();
        m_display.showStale(m_series.findAt(RunSubject::of(document, stepper).place), runRemedy("Run again"),
                            isEdited() ? Outdated::ByScript : Outdated::ByData);
    }

    void showOrStart(const RunSubject& subject) {
        if (m_isFirst || m_runsOnArrival)
            return;
        stop();
        if (const FinishedRun* known = m_series.find(subject))
            show(*known);
        else if (!m_isPaused)
            start(subject, {});
        else if (!m_display.isAsking())
            invite("This step has not been run.");
    }

    void start(const RunSubject& subject, const QStringList& folders) {
        m_display.showRunning({"cancelRun", "Cancel", [this] { workspace.cancelWork(); }});
        m_job.start([subject, folders, series = m_series](
                        JobControl& control) { return attemptOn(subject, series, folders, control); },
                    [this, subject](const Attempt& attempt) {
                        m_isFirst = false;
                        m_runsOnArrival = attempt.folder.has_value();
                        if (attempt.stamp && attempt.outcome.run)
                            m_watch.watch(*attempt.stamp);
                        if (attempt.folder)
                            m_data.adoptFound(*attempt.folder);
                        else
                            take(subject, attempt.outcome);
                        emit workspace.statusChanged();
                    });
        emit workspace.statusChanged();
    }

    void take(const RunSubject& subject, const RunOutcome& outcome) {
        m_series.examples = outcome.examples;
        m_data.setExamples(outcome.examples);
        if (!outcome.run)
            m_display.clearFigures();
        if (outcome.needs.count() > 0)
            return ask(outcome.needs);
        if (outcome.run) {
            m_series.add(*outcome.run);
            m_ranOn = outcome.run->run.isMadeUp() ? m_data.text() : m_data.filesText(m_series.data);
            // Applying this fix leads to a script that has been run.
            if (const Edition fixed{subject.texts.after, editionOfPlan().parameters};
                subject.isFix && !m_editions.contains(fixed))
                m_editions << fixed;
        }
        if (outcome.run || !subject.isSameAs(RunSubject::of(document, stepper)))
            follow();
        else
            m_display.showMessage("The run failed. " + toldInPlace(outcome.run.error()), Tone::Error,
                                  {runRemedy("Run again")});
    }

    void show(const FinishedRun& run) {
        m_display.showRun(run, m_ranOn,
                          run.context.leftOut.isEmpty()
                              ? std::nullopt
                              : std::optional(switchTo(RunMode::Whole, "runWhole", "Show why")));
    }

    /// All that blocks the rule must be forced together, or nothing would change.
    QList<Remedy> waysToForce(const Decision& decision, const Finding* finding) {
        QList<const Criterion*> blocking;
        for (const Finding& each : decision.findings) {
            if (each.blocks())
                blocking << each.criterion;
        }
        const auto canBeForced = [](const Criterion* criterion) {
            return criterion->forcing == Forcing::Possible;
        };
        if (!finding || !finding->blocks() || decision.outcome != Outcome::Blocked ||
            !std::ranges::all_of(blocking, canBeForced))
            return {};
        return {{"force", "Force it and compare rows", [this, blocking] {
                     document.changeOptions([&](InspectOptions& options) {
                         options.passes.forced.removeIf(
                             [&](const Criterion* each) { return blocking.contains(each); });
                         options.passes.forced << blocking;
                     });
                     runAndShow();
                 }}};
    }

    RunDisplay m_display{workspace};
    DataChoice m_data{workspace};
    DataWatch m_watch{[this] { followData(); }};
    StoppableJob<Attempt> m_job;
    RunSeries m_series;
    /// Those that the series holds for: the one that was run, and its fixes. None before the first run.
    QList<Edition> m_editions;
    /// Of the trace that was last followed.
    Plan m_opened;
    QString m_ranOn;
    /// The job is the run that the user asked for, which ends even if another step comes meanwhile.
    bool m_isFirst = false;
    bool m_runsOnArrival = false;
    bool m_isPaused = false;
    bool m_isStale = false;
    bool m_hasDataChanged = false;
};

} // namespace

Feature* newRunning(Workspace& workspace) {
    return new Running(workspace);
}

} // namespace pigscope
