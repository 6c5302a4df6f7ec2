#pragma once

#include "app/learn/lesson_session.h"
#include "views/start/start_page.h"

namespace pigscope {

/// The course: its lessons in the Learn menu, the one that is being played, and a criterion's explanation.
class LessonPlayer : public QObject {
    Q_OBJECT

public:
    LessonPlayer(MainWindow& window, const Surroundings& surroundings);

    [[nodiscard]] QList<CourseStop> course() const;
    /// Where the learner left it.
    void resume(qsizetype lesson);
    /// In a tab of its own, so that a lesson stays as it is.
    void explain(const Criterion* criterion);
    /// Turns the lesson in front, for a presenter.
    void page(int by);
    void follow(const Workspace* front);
    void cancel();
    [[nodiscard]] Activity activity() const;
    /// "Lesson 4 of 14 · Its title", or nothing if the tab is not the lesson's.
    [[nodiscard]] QString summaryOf(const Workspace* tab) const;

signals:
    void busyChanged();
    /// The learner has done something that a crash must not lose.
    void progressed();
    void failed(const pigscope::Diagnostic& error);
    void foundFaults(const QList<pigscope::Diagnostic>& errors);
    void tabWanted(pigscope::Workspace* tab);

private:
    /// Null if the tab in front is not of a lesson or an explanation.
    [[nodiscard]] LessonSession* inFront();
    [[nodiscard]] qsizetype indexOfLesson() const;
    void connectSessions();
    void fillMenu();
    void openFolder();
    void setFaults(const QList<Diagnostic>& faults);
    void exportHandout();

    MainWindow& m_window;
    const Surroundings& m_surroundings;
    QList<Lesson> m_lessons;
    QList<QAction*> m_lessonActions;
    /// Of the folder that was opened last. The menu offers them for as long as there are any.
    QList<Diagnostic> m_faults;
    QAction* m_showFaults;
    LessonSession m_lesson;
    LessonSession m_explanation;
    /// Where the explanation leads back to.
    QPointer<Workspace> m_asker;
    StoppableJob<QList<Diagnostic>> m_checking;
    StoppableJob<Result<void>> m_exporting;
};

} // namespace pigscope
