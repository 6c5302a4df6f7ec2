#include "views/shuffle/shuffle_panel.h"

#include "core/base/wording.h"
#include "views/panels/placeholder.h"

#include "views/shuffle/shuffle_screen.h"
#include "views/style/application_style.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSlider>

namespace pigscope {
namespace {

// In the order of ShufflePhase.
const QStringList phaseNames = {"Map", "Partition", "Sort", "Group", "Reduce"};

} // namespace

ShufflePanel::ShufflePanel(QWidget* parent)
    : QStackedWidget(parent), m_message(new Placeholder("shuffleMessage")),
      m_play(new QPushButton("Play rows")), m_clock(new QSlider(Qt::Horizontal)), m_phase(new QComboBox),
      m_key(new QComboBox), m_stream(new QComboBox) {
    setObjectName("shuffle");
    auto* screens = new QHBoxLayout;
    for (const Side side : bothSides)
        screens->addWidget(screenFor(side), 1);
    auto* page = new QWidget;
    auto* layout = new QVBoxLayout(page);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(controls());
    layout->addLayout(screens, 1);
    addWidget(m_message);
    addWidget(page);

    m_beat.setInterval(550);
    connect(&m_beat, &QTimer::timeout, this, [this] {
        m_clock->setValue(m_clock->value() + 1);
        m_play->setChecked(m_clock->value() < m_clock->maximum());
    });
    connect(m_play, &QPushButton::toggled, this, [this](bool plays) {
        m_play->setText(plays ? "Pause" : "Play rows");
        if (plays && m_clock->value() == m_clock->maximum())
            m_clock->setValue(0);
        plays ? m_beat.start() : m_beat.stop();
    });
    connect(m_clock, &QSlider::valueChanged, this, &ShufflePanel::showFrame);
    connect(m_phase, &QComboBox::activated, this, [this](int phase) {
        const auto first = std::ranges::find(m_frames, static_cast<ShufflePhase>(phase), &ShuffleFrame::phase);
        m_clock->setValue(static_cast<int>(first - m_frames.begin()));
    });
    connect(m_key, &QComboBox::activated, this, [this](int index) {
        emit keyChosen(index == 0 ? std::nullopt : std::optional(m_key->itemText(index)));
    });
    connect(m_stream, &QComboBox::activated, this,
            [this] { emit streamChosen(m_join, m_stream->currentData().toString()); });
}

QLayout* ShufflePanel::controls() {
    auto* row = new QHBoxLayout;
    row->setContentsMargins(12, 5, 12, 3);
    row->setSpacing(6);
    const auto add = [&](QWidget* control, const char* name, const char* spoken, int stretch = 0) {
        control->setObjectName(name);
        control->setAccessibleName(spoken);
        control->setToolTip(spoken);
        row->addWidget(control, stretch);
    };
    const auto stepButton = [this](const QString& text, int by) {
        auto* button = new QPushButton(text);
        button->setAutoRepeat(true);
        connect(button, &QPushButton::clicked, this, [this, by] {
            m_play->setChecked(false);
            m_clock->setValue(m_clock->value() + by);
        });
        return button;
    };
    m_play->setCheckable(true);
    m_key->setEditable(true);
    m_key->setCompleter(nullptr);
    m_key->setMinimumContentsLength(9);
    m_key->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_stream->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_phase->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    add(stepButton("◀", -1), "previousFrame", "One frame back");
    add(m_play, "playShuffle", "Play or pause");
    add(stepButton("▶", 1), "nextFrame", "One frame on");
    add(m_phase, "phase", "Go to a phase");
    add(m_clock, "clock", "Position in the shuffle", 1);
    add(m_key, "key", "The key to follow: pick a hot one, or type another");
    add(m_stream, "streamed", "The input that streams");
    return row;
}

QWidget* ShufflePanel::screenFor(Side side) {
    const QString name = side == Side::Before ? "before" : "after";
    m_titles[side] = plainLabel({}, TextRole::Strong);
    m_titles[side]->setMinimumWidth(1);
    m_captions[side] = paragraphLabel({}, TextRole::Muted);
    m_captions[side]->setObjectName(name + "Caption");
    m_captions[side]->setAlignment(Qt::AlignTop);
    m_screens[side] = new ShuffleScreen;
    m_screens[side]->setObjectName(name + "Shuffle");
    m_screens[side]->setAccessibleName("The shuffle " + name);
    auto* half = new QWidget;
    auto* layout = new QVBoxLayout(half);
    layout->setContentsMargins(0, 2, 0, 0);
    layout->setSpacing(1);
    for (QLabel* label : {m_titles[side], m_captions[side]}) {
        label->setContentsMargins(12, 0, 8, 0);
        layout->addWidget(label);
    }
    layout->addWidget(m_screens[side], 1);
    return half;
}

void ShufflePanel::showMessage(const QString& text, Tone tone, const QList<Remedy>& remedies) {
    m_play->setChecked(false);
    m_message->setMessage(text, tone, remedies);
    setCurrentWidget(m_message);
}

void ShufflePanel::showRun(const StepRun& run, const Comparison& step, const std::optional<QString>& key) {
    const ShuffleFilm film = filmOf(run, step);
    for (const Side side : bothSides) {
        const int index = side == Side::Before ? 0 : 1;
        m_screens[side]->setTrace(film.traces.value(index), film.gaugeTop);
        m_titles[side]->setText(film.titles.value(index));
    }
    m_screens.after->parentWidget()->setVisible(film.traces.size() > 1);

    const ShufflePhase phase = m_frames.value(m_clock->value()).phase;
    m_frames = film.frames;
    m_phase->clear();
    m_phase->addItems(phaseNames.first(static_cast<qsizetype>(m_frames.last().phase) + 1));
    m_clock->setRange(0, static_cast<int>(m_frames.size()) - 1);
    // It opens where every row is in sight, and stays in its phase when the run is made again.
    const auto first = std::ranges::find(
        m_frames, std::clamp(phase, ShufflePhase::Partition, m_frames.last().phase), &ShuffleFrame::phase);
    m_clock->setValue(static_cast<int>(first - m_frames.begin()));
    showChoices(run, step, key);
    showFrame();
    setCurrentIndex(1);
}

void ShufflePanel::showChoices(const StepRun& run, const Comparison& step, const std::optional<QString>& key) {
    QStringList keys;
    for (const HotKey& hot : run.before.counters.stages.value(m_screens.before->trace().stage).hottestKeys)
        keys << hot.key;
    m_key->setVisible(!keys.isEmpty());
    if (key && !keys.contains(*key))
        keys << *key;
    m_key->clear();
    m_key->addItems(QStringList{"Any key"} + keys);
    m_key->setCurrentIndex(key ? static_cast<int>(keys.indexOf(*key)) + 1 : 0);

    const bool isJoin = step.verdict && step.verdict->shuffle && step.verdict->rewrites();
    m_join = isJoin ? step.verdict->subject : QString();
    m_stream->clear();
    for (const QString& input : isJoin ? step.verdict->inputs : QStringList())
        m_stream->addItem("Stream " + oneLine(input, 20), input);
    m_stream->setCurrentIndex(isJoin ? step.verdict->shuffle->streamedInput : -1);
    m_stream->setVisible(isJoin);
}

void ShufflePanel::showFrame() {
    const ShuffleFrame frame = m_frames.value(m_clock->value());
    m_phase->setCurrentIndex(static_cast<int>(frame.phase));
    for (const Side side : bothSides) {
        m_screens[side]->setFrame(frame);
        // Room for two lines, so that the rows stay still as the caption changes.
        m_captions[side]->setFixedHeight(2 * m_captions[side]->fontMetrics().lineSpacing() + 2);
        m_captions[side]->setText(captionFor(m_screens[side]->trace(), frame));
    }
}

void ShufflePanel::showEvent(QShowEvent*) {
    emit shown();
}

void ShufflePanel::hideEvent(QHideEvent*) {
    m_play->setChecked(false);
}

} // namespace pigscope
