#pragma once

#include "core/layout/layout_client.h"

#include <functional>

namespace pigscope {

/// Lays graphs out for a thread that can wait for them.
class WaitingLayout {
public:
    /// `goOn` is asked ten times a second, and its error ends the wait.
    WaitingLayout(const LayoutHelper& helper, std::function<Result<void>()> goOn)
        : m_graphviz(helper), m_goOn(std::move(goOn)) {}

    Result<GraphLayout> layOut(const LayoutGraph& graph);

private:
    LayoutClient m_graphviz;
    std::function<Result<void>()> m_goOn;
    LayoutGraph m_graph;
    std::optional<GraphLayout> m_layout;
};

} // namespace pigscope
