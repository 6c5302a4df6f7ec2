#include "views/panels/step_model.h"

#include "core/base/wording.h"
#include "core/reports/verdict_text.h"
#include "views/style/application_style.h"
#include "views/style/marks.h"

namespace pigscope {
namespace {

Tone toneOfRun(const PassRun& run) {
    const auto any = [&](Tone tone) {
        return std::ranges::any_of(run.steps, [&](const Step& step) { return toneOf(step.decision) == tone; });
    };
    return any(Tone::Blocking) ? Tone::Blocking : any(Tone::Holds) ? Tone::Holds : Tone::NotApplicable;
}

} // namespace

void StepModel::setTrace(const Trace& trace, IdlePasses idle) {
    beginResetModel();
    const bool wasRead = trace.opened.context().optimizedByPig;
    m_entries = {{{},
                  wasRead ? "Pig's plan" : "Compiled plan",
                  sizeText(trace.opened),
                  Tone::NotApplicable,
                  wasRead ? "The plan as Pig printed it" : "The plan before any pass"}};
    for (qsizetype runIndex = 0; runIndex < trace.runs.size(); ++runIndex) {
        const PassRun& run = trace.runs[runIndex];
        const auto isCandidate = [](const Step& step) { return step.decision.candidate; };
        const bool isIdle = run.skipped.isEmpty() && std::ranges::none_of(run.steps, isCandidate);
        if ((isIdle && idle == IdlePasses::Hidden) ||
            run.pass->info().on(trace.opened.engine()) == Availability::Never)
            continue;
        m_entries << Entry{
            {runIndex, {}}, run.pass->info().title, tallyText(run), toneOfRun(run), run.pass->info().summary};
        for (qsizetype stepIndex = 0; stepIndex < run.steps.size(); ++stepIndex) {
            const Decision& decision = run.steps[stepIndex].decision;
            m_entries << Entry{{runIndex, stepIndex},
                               oneLine(decision.subject),
                               outcomeText(decision),
                               toneOf(decision),
                               decision.headline};
        }
    }
    endResetModel();
}

int StepModel::rowOf(const TracePosition& position) const {
    const auto found = std::ranges::find(m_entries, position, &Entry::position);
    return found == m_entries.end() ? -1 : static_cast<int>(found - m_entries.begin());
}

int StepModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_entries.size());
}

QVariant StepModel::data(const QModelIndex& index, int role) const {
    if (!checkIndex(index, CheckIndexOption::IndexIsValid))
        return {};
    const Entry& step = entry(index.row());
    switch (role) {
    case Qt::DisplayRole: return step.title;
    case Qt::AccessibleTextRole: return step.title + ", " + step.outcome;
    case Qt::ToolTipRole: return plainToolTip(step.description);
    default: return {};
    }
}

} // namespace pigscope
