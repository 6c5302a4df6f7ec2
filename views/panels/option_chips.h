#pragma once

#include "views/panels/remedy.h"

#include <QFrame>

namespace pigscope {

class FlowLayout;

/// The options in force, each with a cross that takes it back. With none, it takes no room.
class OptionChips : public QFrame {
public:
    explicit OptionChips(QWidget* parent = nullptr);

    void setOptions(const QList<Remedy>& options);

private:
    FlowLayout* m_chips;
};

} // namespace pigscope
