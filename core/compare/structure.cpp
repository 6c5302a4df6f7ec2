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

/// Numbers for sets of vertices, by their text. Plans that share it give one set the same number.
using SetNumbers = QHash<QString, qsizetype>;

/// A group goes by its members, since its id is arbitrary. Each of them names it, so the name must be short.
QHash<StageId, QString> namesUpToGroups(const Plan& plan, SetNumbers& numbers) {
    QHash<StageId, QString> names;
    for (const Stage* stage : plan.stages()) {
        const QString vertices = setText(verticesOf(plan, {stage->id}));
        const qsizetype number = numbers.value(vertices, numbers.size());
        numbers.insert(vertices, number);
        names.insert(stage->id, phrase("[%1]", number));
    }
    return names;
}

QString stageSignature(const Plan& plan, const Stage& stage, const QHash<StageId, QString>& names) {
    QStringList edges;
    for (const Edge& edge : plan.edgesFrom(stage.id))
        edges << names[edge.to] + treeSignature(edge.combiner.plan);
    QString text = names[stage.id] + sortedText(edges);
    for (const Pipeline* pipeline : stage.pipelines())
        text += '|' + treeSignature(*pipeline);
    return text;
}

QString planSignature(const Plan& plan, SetNumbers& numbers) {
    const QHash<StageId, QString> names = namesUpToGroups(plan, numbers);
    QStringList stages;
    for (const Stage* stage : plan.stages())
        stages << stageSignature(plan, *stage, names);
    return sortedText(stages);
}

} // namespace

QString signature(const Operator& op) {
    // The ForEach inside a join package, and what is inside a merge join, are known in some plans only.
    const Pipeline nested = op.is<ops::Package>() || opensFiles(op) ? Pipeline() : op.nested;
    return phrase("%1 %2 {%3}", spelling(op), toTexts(op.writesTo).join(','), treeSignature(nested));
}

bool sameStructure(const Plan& left, const Plan& right) {
    SetNumbers numbers;
    return left.engine() == right.engine() && planSignature(left, numbers) == planSignature(right, numbers);
}

} // namespace pigscope
