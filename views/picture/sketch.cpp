#include "views/picture/sketch.h"

#include "core/base/wording.h"
#include "core/compare/diff.h"
#include "core/passes/pipeline.h"
#include "core/plan/file_links.h"
#include "views/picture/box_layout.h"
#include "views/style/marks.h"

namespace pigscope {
namespace {

Tone toneOfChange(Change change, Side side) {
    return change == Change::Kept ? Tone::Plain : side == Side::Before ? Tone::Removed : Tone::Added;
}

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
    return {rebuilt ? "Before · rebuilt" : "Before", unchanged ? "After · unchanged"
                                                     : forced  ? "After · forced"
                                                               : "After"};
}

/// A job's shuffle counts as an edge from the job to itself.
QString figureOf(const Row& row, const StageId& stage, const Figures& figures) {
    if (row.style == RowStyle::Operator)
        return figures.value({stage, row.op});
    return row.key == shuffleBand ? figures.value({stage, {}, stage}) : QString();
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

class Sketcher {
public:
    Sketcher(const Comparison& comparison, const OpenOperators& open, const PictureOptions& options)
        : m_plans{&comparison.before, &comparison.after}, m_diff(comparison.before, comparison.after),
          m_open(open), m_options(options) {
        m_sketch.titles = titlesOf(comparison, m_diff.isEmpty());
        m_sketch.hasAfter = comparison.hasAfter();
        if (comparison.twoPlans)
            m_afterNames = comparison.twoPlans->secondNames;
        // What rightly stays in a logical plan is marked only when it is all that is shown.
        const bool isOneStatement = comparison.part == TracePart::Logical && comparison.decisions.size() == 1;
        for (const Decision& decision : comparison.decisions) {
            if (decision.candidate || isOneStatement)
                noteDecision(decision);
        }
    }

    Sketch run() {
        const QSet<StageId> near = m_options.onlyWhatChanged ? nearTheChange() : QSet<StageId>();
        for (const Side side : bothSides) {
            const QList<const Stage*> stages = m_plans[side]->stages();
            qsizetype hidden = 0;
            for (const Stage* stage : stages) {
                if (near.isEmpty() || near.contains(stage->id))
                    addBox(*stage, side);
                else
                    ++hidden;
            }
            if (hidden > 0)
                m_sketch.titles[side] += phrase(" · %1 hidden", counted(hidden, "stage"));
        }
        for (Sketch::Slot& slot : m_sketch.places)
            fill(slot);
        for (const Side side : bothSides) {
            const Plan& plan = *m_plans[side];
            for (const Edge& edge :
                 plan.engine() == Engine::Tez ? plan.edges() + fileLinks(plan) : plan.edges())
                addLink(edge, side);
        }
        return m_sketch;
    }

private:
    struct Tag {
        Tone tone = Tone::Plain;
        QString text;
    };

    void noteDecision(const Decision& decision) {
        const bool isUnion = decision.pass == &unionElimination();
        if (decision.outcome == Outcome::Blocked)
            m_tags[decision.target] = {Tone::Blocking, isUnion              ? "kept"
                                                       : decision.candidate ? "blocked"
                                                                            : "stays"};
        if (decision.outcome == Outcome::AlreadyApplied) {
            for (const StageId& stage : decision.related + QList{decision.target})
                m_tags[stage] = {Tone::Holds, "already applied"};
        }
        for (const Finding& finding : decision.findings) {
            const bool isMarked = finding.status == Status::Fail || finding.status == Status::Unknown;
            for (const Evidence& evidence : isMarked ? finding.evidence : QList<Evidence>()) {
                Tone& tone = evidence.edgeTo.isEmpty() ? m_evidence[{evidence.stage, evidence.op}]
                                                       : m_edgeEvidence[{evidence.stage, evidence.edgeTo}];
                tone = tone == Tone::Blocking ? tone : toneOf(finding);
            }
        }
    }

    [[nodiscard]] QSet<StageId> nearTheChange() const {
        QSet<StageId> near;
        for (const Side side : bothSides) {
            const Plan& plan = *m_plans[side];
            for (const Stage* stage : plan.stages()) {
                const QList<StageId> successors = plan.successors(stage->id);
                const auto isRewired = [&](const StageId& to) {
                    return m_diff.ofEdge(stage->id, to) != Change::Kept;
                };
                if (m_diff.ofStage(stage->id) == Change::Kept && !m_tags.contains(stage->id) &&
                    std::ranges::none_of(successors, isRewired))
                    continue;
                for (const StageId& id : successors + plan.predecessors(stage->id) + QList{stage->id})
                    near << id;
            }
        }
        return near;
    }

    qsizetype slotFor(const StageId& id, Side side) {
        if (m_slots.contains(id))
            return m_slots[id];
        const std::optional<StageId> replaced = m_diff.replacedBy(id);
        if (replaced && m_slots.contains(*replaced) && m_sketch.places[m_slots[*replaced]][side].id.isEmpty())
            return m_slots[id] = m_slots.value(*replaced);
        m_sketch.places.emplace_back();
        return m_slots[id] = m_sketch.places.size() - 1;
    }

    void addBox(const Stage& stage, Side side) {
        const Change change = m_diff.ofStage(stage.id);
        Tag tag = m_tags.value(stage.id);
        if (change == Change::Removed || change == Change::Added)
            tag = {toneOfChange(change, side), change == Change::Added ? "added" : "removed"};
        QString title = oneLine(stage.id.text(), 40);
        if (side == Side::After && m_afterNames.contains(stage.id))
            title = oneLine(m_afterNames[stage.id].text(), 40);
        if (stage.kind == StageKind::Statement)
            title = (stage.alias.isEmpty() ? "" : oneLine(stage.alias, 30) + " · ") +
                    phrase("line %1", stage.source.line);
        else if (stage.isGroup())
            title = "vertex group " + title;
        else if (stage.lineage.provenance == Provenance::Inferred)
            title = "inferred";
        else if (m_plans[side]->context().dags.size() > 1)
            title += phrase(" · DAG %1", stage.dag + 1);
        if (!stage.isGroup() && m_plans[side]->context().batches.size() > 1)
            title += phrase(" · batch %1", stage.batch + 1);
        if (const QString figure = m_options.figures[side].value({stage.id}); !figure.isEmpty())
            title += " · " + figure.section('\n', 0, 0);
        const qsizetype slot = slotFor(stage.id, side);
        m_sketch.places[slot][side] = {stage.id,     m_diff.replacedBy(stage.id).value_or(stage.id),
                                       title,        stage.isGroup() ? QString() : tag.text,
                                       tag.tone,     stage.isGroup(),
                                       nameOf(stage)};
    }

    void fill(Sketch::Slot& slot) {
        Sided<Outline> outlines;
        Sided<QHash<QString, QString>> texts;
        for (const Side side : bothSides) {
            if (const Stage* stage = m_plans[side]->find(slot[side].id))
                outlines[side] =
                    m_options.collapsed.contains(stage->id)
                        ? summaryOf(*stage)
                        : outlineOf(*m_plans[side], *stage, m_open) + batchEndIn(*m_plans[side], *stage);
            for (const QString& line : m_options.figures[side].value({slot[side].id}).split('\n').sliced(1))
                outlines[side] << OutlineItem{{RowStyle::Figure, line, line}};
            forEachRow(outlines[side], [&](const Row& row) { texts[side][row.key] = row.text; });
        }
        const bool survives = slot.before.id == slot.after.id;
        for (const Side side : bothSides) {
            forEachRow(outlines[side], [&](Row& row) {
                if (survives)
                    row.tone = toneOfChange(changeOf(slot[side].id, row, texts), side);
                for (const OperatorId& op : std::as_const(row.covers))
                    row.tone =
                        row.tone == Tone::Blocking ? row.tone : m_evidence.value({slot[side].id, op}, row.tone);
                row.figure = figureOf(row, slot[side].id, m_options.figures[side]);
            });
        }
        layOutBoxes(slot, outlines);
        m_sketch.graph.widths << std::max(slot.before.rect.width(), slot.after.rect.width());
    }

    /// A note is no operator, so it has changed if it reads differently.
    [[nodiscard]] Change changeOf(const StageId& stage, const Row& row,
                                  const Sided<QHash<QString, QString>>& texts) const {
        if (row.style == RowStyle::Operator)
            return m_diff.ofOperator(stage, row.op);
        const bool differs = texts.before.value(row.key) != texts.after.value(row.key);
        return row.style == RowStyle::Note && differs ? Change::Changed : Change::Kept;
    }

    void addLink(const Edge& edge, Side side) {
        if (!m_slots.contains(edge.from) || !m_slots.contains(edge.to))
            return;
        const std::pair ends(static_cast<qint32>(m_slots[edge.from]), static_cast<qint32>(m_slots[edge.to]));
        if (!m_arrows.contains(ends)) {
            m_arrows[ends] = m_sketch.graph.arrows.size();
            m_sketch.graph.arrows << ends;
        }
        const Tone tone =
            m_edgeEvidence.value({edge.from, edge.to}, toneOfChange(m_diff.ofEdge(edge.from, edge.to), side));
        const QString text = m_options.figures[side].value(
            {edge.from, {}, edge.to},
            m_plans[side]->stage(edge.to).isGroup() ? QString() : linkLabel(edge.kind));
        m_sketch.links[side] << Sketch::SlotLink{{edge.from, edge.to, tone, {}, text}, m_arrows[ends]};
    }

    Sided<const Plan*> m_plans;
    PlanDiff m_diff;
    const OpenOperators& m_open;
    const PictureOptions& m_options;
    QHash<StageId, StageId> m_afterNames;
    QHash<StageId, Tag> m_tags;
    QHash<Spot, Tone> m_evidence;
    QHash<std::pair<StageId, StageId>, Tone> m_edgeEvidence;
    QHash<StageId, qsizetype> m_slots;
    QHash<std::pair<qint32, qint32>, qsizetype> m_arrows;
    Sketch m_sketch;
};

} // namespace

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
