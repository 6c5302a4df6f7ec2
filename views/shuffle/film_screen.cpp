#include "views/shuffle/film_screen.h"

#include "views/style/application_style.h"
#include "views/style/theme.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

namespace pigscope {

FilmScreen::FilmScreen(QWidget* parent) : QWidget(parent) {
    setObjectName("filmScreen");
    setAccessibleName("Picture of the shuffle");
    setMinimumHeight(80);
    m_glide.setDuration(moveMilliseconds);
    m_rest.setSingleShot(true);
    connect(&m_glide, &QVariantAnimation::valueChanged, this, [this](const QVariant& time) {
        m_time = time.toReal();
        update();
    });
    connect(&m_rest, &QTimer::timeout, this, [this] { goTo(m_moment + 1); });
}

void FilmScreen::setFilm(const Film& film, FilmMode mode, int moment) {
    m_film = film;
    m_options.mode = mode;
    m_boardRoom = {};
    standAt(moment);
    restOrStop();
}

void FilmScreen::setShowsBytes(bool showsBytes) {
    m_options.showsBytes = showsBytes;
    m_boardRoom = {};
    update();
}

const Storyboard& FilmScreen::board() const {
    if (std::exchange(m_boardRoom, size()) != size())
        m_board = storyboardOf(m_film, {m_options.mode, size(), m_options.showsBytes});
    return m_board;
}

void FilmScreen::standAt(int moment) {
    m_glide.stop();
    m_moment = m_from = m_to = moment;
    m_time = 1;
    update();
}

void FilmScreen::goTo(int moment) {
    const int earlier = m_moment;
    standAt(std::clamp(moment, 0, m_last));
    if (m_glides && m_moment != earlier) {
        // Going back is the same move in reverse, so that a chip returns the way it came.
        const bool isForward = m_moment > earlier;
        std::tie(m_from, m_to) = std::minmax(earlier, m_moment);
        m_glide.setStartValue(isForward ? 0.0 : 1.0);
        m_glide.setEndValue(isForward ? 1.0 : 0.0);
        m_glide.start();
        m_time = isForward ? 0 : 1;
    }
    restOrStop();
}

void FilmScreen::scrubTo(qreal time) {
    time = std::clamp<qreal>(time, 0, m_last);
    standAt(qRound(time));
    m_from = static_cast<int>(time);
    m_to = std::min(m_from + 1, m_last);
    m_time = time - m_from;
    setPlaying(false);
}

void FilmScreen::setPlaying(bool plays) {
    m_plays = plays;
    m_pause.reset();
    if (plays)
        goTo(m_moment == m_last ? 0 : m_moment + 1);
    else
        restOrStop();
}

void FilmScreen::playOn(int until) {
    m_pause = until;
    m_plays = true;
    restOrStop();
}

void FilmScreen::restOrStop() {
    m_plays = m_plays && m_moment < std::min(m_last, m_pause.value_or(m_last));
    if (m_plays)
        m_rest.start(moveMilliseconds + restMilliseconds(board().frames[m_moment]));
    else
        m_rest.stop();
    emit changed();
}

QList<SceneShape> FilmScreen::shapes() const {
    return m_film.reels.isEmpty() ? QList<SceneShape>()
                                  : shapesBetween(board().frames[m_from], board().frames[m_to], m_time);
}

bool FilmScreen::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto* request = static_cast<QHelpEvent*>(event);
    QString tip;
    for (const SceneShape& shape : shapes()) {
        if (!shape.wholeText.isEmpty() &&
            shape.rect.contains(QPointF(request->pos()) * board().size.width() / width()))
            tip = plainToolTip(shape.wholeText);
    }
    QToolTip::showText(request->globalPos(), tip, this);
    return true;
}

void FilmScreen::paintEvent(QPaintEvent*) {
    if (m_film.reels.isEmpty())
        return;
    QPainter painter(this);
    const qreal scale = width() / board().size.width();
    painter.scale(scale, scale);
    paintShapes(painter, shapes(), Theme::of(palette()));
}

} // namespace pigscope
