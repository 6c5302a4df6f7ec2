#include "views/export/html_markup.h"
#include "views/export/report_style.h"
#include "views/learn/prose.h"
#include "views/teaching/blocks.h"
#include "views/text/script_highlighter.h"

#include <QTextBlock>
#include <QTextList>
#include <QTextTable>

namespace pigscope::handout {
namespace {

/// Unlike `html`, it keeps the text's length and its white space.
Html verbatim(const QString& text) {
    return {text.toHtmlEscaped()};
}

Html wrappedIn(const QString& tag, const Html& inner) {
    return html("<%1>%2</%1>", tag, inner);
}

Html inlineMarkup(const QTextBlock& block) {
    Html line;
    for (auto part = block.begin(); !part.atEnd(); ++part) {
        const QTextCharFormat format = part.fragment().charFormat();
        Html text = verbatim(part.fragment().text().remove(QChar::ObjectReplacementCharacter));
        if (format.fontFamilies().toStringList() == monoFont().families())
            text = wrappedIn("code", text);
        if (format.fontItalic())
            text = wrappedIn("em", text);
        if (format.fontWeight() > QFont::Medium)
            text = wrappedIn("strong", text);
        if (format.anchorHref().startsWith("https://") || format.anchorHref().startsWith("http://"))
            text = html(R"(<a href="%1">%2</a>)", format.anchorHref(), text);
        line << text;
    }
    return line;
}

Html tableMarkup(const QTextTable& table) {
    Html rows;
    for (int row = 0; row < table.rows(); ++row) {
        Html cells;
        for (int column = 0; column < table.columns(); ++column)
            cells << wrappedIn(row == 0 ? "th" : "td",
                               inlineMarkup(table.cellAt(row, column).firstCursorPosition().block()));
        rows << wrappedIn("tr", cells);
    }
    return wrappedIn("table", rows);
}

/// The element that a block shares with its like before and after it, if any.
QString groupOf(const QTextBlock& block) {
    if (const QTextList* list = block.textList())
        return list->format().style() > QTextListFormat::ListDecimal ? "ul" : "ol";
    return block.blockFormat().hasProperty(QTextFormat::BlockCodeLanguage) ? "pre" : "";
}

Html blockMarkup(const QTextBlock& block) {
    if (const QTextList* list = block.textList())
        return html("<li value=\"%1\" style=\"--depth: %2\">%3</li>\n", list->itemNumber(block) + 1,
                    list->format().indent() - 1, inlineMarkup(block));
    if (groupOf(block) == "pre")
        return verbatim(block.text() + '\n');
    return block.text().isEmpty()
               ? Html()
               : wrappedIn(block.blockFormat().headingLevel() > 0 ? "h3" : "p", inlineMarkup(block))
                     << Html{"\n"};
}

/// Qt's own HTML has a style on every element, and nothing that a screen reader could go by.
Html proseMarkup(const QString& markdown) {
    const Prose prose(markdown, sansFont());
    Html all;
    QString open;
    const auto enter = [&](const QString& group) {
        if (group != open && !open.isEmpty())
            all << html("</%1>\n", open);
        if (group != open && !group.isEmpty())
            all << html("<%1>", group);
        open = group;
    };
    for (auto part = prose.rootFrame()->begin(); !part.atEnd(); ++part) {
        const auto* table = qobject_cast<const QTextTable*>(part.currentFrame());
        enter(table ? QString() : groupOf(part.currentBlock()));
        all << (table ? tableMarkup(*table) : blockMarkup(part.currentBlock()));
    }
    enter({});
    return all;
}

struct BlockWriter {
    Html operator()(const Heading& heading) const {
        return html("<h2>%1%2</h2>\n", heading.number > 0 ? html("<span>%1</span> ", heading.number) : Html(),
                    heading.text);
    }

    Html operator()(const Text& text) const {
        return text.isSmall ? html("<div class=\"small\">%1</div>\n", proseMarkup(text.markdown))
                            : proseMarkup(text.markdown);
    }

    Html operator()(const Script& script) const {
        Html lines;
        bool isInComment = false;
        for (const QString& text : script.text.split('\n')) {
            const HighlightedLine line = highlightLine(text, isInComment);
            isInComment = line.endsInComment;
            qsizetype done = 0;
            for (const SyntaxSpan& span : line.spans) {
                // A parameter inside a string keeps the string's colour.
                if (span.start < done)
                    continue;
                lines << verbatim(text.sliced(done, span.start - done))
                      << html("<span style=\"color: light-dark(%1, %2)\">%3</span>",
                              colourOf(span.kind, Theme::light()).name(),
                              colourOf(span.kind, Theme::dark()).name(),
                              verbatim(text.sliced(span.start, span.length)));
                done = span.start + span.length;
            }
            lines << verbatim(text.sliced(done) + '\n');
        }
        return html("<div class=\"box script\"><p class=\"label\">%1</p><pre>%2</pre></div>\n", script.title,
                    lines);
    }

    Html operator()(const Callout& callout) const {
        Html choices;
        for (const QString& choice : callout.choices)
            choices << html("<li>%1</li>", choice);
        return html("<div class=\"box %1\"><p class=\"label\">%2</p>%3%4%5</div>\n",
                    QStringList{"question", "answer", "finding"}.at(static_cast<int>(callout.kind)),
                    callout.label, proseMarkup(callout.markdown),
                    callout.choices.isEmpty() ? Html() : html(R"(<ul class="choices">%1</ul>)", choices),
                    Html{callout.hasBlank ? R"(<p class="blank"></p>)" : ""});
    }

    Html operator()(const Illustration& figure) const {
        Html plates;
        for (const Plate& plate : figure.plates) {
            const QString svg = svgOf(plate.drawing);
            plates << html("<div class=\"plate\" style=\"--width: %1px\"><p class=\"label\">%2</p><div "
                           "role=\"img\" aria-label=\"%3\">%4</div></div>\n",
                           qRound(plate.drawing.size.width()), plate.title, verbatim(plate.drawing.description),
                           Html{svg.sliced(svg.indexOf("<svg"))});
        }
        return html("<figure><div class=\"plates\">%1</div><figcaption><b>%2</b> %3</figcaption></figure>\n",
                    plates, figure.label, verbatim(figure.caption));
    }
};

} // namespace

QString htmlOf(const Handout& handout, Paper paper) {
    Html parts;
    for (const Part& part : handout.parts) {
        Html blocks;
        for (const Block& block : part.blocks)
            blocks << std::visit(BlockWriter(), block);
        parts << html("<section><header><h1>%1</h1>%2</header>\n%3</section>\n", part.title,
                      proseMarkup(part.lead), blocks);
    }
    return html(R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>%1</title>
<style>@page { size: %2; margin: 16mm 18mm }
%3</style></head>
<body><main>%4</main></body></html>
)",
                handout.title(), paper == Paper::A4 ? "A4" : "letter",
                Html{paletteStyle(false) + webResource("handout.css")}, parts)
        .markup;
}

} // namespace pigscope::handout
