#include "views/shuffle/shuffle_player.h"

#include "views/panels/placeholder.h"
#include "views/shuffle/film_screen.h"
#include "views/shuffle/player_controls.h"
#include "views/style/application_style.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QStackedLayout>

namespace pigscope {
namespace {

constexpr int playerMargin = 14;

/// Where a fault first shows.
ShufflePhase phaseOfFault(ShuffleFault fault) {
    return fault == ShuffleFault::GroupingReadsIndex ? ShufflePhase::Group
           : fault == ShuffleFault::SortIgnoresIndex ? ShufflePhase::Sort
                                                     : ShufflePhase::Partition;
}

} // namespace

ShufflePlayer::ShufflePlayer(QWidget* parent)
    : QWidget(parent), m_controls(new PlayerControls(this)), m_screen(new FilmScreen),
      m_message(new Placeholder("shuffleMessage")), m_stack(new QStackedLayout),
      m_sentence(paragraphLabel({})) {
    setObjectName("shuffle");
    setAccessibleName("Shuffle player");
    setFocusPolicy(Qt::StrongFocus);
    m_sentence->setObjectName("shuffleSentence");
    m_sentence->setFont(sansFont(15));
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(playerMargin, 8, playerMargin, 8);
    column->setSpacing(4);
    // Its bars shorten their titles in place of widening the window.
    column->setSizeConstraint(QLayout::SetNoConstraint);
    column->addWidget(m_controls->top());
    column->addLayout(m_stack, 1);
    // A stack that has no parent yet would show its first page as a window.
    m_stack->addWidget(m_message);
    m_stack->addWidget(m_screen);
    column->addWidget(m_sentence);
    column->addWidget(m_controls->bottom());
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    connectControls();
    showMessage({}, Tone::Plain);
}

void ShufflePlayer::connectControls() {
    connect(m_screen, &FilmScreen::changed, this, &ShufflePlayer::showMoment);
    connect(m_controls, &PlayerControls::closeRequested, this, &ShufflePlayer::closeRequested);
    connect(m_controls, &PlayerControls::subjectChosen, this, &ShufflePlayer::subjectChosen);
    connect(m_controls, &PlayerControls::wished, this, &ShufflePlayer::wish);
    connect(m_controls, &PlayerControls::momentChosen, this, &ShufflePlayer::goTo);
    connect(m_controls, &PlayerControls::scrubbed, m_screen, &FilmScreen::scrubTo);
    connect(m_controls, &PlayerControls::bytesToggled, m_screen, &FilmScreen::setShowsBytes);
    connect(m_controls, &PlayerControls::phaseChosen, this,
            [this](ShufflePhase chosen) { goTo(startOf(chosen)); });
    connect(m_controls, &PlayerControls::stepped, this, [this](int by) { goTo(m_screen->moment() + by); });
    connect(m_controls, &PlayerControls::playToggled, this,
            [this] { m_screen->setPlaying(!m_screen->isPlaying()); });
    connect(m_controls, &PlayerControls::modeChosen, this, [this](FilmMode chosen) {
        m_mode = chosen;
        load(phase());
    });
}

void ShufflePlayer::wish(const FilmWishes& wishes) {
    const bool breaks = wishes.fault != m_wishes.fault && wishes.fault != ShuffleFault::None;
    // A plain join does not mind the order of a key's rows, so there would be nothing to watch.
    const bool needsStream =
        breaks && wishes.fault == ShuffleFault::SortIgnoresIndex && mode() == FilmMode::Plain;
    m_cue = {.phase = breaks ? phaseOfFault(wishes.fault) : std::min(phase(), ShufflePhase::Sort),
             .mode = needsStream ? FilmMode::Optimized : m_mode,
             .plays = breaks,
             .hidesOutcome = m_hidesOutcome};
    m_wishes = wishes;
    emit wishesChanged();
}

void ShufflePlayer::cue(const ShuffleCue& cue) {
    m_cue = cue;
    if (const FilmWishes wishes{cue.fault}; std::exchange(m_wishes, wishes) != wishes)
        emit wishesChanged();
    followCue();
}

void ShufflePlayer::followCue() {
    if (!m_cue || !m_film || m_awaitsFilm || !isVisible())
        return;
    const ShuffleCue wanted = *m_cue;
    m_cue.reset();
    m_mode = wanted.mode;
    m_hidesOutcome = wanted.hidesOutcome;
    m_screen->setPlaying(false);
    load(wanted.phase);
    if (wanted.plays)
        m_screen->playOn(lastMoment());
}

void ShufflePlayer::revealOutcome() {
    if (m_cue)
        m_cue->hidesOutcome = false;
    if (!std::exchange(m_hidesOutcome, false) || m_moments.isEmpty())
        return;
    m_screen->setLastMoment(lastMoment());
    m_controls->setFilm(film(), mode(), false);
    showMoment();
}

bool ShufflePlayer::turnPhase(int by) {
    if (!m_film || m_moments.isEmpty())
        return false;
    const int moment = m_screen->moment();
    if (moment == (by < 0 ? 0 : lastMoment()))
        return false;
    if (by < 0) {
        goTo(startOf(m_moments[std::max(startOf(phase()) - 1, 0)].phase));
    } else if (m_screen->isPlaying() && moment < endOf(phase())) {
        goTo(endOf(phase()));
    } else {
        goTo(moment + 1);
        m_screen->playOn(endOf(phase()));
    }
    return true;
}

void ShufflePlayer::setSubjects(const QList<FilmSubject>& subjects, const std::optional<FilmSubject>& chosen) {
    // An edit of the script gives the same subject a new id.
    if (m_subject && (!chosen || chosen->title != m_subject->title) && !m_cue) {
        m_wishes = {};
        m_mode.reset();
    }
    m_subject = chosen;
    m_controls->setSubjects(subjects, chosen);
}

void ShufflePlayer::setAnimates(bool animates) {
    m_screen->setGlides(animates);
}

void ShufflePlayer::awaitFilm() {
    m_awaitsFilm = true;
    m_screen->setPlaying(false);
}

void ShufflePlayer::showFilm(const Film& film) {
    m_awaitsFilm = false;
    m_moments.clear();
    m_film = film;
    m_stack->setCurrentWidget(m_screen);
    if (!m_cue)
        m_cue = {.mode = m_mode, .hidesOutcome = m_hidesOutcome};
    followCue();
}

void ShufflePlayer::showMessage(const QString& text, Tone tone, const QList<Remedy>& remedies) {
    m_film.reset();
    m_moments.clear();
    m_screen->setPlaying(false);
    m_message->setMessage(text, tone, remedies);
    m_stack->setCurrentWidget(m_message);
    m_sentence->clear();
    m_controls->setFilm(nullptr, mode(), false);
}

FilmMode ShufflePlayer::mode() const {
    return m_mode.value_or(m_film ? m_film->modeOfPlan : FilmMode::Plain);
}

bool ShufflePlayer::showsBytes() const {
    return m_screen->showsBytes();
}

const Reel* ShufflePlayer::reel() const {
    return m_moments.isEmpty() || !m_film ? nullptr : &m_film->reels[m_reel];
}

const Beat* ShufflePlayer::beat() const {
    return reel() ? &reel()->beats[m_moments[m_screen->moment()].beats.last()] : nullptr;
}

ShufflePhase ShufflePlayer::phase() const {
    return m_moments.value(m_screen->moment()).phase;
}

int ShufflePlayer::startOf(ShufflePhase phase) const {
    const auto found = std::ranges::lower_bound(m_moments, phase, {}, &FilmMoment::phase);
    return std::min(static_cast<int>(found - m_moments.begin()), lastMoment());
}

int ShufflePlayer::endOf(ShufflePhase phase) const {
    const auto next = std::ranges::upper_bound(m_moments, phase, {}, &FilmMoment::phase);
    return std::min(static_cast<int>(next - m_moments.begin()) - 1, lastMoment());
}

int ShufflePlayer::lastMoment() const {
    return static_cast<int>(
        m_moments.size() - 1 -
        (m_hidesOutcome ? std::ranges::count(m_moments, ShufflePhase::Reduce, &FilmMoment::phase) : 0));
}

void ShufflePlayer::load(ShufflePhase phase) {
    const Film& shown = m_film.value();
    m_moments = momentsOf(shown, mode());
    m_reel = shown.reelsIn(mode()).last();
    m_controls->setFilm(&shown, mode(), m_hidesOutcome);
    fitSentence();
    m_screen->setLastMoment(lastMoment());
    m_screen->setFilm(shown, mode(), startOf(phase));
}

void ShufflePlayer::goTo(int moment) {
    m_screen->setPlaying(false);
    m_screen->goTo(moment);
}

void ShufflePlayer::showMoment() {
    if (m_moments.isEmpty())
        return;
    const int moment = m_screen->moment();
    const bool waits = m_hidesOutcome && moment == lastMoment();
    const QString sentence =
        m_moments[moment].sentences.join('\n') + (waits ? " Answer the question to see the rest." : "");
    m_controls->setMoment(phase(), moment, lastMoment(), static_cast<int>(m_moments.size()),
                          m_screen->isPlaying());
    if (sentence != m_sentence->text()) {
        m_sentence->setText(sentence);
        // A screen reader says the description of what has the focus.
        setAccessibleDescription(sentence);
    }
    m_screen->setAccessibleDescription(stateText(*reel(), *beat()));
}

/// As high as the longest needs, so that the picture does not jump.
void ShufflePlayer::fitSentence() {
    m_sentence->ensurePolished();
    const QFontMetrics metrics = m_sentence->fontMetrics();
    int height = 2 * metrics.lineSpacing();
    for (const FilmMoment& moment : std::as_const(m_moments))
        height = std::max(height, metrics
                                      .boundingRect({0, 0, width() - 2 * playerMargin, 0}, Qt::TextWordWrap,
                                                    moment.sentences.join('\n'))
                                      .height());
    m_sentence->setFixedHeight(height + 4);
}

void ShufflePlayer::resizeEvent(QResizeEvent*) {
    m_controls->fitTo(width() - 2 * playerMargin);
    fitSentence();
}

void ShufflePlayer::showEvent(QShowEvent* event) {
    if (!event->spontaneous())
        emit visibilityChanged(true);
    followCue();
}

void ShufflePlayer::hideEvent(QHideEvent* event) {
    m_screen->setPlaying(false);
    if (!event->spontaneous())
        emit visibilityChanged(false);
}

void ShufflePlayer::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    if (key == Qt::Key_Escape)
        return emit closeRequested();
    if (!m_film || (event->modifiers() & ~Qt::KeypadModifier))
        return event->ignore();
    const qsizetype number = key - Qt::Key_1;
    if (number >= 0 && number < m_film->phases().size())
        return goTo(startOf(m_film->phases().at(number)));
    switch (key) {
    case Qt::Key_Space: return m_screen->setPlaying(!m_screen->isPlaying());
    case Qt::Key_Left: return goTo(m_screen->moment() - 1);
    case Qt::Key_Right: return goTo(m_screen->moment() + 1);
    case Qt::Key_Home: return goTo(0);
    case Qt::Key_End: return goTo(lastMoment());
    case Qt::Key_PageUp: return void(turnPhase(-1));
    case Qt::Key_PageDown: return void(turnPhase(1));
    case Qt::Key_B: return m_controls->toggleBytes();
    default: event->ignore();
    }
}

} // namespace pigscope
