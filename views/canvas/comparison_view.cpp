#include "views/canvas/comparison_view.h"

#include "views/canvas/canvas_access.h"
#include "views/canvas/minimap.h"
#include "views/style/application_style.h"

#include <QBoxLayout>
#include <QLabel>

namespace pigscope {

ComparisonView::ComparisonView(const LayoutHelper& helper, QWidget* parent) : QWidget(parent), m_maker(helper) {
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    for (const Side side : bothSides)
        addPane(side);
    m_minimap = new Minimap(m_state, m_canvases.before);
    connect(m_minimap, &Minimap::moved, this, &ComparisonView::moveTo);
    connect(&m_maker, &PictureMaker::made, this, &ComparisonView::setPicture);
    connect(&m_maker, &PictureMaker::failed, this, &ComparisonView::fail);

    m_transition.setStartValue(0.0);
    m_transition.setEndValue(1.0);
    m_transition.setDuration(260);
    m_transition.setEasingCurve(QEasingCurve::InOutQuad);
    connect(&m_transition, &QVariantAnimation::valueChanged, this, [this](const QVariant& progress) {
        if (m_state.departure)
            m_state.departure->progress = progress.toReal();
        update();
    });
    connect(&m_transition, &QVariantAnimation::finished, this, [this] { m_state.departure.reset(); });
}

void ComparisonView::addPane(Side side) {
    auto* pane = new QFrame;
    pane->setObjectName(side == Side::Before ? "beforePane" : "afterPane");
    m_titles[side] = plainLabel({}, TextRole::Strong);
    // The canvas's switch stands between the titles.
    m_titles[side]->setContentsMargins(16, 14, 16, 10);
    m_titles[side]->setAlignment(side == Side::Before ? Qt::AlignLeft : Qt::AlignRight);
    m_titles[side]->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_titles[side]->setObjectName(side == Side::Before ? "beforeTitle" : "afterTitle");
    PlanCanvas* canvas = m_canvases[side] = new PlanCanvas(m_state, side);
    auto* column = new QVBoxLayout(pane);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(m_titles[side]);
    column->addWidget(canvas, 1);
    static_cast<QHBoxLayout*>(layout())->addWidget(pane, 1);

    connect(canvas, &PlanCanvas::resized, this, &ComparisonView::frame);
    connect(canvas, &PlanCanvas::resized, this, &ComparisonView::showTitles);
    connect(canvas, &PlanCanvas::toggled, this, &ComparisonView::toggle);
    connect(canvas, &PlanCanvas::moved, this, &ComparisonView::moveTo);
    connect(canvas, &PlanCanvas::hovered, this, [this](const std::optional<LinkedSpot>& spot) {
        m_state.emphasis.hovered = spot;
        update();
    });
    connect(canvas, &PlanCanvas::picked, this, [this, canvas, side](const std::optional<LinkedSpot>& spot) {
        m_state.emphasis.selected = spot;
        m_sought.reset();
        if (spot)
            announceFocus(*canvas, spot->spot);
        m_minimap->follow();
        update();
        emit selectionChanged(spot ? std::optional(spot->spot) : std::nullopt, side);
    });
}

void ComparisonView::setComparison(const Comparison& comparison, ViewChange change) {
    m_comparison = comparison;
    m_state.emphasis = {};
    m_evidenceToOpen.clear();
    m_toggled.clear();
    m_sought.reset();
    m_options.figures = {};
    m_options.remarks = {};
    m_followsPicture = m_followsPicture || change == ViewChange::Reframe;
    refresh();
}

void ComparisonView::clear() {
    m_maker.cancel();
    m_comparison = Comparison();
    m_state.emphasis = {};
    setPicture({.hasAfter = false});
}

void ComparisonView::setOnlySide(std::optional<Side> side) {
    m_followsPicture = std::exchange(m_onlySide, side) != side || m_followsPicture;
}

void ComparisonView::keepClearAtTop(int width) {
    m_clearAtTop = width;
    showTitles();
}

void ComparisonView::showTitles() {
    constexpr int margins = 28;
    for (const Side side : bothSides) {
        const QString& title = m_state.picture.panes[side].title;
        const QString shown = m_titles[side]->fontMetrics().elidedText(title, Qt::ElideMiddle,
                                                                       (width() - m_clearAtTop) / 2 - margins);
        m_titles[side]->setText(shown);
        m_titles[side]->setToolTip(shown == title ? QString() : plainToolTip(title));
    }
}

void ComparisonView::setSettings(const ViewSettings& settings) {
    const ViewSettings old = std::exchange(m_settings, settings);
    m_minimap->setWanted(settings.showsMinimap);
    m_options.onlyWhatChanged = settings.onlyWhatChanged;
    m_options.showsIds = settings.showsIds;
    m_options.foldsRepeats = settings.foldsRepeats;
    const bool showsOthers =
        old.onlyWhatChanged != settings.onlyWhatChanged || old.foldsRepeats != settings.foldsRepeats;
    if (showsOthers) {
        m_unfolded.clear();
        m_followsPicture = true;
    }
    if (showsOthers || old.showsIds != settings.showsIds)
        refresh();
}

void ComparisonView::setRemarks(const Sided<QList<Remark>>& remarks) {
    m_options.remarks = remarks;
    refresh();
}

void ComparisonView::setFigures(const Sided<Figures>& figures) {
    m_options.figures = figures;
    refresh();
}

void ComparisonView::setAllCollapsed(bool areCollapsed) {
    m_options.collapsed.clear();
    for (const Stage* stage :
         areCollapsed ? m_comparison.before.stages() + m_comparison.after.stages() : QList<const Stage*>())
        m_options.collapsed << stage->id;
    m_followsPicture = true;
    refresh();
}

void ComparisonView::lightEvidence(const QList<Evidence>& evidence, Tone tone, Opening opening) {
    if (opening == Opening::AsNeeded)
        m_evidenceToOpen = evidence;
    m_state.emphasis.lit = evidence;
    m_state.emphasis.litTone = evidence.isEmpty() ? Tone::Plain : tone;
    m_state.lightsFirstOnly = m_comparison.twoPlans && (tone == Tone::Blocking || tone == Tone::Error);
    // A new picture is framed anyway, or is meant to stay where it is.
    m_revealsEvidence = !isBusy();
    if (openOperators() != m_sketchedOpen || (!isBusy() && foldsWantedSpot(m_state.picture)))
        refresh();
    else if (std::exchange(m_revealsEvidence, false))
        reveal(boundsOf(litSpots()));
    showEmphasis();
}

/// A picture that is on its way will show it, and should not wait while the last is painted once more.
void ComparisonView::showEmphasis() {
    if (isBusy())
        return;
    m_minimap->follow();
    update();
}

void ComparisonView::select(const std::optional<Spot>& spot) {
    m_state.emphasis.selected.reset();
    m_sought = spot;
    if (!isBusy() && foldsWantedSpot(m_state.picture))
        refresh();
    if (spot) {
        const Pane& after = m_state.picture.panes.after;
        const Pane& pane = after.rowOf(*spot) ? after : m_state.picture.panes.before;
        const Row* row = pane.rowOf(*spot);
        m_state.emphasis.selected =
            LinkedSpot::in(pane, {spot->stage, row ? row->op : OperatorId(), spot->edgeTo});
        reveal(boundsOf({*spot}));
    }
    showEmphasis();
}

void ComparisonView::zoomBy(qreal factor) {
    moveTo(m_state.viewport.zoomed(factor));
}

void ComparisonView::zoomToFit() {
    moveTo(Viewport::fitting(m_state.picture.size, m_canvases.before->size()));
}

void ComparisonView::zoomToSelection() {
    QList<Spot> stages;
    for (const Spot& spot : m_state.emphasis.selected ? QList{m_state.emphasis.selected->spot} : litSpots())
        stages << Spot{spot.stage} << Spot{spot.edgeTo};
    const QRectF bounds = stages.isEmpty() ? subjectBounds() : boundsOf(stages);
    if (!bounds.isEmpty())
        moveTo(Viewport::around(bounds, m_canvases.before->size()));
}

OpenOperators ComparisonView::openOperators() const {
    OpenOperators open =
        operatorsAround(m_comparison.before, blockingEvidence(m_comparison) + m_evidenceToOpen);
    open.insert(m_toggled);
    return open;
}

void ComparisonView::refresh() {
    m_sketchedOpen = openOperators();
    m_options.unfolded = wantedSpots();
    Comparison shown = m_comparison;
    PictureOptions options = m_options;
    if (m_onlySide) {
        const bool isAfter = m_onlySide == Side::After;
        const Plan& plan = isAfter ? m_comparison.after : m_comparison.before;
        shown = {.before = plan,
                 .after = plan,
                 .decisions = isAfter ? QList<Decision>() : m_comparison.decisions,
                 .verdict = isAfter ? std::nullopt : m_comparison.verdict,
                 .part = m_comparison.part};
        options.figures.before = m_options.figures[*m_onlySide];
        options.remarks.before = m_options.remarks[*m_onlySide];
    }
    m_maker.make(shown, m_sketchedOpen, options);
    emit busyChanged();
}

void ComparisonView::cancel() {
    if (!isBusy())
        return;
    m_maker.cancel();
    fail({{}, "the layout was cancelled"});
}

void ComparisonView::fail(const Diagnostic& error) {
    // The last picture is of another step, so it must not stay as if it were this one.
    setPicture({});
    emit layoutFailed(error);
}

void ComparisonView::setPicture(const Picture& picture) {
    constexpr qsizetype mostAnimatedBoxes = 150;
    if (foldsWantedSpot(picture))
        return refresh();
    const Picture& old = m_state.picture;
    const bool glides =
        m_settings.animates && !old.size.isEmpty() && old.hasAfter == picture.hasAfter &&
        std::max(old.panes.before.boxes.size(), picture.panes.before.boxes.size()) <= mostAnimatedBoxes;
    m_transition.stop();
    m_state.departure.reset();
    if (glides) {
        m_state.departure = {old, m_state.viewport};
        m_transition.start();
    }

    m_state.viewport.centre += driftOf(picture);
    m_anchor = {};
    m_state.picture = picture;
    showTitles();
    for (const Side side : bothSides) {
        m_canvases[side]->setAccessibleDescription(picture.panes[side].title);
        announcePicture(*m_canvases[side]);
    }
    m_canvases.after->parentWidget()->setVisible(picture.hasAfter);
    // The panes get their new sizes now, so that the picture is framed for those.
    layout()->activate();
    m_minimap->pictureChanged();
    frame();
    if (std::exchange(m_revealsEvidence, false))
        reveal(boundsOf(litSpots()));
    if (m_sought)
        select(m_sought);
    update();
    emit busyChanged();
}

QPointF ComparisonView::driftOf(const Picture& next) const {
    QHash<StageId, QPointF> places;
    for (const Box& box : next.panes.before.boxes)
        places[box.id] = box.rect.topLeft();
    QPointF drift;
    qreal least = std::numeric_limits<qreal>::max();
    for (const Box& box : m_state.picture.panes.before.boxes) {
        const qreal distance =
            box.id == m_anchor ? -1 : (box.rect.center() - m_state.viewport.centre).manhattanLength();
        if (distance < least && places.contains(box.id)) {
            least = distance;
            drift = places[box.id] - box.rect.topLeft();
        }
    }
    return drift;
}

QSet<Spot> ComparisonView::wantedSpots() const {
    // More would undo the folding. The folds light up instead.
    constexpr qsizetype mostUnfoldedForLight = 12;
    QSet<Spot> lit;
    for (const Evidence& each : m_state.emphasis.lit.mid(0, mostUnfoldedForLight + 1))
        lit << Spot{each.stage, each.op} << Spot{each.edgeTo};
    QSet<Spot> wanted = m_state.emphasis.lit.size() > mostUnfoldedForLight ? m_unfolded : m_unfolded + lit;
    if (m_sought)
        wanted << *m_sought;
    return wanted;
}

bool ComparisonView::foldsWantedSpot(const Picture& picture) const {
    return std::ranges::any_of(wantedSpots() - m_options.unfolded, [&](const Spot& spot) {
        return !picture.panes.before.foldedAt(spot).isEmpty() || !picture.panes.after.foldedAt(spot).isEmpty();
    });
}

/// A fold of very many stages opens a part at a time.
void ComparisonView::unfold(const QList<Spot>& spots) {
    constexpr qsizetype mostAtOnce = 30;
    for (const Spot& spot : spots.first().isStage() ? spots.mid(0, mostAtOnce) : spots)
        m_unfolded << spot;
    m_followsPicture = false;
}

void ComparisonView::toggle(const Spot& spot) {
    m_anchor = spot.stage;
    const QList<Spot> folded = m_state.picture.panes.before.foldedAt(spot);
    if (const QList<Spot> spots = folded.isEmpty() ? m_state.picture.panes.after.foldedAt(spot) : folded;
        !spots.isEmpty())
        unfold(spots);
    else if (!spot.isStage())
        m_toggled[spot] =
            m_sketchedOpen.value(spot, Detail::Closed) == Detail::Closed ? Detail::Everything : Detail::Closed;
    else if (!m_options.collapsed.remove(spot.stage))
        m_options.collapsed << spot.stage;
    refresh();
}

QList<Spot> ComparisonView::litSpots() const {
    QList<Spot> spots;
    for (const Evidence& evidence : m_state.emphasis.lit)
        spots << Spot{evidence.stage, evidence.op};
    return spots;
}

QRectF ComparisonView::boundsOf(const QList<Spot>& spots) const {
    // No view could hold more, and each is a search through the picture.
    constexpr qsizetype mostSpots = 100;
    QRectF bounds;
    for (const Spot& spot : spots.mid(0, mostSpots)) {
        for (const Side side : bothSides)
            bounds |= m_state.picture.panes[side].rectOf(spot);
    }
    return bounds;
}

/// Of what was decided on, or else of the stage that has a problem, costs the most or is the first that
/// differs.
QRectF ComparisonView::subjectBounds() const {
    if (m_comparison.verdict) {
        // A statement that moves is at two places.
        QList<Spot> spots = {{m_comparison.verdict->target}};
        for (const Box& box : m_state.picture.panes.after.boxes) {
            if (m_comparison.part == TracePart::Logical && box.tone == Tone::Added && spots.size() == 1)
                spots << Spot{box.id};
        }
        return boundsOf(spots);
    }
    for (const Box& box : m_state.picture.panes.before.boxes) {
        if (box.isCostly || box.alert == Alert::Error)
            return box.rect;
    }
    for (const Box& box : m_state.picture.panes.after.boxes + m_state.picture.panes.before.boxes) {
        if (box.tone != Tone::Plain ||
            std::ranges::any_of(box.rows, [](const Row& row) { return row.tone != Tone::Plain; }))
            return box.rect;
    }
    return m_state.picture.panes.before.boxes.value(0).rect;
}

void ComparisonView::frame() {
    if (!m_followsPicture)
        return setViewport(m_state.viewport);
    const QSizeF pane = m_canvases.before->size();
    const QRectF target = subjectBounds();
    const Viewport viewport = Viewport::readable(m_state.picture.size, pane, target);
    const QRectF evidence = boundsOf(litSpots());
    const bool showsAll = viewport == Viewport::fitting(m_state.picture.size, pane);
    setViewport(showsAll || evidence.isEmpty() ? viewport : viewport.revealing(evidence, pane));
}

void ComparisonView::reveal(const QRectF& rect) {
    if (!rect.isEmpty())
        setViewport(m_state.viewport.revealing(rect, m_canvases.before->size()));
}

/// The user's own move, which the view keeps from then on.
void ComparisonView::moveTo(const Viewport& viewport) {
    m_sought.reset();
    m_followsPicture = m_followsPicture && viewport == m_state.viewport;
    setViewport(viewport);
}

void ComparisonView::setViewport(const Viewport& viewport) {
    // The picture cannot be dragged out of sight.
    const QSizeF size = m_state.picture.size.expandedTo({0, 0});
    m_state.viewport = {viewport.scale,
                        {std::clamp(viewport.centre.x(), 0.0, size.width()),
                         std::clamp(viewport.centre.y(), 0.0, size.height())}};
    m_minimap->follow();
    update();
}

} // namespace pigscope
