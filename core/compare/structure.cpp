#include "core/compare/structure.h"

#include "core/base/wording.h"
#include "core/describe/spelling.h"
#include "core/plan/merge_inputs.h"
#include "core/plan/vertex_groups.h"

namespace pigscope {
namespace {

QString treeSignature(const Pipeline& leaves) {
    QString text;
    for (const Operator& leaf : leaves)
        text += '<' + signature(leaf) + treeSignature(leaf.inputs) + '>';
    return text;
}

QString sortedText(QStringList texts) {
    texts.sort();
    return texts.join('\n');
}

// A group goes by its members, since its id is arbitrary.
QString nameUpToGroups(const Plan& plan, const StageId& id) {
    return '[' + setText(verticesOf(plan, {id})) + ']';
}

QString stageSignature(const Plan& plan, const Stage& stage) {
    QStringList edges;
    for (const Edge& edge : plan.edgesFrom(stage.id))
        edges << nameUpToGroups(plan, edge.to) + treeSignature(edge.combiner.plan);
    QString text = nameUpToGroups(plan, stage.id) + sortedText(edges);
    for (const Pipeline* pipeline : stage.pipelines())
        text += '|' + treeSignature(*pipeline);
    return text;
}

QString planSignature(const Plan& plan) {
    QStringList stages;
    for (const Stage* stage : plan.stages())
        stages << stageSignature(plan, *stage);
    return sortedText(stages);
}

} // namespace

QString signature(const Operator& op) {
    // The ForEach inside a join package, and what is inside a merge join, are known in some plans only.
    const Pipeline nested = op.is<ops::Package>() || opensFiles(op) ? Pipeline() : op.nested;
    return phrase("%1 %2 {%3}", spelling(op), toTexts(op.writesTo).join(','), treeSignature(nested));
}

bool sameStructure(const Plan& left, const Plan& right) {
    return left.engine() == right.engine() && planSignature(left) == planSignature(right);
}

} // namespace pigscope
