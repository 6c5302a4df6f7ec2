#pragma once

#include "views/shuffle/storyboard.h"

#include <QTimer>
#include <QVariantAnimation>
#include <QWidget>

namespace pigscope {

/// Paints a film at any time, and is its clock: it glides from moment to moment, and plays on by itself.
class FilmScreen : public QWidget {
    Q_OBJECT

public:
    explicit FilmScreen(QWidget* parent = nullptr);

    void setFilm(const Film& film, FilmMode mode, int moment);
    void setShowsBytes(bool showsBytes);
    void setGlides(bool glides) { m_glides = glides; }
    /// It goes no further.
    void setLastMoment(int last) { m_last = last; }

    void goTo(int moment);
    /// Stands at a time between two moments.
    void scrubTo(qreal time);
    /// Play takes its first step at once, and at the end begins again.
    void setPlaying(bool plays);
    /// Plays once the present sentence has been read, and pauses at that moment.
    void playOn(int until);

    [[nodiscard]] int moment() const { return m_moment; }
    [[nodiscard]] bool isPlaying() const { return m_plays; }
    [[nodiscard]] bool showsBytes() const { return m_options.showsBytes; }
    [[nodiscard]] QList<SceneShape> shapes() const;

signals:
    /// The moment, or whether it plays.
    void changed();

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    [[nodiscard]] const Storyboard& board() const;
    void standAt(int moment);
    void restOrStop();

    Film m_film;
    StoryboardOptions m_options;
    /// Made when it is first needed at each size.
    mutable Storyboard m_board;
    mutable QSize m_boardRoom;
    int m_moment = 0;
    int m_last = 0;
    std::optional<int> m_pause;
    /// What is painted is that far from one keyframe to another.
    int m_from = 0;
    int m_to = 0;
    qreal m_time = 1;
    bool m_plays = false;
    bool m_glides = true;
    QVariantAnimation m_glide;
    QTimer m_rest;
};

} // namespace pigscope
