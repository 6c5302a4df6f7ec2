#include "views/panels/option_chips.h"

#include "views/style/application_style.h"
#include "views/style/flow_layout.h"

#include <QLabel>
#include <QPushButton>

namespace pigscope {

OptionChips::OptionChips(QWidget* parent) : QFrame(parent), m_chips(new FlowLayout(this)) {
    setObjectName("optionsInForce");
    setProperty("strip", "top");
    m_chips->setContentsMargins(12, 4, 8, 4);
    hide();
}

void OptionChips::setOptions(const QList<Remedy>& options) {
    m_chips->clear();
    m_chips->addWidget(plainLabel("IN FORCE", TextRole::Caption));
    for (const Remedy& option : options) {
        QPushButton* chip = buttonFor({option.name, option.text + "  ×", option.act});
        chip->setProperty("chip", true);
        chip->setAccessibleName("Take back: " + option.text);
        chip->setToolTip("Take this back");
        m_chips->addWidget(chip);
    }
    setVisible(!options.isEmpty());
}

} // namespace pigscope
