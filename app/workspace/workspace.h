#pragma once

#include "app/document/stepper.h"
#include "app/window/activity.h"
#include "app/window/preferences.h"
#include "app/workspace/binding.h"
#include "core/layout/layout_client.h"
#include "views/picture/picture.h"
#include "views/sidebar/step_card.h"

#include <QMenu>

namespace pigscope {

class Arrangement;
class Banner;
class CanvasArea;
class ComparisonView;
class DetailsPanel;
class Drawer;
class Feature;
class PassesPanel;
class PlanTextPanel;
class MoveBar;
class OptionChips;
class ProblemsPanel;
class Sidebar;
class SourcePanel;
class ToolBar;
class Workspace;

using FeatureMaker = Feature* (*)(Workspace&);
QList<FeatureMaker> allFeatures();

/// What all tabs of a window share.
struct Surroundings {
    const Actions& actions;
    Preferences& preferences;
    LayoutHelper layoutHelper;
    QString draftsFolder;
    QList<FeatureMaker> features = allFeatures();
};

/// The pages of the drawer, from left to right. The shuffle plays on the canvas.
enum class Page { Script, Diff, PlanText, Source, Results, Shuffle, WhatIf };

/// The buttons under a criterion, from left to right.
enum class RemedyKind { Explain, Force, WhatIf, Fix };

enum class TabRole {
    Document,
    /// It stands beside a lesson, which keeps its edits.
    Lesson,
};

struct Panels {
    Panels(const Surroundings& surroundings, TabRole role);

    ToolBar* toolBar;
    ProblemsPanel* problems;
    PassesPanel* passes;
    /// The step that is open among the passes, and its moves.
    StepCard* why;
    MoveBar* moves;
    DetailsPanel* details;
    Sidebar* sidebar;
    Banner* banner;
    OptionChips* chips;
    ComparisonView* view;
    CanvasArea* canvas;
    Drawer* texts;
    PlanTextPanel* planText;
    SourcePanel* source;
};

/// One tab: a document and the panels around it. What they do is left to its features.
class Workspace : public QWidget {
    Q_OBJECT

public:
    /// It has its panels, and does nothing until `buildNextPart` has given it all its features.
    Workspace(const OpenedInput& input, Surroundings surroundings, TabRole role, QWidget* parent);
    Q_DISABLE_COPY_MOVE(Workspace)
    ~Workspace() override;

    /// False once the tab is whole. It must not be called after that.
    bool buildNextPart();

    Document& document() { return m_document; }
    Stepper& stepper() { return m_stepper; }
    [[nodiscard]] const Panels& panels() const { return m_panels; }
    [[nodiscard]] const Surroundings& surroundings() const { return m_surroundings; }
    [[nodiscard]] TabRole role() const { return m_role; }
    /// It was opened at a step that was saved with it.
    [[nodiscard]] bool hasBookmark() const { return m_hasBookmark; }

    void bind(Binding& binding);
    /// Adds a page beside the script. No page changes the drawer's height when the user turns to it.
    void addPage(Page place, QWidget* page, const QString& title);
    void addRemedies(RemedyKind kind, const StepCard::RemedySource& source) { m_remedies[kind] = source; }
    /// There is one guard, so that closing asks one question at most.
    void guardClosing(std::function<bool()> mayClose);
    /// Gives the sidebar and the drawer the room that another tab, or the last run, gave them.
    void arrange();
    /// Turns to a page, and unfolds the drawer if that is where it is.
    void bringForward(QWidget* page) const;
    /// Null if there is none.
    [[nodiscard]] QWidget* page(Page place) const { return m_pages.value(place); }

    [[nodiscard]] QString summary() const;
    [[nodiscard]] Activity activity() const;
    void cancelWork();
    [[nodiscard]] bool mayClose() const;

signals:
    /// Each move of the stepper sends these four, in this order. First the panels take the new plans;
    void showingStep(pigscope::ViewChange change);
    /// then what was lit or selected goes;
    void clearingLights();
    /// then the reasons come, and light what blocks the rule;
    void explainingStep();
    /// and last whatever builds on all that.
    void stepShown();
    /// The title, the summary or the work in hand.
    void statusChanged();
    void reported(const QString& news);
    /// A feature asks that every panel point at a spot.
    void spotWanted(const pigscope::Spot& spot);
    /// A feature asks that the document be compared with this.
    void comparisonWanted(const pigscope::SourceText& source);
    void fileComparisonWanted(const QString& path);
    void runWanted();
    /// A run has begun, so the user has agreed that the data be read.
    void runStarted();
    /// A feature asks that the shuffle into this stage be played.
    void shuffleWanted(const pigscope::StageId& stage);
    /// A menu for this spot of the picture is about to open. Any feature may put its items in.
    void spotMenuOpening(QMenu* menu, const pigscope::Spot& spot);
    /// A feature asks the window for a new tab, or for a criterion's explanation.
    void openWanted(const pigscope::SourceText& source);
    void explanationWanted(const pigscope::Criterion* criterion);
    void saved(const QString& path);
    void selectionChanged(const std::optional<pigscope::Spot>& spot, pigscope::Side side);

private:
    void connectFeatures();

    Surroundings m_surroundings;
    TabRole m_role;
    bool m_hasBookmark;
    Document m_document;
    Stepper m_stepper;
    Panels m_panels;
    Arrangement* m_arrangement;
    QList<Feature*> m_features;
    QMap<Page, QWidget*> m_pages;
    QMap<RemedyKind, StepCard::RemedySource> m_remedies;
    std::function<bool()> m_mayClose;
    QString m_size;
};

} // namespace pigscope
