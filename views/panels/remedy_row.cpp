#include "views/panels/remedy_row.h"

#include "views/style/flow_layout.h"

#include <QPushButton>

namespace pigscope {

RemedyRow::RemedyRow(QWidget* parent) : QWidget(parent), m_buttons(new FlowLayout(this)) {}

void RemedyRow::setRemedies(const QList<Remedy>& remedies) {
    const auto words = [](const Remedy& remedy) { return std::pair(remedy.name, remedy.text); };
    if (std::ranges::equal(std::exchange(m_remedies, remedies), remedies, {}, words, words))
        return;
    m_buttons->clear();
    for (qsizetype index = 0; index < remedies.size(); ++index) {
        // A copy acts, since acting may bring other remedies.
        const auto act = [this, index] { Remedy(m_remedies.at(index)).act(); };
        QPushButton* button = buttonFor({remedies[index].name, remedies[index].text, act});
        button->setProperty("remedy", true);
        m_buttons->addWidget(button);
    }
}

} // namespace pigscope
