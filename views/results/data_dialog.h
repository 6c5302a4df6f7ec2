#pragma once

#include "core/exec/data_source.h"

#include <QDialog>

class QLabel;

namespace pigscope {

/// Shows which local files each LOAD of a plan reads, and lets the user point it at others.
class DataDialog : public QDialog {
    Q_OBJECT

public:
    DataDialog(const Plan& plan, DataSource data, QWidget* parent = nullptr);

    [[nodiscard]] const DataSource& data() const { return m_data; }

private:
    [[nodiscard]] QLayout* rowFor(const LoadResolution& load);
    /// For every LOAD, since a file that one is given may be the one that another's tail led to.
    void showFiles() const;

    Plan m_plan;
    QHash<QString, QLabel*> m_statuses;

    DataSource m_data;
};

} // namespace pigscope
