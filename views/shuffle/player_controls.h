#pragma once

#include "core/film/subjects.h"

#include <QWidget>

class QLabel;
class QSlider;
class QTabBar;
class QToolButton;

namespace pigscope {

/// The bar above the player's picture and the bar under it. They only ask: the player sets what they show.
class PlayerControls : public QObject {
    Q_OBJECT

public:
    explicit PlayerControls(QWidget* player);

    [[nodiscard]] QWidget* top() const { return m_top; }
    [[nodiscard]] QWidget* bottom() const { return m_bottom; }

    void setSubjects(const QList<FilmSubject>& subjects, const std::optional<FilmSubject>& chosen);
    /// Null while there is none.
    void setFilm(const Film* film, FilmMode mode, bool hidesOutcome);
    void setMoment(ShufflePhase phase, int moment, int last, int count, bool plays);
    /// Shortens the titles where the bar would not fit.
    void fitTo(int width);
    void toggleBytes();

signals:
    void closeRequested();
    void subjectChosen(const pigscope::FilmSubject& subject);
    void phaseChosen(pigscope::ShufflePhase phase);
    void modeChosen(pigscope::FilmMode mode);
    void wished(const pigscope::FilmWishes& wishes);
    void stepped(int by);
    void playToggled();
    /// While the slider is dragged, in moments.
    void scrubbed(qreal time);
    void momentChosen(int moment);
    void bytesToggled(bool shows);

private:
    QWidget* makeTop();
    QWidget* makeBottom();
    void fillMenus(const Film& film);

    QToolButton* m_back;
    QTabBar* m_phases;
    QTabBar* m_modes;
    QToolButton* m_subject;
    QLabel* m_notes;
    QToolButton* m_previous;
    QToolButton* m_play;
    QToolButton* m_next;
    QSlider* m_clock;
    QToolButton* m_stream;
    QToolButton* m_break;
    QToolButton* m_bytes;
    QWidget* m_top;
    QWidget* m_bottom;
    QList<ShufflePhase> m_phaseList;
    QStringList m_phaseTitles;
};

} // namespace pigscope
