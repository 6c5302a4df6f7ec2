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
    m_entries.clear();
    for (const TracePart part : partsOf(trace)) {
        const QString size = part == TracePart::Logical
                                 ? QString()
                                 : sizeText(part == TracePart::Final ? trace.result() : trace.opened);
        m_entries << Entry{
            {.part = part},
            titleOf(trace, part),
            size,
            Tone::NotApplicable,
            Comparison{.before = trace.opened, .after = trace.opened, .part = part}.planHeadline()};
        const QList<PassRun>& runs = runsOf(trace, part);
        for (qsizetype index = 0; index < runs.size(); ++index) {
            const PassRun& run = runs[index];
            const auto isCandidate = [](const Step& step) { return step.decision.candidate; };
            const bool isIdle = run.skipped.isEmpty() && std::ranges::none_of(run.steps, isCandidate);
            if (!(isIdle && idle == IdlePasses::Hidden) &&
                run.pass->info().on(trace.opened.engine()) != Availability::Never)
                addRun(run, {.run = index, .part = part});
        }
    }
    endResetModel();
}

void StepModel::addRun(const PassRun& run, const TracePosition& whole) {
    m_entries << Entry{whole, run.pass->info().title, tallyText(run), toneOfRun(run), run.pass->info().summary};
    for (qsizetype index = 0; index < run.steps.size(); ++index) {
        const Decision& decision = run.steps[index].decision;
        m_entries << Entry{whole.atStep(index), oneLine(decision.subject), outcomeText(decision),
                           toneOf(decision), decision.headline};
    }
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
