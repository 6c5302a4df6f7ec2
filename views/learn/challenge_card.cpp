#include "views/learn/challenge_card.h"

#include "core/base/wording.h"
#include "core/learn/judge.h"
#include "core/reports/line_diff.h"
#include "views/panels/card.h"
#include "views/sidebar/charts.h"
#include "views/style/application_style.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace pigscope {
namespace {

QLabel* differingRowLabel(const DifferingRow& row) {
    const bool isExtra = row.after > row.before;
    const qint64 times = std::abs(row.after - row.before);
    QLabel* label = paragraphLabel(phrase(isExtra ? "+ (%1)%2" : "− (%1)%2", oneLine(row.cells.join(", ")),
                                          times > 1 ? phrase(" × %1", times) : QString()));
    label->setObjectName("differingRow");
    label->setFont(monoFont(11));
    setTone(label, isExtra ? Tone::Blocking : Tone::Removed);
    return label;
}

/// Some of each kind, so that a row that has changed shows both as it should be and as it is.
void addDifferingRows(Card& card, const QList<DifferingRow>& rows) {
    constexpr qsizetype mostOfAKind = 3;
    for (const bool areExtra : {false, true}) {
        QList<DifferingRow> ofKind = rows;
        ofKind.removeIf([&](const DifferingRow& row) { return (row.after > row.before) != areExtra; });
        if (!ofKind.isEmpty())
            card.addPart(paragraphLabel(phrase(areExtra ? "Yours should not store%1:" : "Yours lacks%1:",
                                               QString(ofKind.size() > mostOfAKind ? ", among others" : "")),
                                        TextRole::Muted));
        for (const DifferingRow& row : ofKind.mid(0, mostOfAKind))
            card.addPart(differingRowLabel(row));
    }
}

} // namespace

ChallengeCard::ChallengeCard(const QString& hint, const QString& sample, const QString& solution)
    : TaskCard({}) {
    setObjectName("challenge");
    auto* check = new QPushButton("Check My Script");
    check->setObjectName("checkScript");
    check->setProperty("primary", true);
    check->setAutoDefault(true);
    connect(check, &QPushButton::clicked, this, &ChallengeCard::checkRequested);
    QPushButton* reset = linkButton("Start Over", "resetScript");
    connect(reset, &QPushButton::clicked, this, [this, sample] { emit scriptWanted(sample); });
    auto* helps = new QHBoxLayout;
    helps->setSpacing(0);
    column()->addWidget(check);
    column()->addLayout(helps);
    if (!hint.isEmpty())
        helps->addWidget(opener("Hint", "hint", prose(hint, 13)));
    if (!solution.isEmpty())
        helps->addWidget(opener("Show Solution", "solution", solutionView(sample, solution)));
    helps->addStretch();
    helps->addWidget(reset);
}

QPushButton* ChallengeCard::opener(const QString& text, const QString& name, QWidget* part) {
    part->setObjectName(name + "Text");
    column()->addWidget(part);
    part->hide();
    QPushButton* button = linkButton(text, name);
    button->setCheckable(true);
    connect(button, &QPushButton::toggled, part, &QWidget::setVisible);
    connect(button, &QPushButton::toggled, this, &TaskCard::grew);
    return button;
}

QWidget* ChallengeCard::solutionView(const QString& sample, const QString& solution) {
    QPushButton* use = linkButton("Put It in the Script ›", "useSolution");
    connect(use, &QPushButton::clicked, this, [this, solution] { emit scriptWanted(solution); });
    auto* view = new QWidget;
    auto* parts = new QVBoxLayout(view);
    parts->setContentsMargins({});
    parts->addWidget(hunksView(hunksBetween(sample, solution)));
    parts->addWidget(use, 0, Qt::AlignLeft);
    return view;
}

void ChallengeCard::showGoals(const QList<Goal>& goals) {
    delete std::exchange(m_goals, nullptr);
    if (goals.isEmpty())
        return;
    // The hint and the solution make room for the verdict.
    for (QPushButton* button : findChildren<QPushButton*>())
        button->setChecked(false);
    m_goals = new QWidget;
    m_goals->setObjectName("goals");
    auto* cards = new QVBoxLayout(m_goals);
    cards->setContentsMargins({});
    cards->setSpacing(4);
    for (const Goal& goal : goals) {
        auto* card = new Card(goal.isMet ? Tone::Holds : Tone::Blocking, goal.sentence, {}, Card::Look::Tinted);
        card->setObjectName(goal.isMet ? "met" : "unmet");
        card->setFocusPolicy(Qt::NoFocus);
        card->setAttribute(Qt::WA_TransparentForMouseEvents);
        addDifferingRows(*card, goal.rows);
        cards->addWidget(card);
    }
    column()->addWidget(m_goals);
    emit grew();
}

} // namespace pigscope
