#pragma once

#include "core/film/subjects.h"
#include "views/panels/remedy.h"
#include "views/style/theme.h"

#include <QWidget>

class QLabel;
class QStackedLayout;

namespace pigscope {

class FilmScreen;
class Placeholder;
class PlayerControls;

/// Plays a film of a shuffle. It runs nothing itself: it says what it wishes, and is given the film.
class ShufflePlayer : public QWidget {
    Q_OBJECT

public:
    explicit ShufflePlayer(QWidget* parent = nullptr);

    /// Opens there, now or when the film has come.
    void cue(const ShuffleCue& cue);
    /// Lets it go on past where `ShuffleCue::hidesOutcome` stopped it.
    void revealOutcome();
    /// For a presenter's remote. Forward plays a phase to its end, or skips there if it is playing already.
    /// Back goes to the start of the phase before. False at either end.
    bool turnPhase(int by);

    void setSubjects(const QList<FilmSubject>& subjects, const std::optional<FilmSubject>& chosen);
    /// What it shows is out of date, so it pauses, and keeps a cue for the film that is on its way.
    void awaitFilm();
    void showFilm(const Film& film);
    /// Whether chips glide, or jump for those who want no animation.
    void setAnimates(bool animates);
    void showMessage(const QString& text, Tone tone, const QList<Remedy>& remedies = {});

    [[nodiscard]] const FilmWishes& wishes() const { return m_wishes; }
    /// Null while it shows a message.
    [[nodiscard]] const Film* film() const { return m_film ? &*m_film : nullptr; }
    [[nodiscard]] const std::optional<FilmSubject>& subject() const { return m_subject; }
    [[nodiscard]] FilmMode mode() const;
    [[nodiscard]] bool showsBytes() const;
    /// What is on the screen: in Both, of the optimized way. Null without a film.
    [[nodiscard]] const Reel* reel() const;
    [[nodiscard]] const Beat* beat() const;

signals:
    void wishesChanged();
    void subjectChosen(const pigscope::FilmSubject& subject);
    void visibilityChanged(bool isShown);
    void closeRequested();

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void connectControls();
    void wish(const FilmWishes& wishes);
    /// Takes up the film in the present mode, at the start of that phase.
    void load(ShufflePhase phase);
    void followCue();
    void goTo(int moment);
    void showMoment();
    void fitSentence();
    [[nodiscard]] ShufflePhase phase() const;
    [[nodiscard]] int startOf(ShufflePhase phase) const;
    [[nodiscard]] int endOf(ShufflePhase phase) const;
    [[nodiscard]] int lastMoment() const;

    PlayerControls* m_controls;
    FilmScreen* m_screen;
    Placeholder* m_message;
    QStackedLayout* m_stack;
    QLabel* m_sentence;
    std::optional<FilmSubject> m_subject;
    std::optional<Film> m_film;
    QList<FilmMoment> m_moments;
    /// The reel that their last beats are of. The mode changes before its moments are made.
    int m_reel = 0;
    FilmWishes m_wishes;
    std::optional<FilmMode> m_mode;
    /// Where to begin the next film.
    std::optional<ShuffleCue> m_cue;
    bool m_hidesOutcome = false;
    bool m_awaitsFilm = false;
};

} // namespace pigscope
