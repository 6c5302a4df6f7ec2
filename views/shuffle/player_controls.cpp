#include "views/shuffle/player_controls.h"

#include "core/base/wording.h"
#include "views/style/application_style.h"
#include "views/style/theme.h"

#include <QBoxLayout>
#include <QLabel>
#include <QMenu>
#include <QMouseEvent>
#include <QPainter>
#include <QSlider>
#include <QStyle>
#include <QTabBar>
#include <QToolButton>

namespace pigscope {
namespace {

constexpr int ticksPerMoment = 32;

/// It goes to where it is pressed, and can be dragged on from there.
class Scrubber : public QSlider {
public:
    Scrubber() : QSlider(Qt::Horizontal) {}

protected:
    void mousePressEvent(QMouseEvent* event) override {
        setSliderDown(true);
        mouseMoveEvent(event);
    }

    void mouseMoveEvent(QMouseEvent* event) override {
        constexpr int handle = 14;
        if (isSliderDown())
            setSliderPosition(QStyle::sliderValueFromPosition(
                0, maximum(), qRound(event->position().x()) - handle / 2, width() - handle));
    }

    void mouseReleaseEvent(QMouseEvent*) override { setSliderDown(false); }
};

/// Its sign is a path, so it needs no font. A checked one shows a pause.
class TransportButton : public QToolButton {
public:
    enum class Sign { Back, Play, Forward };

    explicit TransportButton(Sign sign) : m_sign(sign) { setText(" "); }

    [[nodiscard]] QSize sizeHint() const override {
        return {qRound(36 * uiScale()), QToolButton::sizeHint().height()};
    }

protected:
    void paintEvent(QPaintEvent* event) override {
        QToolButton::paintEvent(event);
        const Theme& theme = Theme::of(palette());
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.translate(QRectF(rect()).center());
        painter.scale(m_sign == Sign::Back ? -uiScale() : uiScale(), uiScale());
        painter.setPen(Qt::NoPen);
        painter.setBrush(!isEnabled() ? theme.outline : m_sign == Sign::Play ? theme.accent.ink : theme.text);
        if (isChecked()) {
            painter.drawRects(QList<QRectF>{{-5, -5.5, 3.5, 11}, {1.5, -5.5, 3.5, 11}});
        } else if (m_sign == Sign::Play) {
            painter.drawPolygon(QPolygonF{{{-4, -6}, {6.5, 0}, {-4, 6}}});
        } else {
            painter.drawPolygon(QPolygonF{{{-5, -5}, {3, 0}, {-5, 5}}});
            painter.drawRect(QRectF(3, -5, 2, 10));
        }
    }

private:
    Sign m_sign;
};

QToolButton* namedButton(QToolButton* button, const QString& name, const QString& meaning,
                         const QString& key = {}) {
    button->setObjectName(name);
    button->setAccessibleName(meaning);
    button->setToolTip(key.isEmpty() ? meaning : phrase("%1 (%2)", meaning, key));
    button->setFocusPolicy(Qt::TabFocus);
    return button;
}

QToolButton* menuButton(const QString& name, const QString& meaning) {
    QToolButton* button = namedButton(new QToolButton, name, meaning);
    button->setMenu(new QMenu(button));
    button->setPopupMode(QToolButton::InstantPopup);
    return button;
}

void setMenuTitle(QToolButton* button, const QString& title) {
    button->setText(withoutMnemonics(title) + " ▾");
}

/// The menu may be in the middle of a click on one of its items, so they go later.
void emptyMenu(QToolButton* button) {
    for (QAction* action : button->menu()->actions()) {
        button->menu()->removeAction(action);
        action->deleteLater();
    }
}

QAction* addChoice(QToolButton* button, const QString& text, bool isChosen) {
    QAction* action = button->menu()->addAction(withoutMnemonics(text));
    action->setCheckable(true);
    action->setChecked(isChosen);
    return action;
}

void setTitles(QTabBar* bar, const QStringList& titles) {
    const QSignalBlocker quiet(bar);
    while (bar->count() > titles.size())
        bar->removeTab(bar->count() - 1);
    while (bar->count() < titles.size())
        bar->addTab({});
    for (int tab = 0; tab < titles.size(); ++tab)
        bar->setTabText(tab, titles[tab]);
}

} // namespace

PlayerControls::PlayerControls(QWidget* player)
    : QObject(player), m_back(namedButton(new QToolButton, "backToPlan", "Back to the plan", "Esc")),
      m_phases(segmentBar({})), m_modes(segmentBar({})), m_subject(menuButton("filmSubject", "What is played")),
      m_notes(paragraphLabel({}, TextRole::Muted)),
      m_previous(
          namedButton(new TransportButton(TransportButton::Sign::Back), "previousBeat", "Step back", "Left")),
      m_play(namedButton(new TransportButton(TransportButton::Sign::Play), "playShuffle", "Play or pause",
                         "Space")),
      m_next(namedButton(new TransportButton(TransportButton::Sign::Forward), "nextBeat", "Step forward",
                         "Right")),
      m_clock(new Scrubber), m_stream(menuButton("streamedInput", "Choose the input that streams")),
      m_break(menuButton("breakIt", "Break it and watch")),
      m_bytes(namedButton(new QToolButton, "showBytes", "Show the bytes that the sort compares", "B")),
      m_top(makeTop()), m_bottom(makeBottom()) {}

QWidget* PlayerControls::makeTop() {
    m_phases->setObjectName("shufflePhase");
    m_phases->setAccessibleName("Phase");
    m_modes->setObjectName("shuffleMode");
    m_modes->setAccessibleName("Way of doing it");
    m_notes->setObjectName("filmNotes");
    m_subject->setProperty("bare", true);
    m_subject->setStyleSheet("font-weight: 600");
    connect(m_back, &QToolButton::clicked, this, &PlayerControls::closeRequested);
    connect(m_phases, &QTabBar::currentChanged, this, [this](int tab) { emit phaseChosen(m_phaseList[tab]); });
    connect(m_phases, &QTabBar::tabBarClicked, this, [this](int tab) {
        if (tab >= 0 && tab == m_phases->currentIndex())
            emit phaseChosen(m_phaseList[tab]);
    });
    connect(m_modes, &QTabBar::currentChanged, this,
            [this](int tab) { emit modeChosen(static_cast<FilmMode>(tab)); });

    auto* top = new QWidget;
    auto* column = new QVBoxLayout(top);
    auto* switches = new QHBoxLayout;
    auto* about = new QHBoxLayout;
    column->setContentsMargins({});
    column->setSpacing(2);
    column->addLayout(switches);
    column->addLayout(about);
    switches->setSpacing(8);
    switches->addWidget(m_back);
    switches->addWidget(m_phases);
    switches->addStretch();
    switches->addWidget(m_modes);
    about->setSpacing(8);
    about->addWidget(m_subject);
    about->addWidget(m_notes, 1);
    for (QTabBar* bar : {m_phases, m_modes})
        bar->setFocusPolicy(Qt::TabFocus);
    return top;
}

QWidget* PlayerControls::makeBottom() {
    m_play->setCheckable(true);
    m_bytes->setCheckable(true);
    m_bytes->setText("Bytes");
    m_clock->setObjectName("shuffleClock");
    m_clock->setAccessibleName("Time");
    m_clock->setFocusPolicy(Qt::TabFocus);
    m_clock->setSingleStep(ticksPerMoment);
    m_clock->setPageStep(4 * ticksPerMoment);
    connect(m_previous, &QToolButton::clicked, this, [this] { emit stepped(-1); });
    connect(m_next, &QToolButton::clicked, this, [this] { emit stepped(1); });
    connect(m_play, &QToolButton::clicked, this, &PlayerControls::playToggled);
    connect(m_bytes, &QToolButton::toggled, this, &PlayerControls::bytesToggled);
    const auto followClock = [this] {
        const qreal time = static_cast<qreal>(m_clock->value()) / ticksPerMoment;
        if (m_clock->isSliderDown())
            emit scrubbed(time);
        else
            emit momentChosen(qRound(time));
    };
    connect(m_clock, &QSlider::valueChanged, this, followClock);
    connect(m_clock, &QSlider::sliderReleased, this, followClock);

    auto* bottom = new QWidget;
    auto* row = new QHBoxLayout(bottom);
    row->setContentsMargins({});
    row->setSpacing(6);
    for (QWidget* part : QList<QWidget*>{m_previous, m_play, m_next, m_clock, m_stream, m_break, m_bytes})
        row->addWidget(part, part == m_clock ? 1 : 0);
    row->insertSpacing(4, 8);
    row->insertSpacing(3, 8);
    return bottom;
}

void PlayerControls::setSubjects(const QList<FilmSubject>& subjects, const std::optional<FilmSubject>& chosen) {
    emptyMenu(m_subject);
    for (const FilmSubject& subject : subjects) {
        const QString line = subject.source.line > 0 ? phrase("\tline %1", subject.source.line) : QString();
        connect(addChoice(m_subject, subject.title + line, subject == chosen), &QAction::triggered, this,
                [this, subject] { emit subjectChosen(subject); });
    }
    m_subject->setVisible(chosen.has_value());
    m_subject->setText(chosen ? withoutMnemonics(chosen->title) + (subjects.size() > 1 ? " ▾" : "")
                              : QString());
}

void PlayerControls::fillMenus(const Film& film) {
    const Reel& optimized = film.reels.last();
    const auto offer = [&](QToolButton* button, const QString& text, const FilmWishes& wishes, bool isChosen) {
        connect(addChoice(button, text, isChosen), &QAction::triggered, this,
                [this, wishes] { emit wished(wishes); });
    };
    emptyMenu(m_stream);
    for (int input = 0; input < optimized.sources.size(); ++input) {
        const QString remark = input == 0 ? ", the first input: the original design's reverse order"
                               : input + 1 == optimized.sources.size() ? ", the last input, as Pig does"
                                                                       : "";
        offer(m_stream, optimized.sources[input] + remark, {film.wishes.fault, input},
              optimized.streamedInput == input);
    }
    setMenuTitle(m_stream,
                 "Streams " + oneLine(optimized.sources.value(optimized.streamedInput.value_or(0)), 12));

    emptyMenu(m_break);
    const std::initializer_list<std::pair<ShuffleFault, const char*>> faults = {
        {ShuffleFault::PartitionerReadsIndex, "Give the partitioner the input's index too"},
        {ShuffleFault::SortIgnoresIndex, "Take the input's index from the sort comparator"},
        {ShuffleFault::GroupingReadsIndex, "Give the grouping comparator the input's index too"},
        {ShuffleFault::None, "Break nothing"},
    };
    for (const auto& [fault, text] : faults)
        offer(m_break, text, {fault, film.wishes.streamedInput}, film.wishes.fault == fault);
    const bool isBroken = film.wishes.fault != ShuffleFault::None;
    setMenuTitle(m_break, isBroken ? "Broken" : "Break it and watch");
    const ToneColours red = Theme::of(m_break->palette()).red;
    m_break->setStyleSheet(isBroken ? phrase("QToolButton { color: %1; border-color: %1; background: %2; }",
                                             red.ink.name(), red.fill.name())
                                    : QString());
}

void PlayerControls::setFilm(const Film* film, FilmMode mode, bool hidesOutcome) {
    m_bottom->setVisible(film);
    m_phases->setVisible(film);
    m_modes->setVisible(film && film->reels.size() > 1);
    m_notes->setText(film ? film->notes.join(' ') : QString());
    setTone(m_notes, film && film->isMadeUp ? Tone::Blocking : Tone::Unknown);
    if (!film)
        return;
    m_phaseList = film->phases();
    m_phaseTitles.clear();
    for (const ShufflePhase phase : std::as_const(m_phaseList))
        m_phaseTitles << film->titleOf(phase);
    setTitles(m_modes, {film->reels.first().title, film->reels.last().title, "Both"});
    fitTo(m_top->width());
    const QSignalBlocker quietModes(m_modes);
    const QSignalBlocker quietPhases(m_phases);
    m_modes->setCurrentIndex(static_cast<int>(mode));
    for (int tab = 0; tab < m_phaseList.size(); ++tab)
        m_phases->setTabEnabled(tab, !hidesOutcome || m_phaseList[tab] != ShufflePhase::Reduce);
    fillMenus(*film);
    m_stream->setVisible(film->reels.last().handling == Handling::Streamed && mode != FilmMode::Plain);
    m_break->setVisible(film->canBreak);
    m_break->setEnabled(!hidesOutcome);
    m_bytes->setVisible(film->phases().contains(ShufflePhase::Sort));
}

void PlayerControls::setMoment(ShufflePhase phase, int moment, int last, int count, bool plays) {
    const QSignalBlocker quietPhases(m_phases);
    const QSignalBlocker quietClock(m_clock);
    m_phases->setCurrentIndex(static_cast<int>(m_phaseList.indexOf(phase)));
    m_clock->setMaximum((count - 1) * ticksPerMoment);
    if (!m_clock->isSliderDown())
        m_clock->setValue(moment * ticksPerMoment);
    m_clock->setAccessibleDescription(phrase("Moment %1 of %2", moment + 1, count));
    m_play->setChecked(plays);
    // One that had the focus would hand it to whatever comes next.
    m_previous->setEnabled(moment > 0 || m_previous->hasFocus());
    m_next->setEnabled(moment < last || m_next->hasFocus());
}

void PlayerControls::toggleBytes() {
    m_bytes->toggle();
}

void PlayerControls::fitTo(int width) {
    for (const bool isShort : {false, true}) {
        QStringList titles;
        for (const QString& title : std::as_const(m_phaseTitles))
            titles << (isShort ? title : phrase("%1  %2", titles.size() + 1, title));
        setTitles(m_phases, titles);
        m_back->setText(isShort ? "‹ Plan" : "‹ Back to the plan");
        if (m_back->sizeHint().width() + m_phases->sizeHint().width() + m_modes->sizeHint().width() + 24 <=
            width)
            return;
    }
}

} // namespace pigscope
