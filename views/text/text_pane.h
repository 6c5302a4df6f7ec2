#pragma once

#include "views/style/theme.h"

#include <QHash>
#include <QPlainTextEdit>
#include <QSet>

namespace pigscope {

/// A problem's badge in the margin.
struct LineMark {
    int line = 0;
    Tone tone = Tone::Plain;
    QString tip;
};

/// Monospaced text with line numbers, whose lines can be marked and lit. Lines count from 1.
class TextPane : public QPlainTextEdit {
    Q_OBJECT

public:
    explicit TextPane(QWidget* parent = nullptr);

    /// Gives lines the tone's background, and its mark in the margin.
    void setLineTones(const QHash<int, Tone>& tones);
    /// Lights these lines over their tones, and scrolls to the first.
    void lightLines(const QList<int>& lines, Tone tone);
    void scrollToLine(int line);
    /// What the margin shows for each line in place of its own number. It shows nothing for 0.
    void setLineNumbers(const QList<int>& numbers);
    /// Each stays with its line as the text is edited. A line shows the first of its marks.
    void setMarks(const QList<LineMark>& marks);
    /// The places, in that list, of the marks that are now on a line.
    [[nodiscard]] QList<qsizetype> marksOn(int line) const;
    /// `takes` is offered whatever is pasted or dropped, and the pane gets only what it leaves.
    void divertInsertions(std::function<bool(const QString& text)> takes) {
        m_takesInsertion = std::move(takes);
    }
    /// Unlike `toPlainText`, it keeps a no-break space.
    [[nodiscard]] QString text() const;

    [[nodiscard]] const QSet<int>& litLines() const { return m_lit; }
    [[nodiscard]] Tone toneOfLine(int line) const { return m_tones.value(line, Tone::Plain); }

signals:
    /// The user put the cursor on a line, with the mouse or the keys.
    void linePicked(int line);
    /// Further clicks go round the marks of one line.
    void markClicked(qsizetype index);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void insertFromMimeData(const QMimeData* data) override;

private:
    void forEachVisibleLine(const std::function<void(int line, const QRectF& rect)>& visit) const;
    [[nodiscard]] QList<qsizetype> marksAt(QPoint inMargin) const;
    void paintMargin();
    void fitMargin();

    QWidget* m_margin;
    std::function<bool(const QString&)> m_takesInsertion;
    QList<int> m_numbers;
    QHash<int, Tone> m_tones;
    QList<std::pair<QTextCursor, LineMark>> m_marks;
    qsizetype m_clickedMark = -1;
    QSet<int> m_lit;
    Tone m_litTone = Tone::Plain;
};

} // namespace pigscope
