#pragma once

#include "app/document/stepper.h"
#include "app/window/activity.h"
#include "app/window/preferences.h"
#include "app/workspace/binding.h"
#include "core/layout/layout_client.h"
#include "views/panels/why_panel.h"
#include "views/picture/picture.h"

#include <QMainWindow>

class QTabWidget;

namespace pigscope {

class Banner;
class ComparisonView;
class DetailsPanel;
class Feature;
class PassesPanel;
class PlanTextPanel;
class MoveBar;
class OptionChips;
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

/// The pages of the texts, from left to right.
enum class Page { Script, PlanText, Source, Results, Shuffle, WhatIf };

/// The buttons under a criterion, from left to right.
enum class RemedyKind { Explain, Force, WhatIf, Fix };

enum class TabRole {
    Document,
    /// It stands beside a lesson, which takes the place of its Passes list and keeps its edits.
    Lesson,
};

struct Panels {
    ToolBar* toolBar;
    Banner* banner;
    ComparisonView* view;
    PassesPanel* passes;
    WhyPanel* why;
    DetailsPanel* details;
    QTabWidget* texts;
    PlanTextPanel* planText;
    SourcePanel* source;
    OptionChips* chips;
    MoveBar* moves;
};

/// One tab: a document and the panels around it. What they do is left to its features.
class Workspace : public QMainWindow {
    Q_OBJECT

public:
    Workspace(const OpenedInput& input, Surroundings surroundings, TabRole role);
    Q_DISABLE_COPY_MOVE(Workspace)
    ~Workspace() override;

    Document& document() { return m_document; }
    Stepper& stepper() { return m_stepper; }
    [[nodiscard]] const Panels& panels() const { return m_panels; }
    [[nodiscard]] const Surroundings& surroundings() const { return m_surroundings; }

    void bind(Binding& binding);
    /// Adds a tab beside the script. While it is in front, the dock has at least `share` of the height.
    void addPage(Page place, QWidget* page, const QString& title, qreal share = 0);
    void addRemedies(RemedyKind kind, const WhyPanel::RemedySource& source) { m_remedies[kind] = source; }
    /// There is one guard, so that closing asks one question at most.
    void guardClosing(std::function<bool()> mayClose);
    /// Puts the docks where another tab, or the last run, had them.
    void arrangeDocks(QSize room);
    void rememberDocks();
    /// Shows the dock of a panel, and its page if it is one of the texts.
    void bringForward(QWidget* panel) const;
    static QDockWidget* dockOf(QWidget* panel);
    /// The page of the texts that has this title.
    [[nodiscard]] QWidget* page(const QString& title) const;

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
    void runWanted();
    /// A feature asks the window for a new tab, or for a criterion's explanation.
    void openWanted(const pigscope::SourceText& source);
    void explanationWanted(const pigscope::Criterion* criterion);
    void saved(const QString& path);
    void selectionChanged(const std::optional<pigscope::Spot>& spot, pigscope::Side side);

private:
    void addDock(const QString& title, QWidget* content, Qt::DockWidgetArea area);
    void makeRoomForPage();
    void connectFeatures();

    Surroundings m_surroundings;
    TabRole m_role;
    Document m_document;
    Stepper m_stepper;
    Panels m_panels;
    QList<Feature*> m_features;
    QList<Page> m_pages;
    QMap<RemedyKind, WhyPanel::RemedySource> m_remedies;
    std::function<bool()> m_mayClose;
    QHash<const QWidget*, qreal> m_shares;
    /// Of the texts, before a page asked for more.
    std::optional<int> m_usualHeight;
};

} // namespace pigscope
