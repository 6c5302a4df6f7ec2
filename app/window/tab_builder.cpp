#include "app/window/tab_builder.h"

namespace pigscope {

TabBuilder::TabBuilder(const Surroundings& surroundings) : m_surroundings(surroundings) {
    QObject::connect(&m_turns, &QTimer::timeout, &m_turns, [this] { buildNextPart(); });
}

void TabBuilder::build(const OpenedInput& input, QWidget* home, const Delivery& deliver) {
    m_orders.push_back({input, home, deliver});
    m_turns.start();
}

void TabBuilder::cancel() {
    m_turns.stop();
    m_orders.clear();
}

void TabBuilder::buildNextPart() {
    Order& order = m_orders.front();
    if (!order.tab) {
        order.tab = std::make_unique<Workspace>(order.input, m_surroundings, TabRole::Document, order.home);
    } else if (!order.tab->buildNextPart()) {
        Order done = std::move(order);
        m_orders.pop_front();
        if (m_orders.empty())
            m_turns.stop();
        done.deliver(std::move(done.tab));
    }
}

} // namespace pigscope
