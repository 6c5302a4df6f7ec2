#pragma once

#include "views/panels/remedy.h"

#include <QWidget>

namespace pigscope {

class FlowLayout;

/// A button for each remedy, on as many lines as they need.
class RemedyRow : public QWidget {
public:
    explicit RemedyRow(QWidget* parent = nullptr);

    /// Buttons that would read the same are kept, and do what the new remedies do.
    void setRemedies(const QList<Remedy>& remedies);

private:
    FlowLayout* m_buttons;
    QList<Remedy> m_remedies;
};

} // namespace pigscope
