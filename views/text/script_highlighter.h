#pragma once

#include "core/latin/highlight.h"
#include "views/style/theme.h"

#include <QSyntaxHighlighter>

class QPlainTextEdit;

namespace pigscope {

QColor colourOf(SyntaxKind kind, const Theme& theme);

/// Colours Pig Latin in the theme of the editor, and again when that changes.
class ScriptHighlighter : public QSyntaxHighlighter {
public:
    explicit ScriptHighlighter(QPlainTextEdit* editor);

protected:
    void highlightBlock(const QString& text) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QPlainTextEdit* m_editor;
    /// That of the colours in the text.
    const Theme* m_theme;
};

} // namespace pigscope
