#include "views/learn/lesson_panel.h"

#include "core/base/wording.h"
#include "core/learn/glossary.h"
#include "views/learn/prose.h"
#include "views/learn/prose_view.h"
#include "views/learn/task_card.h"
#include "views/style/application_style.h"

#include <QBoxLayout>
#include <QDialog>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>
#include <QScrollArea>
#include <QScrollBar>
#include <QTimer>

namespace pigscope {
namespace {

/// A card reaches into the margin of the text, so that the words in it stand nearly in line.
constexpr int cardMargin = 12;
constexpr int textInset = 8;

QLayout* inset(QWidget* part) {
    auto* row = new QHBoxLayout;
    row->setContentsMargins(textInset, 0, textInset, 0);
    row->addWidget(part);
    return row;
}

QPushButton* turningButton(const QString& text, const char* name) {
    auto* button = new QPushButton(text);
    button->setObjectName(name);
    button->setAutoDefault(true);
    button->setMinimumWidth(70);
    return button;
}

} // namespace

LessonPanel::LessonPanel(const LessonPlace& place, const QString& heading, const QString& text)
    : m_text(text), m_area(new QScrollArea), m_parts(new QVBoxLayout), m_links(new QVBoxLayout),
      m_foot(new QVBoxLayout), m_next(turningButton(place.onward, "lessonNext")) {
    setObjectName("lesson");
    setAccessibleName("Lesson");
    setFocusPolicy(Qt::ClickFocus);

    QLabel* title = paragraphLabel(heading);
    title->setObjectName("lessonHeading");
    title->setFont(sansFont(18, QFont::Bold));
    m_parts->setSpacing(10);
    m_parts->addLayout(inset(title));
    m_parts->addLayout(inset(prose(text)));
    m_links->setSpacing(0);
    auto* page = new QWidget;
    auto* whole = new QVBoxLayout(page);
    whole->setContentsMargins(cardMargin, 6, cardMargin, 4);
    whole->addLayout(m_parts);
    whole->addLayout(m_links);
    whole->addStretch(1);
    m_area->setWidgetResizable(true);
    m_area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_area->setAccessibleName(heading);
    m_area->setWidget(page);

    QPushButton* back = turningButton("Back", "lessonBack");
    back->setEnabled(place.step > 0);
    m_next->setProperty("primary", true);
    connect(back, &QPushButton::clicked, this, [this] { emit turned(-1); });
    connect(m_next, &QPushButton::clicked, this, [this] { emit turned(1); });
    auto* ways = new QHBoxLayout;
    ways->setContentsMargins(textInset, 0, textInset, 0);
    ways->addWidget(back);
    ways->addStretch();
    ways->addWidget(m_next);
    m_foot->setContentsMargins(cardMargin, 0, cardMargin, 12);
    m_foot->addLayout(ways);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addLayout(head(place));
    column->addWidget(m_area, 1);
    column->addLayout(m_foot);
    setCanGoOn(true);
}

QLayout* LessonPanel::head(const LessonPlace& place) const {
    QLabel* caption = paragraphLabel(
        phrase("%1 · Step %2 of %3", place.name, place.step + 1, place.steps).toUpper(), TextRole::Caption);
    caption->setObjectName("lessonPlace");
    QPushButton* close = linkButton("Close", "lessonClose");
    close->setFont(sansFont(12));
    connect(close, &QPushButton::clicked, this, &LessonPanel::closeRequested);
    auto* progress = new QProgressBar;
    progress->setAccessibleName("Steps of the lesson");
    progress->setRange(0, static_cast<int>(place.steps));
    progress->setValue(static_cast<int>(place.step + 1));
    progress->setTextVisible(false);
    progress->setFixedHeight(4);
    progress->setStyleSheet("QProgressBar, QProgressBar::chunk { border-radius: 2px; }");

    auto* grid = new QGridLayout;
    grid->setContentsMargins(cardMargin + textInset, 10, cardMargin + textInset, 0);
    grid->setVerticalSpacing(2);
    grid->setColumnStretch(0, 1);
    grid->addWidget(caption, 0, 0);
    grid->addWidget(close, 0, 1);
    grid->addWidget(progress, 1, 0, 1, 2);
    return grid;
}

QWidget* LessonPanel::prose(const QString& markdown, const QString& earlier) const {
    auto* view = new ProseView(markdown, 14, earlier);
    connect(view, &ProseView::termChosen, this, &LessonPanel::showTerm);
    return view;
}

void LessonPanel::addFigure(QWidget* figure) {
    m_parts->addWidget(figure);
}

void LessonPanel::addTask(TaskCard* card) {
    connect(card, &TaskCard::termChosen, this, &LessonPanel::showTerm);
    connect(card, &TaskCard::grew, this, &LessonPanel::scrollToTask);
    m_parts->addWidget(m_task = card);
    // It was made after the buttons below it, and must come before them for the Tab key.
    QWidget* last = m_area;
    for (QWidget* part : card->findChildren<QWidget*>()) {
        if (part->focusPolicy() & Qt::TabFocus)
            setTabOrder(std::exchange(last, part), part);
    }
}

void LessonPanel::setAfterwards(const QString& text) {
    delete m_afterwards;
    if (text.isEmpty())
        return;
    m_afterwards = new QWidget;
    m_afterwards->setObjectName("afterwards");
    m_afterwards->setLayout(inset(prose(text, m_text)));
    m_parts->addWidget(m_afterwards);
}

QPushButton* LessonPanel::addLink(const QString& text, const QString& name) {
    QPushButton* link = linkButton(text, name);
    link->setFont(sansFont(13, QFont::DemiBold));
    m_links->addWidget(link, 0, Qt::AlignLeft);
    return link;
}

void LessonPanel::setCanGoOn(bool canGoOn) {
    m_next->setEnabled(canGoOn);
    // No answer has the focus at first, since that would look like a hint.
    setFocusProxy(canGoOn ? m_next : m_task && m_task->focusProxy() ? m_task.get() : m_area);
}

void LessonPanel::showTerm(const Term& term) {
    if (m_term) {
        m_term->hide();
        m_term->deleteLater();
    }
    auto* card = new TermCard(term);
    connect(card, &TaskCard::termChosen, this, &LessonPanel::showTerm);
    connect(card, &TermCard::glossaryRequested, this, &LessonPanel::glossaryRequested);
    m_foot->insertWidget(0, m_term = card);
}

/// It brings the task to the top, as far as the page goes. A task that is too high shows its end.
void LessonPanel::scrollToTask() {
    constexpr int untilLaidOut = 30;
    QTimer::singleShot(untilLaidOut, this, [this] {
        const int endInSight = m_task->geometry().bottom() + 4 - m_area->viewport()->height();
        m_area->verticalScrollBar()->setValue(std::max(m_task->y() - 4, endInSight));
    });
}

void showGlossary(QWidget* parent) {
    auto* terms = new QTextEdit;
    terms->setObjectName("glossaryText");
    terms->setAccessibleName("Glossary");
    terms->setReadOnly(true);
    terms->setDocument(
        new Prose(glossaryText().replace("## ", "#### "), sansFont(qRound(13 * uiScale())), terms));
    terms->document()->setDocumentMargin(20);
    auto* dialog = new QDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle("Glossary");
    auto* column = new QVBoxLayout(dialog);
    column->setContentsMargins({});
    column->addWidget(terms);
    dialog->resize(520, 560);
    dialog->show();
}

} // namespace pigscope
