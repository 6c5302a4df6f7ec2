#include "app/features/problems/diagnosis.h"
#include "app/workspace/feature.h"
#include "core/advice/rule.h"
#include "core/advice/workload.h"
#include "core/base/line_ends.h"
#include "core/base/wording.h"
#include "core/reports/run_report.h"
#include "views/canvas/comparison_view.h"
#include "views/panels/canvas_area.h"
#include "views/picture/line_index.h"
#include "views/sidebar/problems_panel.h"
#include "views/sidebar/sidebar.h"
#include "views/text/source_panel.h"
#include "views/text/text_pane.h"

#include <QFileInfo>
#include <QScopedValueRollback>

namespace pigscope {

namespace {

/// It must not sound like a verdict on data that was never read.
QString wordsForNoProblem(const AdvisedFile& file) {
    return file.isScript && !file.data && !file.run ? "No problems found in the script's text"
                                                    : "No problems found";
}

/// Finds what is wrong with the document, once its picture is there, and shows each problem with its fix.
class Advising : public Feature {
public:
    explicit Advising(Workspace& tab) : Feature(tab) {
        if (workspace.role() != TabRole::Lesson) {
            begin();
            return;
        }
        // Beside a lesson it waits to be asked for, since its marks would give answers away.
        m_waiting = connect(panels.sidebar, &Sidebar::listChosen, this, [this] {
            if (!isInFront())
                return;
            disconnect(m_waiting);
            begin();
            followTrace();
        });
    }

    void begin() {
        m_pause.setSingleShot(true);
        connect(&m_pause, &QTimer::timeout, this, [this] { startOnceDrawn(); });
        connect(panels.view, &ComparisonView::busyChanged, this, [this] { startOnceDrawn(); });
        connect(&stepper, &Stepper::traceChanged, this, [this] { followTrace(); });
        connect(&workspace, &Workspace::stepShown, this, [this] { followStep(); });
        connect(&stepper, &Stepper::cleared, this, [this] {
            cancel();
            m_diagnosis = {};
            panels.problems->setProblems({}, "There is no plan yet");
            panels.problems->setFootnote({});
            panels.sidebar->setProblemCount(std::nullopt);
        });
        connect(&document, &Document::textChanged, this, [this] {
            m_leads = false;
            cancel();
            panels.problems->setStale();
        });
        connect(&workspace, &Workspace::runStarted, this, [this] {
            if (m_measured != document.data())
                measure();
        });
        connect(panels.sidebar, &Sidebar::listChosen, this, [this] { turnTo(panels.sidebar->list()); });
        connect(panels.problems, &ProblemsPanel::chosen, this, [this] {
            m_leads = false;
            showOpenProblem();
        });
        connect(panels.problems, &ProblemsPanel::runRequested, workspace.surroundings().actions.run,
                &QAction::trigger);
        const ProblemCard* card = panels.problems->card();
        connect(card, &ProblemCard::fixRequested, this, [this] { applyFix(); });
        connect(&document, &Document::settled, this, [this] {
            if (document.error() && !document.isBlank() && panels.problems->problems().isEmpty())
                panels.problems->setProblems({}, "The script has an error");
        });
        connect(card, &ProblemCard::ignoreRequested, this,
                [this] { edit(withFindingIgnored(document.source(), openProblem())); });
        connect(card, &ProblemCard::shuffleRequested, this,
                [this] { emit workspace.shuffleWanted(openProblem().evidence.first().stage); });
        panels.problems->setProblems({}, "There is no plan yet");
    }

    void bind(Binding& binding) override {
        if (workspace.role() == TabRole::Lesson)
            return;
        for (const auto list : {Sidebar::List::Problems, Sidebar::List::Passes}) {
            binding.on(list == Sidebar::List::Problems ? binding.actions.showProblems
                                                       : binding.actions.showPasses,
                       [this, list] {
                           turnTo(list);
                           panels.sidebar->setFocus();
                       });
        }
        // The files may have changed since they were last measured.
        connect(binding.actions.run, &QAction::triggered, &binding, [this] { measure(); });
    }

    [[nodiscard]] Activity activity() const override {
        return Activity::when(m_isDue || m_job.isBusy() || m_marking.isBusy(), Doing::Advising);
    }

    void cancel() override {
        if (activity() && panels.problems->problems().isEmpty())
            panels.problems->setProblems({}, "Not checked yet");
        m_job.cancel();
        m_marking.cancel();
        m_isDue = false;
    }

private:
    [[nodiscard]] bool isInFront() const { return panels.sidebar->list() == Sidebar::List::Problems; }
    [[nodiscard]] const Problem& openProblem() const {
        return m_diagnosis.problems[panels.problems->openIndex()];
    }
    [[nodiscard]] bool isSample() const { return document.path().startsWith(':'); }

    /// A run may spill to disk, so the user's files are read only once the user has chosen them or run on them.
    [[nodiscard]] bool usesData() const {
        // The folder that a saved inspection names is no choice of this user's.
        return m_measured || isSample() || (document.isOnDisk() && !document.options().data.folder.isEmpty());
    }

    void measure() {
        m_measured = document.data();
        m_opensWorst = true;
        schedule(0);
    }

    void followTrace() {
        constexpr int pauseInTyping = 250;
        const bool hasLog = document.options().summary.has_value();
        if (!std::exchange(m_hadLog, hasLog) && hasLog) {
            m_leads = m_opensWorst = true;
            m_textThatRan.reset();
        }
        if (isInFront())
            showPlanAlone(ViewChange::Stay);
        m_expectsStep = !isInFront();
        if (m_diagnosis.text.isEmpty())
            panels.problems->setProblems({}, "Looking for problems…");
        panels.problems->setStale();
        schedule(isTyping() ? pauseInTyping : 0);
    }

    /// A step that is shown for any other reason than a new plan is the user's choice.
    void followStep() {
        m_marking.cancel();
        if (m_isShowing || std::exchange(m_expectsStep, false))
            return;
        m_leads = false;
        panels.sidebar->showList(Sidebar::List::Passes);
    }

    [[nodiscard]] bool isTyping() const { return panels.source->pane()->hasFocus() && !m_opensWorst; }

    void schedule(int milliseconds) {
        m_job.cancel();
        m_isDue = document.inspection() != nullptr;
        m_pause.start(milliseconds);
        emit workspace.statusChanged();
    }

    void startOnceDrawn() {
        if (m_pause.isActive() || panels.view->isBusy() || !std::exchange(m_isDue, false))
            return;
        InspectOptions options = document.optionsOfPlan();
        options.engine = stepper.engine();
        if (isLogOutdated())
            options.summary.reset();
        m_job.start(
            [source = document.inspection()->source, options, measures = usesData()](JobControl& control) {
                return diagnose(source, options, measures, &control.cancelled);
            },
            [this](const Result<Diagnosis>& diagnosis) {
                take(diagnosis);
                emit workspace.statusChanged();
            });
    }

    void take(const Result<Diagnosis>& diagnosis) {
        const qsizetype last = panels.problems->openIndex();
        const Problem wasOpen = m_diagnosis.problems.value(last);
        m_diagnosis = diagnosis.value_or(Diagnosis());
        const QList<Problem>& problems = m_diagnosis.problems;
        panels.problems->setProblems(problems, diagnosis ? wordsForNoProblem(m_diagnosis.file)
                                                         : "It could not be checked");
        panels.sidebar->setProblemCount(diagnosis ? std::optional(problems.size()) : std::nullopt);
        if (!diagnosis)
            return panels.problems->setFootnote(diagnosis.error().message);
        showFootnote();
        if (document.isOnDisk() && !document.isModified())
            workspace.surroundings().preferences.recentNotes[QFileInfo(document.path()).absoluteFilePath()] =
                worstText(m_diagnosis.file);
        if (problems.isEmpty()) {
            m_opensWorst = false;
            return;
        }

        const auto same = std::ranges::find_if(problems, [&](const Problem& problem) {
            return problem.rule == wasOpen.rule && problem.alias == wasOpen.alias;
        });
        panels.problems->open(m_opensWorst || same == problems.end() ? firstToOpen() : same - problems.begin());
        if (m_diagnosis.text != document.source().text)
            panels.problems->setStale();
        if (m_leads && problems.first().severity != advice::Severity::Note)
            panels.sidebar->showList(Sidebar::List::Problems);
        // The picture stays single and still while the user writes.
        if (isInFront() && !isTyping())
            showOpenProblem();
        if (std::exchange(m_opensWorst, false) && isInFront() && isSample() && !m_measured) {
            m_measured = document.data();
            emit workspace.runWanted();
        }
    }

    /// A log tells of symptoms. Once a run has found a cause that is as bad and has a fix, that comes first.
    [[nodiscard]] qsizetype firstToOpen() const {
        const QList<Problem>& problems = m_diagnosis.problems;
        const auto mendable = std::ranges::find_if(problems, [&](const Problem& problem) {
            return problem.fix && problem.severity == problems.first().severity;
        });
        return m_measured && problems.first().basis == advice::Basis::Log && mendable != problems.end()
                   ? mendable - problems.begin()
                   : 0;
    }

    void showFootnote() {
        const AdvisedFile& file = m_diagnosis.file;
        QStringList lines;
        if (isLogOutdated())
            lines << "The log is from before your fix, so its problems are set aside.";
        else if (const std::optional<RecordedRun>& run = document.inspection()->run)
            lines << "From the log · " + runTotalsText(run->summary);
        for (const Diagnostic& warning : file.warnings)
            lines << (warning.location.line > 0 ? phrase("Line %1: %2", warning.location.line, warning.message)
                                                : "Note: " + warning.message);
        if (file.ignored > 0)
            lines << phrase("Comments in the script hide %1.", counted(file.ignored, "problem"));
        if (!file.isScript)
            lines << "Open the script too, for its lines and for fixes.";
        else if (!file.data && file.run)
            lines << "Data would name the hot keys, and measure each fix.";
        else if (!file.data)
            lines << "Data would add hot keys and the sizes of joins. Paste a run's log for spills and slow "
                     "reducers.";
        panels.problems->setFootnote(lines.join('\n'),
                                     file.isScript && !file.data && !m_measured ? "Run it on data" : "");
    }

    void turnTo(Sidebar::List list) {
        m_leads = false;
        panels.sidebar->showList(list);
        if (list == Sidebar::List::Passes)
            stepper.goTo(stepper.position());
        else
            showOpenProblem();
    }

    void show(const ProblemPicture& picture, ViewChange change) {
        const QScopedValueRollback showing(m_isShowing, true);
        stepper.showInstead(picture.plans, change, picture.fixed);
    }

    void showPlanAlone(ViewChange change) {
        const Plan& plan = advice::finalPlan(stepper.trace());
        show({{.before = plan,
               .after = plan,
               .part = document.isScript() ? TracePart::Final : TracePart::Stages}},
             change);
    }

    void showOpenProblem() {
        const qsizetype index = panels.problems->openIndex();
        if (index < 0 || !panels.problems->card()->isEnabled())
            return showPlanAlone(ViewChange::Reframe);
        const Problem& problem = openProblem();
        const Tone tone = problem.severity == advice::Severity::Note ? Tone::Plain : toneOf(problem.severity);
        panels.canvas->showPicture();
        show(m_diagnosis.pictures[index], ViewChange::Reframe);
        markPlans(m_diagnosis.pictures[index]);
        panels.view->lightEvidence(problem.evidence, tone, Opening::Never);
        panels.source->pane()->lightLines(linesOf(problem.source, document.source().name), tone);
    }

    void markPlans(const ProblemPicture& picture) {
        QList<Remark> now;
        for (const Problem& each : std::as_const(m_diagnosis.problems))
            now << remarksOf(each);
        panels.view->setRemarks({now, {}});
        if (!picture.fixed)
            return;
        m_marking.start(
            [picture, measures = m_diagnosis.file.data.has_value()](JobControl& control) {
                return remarksWithFix(picture, measures, &control.cancelled);
            },
            [this, now](const QList<Remark>& remaining) {
                if (!remaining.isEmpty())
                    panels.view->setRemarks({now, remaining});
                emit workspace.statusChanged();
            });
    }

    [[nodiscard]] bool isLogOutdated() const {
        return m_hadLog && m_textThatRan && *m_textThatRan != document.source().text;
    }

    void applyFix() {
        if (m_hadLog && !isLogOutdated())
            m_textThatRan = document.source().text;
        edit(withLineFeeds(openProblem().fix.value().script));
    }

    void edit(const QString& script) {
        document.setText(script);
        m_opensWorst = true;
        workspace.bringForward(panels.source);
    }

    StoppableJob<Result<Diagnosis>> m_job;
    StoppableJob<QList<Remark>> m_marking;
    QTimer m_pause;
    QMetaObject::Connection m_waiting;
    Diagnosis m_diagnosis;
    std::optional<DataSource> m_measured;
    bool m_isDue = false;
    bool m_hadLog = document.options().summary.has_value();
    /// The script before the first fix, of which the log tells. Undo may bring it back.
    std::optional<QString> m_textThatRan;
    /// The user has chosen nothing yet, so a warning may come to the front.
    bool m_leads = !workspace.hasBookmark();
    /// What has changed is more than an edit, so the problem that was open need not stay so.
    bool m_opensWorst = true;
    bool m_isShowing = false;
    bool m_expectsStep = false;
};

} // namespace

Feature* newAdvising(Workspace& workspace) {
    return new Advising(workspace);
}

} // namespace pigscope
