#include "core/compare/reconciling.h"

#include "core/plan/file_links.h"

#include <QDir>

namespace pigscope {
namespace {

/// Null unless it is a Load or a Store.
auto* pathOf(auto& op) {
    auto* load = op.template as<ops::Load>();
    auto* store = op.template as<ops::Store>();
    return load ? &load->path : store ? &store->path : nullptr;
}

/// By their clean forms.
QHash<QString, QString> pathsOf(const Plan& plan) {
    QHash<QString, QString> paths;
    for (const Stage* stage : plan.stages()) {
        for (const Operator* op : operatorsOf(*stage)) {
            for (const QString& part : pathOf(*op) ? pathOf(*op)->split(',') : QStringList())
                paths[QDir::cleanPath(part)] = part;
        }
    }
    return paths;
}

QString asWritten(const QString& path, const QHash<QString, QString>& written) {
    const QString clean = QDir::cleanPath(path);
    if (written.contains(clean))
        return written[clean];
    for (qsizetype slash = clean.indexOf('/'); slash >= 0; slash = clean.indexOf('/', slash + 1)) {
        for (const QString& tail : {clean.sliced(slash), clean.sliced(slash + 1)}) {
            if (written.contains(tail))
                return written[tail];
        }
    }
    return path;
}

bool hasUnseenTable(const Stage& job) {
    return std::ranges::any_of(operatorsOfKind<ops::Join>(job),
                               [](const Operator* join) { return join->as<ops::Join>()->tables.isEmpty(); });
}

bool makesTableOf(const Stage& maker, const Stage& job) {
    for (const Operator* join : operatorsOfKind<ops::Join>(job)) {
        for (const Operator* store : operatorsOfKind<ops::Store>(maker)) {
            if (join->as<ops::Join>()->tables.contains(store->as<ops::Store>()->path))
                return true;
        }
    }
    return false;
}

} // namespace

Plan withPathsOf(const Plan& other, Plan printed) {
    if (!printed.context().optimizedByPig || other.context().optimizedByPig)
        return printed;
    const QHash<QString, QString> written = pathsOf(other);
    const Plan before = printed;
    for (const Stage* stage : before.stages()) {
        printed.edit(stage->id, [&](Stage& edited) {
            editOperators(edited, Reach::Rows, [&](Operator& op) {
                QString* path = pathOf(op);
                if (!path || isTemporaryPath(*path))
                    return;
                QStringList parts = path->split(',');
                for (QString& part : parts)
                    part = asWritten(part, written);
                *path = parts.join(',');
            });
        });
    }
    return printed;
}

Plan withUnprintedPartsOf(const Plan& other, Plan printed) {
    if (!printed.context().optimizedByPig || printed.engine() != Engine::MapReduce)
        return printed;
    for (const Stage* job : other.stages()) {
        if (!printed.find(job->id))
            continue;
        if (job->combiner.distinct)
            printed.edit(job->id,
                         [](Stage& stage) { stage.combiner.distinct = stage.combiner.plan.isEmpty(); });
        for (const StageId& maker :
             hasUnseenTable(printed.stage(job->id)) ? other.predecessors(job->id) : QList<StageId>()) {
            if (printed.find(maker) && makesTableOf(other.stage(maker), *job))
                printed.connect({maker, job->id, EdgeKind::File});
        }
    }
    return printed;
}

} // namespace pigscope
