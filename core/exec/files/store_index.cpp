#include "core/exec/files/store_index.h"

#include "core/base/wording.h"
#include "core/exec/expressions/context.h"
#include "core/plan/file_links.h"
#include "core/plan/graph.h"

#include <QDir>

namespace pigscope::exec {

StoreIndex::StoreIndex(const Plan& plan) : m_plan(plan) {
    for (const Stage* stage : plan.stages()) {
        for (const Operator* store : operatorsOfKind<ops::Store>(*stage))
            m_stays[QDir::cleanPath(store->as<ops::Store>()->path)] << Stay{{stage, store}, stage->batch};
    }
    for (int batch = 0; batch < plan.context().batches.size(); ++batch)
        relocateAfter(batch);
}

void StoreIndex::relocateAfter(int batch) {
    QList<std::pair<QString, PlanStore>> moved;
    for (const auto& [from, to] : m_plan.context().batches[batch].relocated.asKeyValueRange()) {
        for (Stay& stay : m_stays[from]) {
            if (stay.first <= batch && stay.last > batch) {
                stay.last = batch;
                moved.emplace_back(to, stay.store);
            }
        }
    }
    for (const auto& [path, store] : std::as_const(moved)) {
        m_relocated[store.op] = path;
        if (!path.isEmpty())
            m_stays[path] << Stay{store, batch + 1};
    }
}

QList<PlanStore> StoreIndex::writersOf(const QString& path, const StageId& reader) const {
    const QString clean = QDir::cleanPath(path);
    const int batch = m_plan.stage(reader).batch;
    const auto isEarlier = [&](const Stage& writer) {
        return writer.batch < batch || m_plan.edge(writer.id, reader) ||
               (writer.id != reader && descendsFrom(m_plan, reader, writer.id));
    };
    QList<PlanStore> writers;
    for (const Stay& stay : m_stays.value(clean, m_stays.value(clean.section('/', 0, -2)))) {
        if (stay.first <= batch && batch <= stay.last && isEarlier(*stay.store.stage))
            writers << stay.store;
    }
    return writers;
}

QString StoreIndex::finalPathOf(const Operator& store) const {
    return m_relocated.value(&store, store.as<ops::Store>()->path);
}

void StoreIndex::checkReadable(const Operator& load, const Stage& reader) const {
    const QString& path = load.as<ops::Load>()->path;
    if (reader.batch == 0 || !writersOf(path, reader.id).isEmpty())
        return;
    const PathPattern named(QDir::cleanPath(path));
    for (auto stays = m_stays.lowerBound(named.start());
         stays != m_stays.end() && stays.key().startsWith(named.start()); ++stays) {
        for (const Stay& stay : named.partOf(stays.key()).isEmpty() ? QList<Stay>() : stays.value()) {
            if (stay.last < reader.batch && stays.key() == QDir::cleanPath(path))
                abortAt(load, phrase("a command has removed or moved %1 since it was stored", inQuotes(path)));
            if (stay.store.stage->batch < reader.batch && stay.first <= reader.batch &&
                reader.batch <= stay.last)
                abortAt(load,
                        phrase("%1 takes in %2, and Pigscope reads stored rows back only by their own path",
                               inQuotes(path), inQuotes(stays.key())));
        }
    }
}

} // namespace pigscope::exec
