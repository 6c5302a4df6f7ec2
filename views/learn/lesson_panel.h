#pragma once

#include <QPointer>
#include <QWidget>

class QPushButton;
class QScrollArea;
class QVBoxLayout;

namespace pigscope {

class TaskCard;
struct Term;

/// Where a step stands in the course.
struct LessonPlace {
    /// "Lesson 4".
    QString name;
    /// From 0.
    qsizetype step = 0;
    qsizetype steps = 1;
    /// The text of the button that goes on.
    QString onward;
};

/// One step of a lesson: its text, its question or challenge, and the way on. Texts are Markdown.
class LessonPanel : public QWidget {
    Q_OBJECT

public:
    LessonPanel(const LessonPlace& place, const QString& heading, const QString& text);

    void addFigure(QWidget* figure);
    void addTask(TaskCard* card);
    /// What follows the task, in place of what did. It may be empty.
    void setAfterwards(const QString& text);
    /// It stands under all the text.
    [[nodiscard]] QPushButton* addLink(const QString& text, const QString& name);
    void setCanGoOn(bool canGoOn);

signals:
    void turned(int by);
    void closeRequested();
    void glossaryRequested();

private:
    [[nodiscard]] QLayout* head(const LessonPlace& place) const;
    [[nodiscard]] QWidget* prose(const QString& markdown, const QString& earlier = {}) const;
    void showTerm(const Term& term);
    void scrollToTask();

    QString m_text;
    QScrollArea* m_area;
    QVBoxLayout* m_parts;
    QVBoxLayout* m_links;
    QVBoxLayout* m_foot;
    QPushButton* m_next;
    QPointer<QWidget> m_task;
    QPointer<QWidget> m_afterwards;
    QPointer<QWidget> m_term;
};

/// All terms, in a window of their own.
void showGlossary(QWidget* parent);

} // namespace pigscope
