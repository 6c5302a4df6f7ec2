#include "views/start/start_page.h"

#include "core/base/wording.h"
#include "views/panels/card.h"
#include "views/start/samples.h"
#include "views/start/showcase.h"
#include "views/style/application_style.h"

#include <QBoxLayout>
#include <QFileInfo>
#include <QLabel>
#include <QPainter>
#include <QPushButton>
#include <QScrollBar>
#include <QTimer>

namespace pigscope {

namespace {

QPushButton* startButton(const QString& text, const char* name) {
    auto* button = new QPushButton(text);
    button->setObjectName(name);
    button->setAutoDefault(true);
    return button;
}

/// A style sheet cannot draw dashes round a corner.
class DropZone : public QWidget {
protected:
    void paintEvent(QPaintEvent*) override {
        const Theme& theme = Theme::of(palette());
        QPen dashes(theme.outline, 1.2);
        dashes.setDashPattern({4, 4});
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(dashes);
        painter.setBrush(theme.panel);
        painter.drawRoundedRect(QRectF(rect()).adjusted(0.6, 0.6, -0.6, -0.6), 12, 12);
    }
};

/// The old one may be in the middle of a click, so it goes later.
void replaceWith(QWidget*& old, QWidget* fresh) {
    delete old->parentWidget()->layout()->replaceWidget(old, fresh);
    old->hide();
    std::exchange(old, fresh)->deleteLater();
}

} // namespace

StartPage::StartPage(QWidget* parent) : QScrollArea(parent), m_recent(new QWidget), m_course(new QWidget) {
    setObjectName("start");
    setAccessibleName("Start page");
    setWidgetResizable(true);
    setFocusPolicy(Qt::NoFocus);

    auto* content = new QWidget;
    content->setMaximumWidth(1130);
    m_column = new QVBoxLayout(content);
    m_column->setContentsMargins(32, 24, 32, 20);
    m_column->setSpacing(0);
    m_column->addStretch(2);
    m_column->addWidget(plainLabel("Pigscope", TextRole::Title));
    QLabel* motto = paragraphLabel("See how Pig will run your script, why it is slow, and what to change.",
                                   TextRole::Muted);
    motto->setFont(sansFont(15));
    m_column->addSpacing(4);
    m_column->addWidget(motto);
    m_column->addSpacing(20);
    auto* ways = new QHBoxLayout;
    ways->setSpacing(22);
    ways->addWidget(dropZone(), 1);
    ways->addWidget(m_recent);
    m_column->addLayout(ways);
    addShowcases();
    m_column->addSpacing(22);
    m_column->addWidget(m_course);
    m_column->addStretch(3);

    auto* page = new QFrame;
    page->setObjectName("startSheet");
    auto* centred = new QHBoxLayout(page);
    centred->setContentsMargins({});
    centred->addWidget(content);
    setWidget(page);
}

QWidget* StartPage::dropZone() {
    QPushButton* open = startButton("Open a file", "openPlan");
    QPushButton* folder = startButton("Check a folder", "checkAFolder");
    QPushButton* script = startButton("New script", "startScript");
    open->setProperty("primary", true);
    setFocusProxy(open);
    connect(open, &QPushButton::clicked, this, &StartPage::openRequested);
    connect(folder, &QPushButton::clicked, this, &StartPage::folderRequested);
    connect(script, &QPushButton::clicked, this, &StartPage::newScriptRequested);
    auto* buttons = new QHBoxLayout;
    buttons->setSpacing(9);
    buttons->addStretch();
    for (QPushButton* button : {open, folder, script})
        buttons->addWidget(button);
    buttons->addStretch();

    QLabel* invitation = paragraphLabel("Drop or paste a script, a plan or a run's log");
    invitation->setFont(sansFont(17, QFont::DemiBold));
    invitation->setAlignment(Qt::AlignCenter);
    auto* zone = new DropZone;
    zone->setObjectName("dropZone");
    auto* column = new QVBoxLayout(zone);
    column->setContentsMargins(16, 32, 16, 34);
    column->setSpacing(18);
    column->addWidget(invitation);
    column->addLayout(buttons);
    return zone;
}

void StartPage::addShowcases() {
    QPushButton* more = linkButton("All samples ›", "allSamples");
    more->setCheckable(true);
    auto* head = new QHBoxLayout;
    head->setContentsMargins(0, 24, 0, 8);
    head->addWidget(plainLabel("Try one", TextRole::Headline), 1);
    head->addWidget(more);
    m_column->addLayout(head);

    auto* row = new QHBoxLayout;
    row->setSpacing(22);
    for (const Showcase& showcase : makeShowcases()) {
        showcase.button->setObjectName("try-" + QFileInfo(showcase.path).completeBaseName());
        connect(showcase.button, &QAbstractButton::clicked, this,
                [this, path = showcase.path] { emit fileChosen(path); });
        row->addWidget(showcase.button, 1);
    }
    m_column->addLayout(row);

    connect(more, &QPushButton::toggled, this, [this, more, place = m_column->count()](bool areShown) {
        if (!m_allSamples)
            m_column->insertWidget(place, m_allSamples = allSamples());
        m_allSamples->setVisible(areShown);
        more->setText(areShown ? "Fewer samples" : "All samples ›");
        // Once the page has grown.
        QTimer::singleShot(0, this, [this, more] { verticalScrollBar()->setValue(more->y() - 16); });
    });
}

QWidget* StartPage::allSamples() {
    constexpr int columns = 3;
    auto* all = new QWidget;
    auto* groups = new QVBoxLayout(all);
    groups->setContentsMargins({});
    for (const SampleGroup& group : sampleGroups()) {
        groups->addSpacing(16);
        groups->addWidget(plainLabel(group.title, TextRole::Strong));
        auto* grid = new QGridLayout;
        grid->setSpacing(8);
        groups->addLayout(grid);
        for (int column = 0; column < columns; ++column)
            grid->setColumnStretch(column, 1);
        for (int index = 0; index < group.samples.size(); ++index) {
            const Sample& sample = group.samples[index];
            auto* card = new Card(sample.tone, sample.title, {sample.shows}, Card::Look::Outlined);
            card->setObjectName(QFileInfo(sample.path).fileName());
            connect(card, &Card::clicked, this, [this, path = sample.path] { emit fileChosen(path); });
            grid->addWidget(card, index / columns, index % columns);
        }
    }
    return all;
}

void StartPage::setRecentFiles(const QList<RecentFile>& files) {
    constexpr qsizetype mostShown = 4;
    auto* list = new QWidget;
    list->setFixedWidth(340);
    auto* grid = new QGridLayout(list);
    grid->setContentsMargins(6, 2, 0, 0);
    grid->setVerticalSpacing(5);
    grid->setColumnStretch(0, 1);
    QLabel* caption = plainLabel("Recent", TextRole::Muted);
    caption->setContentsMargins(7, 0, 0, 2);
    grid->addWidget(caption);
    for (const RecentFile& file : files.mid(0, mostShown)) {
        const QString name = file.path.section('/', -1);
        // Plans often have the same name in different folders.
        const bool isShared = std::ranges::count_if(files, [&](const RecentFile& other) {
                                  return other.path.endsWith('/' + name);
                              }) > 1;
        QPushButton* button = linkButton(oneLine(isShared ? file.path.section('/', -2) : name, 30), "recent");
        button->setToolTip(plainToolTip(file.path));
        connect(button, &QPushButton::clicked, this, [this, path = file.path] { emit fileChosen(path); });
        const int row = grid->rowCount();
        grid->addWidget(button, row, 0);
        grid->addWidget(plainLabel(file.note, TextRole::Muted), row, 1, Qt::AlignRight);
    }
    grid->setRowStretch(grid->rowCount(), 1);
    replaceWith(m_recent, list);
    list->setVisible(!files.isEmpty());
}

void StartPage::setCourse(const QList<CourseStop>& lessons) {
    constexpr qsizetype mostStops = 16;
    const qsizetype solved = std::ranges::count(lessons, true, &CourseStop::isSolved);
    const auto isBegun = [](const CourseStop& lesson) { return !lesson.reached.isEmpty(); };
    const auto begun = std::ranges::find_if(lessons, isBegun);
    const auto unsolved =
        begun != lessons.end() ? begun : std::ranges::find(lessons, false, &CourseStop::isSolved);
    const qsizetype next = unsolved == lessons.end() ? 0 : unsolved - lessons.begin();
    const CourseStop upcoming = lessons.value(next);
    auto* words = new QVBoxLayout;
    words->setSpacing(3);
    words->addWidget(plainLabel("Learn the optimizer", TextRole::Headline));
    words->addWidget(
        paragraphLabel(phrase("%1. Next: %2%3",
                              solved > 0 ? phrase("%1 of %2 solved", solved, counted(lessons.size(), "lesson"))
                                         : counted(lessons.size(), "short lesson"),
                              upcoming.title, isBegun(upcoming) ? ", " + upcoming.reached : QString()),
                       TextRole::Muted));
    auto* course = new QFrame;
    course->setObjectName("course");
    auto* row = new QHBoxLayout(course);
    row->setContentsMargins(20, 18, 20, 18);
    row->setSpacing(5);
    row->addLayout(words, 1);
    for (qsizetype index = 0; index < std::min(lessons.size(), mostStops); ++index) {
        const CourseStop& lesson = lessons[index];
        QPushButton* stop = startButton(lesson.isSolved ? "✓" : toText(index + 1), "courseStop");
        stop->setProperty("lesson", lesson.isSolved                    ? "solved"
                                    : index == next || isBegun(lesson) ? "next"
                                                                       : "later");
        stop->setFixedSize(26, 26);
        stop->setAccessibleName(phrase("Lesson %1: %2", index + 1, lesson.title));
        stop->setToolTip(plainToolTip((lesson.title + '\n' + lesson.reached).trimmed()));
        connect(stop, &QPushButton::clicked, this, [this, index] { emit lessonChosen(index); });
        row->addWidget(stop);
    }
    QPushButton* learn = startButton(next == 0 && !isBegun(upcoming) ? "Begin" : "Continue", "learn");
    connect(learn, &QPushButton::clicked, this, [this, next] { emit lessonChosen(next); });
    row->addSpacing(28);
    row->addWidget(learn);
    replaceWith(m_course, course);
    course->show();
}

} // namespace pigscope
