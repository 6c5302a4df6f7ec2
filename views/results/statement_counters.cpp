#include "views/results/statement_counters.h"

#include "core/plan/graph.h"

namespace pigscope {
namespace {

/// Whether its rows can be the statement's, and are not those of a sample, a shuffle or a temporary file.
bool canEnd(const Operator& op, const Operator& statement) {
    if (const auto* load = statement.as<ops::Load>())
        return op.is<ops::Load>() && op.as<ops::Load>()->path == load->path;
    if (const auto* store = statement.as<ops::Store>())
        return op.is<ops::Store>() && op.as<ops::Store>()->path == store->path;
    return op.is<ops::ForEach>() || op.is<ops::Package>() || op.is<ops::Limit>() || op.is<ops::Union>() ||
           op.is<ops::UnionInput>() || op.is<ops::Join>() || op.is<ops::CollectedGroup>() ||
           op.is<ops::Stream>();
}

} // namespace

Counters countersOfStatements(const Counters& counters, const Plan& compiled, const Plan& statements) {
    QSet<OperatorId> shown;
    for (const Stage* box : statements.stages()) {
        for (const Operator* statement : operatorsOf(*box))
            shown << statement->id;
    }
    QHash<QString, QList<const Operator*>> byAlias;
    for (const Stage* stage : inDependencyOrder(compiled)) {
        for (const Operator* op : operatorsOf(*stage)) {
            if (!shown.contains(op->id) && counters.operators.contains(op->id))
                byAlias[op->alias] << op;
        }
    }

    Counters own{.total = counters.total, .isMadeUp = counters.isMadeUp};
    for (const Stage* box : statements.stages()) {
        own.stages[box->id] = {};
        for (const Operator* statement : operatorsOf(*box)) {
            OperatorId last = statement->id;
            for (const Operator* op : byAlias.value(statement->alias)) {
                const bool keepsId = statement->is<ops::Filter>() || statement->is<ops::ForEach>();
                if (!keepsId && op->source == statement->source && canEnd(*op, *statement))
                    last = op->id;
            }
            if (counters.operators.contains(last))
                own.operators[statement->id] = counters.operators[last];
        }
        if (const auto out = own.operators.constFind(box->body.first().id); out != own.operators.cend()) {
            for (const StageId& next : statements.successors(box->id))
                own.edges[{box->id, next}] = {.rows = out->rows, .samples = out->samples};
        }
    }
    return own;
}

} // namespace pigscope
