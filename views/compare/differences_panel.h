#pragma once

#include "views/compare/difference_rows.h"

namespace pigscope {

/// Stands in the sidebar while two files are compared: what differs, and the ways to swap them and to stop.
class DifferencesPanel : public QWidget {
    Q_OBJECT

public:
    explicit DifferencesPanel(QWidget* parent = nullptr);

    /// The first is open.
    void setRows(const QList<DifferenceRow>& rows);

signals:
    void pointedAt(const QList<pigscope::Evidence>& evidence);
    void swapRequested();
    void stopRequested();

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    class DifferenceCard;

    DifferenceCard* m_card;
    OpeningList* m_list;
    QList<DifferenceRow> m_rows;
};

} // namespace pigscope
