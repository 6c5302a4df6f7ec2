#include "views/text/source_panel.h"

#include "core/advice/edits/written_statement.h"
#include "core/base/wording.h"
#include "views/style/application_style.h"
#include "views/text/find_bar.h"
#include "views/text/script_highlighter.h"
#include "views/text/text_pane.h"

#include <QBoxLayout>
#include <QLabel>
#include <QTextBlock>
#include <QTimer>

namespace pigscope {

SourcePanel::SourcePanel(QWidget* parent)
    : QWidget(parent), m_pane(new TextPane), m_error(paragraphLabel({})), m_row(new QHBoxLayout) {
    m_pane->setObjectName("source");
    m_pane->setAccessibleName("The file as it was opened");
    m_error->setObjectName("scriptError");
    m_error->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_error->hide();
    setFocusProxy(m_pane);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    m_row->addWidget(m_pane, 1);
    layout->addLayout(m_row, 1);
    layout->addWidget(m_error);
}

void SourcePanel::makeEditable() {
    m_pane->setReadOnly(false);
    m_pane->setTabChangesFocus(false);
    m_pane->setAccessibleName("Script");
    // The palette's colour is also that of a lit line. This one shows on any line, in either theme.
    m_pane->setStyleSheet("QPlainTextEdit { selection-background-color: rgba(60, 125, 255, 100); }");
    new ScriptHighlighter(m_pane);
    m_findBar = new FindBar(m_pane);
    static_cast<QVBoxLayout*>(layout())->insertWidget(0, m_findBar);
    connect(m_findBar, &FindBar::matchesChanged, this, &SourcePanel::showSelections);
    connect(m_findBar, &FindBar::replacementsWanted, this, &SourcePanel::apply);
    // Colouring counts as a change too, once for each line, so they are taken together.
    auto* soon = new QTimer(this);
    soon->setSingleShot(true);
    connect(m_pane->document(), &QTextDocument::contentsChange, soon, qOverload<>(&QTimer::start));
    connect(soon, &QTimer::timeout, this, &SourcePanel::edited);
}

void SourcePanel::addSidePanel(QWidget* panel) {
    m_row->addWidget(panel);
}

QString SourcePanel::text() const {
    return m_pane->text();
}

void SourcePanel::replaceText(const QString& text) {
    const QString old = this->text();
    if (old == text)
        return;
    if (m_pane->isReadOnly())
        return m_pane->setPlainText(text);
    const qsizetype head = std::ranges::mismatch(old, text).in1 - old.begin();
    const qsizetype tail =
        std::mismatch(old.rbegin(), old.rend() - head, text.rbegin(), text.rend() - head).first - old.rbegin();
    apply({{head, old.size() - head - tail, text.sliced(head, text.size() - head - tail)}});
}

void SourcePanel::apply(const QList<Replacement>& replacements) {
    QTextCursor cursor(m_pane->document());
    // Undo puts the cursor back where the step began.
    cursor.setPosition(static_cast<int>(replacements.value(0).start));
    cursor.beginEditBlock();
    qsizetype growth = 0;
    for (const Replacement& each : replacements) {
        cursor.setPosition(static_cast<int>(each.start + growth));
        cursor.setPosition(static_cast<int>(each.start + growth + each.length), QTextCursor::KeepAnchor);
        cursor.insertText(each.text);
        growth += each.text.size() - each.length;
    }
    cursor.endEditBlock();
}

void SourcePanel::showSelections() {
    m_pane->setExtraSelections(m_findBar ? m_underlined + m_findBar->highlights() : m_underlined);
}

void SourcePanel::setError(const std::optional<Diagnostic>& error, const QString& file) {
    m_underlined.clear();
    showSelections();
    m_error->setVisible(error.has_value());
    if (!error)
        return;
    const bool isHere = error->location.file == file && error->location.line > 0;
    // The line and its caret are in sight above; the calls of a macro, or a line of another file, are not.
    const QString more = isHere ? error->excerpt.section('\n', 2) : error->excerpt;
    const QString message =
        isHere ? phrase("Line %1: %2", error->location.line, error->message) : error->toString();
    m_error->setText((message + '\n' + more).trimmed());
    if (isHere)
        underline(error->location);
}

void SourcePanel::underline(const SourceLocation& location) {
    const QTextBlock line =
        m_pane->document()->findBlockByNumber(std::min(location.line, m_pane->blockCount()) - 1);
    QTextEdit::ExtraSelection word{QTextCursor(line), {}};
    word.cursor.setPosition(line.position() +
                            std::clamp(location.column - 1, 0, std::max(line.length() - 2, 0)));
    word.cursor.movePosition(QTextCursor::EndOfWord, QTextCursor::KeepAnchor);
    if (!word.cursor.hasSelection())
        word.cursor.movePosition(QTextCursor::NextCharacter, QTextCursor::KeepAnchor);
    word.format.setUnderlineStyle(QTextCharFormat::WaveUnderline);
    word.format.setUnderlineColor(Theme::of(palette()).red.ink);
    m_underlined = {word};
    showSelections();
    m_pane->lightLines({line.blockNumber() + 1}, Tone::Error);
}

} // namespace pigscope
