#pragma once

#include "views/learn/task_card.h"

class QPushButton;

namespace pigscope {

struct Goal;

/// Checks the learner's script, and has a hint and a solution for when that does not help.
class ChallengeCard : public TaskCard {
    Q_OBJECT

public:
    /// `hint` is Markdown. It and `solution` may be empty.
    ChallengeCard(const QString& hint, const QString& sample, const QString& solution);

    /// They take the place of the last ones.
    void showGoals(const QList<Goal>& goals);

signals:
    void checkRequested();
    void scriptWanted(const QString& script);

private:
    [[nodiscard]] QPushButton* opener(const QString& text, const QString& name, QWidget* part);
    [[nodiscard]] QWidget* solutionView(const QString& sample, const QString& solution);

    QWidget* m_goals = nullptr;
};

} // namespace pigscope
