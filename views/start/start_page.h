#pragma once

#include <QScrollArea>

class QVBoxLayout;

namespace pigscope {

struct RecentFile {
    QString path;
    /// What was last found in it.
    QString note;
};

struct CourseStop {
    QString title;
    bool isSolved = false;
    /// "step 3 of 5", of a lesson that was begun and is not solved.
    QString reached;
};

/// What the window shows when nothing is open: the ways to begin, recent files, samples and the lessons.
class StartPage : public QScrollArea {
    Q_OBJECT

public:
    explicit StartPage(QWidget* parent = nullptr);

    void setRecentFiles(const QList<RecentFile>& files);
    void setCourse(const QList<CourseStop>& lessons);

signals:
    void openRequested();
    void folderRequested();
    void newScriptRequested();
    void lessonChosen(qsizetype lesson);
    void fileChosen(const QString& path);

private:
    [[nodiscard]] QWidget* dropZone();
    void addShowcases();
    [[nodiscard]] QWidget* allSamples();

    QVBoxLayout* m_column = nullptr;
    QWidget* m_recent;
    QWidget* m_course;
    QWidget* m_allSamples = nullptr;
};

} // namespace pigscope
