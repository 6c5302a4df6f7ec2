#include "views/export/waiting_layout.h"

#include <QEventLoop>

namespace pigscope {

Result<GraphLayout> WaitingLayout::layOut(const LayoutGraph& graph) {
    // Most steps leave the graph as the one before had it.
    if (m_layout && graph == m_graph)
        return *m_layout;
    Result<GraphLayout> answer;
    QEventLoop loop;
    const auto finish = [&](const Result<GraphLayout>& layout) {
        answer = layout;
        loop.quit();
    };
    QObject::connect(&m_graphviz, &LayoutClient::finished, &loop, finish);
    QTimer poll;
    poll.callOnTimeout([&] {
        if (const Result<void> goesOn = m_goOn(); !goesOn)
            finish(tl::make_unexpected(goesOn.error()));
    });
    poll.start(std::chrono::milliseconds(100));
    m_graphviz.request(graph);
    if (m_graphviz.isBusy())
        loop.exec();
    m_graph = graph;
    m_layout = answer ? std::optional(*answer) : std::nullopt;
    return answer;
}

} // namespace pigscope
