#pragma once

#include "core/layout/layout_client.h"
#include "tests/support/fixtures.h"

#include <QEventLoop>

namespace pigscope::test {

inline Result<GraphLayout> layOutAndWait(LayoutClient& client, const LayoutGraph& graph) {
    Result<GraphLayout> answer;
    QEventLoop loop;
    QObject::connect(&client, &LayoutClient::finished, &loop, [&](const Result<GraphLayout>& layout) {
        answer = layout;
        loop.quit();
    });
    client.request(graph);
    if (client.isBusy())
        loop.exec();
    return answer;
}

/// It dies when it is first started, and leaves a mark in the folder so that it is the real helper from then
/// on.
inline LayoutHelper helperThatCrashesOnce(const QString& folder) {
    const QString script = R"(mkdir "$1" 2>/dev/null && kill -SEGV $$; shift; exec "$@")";
    const LayoutHelper real = LayoutHelper::of(programPath());
    return {"sh", QStringList{"-c", script, "sh", folder + "/crashed", real.program} + real.arguments};
}

} // namespace pigscope::test
