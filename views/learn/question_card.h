#pragma once

#include "views/learn/task_card.h"

#include <optional>

class QLineEdit;

namespace pigscope {

class ChoiceButton;
struct Question;

/// A question with its answers as buttons. It stays when it has been answered, with the verdict under it.
class QuestionCard : public TaskCard {
    Q_OBJECT

public:
    QuestionCard(const Question& question, const QString& earlier);

    /// With none given, it shows the right one and judges nobody.
    void showAnswer(const std::optional<QString>& given);

signals:
    void answered(const QString& answer);

private:
    void addNumberField(const QString& question);

    QStringList m_rightAnswers;
    QString m_reason;
    QList<ChoiceButton*> m_choices;
    QLineEdit* m_number = nullptr;
};

} // namespace pigscope
