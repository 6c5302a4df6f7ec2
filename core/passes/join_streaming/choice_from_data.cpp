#include "core/passes/join_streaming/choice_from_data.h"

#include "core/base/wording.h"

namespace pigscope {
namespace {

/// The inputs that can stream, the current one first.
QList<int> eligibleInputs(JoinStage join, const PassOptions& options) {
    const auto blocks = [&](const Finding& finding) {
        return finding.blocks() && !options.forced.contains(finding.criterion);
    };
    const int current = join.streamed;
    QList<int> eligible;
    for (join.streamed = 0; join.streamed < join.inputs.size(); ++join.streamed) {
        if (std::ranges::none_of(evaluate(joinChecks(), join), blocks))
            eligible.insert(join.streamed == current ? 0 : eligible.size(), join.streamed);
    }
    return eligible;
}

} // namespace

ChoiceFromData chooseFromData(const JoinStage& join, const PassOptions& options) {
    const QList<int> eligible =
        join.hasSeveralInputs() && !join.isFused() ? eligibleInputs(join, options) : QList<int>();
    if (eligible.isEmpty())
        return {};
    const QStringList names = join.inputNames();
    if (eligible.size() == 1)
        return {eligible.first(),
                {},
                {phrase("Only %1 can stream, so no data was read.", names[eligible.first()])}};

    const Result<KeyHistogram> histogram =
        options.sampleKeys ? options.sampleKeys(join.plan, join.stage.id) : failure({}, "no data was given");
    if (!histogram) {
        return {eligible.first(),
                {},
                {phrase("%1 streams by default, as the keys could not be counted: %2.", names[eligible.first()],
                        histogram.error().message)}};
    }
    const int best = std::ranges::min(eligible, {}, [&](int input) { return histogram->mostRowsHeld(input); });
    return {best, *histogram,
            QStringList{phrase("%1 streams, as no other choice holds fewer rows for one key.", names[best])} +
                histogram->describe(names)};
}

} // namespace pigscope
