#pragma once

#include "app/workspace/workspace.h"
#include "core/learn/lesson_page.h"

#include <QPointer>

namespace pigscope {

class ChallengeCard;
class LessonPanel;
class MainWindow;
class QuestionCard;

/// A lesson, and what the course around it adds.
struct Sitting {
    Lesson lesson;
    /// "Lesson 4".
    QString name;
    /// The text of the last step's button.
    QString onward;
};

/// Plays one lesson at a time, in a tab that it sets up anew for each step.
class LessonSession : public QObject {
    Q_OBJECT

public:
    LessonSession(MainWindow& window, Preferences& preferences);

    /// Where the learner left it.
    void start(const Sitting& sitting);
    /// For a presenter: forward shows a standing question's answer before it goes on. It never ends the lesson.
    void page(int by);
    void close();
    void cancel();

    /// Null while no lesson is open.
    [[nodiscard]] Workspace* tab() const { return m_tab; }
    [[nodiscard]] const Sitting& sitting() const { return m_sitting; }
    [[nodiscard]] bool isBusy() const { return m_preparing.isBusy() || m_judging.isBusy(); }

signals:
    void busyChanged();
    /// The learner has done something that a crash must not lose.
    void progressed();
    void failed(const pigscope::Diagnostic& error);
    void finished();
    void closed();

private:
    struct Prepared {
        LessonPage page;
        /// For the tab, where the learner may look at the other engine too.
        Inspection everyEngine;
    };

    [[nodiscard]] const LessonStep& step() const { return m_sitting.lesson.steps[m_step]; }
    LessonProgress& progress();
    void turn(int by);
    void goTo(const Sitting& sitting, qsizetype index, const std::function<void()>& arrived);
    void show(const Prepared& prepared);
    void setUpTab(const Inspection& everyEngine);
    void setUpQuestion();
    void setUpChallenge();
    void followEdits();
    void answer(const std::optional<QString>& given);
    void offerLinks();
    void check(ChallengeCard* card);

    MainWindow& m_window;
    Preferences& m_preferences;
    Sitting m_sitting;
    qsizetype m_step = 0;
    std::optional<LessonPage> m_page;
    QPointer<Workspace> m_tab;
    QPointer<LessonPanel> m_panel;
    /// Until it is answered.
    QPointer<QuestionCard> m_question;
    /// By step, so that going back does not ask again.
    QHash<qsizetype, std::optional<QString>> m_answers;
    /// For an explanation, which is no file and is not remembered.
    LessonProgress m_scratch;
    StoppableJob<Result<Prepared>> m_preparing;
    StoppableJob<Result<QList<Goal>>> m_judging;
};

} // namespace pigscope
