#include "views/results/statement_counters.h"

#include "core/plan/graph.h"

#include <QMap>
#include <QSet>

#include <tuple>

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
           op.is<ops::Stream>() || op.is<ops::Rank>();
}

using Whereabouts = std::tuple<QString, int, int>;

Whereabouts whereaboutsOf(const Operator& op) {
    return {op.source.file, op.source.line, op.source.column};
}

/// Pig leaves many operators without an alias, so they are told by their statement's place in the script.
/// Where several boxes share one, as a macro's calls do, only a path tells them apart.
OperatorId lastOperatorOf(const Operator& statement, const QList<const Operator*>& candidates,
                          bool sharesPlace) {
    const bool hasPath = statement.is<ops::Load>() || statement.is<ops::Store>();
    OperatorId last = statement.id;
    if (statement.is<ops::Filter>() || statement.is<ops::ForEach>() || (sharesPlace && !hasPath))
        return last;
    for (const Operator* op : candidates) {
        if (canEnd(*op, statement) && (op->alias == statement.alias || (op->alias.isEmpty() && !sharesPlace)))
            last = op->id;
    }
    return last;
}

} // namespace

Counters countersOfStatements(const Counters& counters, const Plan& compiled, const Plan& statements) {
    QSet<OperatorId> shown;
    QMap<Whereabouts, int> boxesAt;
    for (const Stage* box : statements.stages()) {
        ++boxesAt[whereaboutsOf(box->body.first())];
        for (const Operator* statement : operatorsOf(*box))
            shown << statement->id;
    }
    QMap<Whereabouts, QList<const Operator*>> operatorsAt;
    for (const Stage* stage : inDependencyOrder(compiled)) {
        for (const Operator* op : operatorsOf(*stage)) {
            if (!shown.contains(op->id) && counters.operators.contains(op->id))
                operatorsAt[whereaboutsOf(*op)] << op;
        }
    }

    Counters own{.total = counters.total, .isMadeUp = counters.isMadeUp};
    for (const Stage* box : statements.stages()) {
        own.stages[box->id] = {};
        for (const Operator* statement : operatorsOf(*box)) {
            const Whereabouts place = whereaboutsOf(*statement);
            const OperatorId last =
                lastOperatorOf(*statement, operatorsAt.value(place), boxesAt.value(place) > 1);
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
