#include "views/learn/question_card.h"

#include "core/base/wording.h"
#include "core/learn/judge.h"
#include "core/learn/markdown.h"
#include "views/style/application_style.h"
#include "views/style/marks.h"

#include <QAbstractButton>
#include <QBoxLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QPainter>
#include <QRegularExpressionValidator>

namespace pigscope {

/// Its text wraps, which a push button's does not.
class ChoiceButton : public QAbstractButton {
public:
    explicit ChoiceButton(const QString& choice) : m_label(paragraphLabel(choice)) {
        setObjectName("choice");
        setAccessibleName(choice);
        setFocusPolicy(Qt::TabFocus);
        setCursor(Qt::PointingHandCursor);
        setAttribute(Qt::WA_Hover);
        QSizePolicy policy(QSizePolicy::Preferred, QSizePolicy::Preferred);
        policy.setHeightForWidth(true);
        setSizePolicy(policy);
        auto* row = new QHBoxLayout(this);
        row->setContentsMargins(12, 7, 28, 7);
        row->addWidget(m_label);
    }

    /// It takes no more clicks. A plain one was neither chosen nor right.
    void settle(Tone tone) {
        m_verdict = tone;
        setTone(m_label, tone == Tone::Plain ? Tone::Unknown : tone);
        setAccessibleDescription(tone == Tone::Holds ? "Right" : tone == Tone::Plain ? "" : "Not right");
        setFocusPolicy(Qt::NoFocus);
        setAttribute(Qt::WA_TransparentForMouseEvents);
        disconnect(this, &QAbstractButton::clicked, nullptr, nullptr);
        update();
    }

    [[nodiscard]] QSize sizeHint() const override { return layout()->sizeHint(); }

protected:
    void paintEvent(QPaintEvent*) override {
        const Theme& theme = Theme::of(palette());
        const Tone tone = m_verdict.value_or(Tone::Plain);
        const ToneColours colours = theme.coloursOf(tone);
        const bool isAimedAt = !m_verdict && (underMouse() || hasFocus());
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(tone != Tone::Plain ? colours.ink
                            : isAimedAt         ? theme.accent.ink
                                                : theme.rule,
                            1.2));
        painter.setBrush(isAimedAt ? theme.accent.fill : colours.fill);
        painter.drawRoundedRect(QRectF(rect()).adjusted(0.6, 0.6, -0.6, -0.6), 6, 6);
        paintMark(painter, tone, QPointF(width() - 16, height() / 2.0), colours.ink);
    }

    void keyPressEvent(QKeyEvent* event) override {
        if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
            click();
        else
            QAbstractButton::keyPressEvent(event);
    }

private:
    QLabel* m_label;
    std::optional<Tone> m_verdict;
};

QuestionCard::QuestionCard(const Question& question, const QString& earlier)
    : TaskCard(earlier), m_rightAnswers(question.rightAnswers), m_reason(question.reason) {
    setObjectName("question");
    column()->addWidget(prose(markdown::escaped(question.text), 14));
    column()->addSpacing(2);
    for (const QString& choice : question.choices) {
        column()->addWidget(m_choices.emplace_back(new ChoiceButton(choice)));
        connect(m_choices.last(), &QAbstractButton::clicked, this, [this, choice] { emit answered(choice); });
    }
    if (m_choices.isEmpty())
        addNumberField(question.text);
}

void QuestionCard::addNumberField(const QString& question) {
    m_number = new QLineEdit;
    m_number->setObjectName("number");
    m_number->setAccessibleName(question);
    m_number->setPlaceholderText("Type digits, and press Enter");
    m_number->setValidator(new QRegularExpressionValidator(QRegularExpression("0|[1-9][0-9]*"), m_number));
    connect(m_number, &QLineEdit::returnPressed, this, [this] { emit answered(m_number->text()); });
    column()->addWidget(m_number);
    setFocusProxy(m_number);
}

void QuestionCard::showAnswer(const std::optional<QString>& given) {
    const QStringList& right = m_rightAnswers;
    for (ChoiceButton* button : std::as_const(m_choices)) {
        const QString choice = button->accessibleName();
        button->settle(right.contains(choice) ? Tone::Holds : choice == given ? Tone::Blocking : Tone::Plain);
    }
    if (m_number) {
        m_number->disconnect(this);
        m_number->setText(given.value_or(right.first()));
        m_number->setReadOnly(true);
    }
    const bool isRight = given && right.contains(*given);
    // A button shows the right answer by itself.
    const QString answer = m_number || m_reason.isEmpty()
                               ? phrase("The answer is %1.", markdown::escaped(inQuotes(right.join("” or “"))))
                               : QString();
    const QString lead = isRight ? "**Right.**" : given ? "**Not quite.** " + answer : answer;
    QWidget* verdict = prose((lead + ' ' + m_reason).simplified(), 13);
    verdict->setObjectName(isRight ? "met" : given ? "unmet" : "told");
    column()->addSpacing(2);
    column()->addWidget(verdict);
    emit grew();
}

} // namespace pigscope
