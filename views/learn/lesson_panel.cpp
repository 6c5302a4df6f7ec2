#include "views/learn/lesson_panel.h"

#include "core/base/wording.h"
#include "views/learn/prose.h"
#include "views/panels/card.h"
#include "views/style/application_style.h"

#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QRegularExpressionValidator>
#include <QScrollArea>
#include <QTimer>

namespace pigscope {

LessonPanel::LessonPanel(QWidget* parent)
    : QWidget(parent), m_place(paragraphLabel({}, TextRole::Caption)), m_area(new QScrollArea),
      m_back(new QPushButton("Back")), m_next(new QPushButton) {
    setObjectName("lesson");
    m_place->setObjectName("lessonPlace");
    m_back->setObjectName("lessonBack");
    m_next->setObjectName("lessonNext");
    m_area->setWidgetResizable(true);
    m_area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_area->setAccessibleName("Lesson");
    QPushButton* close = linkButton("Close", "lessonClose");
    connect(close, &QPushButton::clicked, this, &LessonPanel::closeRequested);
    connect(m_back, &QPushButton::clicked, this, [this] { emit turned(-1); });
    connect(m_next, &QPushButton::clicked, this, [this] { emit turned(1); });
    setFocusProxy(m_next);

    auto* top = new QHBoxLayout;
    top->setContentsMargins(16, 8, 8, 0);
    top->addWidget(m_place, 1);
    top->addWidget(close);
    auto* bottom = new QHBoxLayout;
    bottom->setContentsMargins(16, 0, 16, 10);
    bottom->addWidget(m_back);
    bottom->addStretch();
    bottom->addWidget(m_next);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addLayout(top);
    layout->addWidget(m_area, 1);
    layout->addLayout(bottom);
}

void LessonPanel::showStep(const Lesson& lesson, qsizetype step, const QString& text) {
    m_place->setText(phrase("%1 · %2 OF %3", lesson.title.toUpper(), step + 1, lesson.steps.size()));
    auto* page = new QWidget;
    auto* whole = new QVBoxLayout(page);
    whole->setContentsMargins(16, 0, 16, 8);
    m_column = new QVBoxLayout;
    m_column->setSpacing(8);
    m_column->addWidget(paragraphLabel(lesson.steps[step].heading, TextRole::Headline));
    m_column->addWidget(proseView(text));
    whole->addLayout(m_column);
    whole->addStretch(1);
    m_reply = nullptr;
    replacePage(m_area, page);
}

QVBoxLayout* LessonPanel::newReply() {
    if (m_reply) {
        m_reply->hide();
        m_reply->deleteLater();
    }
    m_column->addWidget(m_reply = new QWidget);
    m_reply->setObjectName("lessonReply");
    auto* layout = new QVBoxLayout(m_reply);
    layout->setContentsMargins({});
    layout->setSpacing(5);
    return layout;
}

void LessonPanel::ask(const Question& question) {
    QVBoxLayout* reply = newReply();
    reply->addWidget(paragraphLabel(question.text, TextRole::Strong));
    for (const QString& choice : question.choices) {
        auto* card = new Card(Tone::Plain, choice, {}, Card::Look::Outlined);
        card->setObjectName("choice");
        connect(card, &Card::clicked, this, [this, choice] { emit answered(choice); });
        reply->addWidget(card);
    }
    if (question.choices.isEmpty()) {
        auto* number = new QLineEdit;
        number->setObjectName("number");
        number->setAccessibleName(question.text);
        number->setPlaceholderText("Type digits, and press Enter");
        number->setValidator(new QRegularExpressionValidator(QRegularExpression("0|[1-9][0-9]*"), number));
        connect(number, &QLineEdit::returnPressed, this,
                [this, number] { emit answered(number->text().trimmed()); });
        reply->addWidget(number);
        number->setFocus();
    }
}

void LessonPanel::offerCheck() {
    auto* check = new QPushButton("Check my script");
    check->setObjectName("checkScript");
    QPushButton* reset = linkButton("Start over", "resetScript");
    connect(check, &QPushButton::clicked, this, &LessonPanel::checkRequested);
    connect(reset, &QPushButton::clicked, this, &LessonPanel::resetRequested);
    auto* row = new QHBoxLayout;
    row->addWidget(check);
    row->addWidget(reset);
    row->addStretch();
    m_column->addLayout(row);
}

void LessonPanel::showVerdicts(const QList<Goal>& verdicts, const QString& afterwards) {
    QVBoxLayout* reply = newReply();
    for (const Goal& verdict : verdicts) {
        auto* card =
            new Card(verdict.isMet ? Tone::Holds : Tone::Blocking, verdict.sentence, {}, Card::Look::Tinted);
        card->setObjectName(verdict.isMet ? "met" : "unmet");
        card->setFocusPolicy(Qt::NoFocus);
        card->unsetCursor();
        reply->addWidget(card);
    }
    if (!afterwards.trimmed().isEmpty())
        reply->addWidget(proseView(afterwards));
    QTimer::singleShot(30, m_reply, [this, shown = m_reply] { m_area->ensureWidgetVisible(shown, 0, 0); });
}

void LessonPanel::setWayOn(bool canGoBack, const QString& next) {
    m_back->setEnabled(canGoBack);
    m_next->setText(next);
    m_next->setEnabled(!next.isEmpty());
    m_next->setVisible(!next.isEmpty());
    m_next->setDefault(true);
}

} // namespace pigscope
