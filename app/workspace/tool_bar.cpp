#include "app/workspace/tool_bar.h"

#include "core/base/wording.h"
#include "views/panels/find_field.h"
#include "views/style/application_style.h"

#include <QActionGroup>
#include <QBoxLayout>
#include <QEvent>
#include <QLabel>
#include <QMenu>
#include <QPushButton>
#include <QToolButton>

namespace pigscope {
namespace {

QToolButton* buttonFor(QAction* action) {
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setObjectName(action->objectName() + "Button");
    button->setAccessibleName(action->text().remove('&'));
    button->setFocusPolicy(Qt::TabFocus);
    return button;
}

} // namespace

ToolBar::ToolBar(const Actions& actions, bool isBesideLesson, QWidget* parent)
    : QToolBar("Tool bar", parent), m_step(plainLabel({})), m_hint(linkButton({}, "engineHint")),
      m_find(new FindField), m_data(new QToolButton) {
    m_data->setObjectName("dataButton");
    m_data->setFocusPolicy(Qt::TabFocus);
    setObjectName("toolBar");
    setMovable(false);
    setIconSize({11, 11});
    toggleViewAction()->setVisible(false);
    // What a class does not need, and would crowd a projector.
    QList<QAction*> backstage;
    if (!isBesideLesson)
        backstage << addWidget(buttonFor(actions.open));

    QFrame* engines = segmentFrame();
    for (QAction* engine : actions.engines->actions())
        engines->layout()->addWidget(buttonFor(engine));
    addWidget(engines);
    QToolButton* run = buttonFor(actions.run);
    actions.run->setIcon(QIcon(":/resources/icons/run.svg"));
    actions.run->setIconVisibleInMenu(false);
    run->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    addWidget(run);
    QAction* choosingData = addWidget(m_data);
    if (isBesideLesson)
        choosingData->setVisible(false);
    else
        backstage << choosingData;

    auto* stepping = new QWidget;
    auto* row = new QHBoxLayout(stepping);
    row->setContentsMargins(14, 0, 0, 0);
    row->setSpacing(4);
    m_step->setObjectName("step");
    m_step->setAlignment(Qt::AlignCenter);
    m_step->setStyleSheet("min-width: 6em");
    row->addWidget(buttonFor(actions.previousStep));
    row->addWidget(m_step);
    row->addWidget(buttonFor(actions.nextStep));
    row->addWidget(buttonFor(actions.play));
    m_stepping = addWidget(stepping);
    addButton(actions.reconstruct);

    setStep(0, 0);
    connect(m_hint, &QPushButton::clicked, this, &ToolBar::otherEngineChosen);

    // The hint has only the room that is left over, so it never pushes a button out of the bar.
    auto* spacer = new QWidget;
    spacer->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    m_hint->setParent(spacer);
    spacer->installEventFilter(this);
    addWidget(spacer);
    QAction* finding = backstage.emplace_back(addWidget(m_find));
    if (!isBesideLesson) {
        addButton(actions.zoomToFit);
        backstage << addWidget(buttonFor(actions.exportAs));
    }
    const auto makeRoom = [backstage](bool presents) {
        for (QAction* holder : backstage)
            holder->setVisible(!presents);
    };
    makeRoom(actions.presentation->isChecked());
    connect(actions.presentation, &QAction::toggled, this, makeRoom);
    connect(actions.find, &QAction::triggered, this, [finding] { finding->setVisible(true); });
}

void ToolBar::addButton(QAction* action) {
    QAction* holder = addWidget(buttonFor(action));
    holder->setVisible(action->isVisible());
    connect(action, &QAction::visibleChanged, holder,
            [action, holder] { holder->setVisible(action->isVisible()); });
}

void ToolBar::setEngineHint(const QString& text) {
    m_hint->setAccessibleName(text);
    m_hint->setToolTip(text);
    fitHint();
}

void ToolBar::fitHint() {
    constexpr int padding = 16;
    const QSize room = m_hint->parentWidget()->size();
    m_hint->setText(
        m_hint->fontMetrics().elidedText(m_hint->accessibleName(), Qt::ElideRight, room.width() - padding));
    m_hint->adjustSize();
    m_hint->move(0, (room.height() - m_hint->height()) / 2);
    m_hint->setVisible(m_hint->text().contains(':'));
}

bool ToolBar::eventFilter(QObject* watched, QEvent* event) {
    if (watched == m_hint->parentWidget() && (event->type() == QEvent::Resize || event->type() == QEvent::Show))
        fitHint();
    return QToolBar::eventFilter(watched, event);
}

void ToolBar::setStep(int number, int count) {
    m_step->setText(count == 0 ? "No plan yet" : phrase("Step %1 of %2", number, count));
}

} // namespace pigscope
