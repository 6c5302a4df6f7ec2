#include "core/formats/text/stage_blocks.h"

#include "core/base/wording.h"
#include "core/formats/text/operator_tree.h"

namespace pigscope::explain {

Result<void> readPipeline(const Block& block, const QString& file, Pipeline& pipeline) {
    if (!pipeline.isEmpty())
        return failure({file, block.line},
                       "this heading comes twice in one stage: the line that begins a job or a "
                       "vertex is missing above it");
    return parseOperatorTrees(block, file).map([&](const Pipeline& trees) { pipeline = trees; });
}

void readStreamedInput(const Block& block, Stage& stage) {
    editOperators(stage.body, Reach::Rows, [&](Operator& op) {
        if (op.isPackage(ops::Packager::Join))
            op.as<ops::Package>()->shuffle =
                ShuffleLayout{.streamedInput = std::max(block.captures[0].toInt() - 1, 0)};
    });
}

Result<void> addStage(Plan& plan, const Stage& stage) {
    if (const Stage* first = plan.find(stage.id)) {
        return failure(stage.source, phrase("%1 is here and on line %2", stage.id, first->source.line));
    }
    plan.add(stage);
    return {};
}

} // namespace pigscope::explain
