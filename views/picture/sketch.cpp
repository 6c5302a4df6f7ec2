#include "views/picture/sketch.h"

#include "core/base/wording.h"
#include "views/picture/contents/repeats.h"
#include "views/picture/contents/sketched_plan.h"
#include "views/picture/contents/step_marks.h"
#include "views/picture/layout/box_layout.h"

#include <QRegularExpression>

namespace pigscope {
namespace {

/// A plan of up to this many boxes can be taken in as it is.
constexpr qsizetype mostUnfoldedBoxes = 12;

QString linkLabel(EdgeKind kind) {
    return kind == EdgeKind::Unknown ? QString() : kind == EdgeKind::ScatterGather ? "shuffle" : toText(kind);
}

Sided<QString> titlesOf(const Comparison& comparison, bool unchanged) {
    if (comparison.twoPlans)
        return {oneLine(comparison.twoPlans->firstTitle), oneLine(comparison.twoPlans->secondTitle)};
    if (const std::optional<ShownMove>& shown = comparison.move)
        return {phrase("Before move %1", shown->index + 1),
                phrase("Move %1 of %2 · %3", shown->index + 1, shown->count, shown->move.name)};
    if (!comparison.pass)
        return {phrase("%1 plan · %2",
                       comparison.part == TracePart::Logical ? "Logical" : toText(comparison.before.engine()),
                       sizeText(comparison.before)),
                {}};
    const bool rebuilt = std::ranges::any_of(comparison.decisions, &Decision::reconstructed);
    const bool forced = std::ranges::count(comparison.decisions, Outcome::Forced, &Decision::outcome) > 0;
    const QString suffix = rebuilt ? " · rebuilt" : "";
    if (unchanged)
        return {"This step leaves the plan unchanged" + suffix, "After · unchanged"};
    return {"Before" + suffix, forced ? "After · forced" : "After"};
}

/// The last stages of a batch say which command ended it.
Outline batchEndIn(const Plan& plan, const Stage& stage) {
    const QList<Batch>& batches = plan.context().batches;
    const auto goesOn = [&](const StageId& id) {
        const Stage& next = plan.stage(id);
        return next.batch == stage.batch && !next.sharedOutput;
    };
    if (stage.isGroup() || stage.batch + 1 >= batches.size() ||
        std::ranges::any_of(plan.successors(stage.id), goesOn))
        return {};
    return {{Row{RowStyle::Note, "batch", "Batch ended by " + endOf(batches[stage.batch])}}};
}

/// The words of the verdict's headline and of the reasons that it stresses, among which may be ids.
QSet<QString> wordsOfVerdict(const Comparison& comparison) {
    static const QRegularExpression gap(R"([^\w-]+)");
    if (!comparison.verdict)
        return {};
    QStringList words = comparison.verdict->headline.split(gap);
    for (const Finding& finding : comparison.verdict->findings) {
        if (!finding.fix.isEmpty())
            words << finding.reason.split(gap);
    }
    return {words.begin(), words.end()};
}

class Sketcher {
public:
    Sketcher(const Comparison& comparison, const OpenOperators& open, const PictureOptions& options)
        : m_comparison(comparison), m_options(options), m_marks(comparison),
          m_labels({&comparison.before, &comparison.after}),
          m_mostRows(std::max(options.figures.before.mostRowsMoved(), options.figures.after.mostRowsMoved())),
          m_plans{sketched(comparison.before, Side::Before, open),
                  sketched(comparison.after, Side::After, open)} {
        m_sketch.titles = titlesOf(comparison, m_marks.diff().isEmpty());
        m_sketch.hasAfter = needsTwoPanes(comparison);
        for (const Spot& spot : options.unfolded) {
            m_unfoldedStages << spot.stage;
            m_unfoldedOperators << spot.op;
        }
    }

    Sketch run() {
        findSlots();
        m_repeats = findRepeats();
        QList<QList<qsizetype>> members;
        for (qsizetype slot = 0; slot < m_slots.size(); ++slot) {
            const qsizetype first = m_repeats[slot].first;
            m_placeOfSlot << (first == slot ? members.size() : m_placeOfSlot[first]);
            if (first == slot)
                members.emplace_back();
            members[m_placeOfSlot.last()] << slot;
        }
        for (const QList<qsizetype>& alike : std::as_const(members))
            m_sketch.places << Sketch::Slot{boxOf(alike, Side::Before), boxOf(alike, Side::After)};
        for (Sketch::Slot& place : m_sketch.places)
            fill(place);
        for (const Side side : bothSides)
            addLinks(side);
        return m_sketch;
    }

private:
    [[nodiscard]] SketchedPlan sketched(const Plan& plan, Side side, const OpenOperators& open) const {
        return {{plan, m_labels, open, m_options.figures[side], m_mostRows, m_options.showsIds,
                 m_comparison.pass != nullptr},
                m_options.remarks[side]};
    }

    [[nodiscard]] const Plan& planOn(Side side) const { return m_plans[side].context.plan; }

    [[nodiscard]] QSet<StageId> nearTheChange() const {
        const PlanDiff& diff = m_marks.diff();
        QSet<StageId> near;
        for (const Side side : bothSides) {
            const Plan& plan = planOn(side);
            for (const Stage* stage : plan.stages()) {
                const QList<StageId> successors = plan.successors(stage->id);
                const auto isRewired = [&](const StageId& to) {
                    return diff.ofEdge(stage->id, to) != Change::Kept;
                };
                if (diff.ofStage(stage->id) == Change::Kept && !m_marks.isDecidedOn(stage->id) &&
                    std::ranges::none_of(successors, isRewired))
                    continue;
                for (const StageId& id : successors + plan.predecessors(stage->id) + QList{stage->id})
                    near << id;
            }
        }
        return near;
    }

    void findSlots() {
        const QSet<StageId> near = m_options.onlyWhatChanged ? nearTheChange() : QSet<StageId>();
        for (const Side side : bothSides) {
            qsizetype hidden = 0;
            for (const Stage* stage : planOn(side).stages()) {
                if (near.isEmpty() || near.contains(stage->id)) {
                    const qsizetype slot = slotFor(stage->id, side);
                    m_slots[slot][side] = stage->id;
                } else {
                    ++hidden;
                }
            }
            if (hidden > 0)
                m_sketch.titles[side] += phrase(" · %1 hidden", counted(hidden, "stage"));
        }
    }

    qsizetype slotFor(const StageId& id, Side side) {
        if (m_slotOf.contains(id))
            return m_slotOf[id];
        const std::optional<StageId> replaced = m_marks.diff().replacedBy(id);
        if (replaced && m_slotOf.contains(*replaced) && m_slots[m_slotOf[*replaced]][side].isEmpty())
            return m_slotOf[id] = m_slotOf.value(*replaced);
        m_slots.emplace_back();
        return m_slotOf[id] = m_slots.size() - 1;
    }

    /// All that a box shows but its names and figures. Empty for one that the user is to see for itself.
    [[nodiscard]] QString shapeOf(const Sided<StageId>& slot) const {
        QString shape;
        const auto add = [&](auto... parts) { ((shape += QChar('0' + static_cast<int>(parts))), ...); };
        for (const Side side : bothSides) {
            const SketchedPlan& own = m_plans[side];
            const Stage* stage = planOn(side).find(slot[side]);
            shape += '/';
            if (!stage)
                continue;
            const StageId& id = stage->id;
            if (m_unfoldedStages.contains(id) || own.context.figures.costliest == id ||
                own.context.figures.stages.value(id).hasFailed ||
                (m_comparison.verdict && m_comparison.verdict->target == id))
                return {};
            add(stage->kind, own.duties[id].kind, m_marks.tagOf(id, side).tone, own.remarks.value(id).size());
            for (const Operator* op : operatorsOf(*stage))
                add(op->kind.index(),
                    m_marks.toneOf(id, {op->id}, toneOfChange(m_marks.diff().ofOperator(id, op->id), side)));
        }
        return shape;
    }

    [[nodiscard]] QList<ChainPlace> findRepeats() const {
        const bool folds = m_options.foldsRepeats && m_slots.size() > mostUnfoldedBoxes;
        QStringList shapes;
        for (const Sided<StageId>& slot : m_slots)
            shapes << (folds ? shapeOf(slot) : QString());
        QList<std::pair<qsizetype, qsizetype>> arrows;
        for (const Edge& edge : m_plans.before.edges + m_plans.after.edges) {
            if (m_slotOf.contains(edge.from) && m_slotOf.contains(edge.to))
                arrows.emplace_back(m_slotOf[edge.from], m_slotOf[edge.to]);
        }
        return repeatsOf(shapes, arrows);
    }

    /// A chain is drawn as one round, so what leads from a round to the next is left out.
    [[nodiscard]] bool isDrawn(const Edge& edge) const {
        if (!m_slotOf.contains(edge.from) || !m_slotOf.contains(edge.to))
            return false;
        const ChainPlace& from = m_repeats[m_slotOf[edge.from]];
        const ChainPlace& to = m_repeats[m_slotOf[edge.to]];
        return from.chain != to.chain || from.round == to.round;
    }

    /// The id of the box that the stage is drawn in. Empty if it is hidden.
    [[nodiscard]] StageId shownAs(const StageId& stage, Side side) const {
        return m_slotOf.contains(stage) ? m_sketch.places[m_placeOfSlot[m_slotOf[stage]]][side].id : StageId();
    }

    [[nodiscard]] Box boxOf(const QList<qsizetype>& alike, Side side) const {
        const SketchedPlan& own = m_plans[side];
        const Stage* stage = planOn(side).find(m_slots[alike.first()][side]);
        if (!stage)
            return {};
        const bool isRenamed = side == Side::After && m_comparison.twoPlans;
        const QString pigsId = oneLine(
            (isRenamed ? m_comparison.twoPlans->secondNames.value(stage->id, stage->id) : stage->id).text(),
            40);
        const bool hasPigsId =
            stage->kind != StageKind::Statement && stage->lineage.provenance != Provenance::Inferred;
        const StepMarks::Tag tag = m_marks.tagOf(stage->id, side);
        Box box{.id = stage->id,
                .slot = m_marks.diff().replacedBy(stage->id).value_or(stage->id),
                .title = own.title(stage->id),
                .tag = stage->isGroup() ? QString() : tag.text,
                .tip = hasPigsId ? pigsId : QString(),
                .tone = tag.tone,
                .isGroup = stage->isGroup(),
                .isCostly = own.context.figures.costliest == stage->id};
        QStringList parts = own.subtitleParts(*stage);
        if ((m_options.showsIds || m_verdictWords.contains(pigsId)) && hasPigsId && box.title != pigsId)
            parts.prepend(pigsId);
        if (alike.size() > 1) {
            QStringList titles;
            for (const qsizetype slot : alike) {
                box.members << m_slots[slot][side];
                titles << own.title(box.members.last());
            }
            box.title = foldTitle(titles);
            const bool isInChain = m_repeats[alike.first()].chain >= 0;
            box.tip = phrase(isInChain ? "The first of %1 stages that are alike, in rounds that each feed the "
                                         "next. Click to show the others."
                                       : "The first of %1 stages that are alike. Click to show the others.",
                             alike.size());
            parts = {box.isGroup ? "no task" : isInChain ? "in a chain · first shown" : "first shown"};
        }
        box.subtitle = parts.join(" · ");
        box.alert = own.alertAt(stage->id, {OperatorId()}, box.tip);
        if (own.context.figures.stages.value(stage->id).hasFailed)
            box.alert = Alert::Error;
        return box;
    }

    [[nodiscard]] Outline contentsOf(const Box& box, Side side) const {
        const SketchedPlan& own = m_plans[side];
        const Stage* stage = planOn(side).find(box.id);
        if (!stage)
            return {};
        // The figures of a fold's first stage would be taken for those of all.
        OutlineContext context = own.context;
        if (box.isFold())
            context.figures = {};
        Outline outline;
        for (const QString& line : context.figures.stages.value(box.id).lines)
            outline << OutlineItem{{RowStyle::Figure, line, line}};
        if (m_options.collapsed.contains(box.id))
            return outline + summaryOf(*stage);
        if (isBlank(*stage) && !outline.isEmpty())
            return outline;
        return outline + batchEndIn(planOn(side), *stage) +
               outlineOf(*stage, own.edgesFrom.value(box.id), context);
    }

    void fill(Sketch::Slot& place) {
        Sided<Outline> outlines;
        Sided<QHash<QString, Row>> rows;
        for (const Side side : bothSides) {
            outlines[side] = contentsOf(place[side], side);
            forEachRow(outlines[side], [&](const Row& row) { rows[side][row.key] = row; });
        }
        for (const Side side : bothSides) {
            const StageId& id = place[side].id;
            forEachRow(outlines[side], [&](Row& row) {
                row.tone = m_marks.toneOf(id, row.covers,
                                          place.before.id == place.after.id ? toneOfRow(id, row, side, rows)
                                                                            : Tone::Plain);
                if (row.style == RowStyle::Band)
                    row.keptCaptions = rows.before.value(row.key).captions;
                row.alert = m_plans[side].alertAt(id, row.covers, row.tip);
                for (StageId& fed : row.feeds)
                    fed = shownAs(fed, side);
            });
            if (m_options.foldsRepeats)
                foldBranches(outlines[side], m_unfoldedOperators);
        }
        layOutBoxes(place, outlines);
        m_sketch.graph.widths << std::max(place.before.rect.width(), place.after.rect.width());
    }

    /// What is no operator has changed if it reads differently.
    [[nodiscard]] Tone toneOfRow(const StageId& stage, const Row& row, Side side,
                                 const Sided<QHash<QString, Row>>& rows) const {
        const auto before = [&] { return rows.before.value(row.key); };
        const auto after = [&] { return rows.after.value(row.key); };
        // A new order of a join's inputs renumbers inputs and columns, which is no change to whoever reads them
        // by name.
        const auto isOnlyRenumbered = [&] {
            return m_comparison.twoPlans && row.icon == Icon::Key && before().text == after().text &&
                   before().tip == after().tip;
        };
        switch (row.style) {
        case RowStyle::Operator:
            return isOnlyRenumbered() ? Tone::Plain
                                      : toneOfChange(m_marks.diff().ofOperator(stage, row.op), side);
        case RowStyle::Note:
            return toneOfChange(before().text == after().text ? Change::Kept : Change::Changed, side);
        case RowStyle::Band:
            return side == Side::After && before().captions != row.captions ? Tone::Added : Tone::Plain;
        case RowStyle::Streamed:
            return side == Side::After && before().style == RowStyle::Held ? Tone::Holds : Tone::Plain;
        default: return Tone::Plain;
        }
    }

    /// The edges between two folds become one link, with the rows of them all.
    void addLinks(Side side) {
        struct Bundle {
            Edge first;
            std::optional<RowCount> count;
        };
        const Figures& figures = m_options.figures[side];
        QMap<qsizetype, Bundle> bundles;
        for (const Edge& edge : std::as_const(m_plans[side].edges)) {
            if (!isDrawn(edge))
                continue;
            const auto counted = figures.rows.constFind({edge.from, {}, edge.to});
            const std::optional<RowCount> count =
                counted == figures.rows.cend() ? std::nullopt : std::optional(*counted);
            const qsizetype arrow = arrowFor(edge);
            if (!bundles.contains(arrow))
                bundles[arrow] = {edge, count};
            else if (std::optional<RowCount>& sum = bundles[arrow].count; sum && count)
                sum = {sum->rows + count->rows, sum->isBeforeCombiner || count->isBeforeCombiner};
            else
                sum.reset();
        }
        for (auto each = bundles.cbegin(); each != bundles.cend(); ++each) {
            const auto& [edge, count] = *each;
            Link link{shownAs(edge.from, side), shownAs(edge.to, side), m_marks.toneOf(edge, side)};
            if (count) {
                link.label = figures.rowsText(count->rows) + (count->isBeforeCombiner ? " sent" : "");
                link.width = flowWidth(count->rows, m_mostRows);
            } else if (!planOn(side).stage(edge.to).isGroup()) {
                link.label = linkLabel(edge.kind);
            }
            m_sketch.links[side] << Sketch::SlotLink{link, each.key()};
        }
    }

    qsizetype arrowFor(const Edge& edge) {
        const std::pair ends(static_cast<qint32>(m_placeOfSlot[m_slotOf[edge.from]]),
                             static_cast<qint32>(m_placeOfSlot[m_slotOf[edge.to]]));
        if (!m_arrows.contains(ends)) {
            m_arrows[ends] = m_sketch.graph.arrows.size();
            m_sketch.graph.arrows << ends;
        }
        return m_arrows[ends];
    }

    const Comparison& m_comparison;
    const PictureOptions& m_options;
    StepMarks m_marks;
    DistinctLabels m_labels;
    qint64 m_mostRows;
    Sided<SketchedPlan> m_plans;
    QSet<QString> m_verdictWords = wordsOfVerdict(m_comparison);
    QSet<StageId> m_unfoldedStages;
    QSet<OperatorId> m_unfoldedOperators;

    /// Each stage has a slot, and the slots that repeat each other share a place in the sketch.
    QList<Sided<StageId>> m_slots;
    QHash<StageId, qsizetype> m_slotOf;
    QList<ChainPlace> m_repeats;
    QList<qsizetype> m_placeOfSlot;
    QHash<std::pair<qint32, qint32>, qsizetype> m_arrows;
    Sketch m_sketch;
};

} // namespace

bool needsTwoPanes(const Comparison& comparison) {
    return comparison.twoPlans || comparison.move ||
           (comparison.hasAfter() && !PlanDiff(comparison.before, comparison.after).isEmpty());
}

Sketch sketchOf(const Comparison& comparison, const OpenOperators& open, const PictureOptions& options) {
    return Sketcher(comparison, open, options).run();
}

OpenOperators operatorsAround(const Plan& plan, const QList<Evidence>& evidence) {
    OpenOperators open;
    for (const Evidence& each : evidence) {
        const Stage* stage = plan.find(each.stage);
        for (const Operator* op : stage ? operatorsOf(*stage) : QList<const Operator*>()) {
            const QList<const Operator*> inside =
                operatorsOf(op->hasBranches() ? Pipeline() : op->nested, Reach::Everything);
            if (std::ranges::count(inside, each.op, &Operator::id) > 0)
                open[{stage->id, op->id}] = Detail::NestedPlans;
        }
    }
    return open;
}

QList<Evidence> blockingEvidence(const Comparison& comparison) {
    QList<Evidence> evidence;
    for (const Decision& decision : comparison.decisions) {
        for (const Finding& finding : decision.findings) {
            if (decision.candidate && finding.blocks())
                evidence << finding.evidence;
        }
    }
    return evidence;
}

} // namespace pigscope
