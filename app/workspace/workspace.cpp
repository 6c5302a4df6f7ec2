#include "app/workspace/workspace.h"

#include "app/workspace/arrangement.h"
#include "app/workspace/feature.h"
#include "app/workspace/tool_bar.h"
#include "core/advice/workload.h"
#include "core/base/wording.h"
#include "views/canvas/comparison_view.h"
#include "views/panels/banner.h"
#include "views/panels/canvas_area.h"
#include "views/panels/details_panel.h"
#include "views/panels/drawer.h"
#include "views/panels/option_chips.h"
#include "views/sidebar/passes_panel.h"
#include "views/sidebar/problems_panel.h"
#include "views/sidebar/sidebar.h"
#include "views/style/application_style.h"
#include "views/text/plan_text_panel.h"
#include "views/text/source_panel.h"

#include <QBoxLayout>

namespace pigscope {

QList<FeatureMaker> allFeatures() {
    return {newAdvising, newAskingPig,       newBuilding,  newComparing, newCompleting, newDrafting,
            newEditing,  newExplaining,      newExporting, newFinder,    newFixing,     newRecording,
            newRunning,  newRunningWithPig,  newSpotlight, newStepping,  newTracing,    newViewing,
            newWatching, newWatchingImports, newWhatIf};
}

Panels::Panels(const Surroundings& surroundings, TabRole role)
    : toolBar(new ToolBar(surroundings.actions, role == TabRole::Lesson)), problems(new ProblemsPanel),
      passes(new PassesPanel), why(passes->card()), moves(why->moves()), details(new DetailsPanel),
      sidebar(new Sidebar(problems, passes, details)), banner(new Banner(Banner::Shape::Column)),
      chips(new OptionChips), view(new ComparisonView(surroundings.layoutHelper)), canvas(new CanvasArea(view)),
      texts(new Drawer), planText(new PlanTextPanel), source(new SourcePanel) {}

Workspace::Workspace(const OpenedInput& input, Surroundings surroundings, TabRole role, QWidget* parent)
    : QWidget(parent), m_surroundings(std::move(surroundings)), m_role(role),
      m_hasBookmark(input.bookmark.has_value()), m_document(input),
      m_stepper(m_document, input.options.engine, input.bookmark), m_panels(m_surroundings, role),
      m_arrangement(
          new Arrangement(m_panels, role == TabRole::Document ? &m_surroundings.preferences.panels : nullptr)) {
    auto* whole = new QVBoxLayout(this);
    whole->setContentsMargins({});
    whole->addWidget(m_arrangement);
    if (m_document.isScript())
        addPage(Page::Script, m_panels.source, "Script");
    addPage(Page::PlanText, m_panels.planText, "Plan text");
    if (!m_document.isScript())
        addPage(Page::Source, m_panels.source, "Source");
    setFocusProxy(m_panels.sidebar);
}

bool Workspace::buildNextPart() {
    if (const FeatureMaker make = m_surroundings.features.value(m_features.size())) {
        m_features << make(*this);
        return true;
    }
    connectFeatures();
    connect(&m_document, &Document::busyChanged, this, &Workspace::statusChanged);
    connect(&m_document, &Document::fileChanged, this, &Workspace::statusChanged);
    connect(&m_stepper, &Stepper::busyChanged, this, &Workspace::statusChanged);
    connect(&m_stepper, &Stepper::traceChanged, this, [this] {
        m_size = sizeText(advice::finalPlan(m_stepper.trace()));
        emit statusChanged();
    });
    m_stepper.followDocument();
    return false;
}

// They refer to the document, which would otherwise go first.
Workspace::~Workspace() {
    qDeleteAll(m_features);
    delete m_arrangement;
}

void Workspace::connectFeatures() {
    connect(&m_stepper, &Stepper::moved, this, [this](ViewChange change) {
        emit showingStep(change);
        emit clearingLights();
        emit explainingStep();
        emit stepShown();
    });
    for (const StepCard::RemedySource& source : std::as_const(m_remedies))
        m_panels.why->addRemedySource(source);
}

void Workspace::guardClosing(std::function<bool()> mayClose) {
    Q_ASSERT(!m_mayClose);
    m_mayClose = std::move(mayClose);
}

void Workspace::addPage(Page place, QWidget* page, const QString& title) {
    m_pages[place] = page;
    if (place == Page::Shuffle)
        return m_panels.canvas->setPlayer(page);
    const auto comesBefore = [&](Page other) { return other < place && other != Page::Shuffle; };
    m_panels.texts->insertTab(
        static_cast<int>(std::count_if(m_pages.keyBegin(), m_pages.keyEnd(), comesBefore)), page, title);
}

void Workspace::arrange() {
    m_arrangement->follow();
}

void Workspace::bringForward(QWidget* page) const {
    if (page == this->page(Page::Shuffle))
        return m_panels.canvas->setMode(CanvasArea::Mode::Shuffle);
    m_panels.texts->setCurrentWidget(page);
    if (m_panels.texts->room() == Drawer::Room::Folded)
        m_panels.texts->setRoom(Drawer::Room::Usual);
}

void Workspace::bind(Binding& binding) {
    binding.on(binding.actions.foldDrawer, [this] { m_panels.texts->toggle(Drawer::Room::Folded); });
    binding.on(binding.actions.growDrawer, [this] { m_panels.texts->toggle(Drawer::Room::Tall); });
    for (Feature* feature : std::as_const(m_features))
        feature->bind(binding);
}

QString Workspace::summary() const {
    const QString name = (m_document.source().name.startsWith(':') ? "sample " : "") + m_document.title();
    if (!m_document.inspection())
        return name;
    QStringList parts = {name, toText(m_stepper.engine()), m_size};
    for (const Feature* feature : m_features)
        parts << feature->summary();
    parts.removeAll(QString());
    return parts.join(" · ");
}

Activity Workspace::activity() const {
    Activity first = Activity::when(m_document.isBusy() || m_stepper.isBusy(), Doing::Compiling);
    for (const Feature* feature : m_features)
        first = std::min(first, feature->activity());
    return first;
}

void Workspace::cancelWork() {
    m_document.cancel();
    for (Feature* feature : std::as_const(m_features))
        feature->cancel();
    emit statusChanged();
}

bool Workspace::mayClose() const {
    return !m_mayClose || m_mayClose();
}

} // namespace pigscope
