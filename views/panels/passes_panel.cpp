#include "views/panels/passes_panel.h"

#include "core/base/wording.h"
#include "views/picture/pane_painter.h"
#include "views/style/application_style.h"
#include "views/style/marks.h"
#include "views/style/text_wrap.h"

#include <QBoxLayout>
#include <QLabel>
#include <QListView>
#include <QPainter>
#include <QStyledItemDelegate>

namespace pigscope {
namespace {

class StepDelegate : public QStyledItemDelegate {
public:
    StepDelegate(const StepModel& model, QObject* parent) : QStyledItemDelegate(parent), m_model(model) {}

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem&, const QModelIndex&) const override {
        return QSize(120, 28) * uiScale();
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const Theme& theme = Theme::of(option.palette);
        const StepModel::Entry& step = m_model.entry(index.row());
        const QRectF rect =
            QRectF(QPointF(), QSizeF(option.rect.size()) / uiScale()).adjusted(5.5, 1.5, -5.5, -1.5);
        painter->save();
        painter->translate(option.rect.topLeft());
        painter->scale(uiScale(), uiScale());
        painter->setRenderHint(QPainter::Antialiasing);
        if (option.state & (QStyle::State_Selected | QStyle::State_MouseOver)) {
            painter->setPen(option.state & QStyle::State_HasFocus ? QPen(theme.accent.ink) : Qt::NoPen);
            painter->setBrush(option.state & QStyle::State_Selected ? theme.accent.fill : theme.window);
            painter->drawRoundedRect(rect, 6, 6);
        }
        const QColor ink = theme.coloursOf(step.tone).ink;
        const bool isDecision = step.position.step.has_value();
        const QPointF outcome(rect.right() - 7 - textWidth(step.outcome, sansFont(11)), rect.center().y());
        const QPointF title(rect.left() + (isDecision ? 32 : 7), rect.center().y());
        const QFont font = sansFont(13, isDecision ? QFont::Normal : QFont::Medium);
        if (isDecision)
            paintMark(*painter, step.tone, title - QPointF(11, 0), ink);
        paintText(*painter, outcome, step.outcome, sansFont(11), ink);
        paintText(*painter, title,
                  QFontMetricsF(font).elidedText(step.title, Qt::ElideMiddle, outcome.x() - title.x() - 6),
                  font, isDecision && step.tone == Tone::NotApplicable ? theme.mutedText : theme.text);
        painter->restore();
    }

private:
    const StepModel& m_model;
};

/// Keeps the current step in sight when the figures under it take more room.
class StepList : public QListView {
protected:
    void resizeEvent(QResizeEvent* event) override {
        QListView::resizeEvent(event);
        scrollTo(currentIndex());
    }
};

} // namespace

PassesPanel::PassesPanel(QWidget* parent) : QWidget(parent), m_list(new StepList), m_savings(new QWidget) {
    m_list->setObjectName("steps");
    m_list->setAccessibleName("Passes and their decisions");
    m_list->setModel(&m_model);
    m_list->setItemDelegate(new StepDelegate(m_model, m_list));
    m_list->setUniformItemSizes(true);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_list->viewport()->setAttribute(Qt::WA_Hover);
    setFocusProxy(m_list);
    setMinimumWidth(228);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_list, 1);
    layout->addWidget(m_savings);
    connect(m_list->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] {
        const QModelIndex index = m_list->selectionModel()->selectedIndexes().value(0);
        if (index.isValid())
            emit positionChosen(m_model.entry(index.row()).position);
    });
}

void PassesPanel::setTrace(const Trace& trace, IdlePasses idle) {
    const QSignalBlocker quiet(this);
    m_model.setTrace(trace, idle);
}

void PassesPanel::setPosition(const TracePosition& position) {
    const QSignalBlocker quiet(this);
    m_list->setCurrentIndex(m_model.index(std::max(m_model.rowOf(position.atMove({})), 0)));
}

void PassesPanel::clearPosition() {
    const QSignalBlocker quiet(this);
    m_list->selectionModel()->clear();
}

void PassesPanel::setSavings(const QList<Saving>& savings) {
    delete std::exchange(m_savings, new QWidget);
    m_savings->setObjectName("savings");
    auto* grid = new QGridLayout(m_savings);
    grid->setContentsMargins(12, 8, 12, 12);
    grid->addWidget(plainLabel("THIS STEP", TextRole::Caption), 0, 0);
    for (const Saving& saving : savings) {
        const bool changes = saving.before != saving.after;
        const int row = grid->rowCount();
        grid->addWidget(plainLabel(saving.name, TextRole::Muted), row, 0);
        grid->addWidget(
            plainLabel(changes ? phrase("%1 → %2", saving.before, saving.after) : toText(saving.before),
                       changes ? TextRole::Strong : TextRole::Body),
            row, 1, Qt::AlignRight);
    }
    layout()->addWidget(m_savings);
}

void PassesPanel::stepBy(int rows) {
    if (const QModelIndex next = m_model.index(currentRow() + rows); next.isValid())
        m_list->setCurrentIndex(next);
}

std::optional<TracePosition> PassesPanel::positionAt(int rows) const {
    const QModelIndex index = m_model.index(currentRow() + rows);
    return index.isValid() ? std::optional(m_model.entry(index.row()).position) : std::nullopt;
}

int PassesPanel::currentRow() const {
    return m_list->currentIndex().row();
}

} // namespace pigscope
