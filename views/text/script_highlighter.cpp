#include "views/text/script_highlighter.h"

#include <QPlainTextEdit>

namespace pigscope {

QColor colourOf(SyntaxKind kind, const Theme& theme) {
    switch (kind) {
    case SyntaxKind::Keyword: return theme.accent.ink;
    case SyntaxKind::Type:
    case SyntaxKind::Builtin: return theme.violet.ink;
    case SyntaxKind::String: return theme.green.ink;
    case SyntaxKind::Number:
    case SyntaxKind::Position: return theme.amber.ink;
    case SyntaxKind::Parameter: return theme.red.ink;
    case SyntaxKind::Comment: return theme.mutedText;
    }
    Q_UNREACHABLE();
}

ScriptHighlighter::ScriptHighlighter(QPlainTextEdit* editor)
    : QSyntaxHighlighter(editor->document()), m_editor(editor), m_theme(&Theme::of(editor->palette())) {
    editor->installEventFilter(this);
}

void ScriptHighlighter::highlightBlock(const QString& text) {
    // Each colour in a line is drawn apart at every repaint, even far out of sight.
    constexpr qsizetype mostSpans = 1000;
    const HighlightedLine line = highlightLine(text, previousBlockState() == 1);
    for (const SyntaxSpan& span : line.spans.mid(0, mostSpans))
        setFormat(static_cast<int>(span.start), static_cast<int>(span.length), colourOf(span.kind, *m_theme));
    setCurrentBlockState(line.endsInComment ? 1 : 0);
}

bool ScriptHighlighter::eventFilter(QObject*, QEvent* event) {
    // A style sheet changes the palette whenever it polishes the editor.
    const Theme* theme = &Theme::of(m_editor->palette());
    if (event->type() == QEvent::PaletteChange && std::exchange(m_theme, theme) != theme)
        QMetaObject::invokeMethod(this, &QSyntaxHighlighter::rehighlight, Qt::QueuedConnection);
    return false;
}

} // namespace pigscope
