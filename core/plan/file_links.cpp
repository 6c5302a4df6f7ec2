#include "core/plan/file_links.h"

#include "core/plan/planner_calls.h"

#include <QDir>
#include <QRegularExpression>
#include <QSet>

namespace pigscope {
namespace {

QStringList filesReadBy(const Stage& stage) {
    QStringList paths;
    for (const Operator* op : operatorsOf(stage, Reach::Everything)) {
        if (const auto* load = op->as<ops::Load>())
            paths << load->path;
        if (const QString scalar = scalarPathOf(*op); !scalar.isEmpty())
            paths << scalar;
    }
    if (!stage.quantileFile.isEmpty())
        paths << stage.quantileFile;
    return paths;
}

} // namespace

bool isTemporaryPath(const QString& path) {
    static const QRegularExpression temporary(R"(/temp-?\d+/tmp-?\d+$)");
    return path.contains(temporary);
}

PathPattern::PathPattern(const QString& pattern) : m_start(pattern.section(QRegularExpression("[*?{]"), 0, 0)) {
    QString expression = QRegularExpression::escape(pattern).replace("\\*", "[^/]*").replace("\\?", "[^/]");
    if (pattern.contains('{') && pattern.count('{') == pattern.count('}'))
        expression.replace("\\{", "(?:").replace("\\,", "|").replace("\\}", ")");
    m_expression.setPattern("^(?:" + expression + ")(?=/|$)");
}

QList<Edge> fileLinks(const Plan& plan) {
    QList<Edge> links;
    QSet<std::pair<StageId, StageId>> linked;
    // Only what is printed earlier can be a producer: a script may overwrite a file that it has read.
    QHash<QString, QList<const Stage*>> writers;
    int batch = 0;
    for (const Stage* stage : plan.stages()) {
        for (; batch < stage->batch; ++batch)
            relocate(writers, plan.context().batches.value(batch));
        for (const QString& path : filesReadBy(*stage)) {
            for (const Stage* writer : writers.value(QDir::cleanPath(path))) {
                const bool hasTezEdge =
                    plan.edge(writer->id, stage->id).value_or(Edge{.kind = EdgeKind::File}).kind !=
                    EdgeKind::File;
                if (!hasTezEdge && !linked.contains({writer->id, stage->id}))
                    links << Edge{writer->id, stage->id, EdgeKind::File};
                linked.insert({writer->id, stage->id});
            }
        }
        for (const Operator* store : operatorsOfKind<ops::Store>(*stage))
            writers[QDir::cleanPath(store->as<ops::Store>()->path)] << stage;
    }
    return links;
}

} // namespace pigscope
