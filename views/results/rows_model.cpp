#include "views/results/rows_model.h"

#include "core/base/wording.h"
#include "views/style/application_style.h"

#include <QGuiApplication>
#include <QPalette>

namespace pigscope {

void RowsModel::setTable(const RowsTable& table, bool isFaded) {
    beginResetModel();
    m_isFaded = isFaded;
    m_table = table;
    m_columnCount = table.columns.size();
    for (const QStringList& row : table.rows)
        m_columnCount = std::max(m_columnCount, row.size());
    endResetModel();
}

int RowsModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_table.rows.size());
}

int RowsModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_columnCount);
}

QVariant RowsModel::data(const QModelIndex& index, int role) const {
    if (!checkIndex(index, CheckIndexOption::IndexIsValid))
        return {};
    const QStringList& row = m_table.rows[index.row()];
    const QString cell = row.value(index.column());
    const bool isNull = index.column() < row.size() && cell.isNull();
    const QPalette palette = QGuiApplication::palette();
    const Theme& theme = Theme::of(palette);
    // Green would say that an extra row is a gain.
    const ToneColours colours =
        theme.coloursOf(m_table.marks.isEmpty()                               ? Tone::Plain
                        : m_table.marks[index.row()] == RowsTable::Mark::Lost ? Tone::Removed
                                                                              : Tone::Blocking);
    switch (role) {
    case Qt::DisplayRole: return isNull ? "∅" : oneLine(cell, 200);
    case Qt::ToolTipRole: return plainToolTip(isNull ? "null" : cell.left(2000));
    case Qt::ForegroundRole: return isNull || m_isFaded ? theme.mutedText : colours.ink;
    case Qt::BackgroundRole: return m_isFaded ? theme.window : colours.fill;
    default: return {};
    }
}

QVariant RowsModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (role != Qt::DisplayRole)
        return {};
    if (orientation == Qt::Vertical && section < m_table.marks.size())
        return m_table.marks[section] == RowsTable::Mark::Lost ? "− lost" : "+ extra";
    if (orientation == Qt::Vertical)
        return quantityText(section + 1);
    const QString name = m_table.columns.value(section);
    return name.isEmpty() ? phrase("$%1", section) : oneLine(name, 40);
}

} // namespace pigscope
