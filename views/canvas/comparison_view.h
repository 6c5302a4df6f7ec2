#pragma once

#include "views/canvas/picture_maker.h"
#include "views/canvas/plan_canvas.h"
#include "views/canvas/view_change.h"

#include <QVariantAnimation>

class QLabel;

namespace pigscope {

class Minimap;

/// Whether an operator opens by itself when what is lit lies inside it.
enum class Opening { AsNeeded, Never };

/// How the user likes plans to be shown.
struct ViewSettings {
    bool animates = true;
    bool showsMinimap = true;
    bool onlyWhatChanged = false;
    bool showsIds = false;
    bool foldsRepeats = true;

    friend bool operator==(const ViewSettings&, const ViewSettings&) = default;
};

/// Before and After, side by side. It keeps the last picture until the next is made.
class ComparisonView : public QWidget {
    Q_OBJECT

public:
    explicit ComparisonView(const LayoutHelper& helper, QWidget* parent = nullptr);

    void setComparison(const Comparison& comparison, ViewChange change = ViewChange::Reframe);
    void clear();
    /// From the next picture on, draws that plan alone.
    void setOnlySide(std::optional<Side> side);
    [[nodiscard]] std::optional<Side> onlySide() const { return m_onlySide; }
    /// The titles leave so much of the middle between them free.
    void keepClearAtTop(int width);
    void setSettings(const ViewSettings& settings);
    [[nodiscard]] const ViewSettings& settings() const { return m_settings; }
    // These two last until the next comparison.
    void setFigures(const Sided<Figures>& figures);
    void setRemarks(const Sided<QList<Remark>>& remarks);
    void setAllCollapsed(bool areCollapsed);
    /// Lights the evidence in both panes and brings it into view.
    void lightEvidence(const QList<Evidence>& evidence, Tone tone, Opening opening = Opening::AsNeeded);
    /// Selects a spot and brings it into view, without `selectionChanged`.
    void select(const std::optional<Spot>& spot);

    void zoomBy(qreal factor);
    void zoomToFit();
    /// To the stage of what is selected, or else to what is lit or was decided on.
    void zoomToSelection();

    /// Lays the picture out again, as after a failure.
    void refresh();
    void cancel();
    [[nodiscard]] bool isBusy() const { return m_maker.isBusy(); }
    [[nodiscard]] const CanvasState& state() const { return m_state; }
    /// With these, an export draws the very picture that is on show.
    [[nodiscard]] OpenOperators openOperators() const;
    [[nodiscard]] const PictureOptions& pictureOptions() const { return m_options; }

signals:
    void selectionChanged(const std::optional<pigscope::Spot>& spot, pigscope::Side side);
    void busyChanged();
    void layoutFailed(const pigscope::Diagnostic& error);

private:
    void addPane(Side side);
    void showTitles();

    void fail(const Diagnostic& error);
    void setPicture(const Picture& picture);
    void showEmphasis();
    void toggle(const Spot& spot);
    void unfold(const QList<Spot>& spots);
    /// What is to be in no fold: what the user has unfolded, what is sought, and what is lit unless that is
    /// much.
    [[nodiscard]] QSet<Spot> wantedSpots() const;
    [[nodiscard]] bool foldsWantedSpot(const Picture& picture) const;
    /// How far the box that the user is looking at has moved in the new picture.
    [[nodiscard]] QPointF driftOf(const Picture& next) const;
    void frame();
    void reveal(const QRectF& rect);
    [[nodiscard]] QRectF boundsOf(const QList<Spot>& spots) const;
    [[nodiscard]] QRectF subjectBounds() const;
    [[nodiscard]] QList<Spot> litSpots() const;
    void moveTo(const Viewport& viewport);
    void setViewport(const Viewport& viewport);

    CanvasState m_state;
    Sided<PlanCanvas*> m_canvases = {};
    Sided<QLabel*> m_titles = {};
    int m_clearAtTop = 0;
    Minimap* m_minimap = nullptr;

    Comparison m_comparison;
    ViewSettings m_settings;
    std::optional<Side> m_onlySide;
    PictureOptions m_options;
    QList<Evidence> m_evidenceToOpen;
    /// What the user opened or closed, over what opens by itself.
    OpenOperators m_toggled;
    OpenOperators m_sketchedOpen;
    QSet<Spot> m_unfolded;
    /// It was selected from outside, and is brought into view once a picture has it.
    std::optional<Spot> m_sought;
    /// The stage that the user last opened or closed, which stays under the pointer.
    StageId m_anchor;
    /// Until the user pans or zooms, the view follows the picture and the size of the panes.
    bool m_followsPicture = true;
    bool m_revealsEvidence = false;

    PictureMaker m_maker;
    QVariantAnimation m_transition;
};

} // namespace pigscope
