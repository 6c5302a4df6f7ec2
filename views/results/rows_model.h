#pragma once

#include "views/results/rows_table.h"

#include <QAbstractTableModel>

namespace pigscope {

class RowsModel : public QAbstractTableModel {
    Q_OBJECT

public:
    using QAbstractTableModel::QAbstractTableModel;

    void setTable(const RowsTable& table, bool isFaded);

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    RowsTable m_table;
    qsizetype m_columnCount = 0;
    bool m_isFaded = false;
};

} // namespace pigscope
