#include "views/sidebar/opening_list.h"

#include "views/picture/pane_painter.h"
#include "views/style/application_style.h"
#include "views/style/marks.h"
#include "views/style/text_wrap.h"

#include <QKeyEvent>
#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>

namespace pigscope {

namespace {

constexpr int listMargin = 10;
constexpr int gapAroundCard = 4;
constexpr qreal rowTextInset = 33;
constexpr qreal rowLineHeight = 18;

QFont rowFont(const ListRow& row) {
    return sansFont(13, row.isNested ? QFont::Normal : QFont::Medium);
}

/// A row with a second line has room for all of its title.
QStringList titleLines(const ListRow& row, qreal width) {
    const qreal room = width - rowTextInset - (row.isNested ? 16 : 0) - 16 - textWidth(row.note, sansFont(12));
    return row.detail.isEmpty()
               ? QStringList{QFontMetricsF(rowFont(row)).elidedText(row.title, Qt::ElideMiddle, room)}
               : wrapText(row.title, rowFont(row), room);
}

class RowDelegate : public QStyledItemDelegate {
public:
    RowDelegate(OpeningList* list, bool hasCard)
        : QStyledItemDelegate(list), m_list(list), m_hasCard(hasCard) {}

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem&, const QModelIndex& index) const override {
        return {100, m_list->heightOf(index.row())};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const bool isOpen = index.row() == m_list->openRow();
        if (isOpen && m_hasCard)
            return;
        const Theme& theme = Theme::of(option.palette);
        const QRect place = m_list->inset(option.rect);
        const QRectF rect(QPointF(), QSizeF(place.size()) / uiScale());
        painter->save();
        painter->translate(place.topLeft());
        painter->scale(uiScale(), uiScale());
        painter->setRenderHint(QPainter::Antialiasing);
        if (isOpen || option.state.testFlag(QStyle::State_MouseOver)) {
            painter->setPen(Qt::NoPen);
            painter->setBrush(isOpen ? theme.accent.fill : theme.window);
            painter->drawRoundedRect(rect.adjusted(0, 1, 0, -1), 7, 7);
        }
        paintRow(*painter, m_list->rows()[index.row()], rect, theme);
        painter->restore();
    }

private:
    static void paintRow(QPainter& painter, const ListRow& row, const QRectF& rect, const Theme& theme) {
        const QColor ink = theme.coloursOf(row.tone).ink;
        QPointF pen(rowTextInset + (row.isNested ? 16 : 0), row.detail.isEmpty() ? rect.center().y() : 18);
        paintSign(painter, row.sign, row.tone, pen - QPointF(15, 0), theme);
        paintText(painter, {rect.right() - 10 - textWidth(row.note, sansFont(12)), pen.y()}, row.note,
                  sansFont(12), ink);
        for (const QString& line : titleLines(row, rect.width())) {
            paintText(painter, pen, line, rowFont(row), theme.text);
            pen.ry() += rowLineHeight;
        }
        if (row.detail.isEmpty())
            return;
        const QString detail =
            QFontMetricsF(sansFont(12)).elidedText(row.detail, Qt::ElideRight, rect.width() - pen.x() - 8);
        paintText(painter, pen, detail, sansFont(12), theme.mutedText);
        painter.fillRect(QRectF(8, rect.bottom() - 1, rect.width() - 16, 1), theme.rule);
    }

    const OpeningList* m_list;
    bool m_hasCard;
};

} // namespace

void paintSign(QPainter& painter, ListRow::Sign sign, Tone tone, QPointF centre, const Theme& theme) {
    switch (sign) {
    case ListRow::Sign::Stroke: return paintMark(painter, tone, centre, theme.coloursOf(tone).ink);
    case ListRow::Sign::Badge: return paintBadge(painter, tone, centre, theme);
    case ListRow::Sign::Tilde: return paintTilde(painter, centre, theme.accent.ink);
    }
}

class OpeningList::Model : public QAbstractListModel {
public:
    explicit Model(OpeningList* list) : QAbstractListModel(list), m_list(list) {}

    void setRows(const QList<ListRow>& rows) {
        beginResetModel();
        m_list->m_rows = rows;
        endResetModel();
    }

    [[nodiscard]] int rowCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(m_list->m_rows.size());
    }

    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override {
        if (!checkIndex(index, CheckIndexOption::IndexIsValid))
            return {};
        const ListRow& row = m_list->m_rows[index.row()];
        if (role == Qt::DisplayRole)
            return row.title;
        if (role == Qt::AccessibleTextRole)
            return QStringList{row.title, row.note, row.detail, row.tip}.join(' ').simplified();
        const bool hasTip = role == Qt::ToolTipRole && !row.tip.isEmpty() && index.row() != m_list->m_open;
        return hasTip ? QVariant(plainToolTip(row.tip)) : QVariant();
    }

private:
    OpeningList* m_list;
};

OpeningList::OpeningList(QWidget* card, QWidget* parent)
    : QListView(parent), m_model(new Model(this)), m_card(card) {
    setModel(m_model);
    setItemDelegate(new RowDelegate(this, card != nullptr));
    setSelectionMode(NoSelection);
    setAutoScroll(false);
    setResizeMode(Adjust);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    verticalScrollBar()->setSingleStep(20);
    viewport()->setAttribute(Qt::WA_Hover);
    connect(verticalScrollBar(), &QScrollBar::actionTriggered, this, [this] { m_followsCard = false; });
    if (card) {
        card->setParent(viewport());
        card->hide();
    }
}

void OpeningList::setRows(const QList<ListRow>& rows) {
    m_open = -1;
    m_model->setRows(rows);
}

void OpeningList::open(int row) {
    m_followsCard = m_followsCard || row != m_open;
    m_open = row;
    setCurrentIndex(m_model->index(row));
    if (m_card)
        m_card->setVisible(row >= 0);
    scheduleDelayedItemsLayout();
}

QRect OpeningList::inset(const QRect& row) const {
    return {listMargin, row.top(), width() - 2 * listMargin, row.height()};
}

int OpeningList::heightOf(int row) const {
    const int room = inset({}).width();
    if (row == m_open && m_card)
        return m_card->heightForWidth(room) + 2 * gapAroundCard;
    if (m_rows[row].detail.isEmpty())
        return qRound(29 * uiScale());
    const auto lines = static_cast<qreal>(titleLines(m_rows[row], room / uiScale()).size());
    return qRound((37 + lines * rowLineHeight) * uiScale());
}

void OpeningList::choose(int row) {
    if (row < 0 || row >= m_rows.size())
        return;
    open(row);
    emit chosen(row);
}

void OpeningList::keyPressEvent(QKeyEvent* event) {
    constexpr int page = 10;
    const int last = static_cast<int>(m_rows.size()) - 1;
    const QHash<int, int> targets = {{Qt::Key_Up, m_open - 1},
                                     {Qt::Key_Left, m_open - 1},
                                     {Qt::Key_Down, m_open + 1},
                                     {Qt::Key_Right, m_open + 1},
                                     {Qt::Key_PageUp, m_open - page},
                                     {Qt::Key_PageDown, m_open + page},
                                     {Qt::Key_Home, 0},
                                     {Qt::Key_End, last}};
    if (targets.contains(event->key()) && last >= 0) {
        if (const int row = std::clamp(targets[event->key()], 0, last); row != m_open)
            choose(row);
    } else if ((event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) && m_open >= 0) {
        emit entered(m_open);
    } else {
        event->ignore();
    }
}

void OpeningList::mousePressEvent(QMouseEvent* event) {
    const int row = indexAt(event->pos()).row();
    if (event->button() != Qt::LeftButton || row < 0)
        return;
    choose(row);
    if (!m_card)
        emit entered(row);
}

bool OpeningList::viewportEvent(QEvent* event) {
    // The card asks for this when what it holds has changed.
    if (event->type() == QEvent::LayoutRequest || event->type() == QEvent::Show)
        scheduleDelayedItemsLayout();
    return QListView::viewportEvent(event);
}

void OpeningList::updateGeometries() {
    QListView::updateGeometries();
    verticalScrollBar()->setSingleStep(20);
    if (m_followsCard)
        revealOpenRow();
    if (m_card && m_open >= 0)
        arrange();
}

void OpeningList::arrange() {
    m_card->setGeometry(
        inset(visualRect(m_model->index(m_open))).adjusted(0, gapAroundCard, 0, -gapAroundCard));
    // Tab goes from the list into its card, whose parts were made after the rest of the window.
    QWidget* previous = this;
    for (QWidget* part : m_card->findChildren<QWidget*>()) {
        if (part->focusPolicy() == Qt::StrongFocus || part->focusPolicy() == Qt::TabFocus)
            setTabOrder(std::exchange(previous, part), part);
    }
}

/// With a row on either side where there is room, and else from its top.
void OpeningList::revealOpenRow() {
    const QRect row = visualRect(m_model->index(m_open));
    const int context = std::clamp((viewport()->height() - row.height()) / 2, 0, 30);
    const int below = std::max(row.bottom() + context - viewport()->height(), 0);
    if (m_open >= 0)
        verticalScrollBar()->setValue(verticalScrollBar()->value() + std::min(below, row.top() - context));
}

} // namespace pigscope
