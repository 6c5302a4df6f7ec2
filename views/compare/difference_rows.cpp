#include "views/compare/difference_rows.h"

#include "core/base/wording.h"
#include "core/describe/distinct_labels.h"
#include "core/describe/duty.h"
#include "core/describe/stage_title.h"
#include "core/inspect/history.h"
#include "core/reports/plan_review.h"
#include "views/picture/line_index.h"
#include "views/picture/picture.h"

namespace pigscope {
namespace {

Tone toneOfDifference(Change change) {
    return change == Change::Added     ? Tone::Added
           : change == Change::Removed ? Tone::Removed
                                       : Tone::NotApplicable;
}

QString oneOrBoth(const QString& first, const QString& second, const char* pattern) {
    return first.isEmpty()                       ? second
           : second.isEmpty() || first == second ? first
                                                 : phrase(pattern, first, second);
}

/// "Stage changed · line 3, now 4".
QString contextOfDifference(const QString& what, const Difference& difference) {
    const auto lineOf = [](const DiffSide& side) {
        return side.source.line > 0 ? toText(side.source.line) : QString();
    };
    const QString lines = oneOrBoth(lineOf(difference.first), lineOf(difference.second), "%1, now %2");
    return lines.isEmpty() ? what : phrase("%1 · line %2", what, lines);
}

DifferenceRow rowSaying(const QString& title, const QString& what, const Difference& difference) {
    const QString context = contextOfDifference(what, difference);
    const bool isChanged = difference.change == Change::Changed;
    DifferenceRow listed{{.title = title,
                          .detail = context,
                          .tone = toneOfDifference(difference.change),
                          .sign = isChanged ? ListRow::Sign::Tilde : ListRow::Sign::Stroke},
                         context};
    for (const QString& detail : difference.details)
        listed.parts << DifferenceRow::Part{.text = detail};
    return listed;
}

class DifferenceLister {
public:
    explicit DifferenceLister(const Comparison& comparison)
        : m_comparison(comparison), m_plans{&comparison.before, &comparison.after},
          m_duties{dutiesOf(comparison.before), dutiesOf(comparison.after)},
          m_lines{LineIndex(comparison.before), LineIndex(comparison.after)},
          m_labels({&comparison.before, &comparison.after}) {}

    [[nodiscard]] QList<DifferenceRow> run(const QList<Difference>& findings) const {
        const PlanDifferences differences = differencesOf(m_comparison);
        const PlanReview review = reviewOf(m_comparison, differences);
        QList<DifferenceRow> rows = {sumOf(differences, review)};
        for (const Difference& finding : findings)
            rows << problemRow(finding);
        for (const Difference& held : review.heldChanges)
            rows << heldRow(held);
        for (const StageDifference& stage : differences.stages)
            rows << stageRow(stage);
        for (const Difference& edge : differences.edges) {
            // Any other edge comes or goes with its stage.
            if (isInBoth(edge.stage) && isInBoth(edge.edgeTo))
                rows << edgeRow(edge);
        }
        return rows;
    }

private:
    [[nodiscard]] bool isInBoth(const StageId& id) const {
        return m_plans.before->find(id) && m_plans.after->find(id);
    }

    [[nodiscard]] QString titleOn(Side side, const StageId& id) const {
        const Stage* stage = m_plans[side]->find(id);
        return stage ? titleOf(*m_plans[side], *stage, m_duties[side][id]) : QString();
    }

    [[nodiscard]] QList<Evidence> evidenceFrom(const Difference& statement) const {
        return m_lines.before.madeBy(statement.first.source) + m_lines.after.madeBy(statement.second.source);
    }

    [[nodiscard]] DifferenceRow sumOf(const PlanDifferences& differences, const PlanReview& review) const {
        const QString context =
            differences.isEmpty() ? "Ids and temporary files do not count" : differences.summary();
        DifferenceRow sum{{.title = differences.isEmpty() ? "The plans are the same" : "The plans differ",
                           .detail = context,
                           .tone = differences.isEmpty() ? Tone::Holds : Tone::NotApplicable,
                           .sign = differences.isEmpty() ? ListRow::Sign::Stroke : ListRow::Sign::Tilde},
                          context};
        if (m_plans.before->engine() != m_plans.after->engine())
            sum.parts << DifferenceRow::Part{.text = phrase("The first is for %1, and the second for %2.",
                                                            m_plans.before->engine(), m_plans.after->engine())};
        else if (!differences.isEmpty())
            sum.figures = {review.stages, review.shuffles};
        return sum;
    }

    [[nodiscard]] DifferenceRow problemRow(const Difference& finding) const {
        const bool isNew = finding.change == Change::Added;
        DifferenceRow listed = rowSaying((isNew ? finding.second : finding.first).label,
                                         isNew ? "New problem" : "Problem gone", finding);
        listed.row.tone = isNew ? Tone::Blocking : Tone::Holds;
        listed.row.sign = isNew ? ListRow::Sign::Badge : ListRow::Sign::Stroke;
        listed.evidence = evidenceFrom(finding);
        return listed;
    }

    [[nodiscard]] DifferenceRow heldRow(const Difference& held) const {
        const DiffSide& side = held.change == Change::Removed ? held.first : held.second;
        DifferenceRow listed =
            rowSaying(side.label, held.change == Change::Removed ? "No longer in memory" : "In memory", held);
        if (held.change == Change::Changed)
            listed.parts = {{Tone::Removed, held.first.label}, {Tone::Added, held.second.label}};
        listed.evidence = evidenceFrom(held);
        return listed;
    }

    [[nodiscard]] QList<DifferenceRow::Part> partsFor(const Difference& op) const {
        QList<DifferenceRow::Part> parts;
        for (const Side side : bothSides) {
            const Stage* stage = m_plans[side]->find(op.stage);
            if (const Operator* found = findOperator(stage, op.op))
                parts << DifferenceRow::Part{side == Side::Before ? Tone::Removed : Tone::Added,
                                             m_labels.of(*m_plans[side], *stage, *found),
                                             {{op.stage, *found}}};
        }
        // Two rows that read alike would not show what has changed.
        if (parts.size() == 2 && parts.first().text == parts.last().text)
            return {{Tone::Plain, phrase("%1: %2", parts.first().text, op.details.join("; ")),
                     parts.first().evidence}};
        return parts;
    }

    [[nodiscard]] DifferenceRow stageRow(const StageDifference& stage) const {
        const Plan& plan = *m_plans[stage.change == Change::Added ? Side::After : Side::Before];
        DifferenceRow listed = rowSaying(
            oneOrBoth(titleOn(Side::Before, stage.stage), titleOn(Side::After, stage.stage), "%1 → %2"),
            phrase(plan.engine() == Engine::Tez ? "Vertex %1" : "Job %1", stage.change), stage);
        for (const Difference& op : stage.operators)
            listed.parts << partsFor(op);
        for (const DifferenceRow::Part& part : std::as_const(listed.parts))
            listed.evidence << part.evidence;
        if (listed.evidence.isEmpty())
            listed.evidence << plan.stage(stage.stage);
        return listed;
    }

    [[nodiscard]] DifferenceRow edgeRow(const Difference& edge) const {
        const Side side = edge.change == Change::Removed ? Side::Before : Side::After;
        DifferenceRow listed = rowSaying(
            phrase("From %1 to %2", inQuotes(titleOn(side, edge.stage)), inQuotes(titleOn(side, edge.edgeTo))),
            phrase("Edge %1", edge.change), edge);
        listed.evidence = {Evidence(m_plans[side]->stage(edge.stage), edge.edgeTo)};
        return listed;
    }

    const Comparison& m_comparison;
    Sided<const Plan*> m_plans;
    Sided<QHash<StageId, Duty>> m_duties;
    Sided<LineIndex> m_lines;
    DistinctLabels m_labels;
};

} // namespace

QList<DifferenceRow> differenceRowsOf(const Comparison& twoPlans, const QList<Difference>& findings) {
    return DifferenceLister(twoPlans).run(findings);
}

} // namespace pigscope
