#include "core/facts/run_needs.h"

#include "core/base/wording.h"
#include "core/facts/gaps.h"
#include "core/facts/hidden_parts.h"
#include "core/plan/inputs.h"

namespace pigscope {
namespace {

Diagnostic askingFor(const QList<Gap>& gaps) {
    constexpr qsizetype mostAsked = 20;
    Diagnostic error{gaps.first().omission.evidence.first().source,
                     "the rows depend on what plan text does not say. Answer, or run the script instead:"};
    for (const Gap& gap : gaps.mid(0, mostAsked)) {
        const Omission omission = worded(gap);
        // A forced rewrite copies an operator, and one answer serves all the copies.
        if (error.options.contains(omission.option()))
            continue;
        error.message += (gaps.size() == 1 ? " " : "\n  ") + omission.question;
        error.options << omission.option();
    }
    return error;
}

size_t columnsProjectedBy(const Operator& op) {
    size_t columns = 0;
    for (const Operator& nested : op.hasBranches() ? Pipeline() : op.nested) {
        for (const Operator* project : operatorsOfKind<ops::Project>(nested)) {
            for (const int column :
                 project->inputs.isEmpty() ? project->as<ops::Project>()->columns : QList<int>())
                columns = std::max(columns, static_cast<size_t>(column) + 1);
        }
    }
    return columns;
}

/// Whether it gives no rows for an empty bag.
bool keepsEmptiness(const Operator& item) {
    return std::ranges::all_of(operatorsOf(item), [](const Operator* op) {
        return op->is<ops::Project>() || op->is<ops::Filter>() || op->is<ops::Sort>() ||
               op->is<ops::Distinct>() || op->is<ops::Limit>();
    });
}

} // namespace

Result<CompletePlan> planToRun(const Plan& plan) {
    if (const std::optional<Diagnostic> hidden = whatIsHidden(plan))
        return failure(hidden->location, "cannot run the plan: " + hidden->message);
    const CompletePlan complete = completePlan(plan);
    if (complete.obstacle)
        return tl::make_unexpected(*complete.obstacle);
    QList<Gap> gaps = gapsIn(complete.plan);
    gaps.removeIf([](const Gap& gap) { return gap.omission.need != Need::Run; });
    if (!gaps.isEmpty())
        return tl::make_unexpected(askingFor(gaps));
    return complete;
}

size_t columnsUsedOf(const Operator& load, const Pipeline& pipeline) {
    const auto keepsColumns = [&](const Operator* op) {
        return op == &load || op->is<ops::Filter>() || op->is<ops::Limit>() || op->hasBranches();
    };
    size_t columns = 0;
    for (const Sender& reader :
         sendersIn({}, pipeline, [](const Operator& op) { return !op.nested.isEmpty(); })) {
        if (reader.upstream.contains(&load) && std::ranges::all_of(reader.upstream, keepsColumns))
            columns = std::max(columns, columnsProjectedBy(*reader.op));
    }
    return columns;
}

QList<bool> flattenedBagsOf(const Stage& stage, qsizetype inputs) {
    const Operator& package = *packageOf(stage);
    const bool isFused = package.isPackage(ops::Packager::Join);
    if (inputs < 2 || package.as<ops::Package>()->inner ||
        !(isFused || package.isPackage(ops::Packager::Plain)))
        return {};
    const Operator* next = !isFused                   ? consumerOf(stage.body, package)
                           : package.nested.isEmpty() ? nullptr
                                                      : &package.nested.first();
    const auto* forEach = next ? next->as<ops::ForEach>() : nullptr;
    // Pig types as a tuple the ForEach that it adds to a JOIN, and that shows which sides are outer.
    if ((isFused && !next) || (forEach && next->type == DataType::Tuple))
        return {};
    QList<bool> flattened(inputs, false);
    for (qsizetype item = 0; forEach && item < next->nested.size(); ++item) {
        const auto* project = rootOf(next->nested[item]).as<ops::Project>();
        const int column = project ? project->columns.value(0) : 0;
        if (forEach->flattens.value(item) && keepsEmptiness(next->nested[item]) && column > 0 &&
            column <= inputs)
            flattened[column - 1] = true;
    }
    return flattened.contains(false) ? flattened : QList<bool>();
}

Diagnostic questionAbout(const Plan& complete, const Operator& op) {
    QList<Gap> gaps = gapsIn(complete);
    gaps.removeIf(
        [&](const Gap& gap) { return std::ranges::count(gap.omission.evidence, op.id, &Evidence::op) == 0; });
    return gaps.isEmpty()
               ? Diagnostic{op.source, phrase("cannot run %1: the plan does not say enough of it", op.id)}
               : askingFor(gaps);
}

} // namespace pigscope
