#include "core/passes/multi_query/shared_rows.h"

namespace pigscope {
namespace {

QString readerName(const Stage& reader, const Operator& output) {
    const auto* file = output.as<ops::Store>();
    bool isReached = file == nullptr;
    // An operator comes after its inputs, so the first alias after the Load is on its path or next to it.
    for (const Operator* op : operatorsOf(reader)) {
        const auto* load = op->as<ops::Load>();
        if (isReached && !op->alias.isEmpty() && op->alias != output.alias && !load)
            return op->alias;
        isReached = isReached || (load && load->path == file->path);
    }
    return reader.id.text();
}

} // namespace

void SharedReader::keepApart(Obstacle why, QString sentence, QList<Evidence> shown) {
    obstacle = why;
    reason = std::move(sentence);
    evidence = std::move(shown);
}

SharedRows::SharedRows(const Plan& in, const Stage& target) : plan(in), producer(target) {
    for (const StageId& reader : plan.successors(target.id))
        readers << SharedReader{reader, readerName(plan.stage(reader), output())};
}

QList<SharedReader> SharedRows::readersWith(std::optional<Obstacle> obstacle) const {
    QList<SharedReader> found = readers;
    found.removeIf([&](const SharedReader& reader) { return reader.obstacle != obstacle; });
    return found;
}

Operator withoutSource(Operator leaf) {
    Operator* first = &leaf;
    while (!first->inputs.first().inputs.isEmpty())
        first = &first->inputs.first();
    first->inputs.clear();
    return leaf;
}

Operator branchedInto(Operator output, Pipeline branches, bool keepsOutput, IdSource& ids) {
    const Pipeline feed = std::exchange(output.inputs, {});
    if (keepsOutput)
        branches << output;
    if (branches.size() == 1) {
        rootOf(branches.first()).inputs = feed;
        return branches.first();
    }
    return {.kind = ops::Split{},
            .id = ids.nextOperator(),
            .alias = output.alias,
            .inputs = feed,
            .nested = branches,
            .schema = output.schema,
            .source = output.source,
            .lineage = {{output.id}}};
}

} // namespace pigscope
