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
    : QSyntaxHighlighter(editor->document()), m_editor(editor) {
    editor->installEventFilter(this);
}

void ScriptHighlighter::highlightBlock(const QString& text) {
    const HighlightedLine line = highlightLine(text, previousBlockState() == 1);
    for (const SyntaxSpan& span : line.spans)
        setFormat(static_cast<int>(span.start), static_cast<int>(span.length),
                  colourOf(span.kind, Theme::of(m_editor->palette())));
    setCurrentBlockState(line.endsInComment ? 1 : 0);
}

bool ScriptHighlighter::eventFilter(QObject*, QEvent* event) {
    if (event->type() == QEvent::PaletteChange)
        QMetaObject::invokeMethod(this, &QSyntaxHighlighter::rehighlight, Qt::QueuedConnection);
    return false;
}

} // namespace pigscope
