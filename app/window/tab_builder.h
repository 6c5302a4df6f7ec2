#pragma once

#include "app/workspace/workspace.h"

#include <QTimer>

#include <deque>

namespace pigscope {

/// Builds tabs, in the order in which they are asked for, and lets the window answer between their parts.
/// Styling all the widgets of a tab at once would hold it for four frames.
class TabBuilder {
public:
    using Delivery = std::function<void(std::unique_ptr<Workspace>)>;

    explicit TabBuilder(const Surroundings& surroundings);

    /// A tab that is built in the widget where it will stand need not be styled again there.
    void build(const OpenedInput& input, QWidget* home, const Delivery& deliver);
    void cancel();
    [[nodiscard]] bool isBusy() const { return !m_orders.empty(); }

private:
    struct Order {
        OpenedInput input;
        QWidget* home = nullptr;
        Delivery deliver;
        std::unique_ptr<Workspace> tab;
    };

    void buildNextPart();

    const Surroundings& m_surroundings;
    std::deque<Order> m_orders;
    QTimer m_turns;
};

} // namespace pigscope
