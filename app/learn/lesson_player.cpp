#include "app/learn/lesson_player.h"

#include "app/dialogs/dialogs.h"
#include "app/window/main_window.h"
#include "core/base/wording.h"
#include "core/learn/rule_book.h"
#include "core/passes/pipeline.h"
#include "views/learn/lesson_panel.h"
#include "views/style/application_style.h"
#include "views/teaching/handout.h"

#include <QFileDialog>
#include <QMenu>
#include <QStatusBar>

namespace pigscope {

LessonPlayer::LessonPlayer(MainWindow& window, const Surroundings& surroundings)
    : QObject(&window), m_window(window), m_surroundings(surroundings),
      m_lessons(readLessons(builtInLessons).lessons), m_showFaults(new QAction(surroundings.actions.learnMenu)),
      m_lesson(window, surroundings.preferences), m_explanation(window, surroundings.preferences) {
    const Actions& actions = surroundings.actions;
    auto* glossary = new QAction("&Glossary", actions.learnMenu);
    glossary->setObjectName("glossary");
    actions.learnMenu->insertAction(actions.rulesMenu->menuAction(), glossary);
    m_showFaults->setObjectName("lessonFaults");
    m_showFaults->setVisible(false);
    actions.learnMenu->insertAction(actions.handout, m_showFaults);
    connect(glossary, &QAction::triggered, this, [this] { showGlossary(&m_window); });
    connect(m_showFaults, &QAction::triggered, this, [this] { emit foundFaults(m_faults); });
    connect(actions.openLessons, &QAction::triggered, this, &LessonPlayer::openFolder);
    connect(actions.handout, &QAction::triggered, this, &LessonPlayer::exportHandout);
    for (const Pass* pass : allPasses()) {
        QMenu* criteria = actions.rulesMenu->addMenu(pass->info().title);
        for (const Criterion* criterion : pass->criteria())
            criteria->addAction(criterion->title, this, [this, criterion] { explain(criterion); });
    }
    connectSessions();
    fillMenu();
}

void LessonPlayer::connectSessions() {
    for (const LessonSession* session : {&m_lesson, &m_explanation}) {
        connect(session, &LessonSession::failed, this, &LessonPlayer::failed);
        connect(session, &LessonSession::busyChanged, this, [this] {
            follow(m_window.current());
            emit busyChanged();
        });
    }
    connect(&m_lesson, &LessonSession::progressed, this, [this] {
        fillMenu();
        emit progressed();
    });
    connect(&m_lesson, &LessonSession::finished, this, [this] {
        if (indexOfLesson() + 1 < m_lessons.size())
            resume(indexOfLesson() + 1);
        else
            m_lesson.close();
    });
    connect(&m_explanation, &LessonSession::finished, &m_explanation, &LessonSession::close);
    connect(&m_explanation, &LessonSession::closed, this, [this] {
        if (m_asker)
            emit tabWanted(m_asker);
    });
}

void LessonPlayer::fillMenu() {
    QMenu* menu = m_surroundings.actions.learnMenu;
    while (m_lessonActions.size() > m_lessons.size())
        delete m_lessonActions.takeLast();
    while (m_lessonActions.size() < m_lessons.size()) {
        auto* action = new QAction(menu);
        connect(action, &QAction::triggered, this, [this, index = m_lessonActions.size()] { resume(index); });
        menu->insertAction(menu->actions().at(m_lessonActions.size()), action);
        m_lessonActions << action;
    }
    const QList<CourseStop> stops = course();
    for (qsizetype index = 0; index < stops.size(); ++index) {
        const CourseStop& stop = stops[index];
        // What follows a tab stands at the right, where a shortcut would.
        m_lessonActions[index]->setText(phrase("%1. %2\t%3", index + 1, withoutMnemonics(oneLine(stop.title)),
                                               stop.isSolved ? QString("✓") : stop.reached));
        m_lessonActions[index]->setObjectName("lesson-" + QFileInfo(m_lessons[index].path).completeBaseName());
    }
}

QList<CourseStop> LessonPlayer::course() const {
    QList<CourseStop> stops;
    for (const Lesson& lesson : m_lessons) {
        const LessonProgress progress = m_surroundings.preferences.lessons.value(lesson.path);
        const qsizetype steps = lesson.steps.size();
        stops << CourseStop{lesson.title, progress.isSolved,
                            progress.step > 0 && !progress.isSolved
                                ? phrase("step %1 of %2", std::min<qsizetype>(progress.step + 1, steps), steps)
                                : QString()};
    }
    return stops;
}

void LessonPlayer::openFolder() {
    const QString path = QFileDialog::getExistingDirectory(&m_window, "A Folder of Lessons");
    if (path.isEmpty())
        return;
    const LessonFolder folder = readLessons(path);
    m_lessons = readLessons(builtInLessons).lessons + folder.lessons;
    fillMenu();
    setFaults(folder.errors);
    m_checking.start(
        [folder](JobControl& control) {
            QList<Diagnostic> faults = folder.errors;
            for (const Lesson& lesson : folder.lessons)
                faults << faultsInPlaying(lesson, &control.cancelled);
            return faults;
        },
        [this, count = folder.lessons.size()](const QList<Diagnostic>& faults) {
            setFaults(faults);
            const qsizetype first = m_lessons.size() - count;
            // Failing to begin would put one fault in the place of all.
            if (count > 0 && std::ranges::none_of(faults, [&](const Diagnostic& fault) {
                    return fault.location == m_lessons[first].steps.first().source;
                }))
                resume(first);
            emit busyChanged();
        });
    emit busyChanged();
}

void LessonPlayer::setFaults(const QList<Diagnostic>& faults) {
    m_faults = faults;
    m_showFaults->setText(phrase("Show the Folder's %1", counted(faults.size(), "Fault")));
    m_showFaults->setVisible(!faults.isEmpty());
    emit foundFaults(faults);
}

void LessonPlayer::resume(qsizetype lesson) {
    m_lesson.start({m_lessons[lesson], phrase("Lesson %1", lesson + 1),
                    lesson + 1 < m_lessons.size() ? "Next Lesson" : "Done"});
}

void LessonPlayer::explain(const Criterion* criterion) {
    const Result<Lesson> lesson = lessonOn(*criterion);
    if (!lesson) {
        emit failed(lesson.error());
        return;
    }
    if (inFront() != &m_explanation)
        m_asker = m_window.current();
    m_explanation.start(
        {*lesson, "Criterion", m_asker && m_asker == m_lesson.tab() ? "Back to the Lesson" : "Done"});
}

LessonSession* LessonPlayer::inFront() {
    const Workspace* front = m_window.current();
    return !front                         ? nullptr
           : front == m_lesson.tab()      ? &m_lesson
           : front == m_explanation.tab() ? &m_explanation
                                          : nullptr;
}

/// Past the end, for a lesson of a folder that has since been replaced.
qsizetype LessonPlayer::indexOfLesson() const {
    return std::ranges::find(m_lessons, m_lesson.sitting().lesson.path, &Lesson::path) - m_lessons.begin();
}

QString LessonPlayer::summaryOf(const Workspace* tab) const {
    if (tab && tab == m_explanation.tab())
        return "Criterion · " + m_explanation.sitting().lesson.title;
    const Sitting& sitting = m_lesson.sitting();
    return tab && tab == m_lesson.tab()
               ? phrase("%1 of %2 · %3", sitting.name, m_lessons.size(), oneLine(sitting.lesson.title))
               : QString();
}

void LessonPlayer::page(int by) {
    if (LessonSession* session = inFront())
        session->page(by);
}

void LessonPlayer::exportHandout() {
    const Lesson lesson = inFront()->sitting().lesson;
    const QString path = askWhereToSave(&m_window, "Export the Handout", lesson.path, "pdf", "html");
    if (path.isEmpty())
        return;
    m_exporting.start(
        [lesson, path, helper = m_surroundings.layoutHelper](JobControl& control) {
            return writeHandout(lesson, path, helper, &control.cancelled);
        },
        [this, path](const Result<void>& written) {
            if (written)
                m_window.statusBar()->showMessage("Exported " + path, 6000);
            else
                emit failed(written.error());
            emit busyChanged();
        });
    emit busyChanged();
}

void LessonPlayer::follow(const Workspace* front) {
    m_surroundings.actions.handout->setEnabled(front &&
                                               (front == m_lesson.tab() || front == m_explanation.tab()));
}

void LessonPlayer::cancel() {
    m_checking.cancel();
    m_exporting.cancel();
    m_lesson.cancel();
    m_explanation.cancel();
}

Activity LessonPlayer::activity() const {
    return Activity::when(m_lesson.isBusy() || m_explanation.isBusy() || m_checking.isBusy() ||
                              m_exporting.isBusy(),
                          m_exporting.isBusy() ? Doing::WritingHandout : Doing::Lesson);
}

} // namespace pigscope
