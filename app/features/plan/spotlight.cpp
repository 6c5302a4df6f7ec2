#include "app/workspace/feature.h"
#include "views/canvas/comparison_view.h"
#include "views/panels/details_panel.h"
#include "views/picture/line_index.h"
#include "views/picture/shown_ids.h"
#include "views/sidebar/problems_panel.h"
#include "views/sidebar/sidebar.h"
#include "views/sidebar/step_card.h"
#include "views/style/marks.h"
#include "views/text/plan_text_panel.h"
#include "views/text/source_panel.h"
#include "views/text/text_pane.h"

#include <QDockWidget>

namespace pigscope {
namespace {

QList<Spot> spotsWithLines(const QList<Evidence>& evidence) {
    QList<Spot> spots;
    for (const Evidence& each : evidence) {
        if (each.edgeTo.isEmpty())
            spots << Spot{each.stage, each.op};
    }
    return spots;
}

/// Keeps the picture, the texts and the details pointing at the same thing, whichever of them was clicked.
class Spotlight : public Feature {
public:
    explicit Spotlight(Workspace& tab) : Feature(tab) {
        connect(&workspace, &Workspace::clearingLights, this, [this] { reset(); });
        connect(&stepper, &Stepper::cleared, this, [this] { reset(); });
        connect(panels.why, &StepCard::findingSelected, this,
                [this](const Finding& finding) { lightFinding(finding); });
        connect(panels.source->pane(), &TextPane::linePicked, this,
                [this](int line) { lightSourceLine(line); });
        connect(panels.view, &ComparisonView::selectionChanged, this,
                [this](const std::optional<Spot>& spot, Side side) { pointAt(spot, side); });
        connect(panels.planText, &PlanTextPanel::spotPicked, &workspace, &Workspace::spotWanted);
        connect(&workspace, &Workspace::spotWanted, this, [this](const Spot& spot) {
            panels.view->select(spot);
            pointAt(spot, Side::After);
        });
        connect(panels.problems, &ProblemsPanel::problemsChanged, this, [this] { markProblems(); });
        connect(panels.source->pane(), &TextPane::markClicked, this, [this](qsizetype mark) {
            panels.problems->open(m_marked[mark]);
            workspace.surroundings().actions.showProblems->trigger();
        });
        connect(panels.details, &DetailsPanel::closeRequested, this, [this] { deselect(); });
        connect(panels.details, &DetailsPanel::stepRequested, &stepper, &Stepper::goTo);
        connect(panels.details, &DetailsPanel::planTextRequested, this,
                [this] { workspace.bringForward(panels.planText); });
    }

private:
    [[nodiscard]] const Plan& planOn(Side side) const {
        return side == Side::Before ? stepper.comparison().before : stepper.comparison().after;
    }

    [[nodiscard]] bool has(Side side, const Spot& spot) const {
        const Stage* stage = planOn(side).find(spot.stage);
        return stage && (spot.op.isEmpty() || findOperator(stage, spot.op));
    }

    void markProblems() {
        const QList<Problem>& problems = panels.problems->problems();
        QList<LineMark> marks;
        m_marked.clear();
        // While there is an error, their lines are those of an earlier text.
        for (qsizetype index = 0; index < problems.size() && !document.error(); ++index) {
            const Problem& problem = problems[index];
            if (problem.source.line > 0 && problem.source.file == document.source().name) {
                marks << LineMark{problem.source.line, toneOf(problem.severity), problem.title};
                m_marked << index;
            }
        }
        panels.source->pane()->setMarks(marks);
    }

    void reset() {
        const std::optional<Decision>& verdict = stepper.comparison().verdict;
        deselect();
        lightSource(verdict ? QList{verdict->source} : QList<SourceLocation>(), Tone::Plain);
        if (const std::optional<ShownMove>& shown = stepper.comparison().move)
            panels.view->lightEvidence(shown->move.evidence, Tone::Plain, Opening::Never);
    }

    void deselect() {
        panels.view->select(std::nullopt);
        panels.sidebar->setDetailsShown(false);
        emit workspace.selectionChanged(std::nullopt, Side::Before);
    }

    void lightFinding(const Finding& finding) {
        const Tone tone = finding.fix.isEmpty() ? Tone::Plain : toneOf(finding);
        deselect();
        panels.view->lightEvidence(finding.evidence, tone);
        panels.planText->light(spotsWithLines(finding.evidence), tone);
        QList<SourceLocation> locations;
        for (const Evidence& evidence : finding.evidence) {
            if (evidence.edgeTo.isEmpty())
                locations << evidence.source;
        }
        // An edge has no line of its own, so the one that reads from it stands in.
        if (const Stage* reader = locations.isEmpty() && !finding.evidence.isEmpty()
                                      ? planOn(Side::Before).find(finding.evidence.first().edgeTo)
                                      : nullptr) {
            const auto readsEdge = [&](const Operator* op) {
                return op->readsFrom.contains(finding.evidence.first().stage);
            };
            const QList<const Operator*> operators = operatorsOf(*reader, Reach::Everything);
            const auto found = std::ranges::find_if(operators, readsEdge);
            locations << (found == operators.end() ? reader->source : (*found)->source);
        }
        lightSource(locations, tone);
    }

    /// Where only the other side has the spot, that side is meant.
    void pointAt(const std::optional<Spot>& spot, Side wanted) {
        const Side side = spot && has(wanted, *spot) ? wanted
                          : wanted == Side::After    ? Side::Before
                                                     : Side::After;
        if (!spot || !has(side, *spot)) {
            panels.planText->light({}, Tone::Plain);
            return reset();
        }
        // Of two plans, only one has the lines of this text.
        const Comparison& shown = stepper.comparison();
        const Side own = shown.twoPlans ? stepper.ownSide() : side;
        QList<SourceLocation> source;
        if (has(own, *spot)) {
            const Stage& stage = planOn(own).stage(spot->stage);
            const Operator* op = findOperator(&stage, spot->op);
            source << (op ? op->source : stage.source);
        }
        panels.planText->light({{spot->stage, spot->op}}, Tone::Plain);
        lightSource(source, Tone::Plain);
        if (shown.twoPlans && side == Side::After)
            panels.details->setSpot(ShownIds(shown).ownOf(*spot), shown.twoPlans->second, nullptr);
        else
            panels.details->setSpot(*spot, planOn(side), shown.twoPlans ? nullptr : &stepper.trace());
        panels.sidebar->setDetailsShown(true);
        emit workspace.selectionChanged(spot, side);
    }

    void lightSourceLine(int line) {
        // The lines of the last good plan are no longer those of the text.
        if (document.error())
            return;
        QList<Evidence> lit;
        for (const Side side : bothSides) {
            if (!stepper.comparison().twoPlans || side == stepper.ownSide())
                lit << madeBy(planOn(side), {document.source().name, line});
        }
        deselect();
        panels.view->lightEvidence(lit, Tone::Plain, Opening::Never);
        panels.planText->light(spotsWithLines(lit), Tone::Plain);
        panels.source->pane()->lightLines(lit.isEmpty() ? QList<int>() : QList{line}, Tone::Plain);
    }

    void lightSource(const QList<SourceLocation>& locations, Tone tone) {
        QList<int> lines;
        for (const SourceLocation& location : locations)
            lines << linesOf(location, document.source().name);
        if (!document.error())
            panels.source->pane()->lightLines(lines, tone);
    }

    /// The problem of each mark in the script's margin.
    QList<qsizetype> m_marked;
};

} // namespace

Feature* newSpotlight(Workspace& workspace) {
    return new Spotlight(workspace);
}

} // namespace pigscope
