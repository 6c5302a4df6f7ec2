#include "app/workspace/tool_bar.h"

#include "core/base/wording.h"
#include "views/panels/find_field.h"
#include "views/style/application_style.h"

#include <QActionGroup>
#include <QBoxLayout>
#include <QComboBox>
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
    : QToolBar("Tool bar", parent), m_stream(new QComboBox), m_step(plainLabel({})),
      m_hint(linkButton({}, "engineHint")), m_find(new FindField) {
    setObjectName("toolBar");
    setMovable(false);
    toggleViewAction()->setVisible(false);
    if (!isBesideLesson)
        addButton(actions.open);

    auto* engines = new QWidget;
    auto* segments = new QHBoxLayout(engines);
    segments->setContentsMargins(6, 0, 6, 0);
    segments->setSpacing(0);
    for (QAction* engine : actions.engines->actions())
        segments->addWidget(buttonFor(engine));
    addWidget(engines);

    addButton(actions.previousStep);
    m_step->setObjectName("step");
    m_step->setAlignment(Qt::AlignCenter);
    m_step->setStyleSheet("min-width: 5.4em");
    addWidget(m_step);
    addButton(actions.nextStep);
    addButton(actions.play);

    m_stream->setObjectName("stream");
    m_stream->setAccessibleName("The input that a join streams");
    m_stream->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_streamAction = addWidget(m_stream);
    m_streamAction->setVisible(false);
    connect(m_stream, &QComboBox::activated, this, [this](int index) { emit streamChosen(m_choices[index]); });
    addButton(actions.reconstruct);
    addButton(actions.run);
    m_hintAction = addWidget(m_hint);
    connect(m_hint, &QPushButton::clicked, this, &ToolBar::otherEngineChosen);

    auto* spacer = new QWidget;
    spacer->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    addWidget(spacer);
    addWidget(m_find);
    if (isBesideLesson)
        return;
    addButton(actions.zoomToFit);
    addButton(actions.exportAs);
}

void ToolBar::addButton(QAction* action) {
    QAction* holder = addWidget(buttonFor(action));
    holder->setVisible(action->isVisible());
    connect(action, &QAction::visibleChanged, holder,
            [action, holder] { holder->setVisible(action->isVisible()); });
}

void ToolBar::setStreamChoices(const Trace& trace, const StreamChoice& current) {
    using Kind = StreamChoice::Kind;
    QStringList aliases;
    for (const Decision& decision : trace.decisions()) {
        if (decision.shuffle)
            aliases << decision.inputs;
    }
    if (current.kind == Kind::Alias)
        aliases << current.alias;
    aliases.removeDuplicates();

    m_choices = {{Kind::Default}, {Kind::First}, {Kind::Auto}};
    m_stream->clear();
    m_stream->addItems({"Stream: last, as Pig does", "Stream: first (original design)", "Stream: by the data"});
    for (const QString& alias : aliases.mid(0, 40)) {
        m_choices << StreamChoice{Kind::Alias, alias};
        m_stream->addItem("Stream: " + oneLine(alias, 30));
    }
    m_stream->setCurrentIndex(std::max(static_cast<int>(m_choices.indexOf(current)), 0));
    m_streamAction->setVisible(!aliases.isEmpty());
}

void ToolBar::setEngineHint(const QString& text) {
    m_hint->setText(text);
    m_hintAction->setVisible(!text.isEmpty());
}

void ToolBar::setStep(int number, int count) {
    m_step->setText(count == 0    ? "No plan yet"
                    : number == 0 ? "Two plans"
                                  : phrase("Step %1 of %2", number, count));
}

} // namespace pigscope
