#pragma once

#include "tests/driver/window_driver.h"

#include <QMenu>
#include <QTableView>
#include <QTest>

namespace pigscope::test {

/// The table of the Rows tab, sorted, with a space between the cells.
inline QStringList rowsShown(const WindowDriver& user) {
    const QAbstractItemModel& model = *user.get<QTableView>("rows").model();
    QStringList rows;
    for (int row = 0; row < model.rowCount(); ++row) {
        QStringList cells;
        for (int column = 0; column < model.columnCount(); ++column)
            cells << model.index(row, column).data().toString();
        rows << cells.join(' ');
    }
    rows.sort();
    return rows;
}

/// The number beside the first operator whose text begins so.
inline QString figureOn(const WindowDriver& user, Side side, const QString& start) {
    const Row* row = user.canvas().picture.panes[side].rowOf(user.rowNamed(side, start));
    return row ? row->figure : "no such operator";
}

inline void chooseData(const WindowDriver& user, const QString& item) {
    user.click("dataButton");
    auto& menu = user.get<QMenu>("dataMenu");
    QTest::mouseClick(&menu, Qt::LeftButton, {}, menu.actionGeometry(menu.findChild<QAction*>(item)).center());
    user.settle();
    user.window().activateWindow();
    user.settle();
}

} // namespace pigscope::test
