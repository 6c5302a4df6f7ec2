#pragma once

#include "views/style/theme.h"

#include <QListView>

namespace pigscope {

struct ListRow {
    /// A stroke says how a step went, a badge how bad a problem is, and a tilde that something has changed.
    enum class Sign { Stroke, Badge, Tilde };

    QString title;
    /// At the right, in the tone's colour.
    QString note;
    /// A second line.
    QString detail;
    Tone tone = Tone::NotApplicable;
    Sign sign = Sign::Stroke;
    bool isNested = false;
    QString tip;
};

void paintSign(QPainter& painter, ListRow::Sign sign, Tone tone, QPointF centre, const Theme& theme);

/// A list whose chosen row opens in place, as a card. Only that row is made of widgets, so it may be long.
class OpeningList : public QListView {
    Q_OBJECT

public:
    /// Without a card, the chosen row is only tinted.
    explicit OpeningList(QWidget* card, QWidget* parent = nullptr);

    /// None of them is open.
    void setRows(const QList<ListRow>& rows);
    /// Without `chosen`. -1 closes the card.
    void open(int row);
    [[nodiscard]] int openRow() const { return m_open; }
    [[nodiscard]] const QList<ListRow>& rows() const { return m_rows; }
    /// Where a row is drawn across the list. The scroll bar has the right margin, so no text moves for it.
    [[nodiscard]] QRect inset(const QRect& row) const;
    [[nodiscard]] int heightOf(int row) const;

signals:
    /// Also when the open row is clicked again.
    void chosen(int row);
    /// Enter on the open row.
    void entered(int row);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent*) override {}
    bool viewportEvent(QEvent* event) override;
    void updateGeometries() override;

private:
    class Model;

    void choose(int row);
    void arrange();
    void revealOpenRow();

    Model* m_model;
    QWidget* m_card;
    QList<ListRow> m_rows;
    int m_open = -1;
    /// Until the user scrolls, the list keeps the card in sight while that fills up.
    bool m_followsCard = false;
};

} // namespace pigscope
