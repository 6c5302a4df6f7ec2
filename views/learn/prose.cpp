#include "views/learn/prose.h"

#include "views/style/theme.h"

#include <QImage>
#include <QTextBlock>

namespace pigscope {

Prose::Prose(const QString& markdown, const QFont& font, QObject* parent) : QTextDocument(parent) {
    setDefaultFont(font);
    setDocumentMargin(0);
    setIndentWidth(18);
    setMarkdown(markdown, MarkdownFeatures(MarkdownDialectGitHub) | MarkdownNoHTML);

    // It has no size of its own, so it grows with the text in presentation mode.
    QTextCharFormat code;
    code.setFontFamilies(monoFont().families());
    QList<QTextCursor> codeSpans;
    for (QTextBlock block = begin(); block.isValid(); block = block.next()) {
        QTextBlockFormat format = block.blockFormat();
        const bool isCode = format.hasProperty(QTextFormat::BlockCodeFence);
        const bool endsCode = isCode && !block.next().blockFormat().hasProperty(QTextFormat::BlockCodeFence);
        format.setLineHeight(isCode ? 105 : 118, QTextBlockFormat::ProportionalHeight);
        format.setNonBreakableLines(false);
        format.setTopMargin(format.headingLevel() > 0 ? 14 : 0);
        format.setBottomMargin(isCode && !endsCode ? 0 : block.textList() ? 4 : 8);
        QTextCursor(block).setBlockFormat(format);
        for (auto part = block.begin(); !part.atEnd(); ++part) {
            const QTextFragment fragment = part.fragment();
            if (!isCode && !fragment.charFormat().fontFixedPitch())
                continue;
            QTextCursor& span = codeSpans.emplace_back(this);
            span.setPosition(fragment.position());
            span.setPosition(fragment.position() + fragment.length(), QTextCursor::KeepAnchor);
        }
    }
    for (QTextCursor& span : codeSpans)
        span.setCharFormat(code);
}

QVariant Prose::loadResource(int, const QUrl&) {
    // With nothing at all, Qt would go on to try the name as a file.
    QImage blank(1, 1, QImage::Format_ARGB32);
    blank.fill(Qt::transparent);
    return blank;
}

} // namespace pigscope
