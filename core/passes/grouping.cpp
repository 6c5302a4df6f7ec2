#include "core/passes/grouping.h"

#include "core/base/wording.h"
#include "core/describe/expression_text.h"
#include "core/describe/label.h"

namespace pigscope {

Grouping::Grouping(const Plan& in, const Stage& target)
    : plan(in), stage(target), package(*packageOf(target)), inputs(shuffleInputs(in, target)),
      next(consumerOf(target.body, package)) {}

QString Grouping::name() const {
    const QString& alias = package.alias.isEmpty() ? stage.alias : package.alias;
    return alias.isEmpty() ? stage.id.text() : alias;
}

bool Grouping::isDistinct() const {
    const auto* rearrange =
        inputs.isEmpty() ? nullptr : inputs.first().rearranges.first().op->as<ops::Rearrange>();
    return rearrange && rearrange->distinct;
}

bool Grouping::hasOneKey() const {
    return !inputs.isEmpty() && std::ranges::all_of(inputs, [](const ShuffleInput& input) {
        const Sender& sender = input.rearranges.first();
        const auto combined = std::ranges::find_if(sender.upstream, &Operator::is<ops::PreCombine>);
        const Pipeline& key = (combined == sender.upstream.end() ? sender.op : *combined)->nested;
        return !key.isEmpty() && std::ranges::all_of(key, &Operator::is<ops::Constant>);
    });
}

bool Grouping::isGroupStatement() const {
    return !stage.shufflesUnion && !package.isPackage(ops::Packager::Join) && next &&
           (!next->is<ops::ForEach>() || isWrittenForEach(*next));
}

QString Grouping::quoted(const Operator& op) const {
    return inQuotes(label(plan, stage, op));
}

bool isWrittenForEach(const Operator& op) {
    // Pig types its own as a tuple, but for the nameless one that gives the rows of a shuffle back.
    const auto* forEach = op.as<ops::ForEach>();
    return forEach && op.type != DataType::Tuple && !(op.alias.isEmpty() && forEach->flattens == QList{true});
}

QString textsOf(const QList<const Operator*>& expressions) {
    QStringList texts;
    for (const Operator* expression : expressions)
        texts << oneLine(expressionText(*expression), 60);
    texts.removeDuplicates();
    return listed(texts);
}

} // namespace pigscope
