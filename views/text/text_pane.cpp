#include "views/text/text_pane.h"

#include "views/picture/pane_painter.h"
#include "views/style/application_style.h"
#include "views/style/marks.h"
#include "views/style/text_wrap.h"

#include <QMimeData>
#include <QPainter>
#include <QScrollBar>
#include <QTextBlock>
#include <QToolTip>

namespace pigscope {
namespace {

constexpr int markRoom = 24;

QFont numberFont() {
    return monoFont(qRound(11 * uiScale()));
}

} // namespace

TextPane::TextPane(QWidget* parent) : QPlainTextEdit(parent), m_margin(new QWidget(this)) {
    setFont(monoFont());
    setTabStopDistance(textWidth("    ", monoFont()));
    setLineWrapMode(NoWrap);
    setTabChangesFocus(true);
    setReadOnly(true);
    setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    // A dropped file is for the window to open.
    setAcceptDrops(false);
    m_margin->setObjectName("gutter");
    m_margin->installEventFilter(this);
    connect(this, &TextPane::blockCountChanged, this, &TextPane::fitMargin);
    connect(this, &TextPane::updateRequest, m_margin, qOverload<>(&QWidget::update));
    fitMargin();
}

void TextPane::setLineTones(const QHash<int, Tone>& tones) {
    m_tones = tones;
    viewport()->update();
    m_margin->update();
}

void TextPane::lightLines(const QList<int>& lines, Tone tone) {
    m_lit = {lines.begin(), lines.end()};
    m_litTone = tone;
    // Never away from where the user is typing.
    if (!lines.isEmpty() && !(hasFocus() && !isReadOnly()))
        scrollToLine(lines.first());
    viewport()->update();
    m_margin->update();
}

void TextPane::scrollToLine(int line) {
    const int first = verticalScrollBar()->value() + 1;
    const int shown = viewport()->height() / fontMetrics().height();
    if (line < first || line >= first + shown)
        verticalScrollBar()->setValue(line - 1 - shown / 4);
}

void TextPane::setLineNumbers(const QList<int>& numbers) {
    m_numbers = numbers;
    fitMargin();
}

void TextPane::setMarks(const QList<LineMark>& marks) {
    m_marks.clear();
    for (const LineMark& mark : marks) {
        const QTextBlock line = document()->findBlockByNumber(mark.line - 1);
        m_marks.emplace_back(line.isValid() ? QTextCursor(line) : QTextCursor(), mark);
    }
    m_margin->update();
}

QList<qsizetype> TextPane::marksOn(int line) const {
    QList<qsizetype> found;
    for (qsizetype index = 0; index < m_marks.size(); ++index) {
        if (!m_marks[index].first.isNull() && m_marks[index].first.blockNumber() + 1 == line)
            found << index;
    }
    return found;
}

QList<qsizetype> TextPane::marksAt(QPoint inMargin) const {
    QList<qsizetype> found;
    forEachVisibleLine([&](int line, const QRectF& rect) {
        if (rect.top() <= inMargin.y() && inMargin.y() < rect.bottom())
            found = marksOn(line);
    });
    return found;
}

QString TextPane::text() const {
    return document()->toRawText().replace(QChar::ParagraphSeparator, '\n');
}

void TextPane::forEachVisibleLine(const std::function<void(int, const QRectF&)>& visit) const {
    for (QTextBlock block = firstVisibleBlock(); block.isValid(); block = block.next()) {
        const qreal top = blockBoundingGeometry(block).top() + contentOffset().y();
        if (top > viewport()->height())
            break;
        visit(block.blockNumber() + 1,
              QRectF(0, top, viewport()->width(), block.layout()->boundingRect().height()));
    }
}

void TextPane::paintEvent(QPaintEvent* event) {
    const Theme& theme = Theme::of(palette());
    QPainter painter(viewport());
    forEachVisibleLine([&](int line, const QRectF& rect) {
        if (m_lit.contains(line)) {
            const ToneColours colours = m_litTone == Tone::Plain ? theme.accent : theme.coloursOf(m_litTone);
            painter.fillRect(rect, colours.fill);
            painter.fillRect(QRectF(rect.topLeft(), QSizeF(2, rect.height())), colours.ink);
        } else if (m_tones.contains(line)) {
            painter.fillRect(rect, theme.coloursOf(m_tones[line]).fill);
        }
    });
    painter.end();
    QPlainTextEdit::paintEvent(event);
}

bool TextPane::eventFilter(QObject* watched, QEvent* event) {
    switch (watched == m_margin ? event->type() : QEvent::None) {
    case QEvent::Paint: paintMargin(); return false;
    case QEvent::ToolTip: {
        const auto* help = static_cast<QHelpEvent*>(event);
        QStringList tips;
        for (const qsizetype index : marksAt(help->pos()))
            tips << m_marks[index].second.tip;
        QToolTip::showText(help->globalPos(), tips.isEmpty() ? QString() : plainToolTip(tips.join('\n')),
                           m_margin);
        return true;
    }
    case QEvent::MouseButtonPress: return true;
    case QEvent::MouseButtonRelease:
        if (const QList<qsizetype> marks = marksAt(static_cast<QMouseEvent*>(event)->pos()); !marks.isEmpty()) {
            m_clickedMark = marks[(marks.indexOf(m_clickedMark) + 1) % marks.size()];
            emit markClicked(m_clickedMark);
        }
        return true;
    default: return QPlainTextEdit::eventFilter(watched, event);
    }
}

void TextPane::paintMargin() {
    const Theme& theme = Theme::of(palette());
    QPainter painter(m_margin);
    forEachVisibleLine([&](int line, const QRectF& rect) {
        const int shown = m_numbers.value(line - 1, line);
        const QString number = shown > 0 ? QString::number(shown) : QString();
        const qreal right = m_margin->width() - markRoom;
        paintText(painter, {right - textWidth(number, numberFont()), rect.center().y()}, number, numberFont(),
                  theme.mutedText);
        const Tone tone = m_lit.contains(line) && m_litTone != Tone::Plain ? m_litTone : toneOfLine(line);
        // Badges on lines that follow each other must not touch.
        const qreal size = rect.height() / 17;
        painter.save();
        painter.translate(right + markRoom / 2.0, rect.center().y());
        painter.scale(size, size);
        if (const QList<qsizetype> marks = marksOn(line); !marks.isEmpty())
            paintBadge(painter, m_marks[marks.first()].second.tone, {}, theme);
        else
            paintMark(painter, tone, {}, theme.coloursOf(tone).ink);
        painter.restore();
    });
}

void TextPane::fitMargin() {
    const int last = m_numbers.isEmpty() ? blockCount() : std::ranges::max(m_numbers);
    const int width =
        static_cast<int>(textWidth(QString::number(std::max(last, 10)), numberFont())) + 12 + markRoom;
    setViewportMargins(width, 0, 0, 0);
    m_margin->setGeometry(0, 0, width, viewport()->height());
}

void TextPane::resizeEvent(QResizeEvent* event) {
    QPlainTextEdit::resizeEvent(event);
    fitMargin();
    // An error that appears below must not push the line that is being typed out of sight.
    if (hasFocus() && !isReadOnly() && event->size().height() < event->oldSize().height())
        ensureCursorVisible();
}

void TextPane::mouseReleaseEvent(QMouseEvent* event) {
    QPlainTextEdit::mouseReleaseEvent(event);
    if (!textCursor().hasSelection())
        emit linePicked(textCursor().blockNumber() + 1);
}

void TextPane::insertFromMimeData(const QMimeData* data) {
    if (!m_takesInsertion || !m_takesInsertion(data->text()))
        QPlainTextEdit::insertFromMimeData(data);
}

void TextPane::keyPressEvent(QKeyEvent* event) {
    // Where Tab indents, this is the keyboard's way out.
    if (event->key() == Qt::Key_Backtab) {
        QWidget::focusNextPrevChild(false); // NOLINT(bugprone-parent-virtual-call)
        return;
    }
    const int before = textCursor().blockNumber();
    QPlainTextEdit::keyPressEvent(event);
    if (event->text().isEmpty() && textCursor().blockNumber() != before && !textCursor().hasSelection())
        emit linePicked(textCursor().blockNumber() + 1);
}

} // namespace pigscope
