#include "core/latin/binding/batches.h"

#include "core/base/wording.h"
#include "core/latin/source/script_limits.h"
#include "core/latin/source/sources.h"

#include <QDir>

namespace pigscope::latin {
namespace {

/// What the Stores need, each once and in no order. It does not go on from a native job to its Store.
QList<RelationId> neededBy(const LogicalPlan& plan, QList<RelationId> found, bool throughFiles) {
    QSet<RelationId> seen(found.begin(), found.end());
    for (qsizetype at = 0; at < found.size(); ++at) {
        const Relation& relation = plan[found[at]];
        for (const RelationId need : plan.needsOf(relation)) {
            if (!seen.contains(need) && (throughFiles || !relation.after.contains(need))) {
                seen << need;
                found << need;
            }
        }
    }
    return found;
}

class BatchSeparator {
public:
    BatchSeparator(const LogicalPlan& written, LogicalPlan& plan) : m_written(written), m_plan(plan) {}

    void separate(const QList<RelationId>& stores) {
        const QList<RelationId> needed = neededBy(m_written, stores, false);
        const qsizetype sizeBefore = m_plan.size();
        QHash<RelationId, RelationId> own;
        for (const RelationId id : needed) {
            own[id] = m_taken.contains(id) ? copyOf(id) : id;
            m_taken << id;
        }
        QMultiHash<QString, RelationId> storesByPath;
        for (const RelationId store : stores)
            storesByPath.insert(QDir::cleanPath(m_plan[store].op.as<ops::Store>()->path), store);
        for (const RelationId id : m_plan.size() > sizeBefore ? needed : QList<RelationId>())
            redirect(m_plan[own[id]], own);
        m_waitsForLater = false;
        for (const RelationId id : needed)
            awaitStore(own[id], id, storesByPath);
    }

private:
    RelationId copyOf(RelationId id) {
        const Pipeline expressions = m_written[id].expressions();
        m_copiedOperators += operatorsOf(expressions, Reach::Everything).size();
        if (m_plan.size() >= maxRelations || m_copiedOperators > maxExpressionOperators) {
            refuse({}, phrase("each batch repeats the steps that it needs, which is past the limit of %1 steps "
                              "or %2 operators",
                              maxRelations, maxExpressionOperators));
        }
        return m_plan.add(m_written[id]);
    }

    static void redirect(Relation& relation, const QHash<RelationId, RelationId>& own) {
        const auto redirectScalar = [&](Operator& op) {
            if (const std::optional<RelationId> store = scalarStoreOf(op))
                setScalarStore(op, own[*store]);
        };
        for (RelationId& input : relation.inputs)
            input = own[input];
        editOperators(relation.op.nested, Reach::Everything, redirectScalar);
        for (Pipeline& key : relation.keys)
            editOperators(key, Reach::Everything, redirectScalar);
    }

    /// `original` is the relation that it is a copy of, or itself.
    void awaitStore(RelationId id, RelationId original, const QMultiHash<QString, RelationId>& storesByPath) {
        const auto* load = m_plan[id].op.as<ops::Load>();
        for (const RelationId store :
             load ? storesByPath.values(QDir::cleanPath(load->path)) : QList<RelationId>()) {
            const bool isLater = store > original;
            if (!m_plan[id].after.isEmpty() ||
                ((isLater || m_waitsForLater) && neededBy(m_plan, {store}, true).contains(id)))
                continue;
            m_plan[id].after = {store};
            m_waitsForLater = m_waitsForLater || isLater;
        }
    }

    const LogicalPlan& m_written;
    LogicalPlan& m_plan;
    QSet<RelationId> m_taken;
    qsizetype m_copiedOperators = 0;
    /// Until a Load of the batch waits for a Store below it, no Store needs anything below itself.
    bool m_waitsForLater = false;
};

} // namespace

void separateBatches(LogicalPlan& plan) {
    QMap<int, QList<RelationId>> batches;
    for (const RelationId store : std::as_const(plan.stores))
        batches[plan[store].batch] << store;
    // Only a later batch copies what an earlier one has edited.
    const LogicalPlan written = batches.size() > 1 ? plan : LogicalPlan();
    BatchSeparator separator(batches.size() > 1 ? written : plan, plan);
    for (const QList<RelationId>& stores : std::as_const(batches))
        separator.separate(stores);
}

} // namespace pigscope::latin
