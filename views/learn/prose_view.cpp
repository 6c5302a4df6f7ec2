#include "views/learn/prose_view.h"

#include "core/learn/glossary.h"
#include "views/learn/prose.h"
#include "views/style/theme.h"

#include <QMouseEvent>
#include <QSet>
#include <QTextBlock>

namespace pigscope {
namespace {

void linkTerms(QTextDocument& document, const QString& earlier) {
    QSet<const Term*> linked;
    for (const TermUse& use : termsIn(earlier))
        linked << use.term;
    for (const TermUse& use : termsIn(document.toPlainText())) {
        QTextCursor words(&document);
        words.setPosition(static_cast<int>(use.start));
        words.setPosition(static_cast<int>(use.start + use.length), QTextCursor::KeepAnchor);
        const bool isCode = words.charFormat().fontFamilies().toStringList() == monoFont().families();
        if (isCode || linked.contains(use.term))
            continue;
        linked << use.term;
        QTextCharFormat link;
        link.setAnchor(true);
        link.setAnchorHref(use.term->name);
        link.setUnderlineStyle(QTextCharFormat::DotLine);
        // It is a middle grey, which stays quiet in either theme.
        link.setUnderlineColor(Theme::light().arrow);
        link.setToolTip("<p>" + Prose(use.term->meaning, sansFont()).toPlainText().toHtmlEscaped() + "</p>");
        words.mergeCharFormat(link);
    }
}

} // namespace

ProseView::ProseView(const QString& markdown, int pixels, const QString& earlier)
    : SelectableText({}, sansFont(pixels)) {
    auto* prose = new Prose(markdown, sansFont(qRound(pixels * uiScale())), this);
    linkTerms(*prose, earlier);
    takeDocument(prose);
    setStyleSheet("QTextEdit { background: transparent; }");
    viewport()->setMouseTracking(true);
}

void ProseView::mouseMoveEvent(QMouseEvent* event) {
    SelectableText::mouseMoveEvent(event);
    viewport()->setCursor(anchorAt(event->pos()).isEmpty() ? Qt::ArrowCursor : Qt::PointingHandCursor);
}

void ProseView::mouseReleaseEvent(QMouseEvent* event) {
    SelectableText::mouseReleaseEvent(event);
    const auto term = std::ranges::find(glossary(), anchorAt(event->pos()), &Term::name);
    if (term != glossary().end() && event->button() == Qt::LeftButton && !textCursor().hasSelection())
        emit termChosen(*term);
}

} // namespace pigscope
