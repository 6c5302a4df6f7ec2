#include "views/export/html_report.h"

#include "core/base/wording.h"
#include "core/inspect/two_plans.h"
#include "core/reports/plan_review.h"
#include "core/reports/verdict_text.h"
#include "views/export/figure_file.h"
#include "views/export/html_assessment.h"
#include "views/export/report_style.h"
#include "views/export/step_text.h"
#include "views/finding_words.h"
#include "views/picture/pane_painter.h"
#include "views/style/marks.h"

#include <QRegularExpression>

namespace pigscope {
namespace {

Html movesOf(const Comparison& step) {
    const bool hasMoves = step.decisions.size() == 1 && step.verdict->rewrites() && !step.move;
    Html items;
    int number = 0;
    for (const Move& move : hasMoves ? step.pass->moves(step.before, *step.verdict) : QList<Move>())
        items << listItem(html(R"(<span class="mark">%1</span>)", ++number), Tone::Plain, move.name,
                          {move.caption});
    return titledList("The rewrite, move by move", items);
}

Html differenceList(const Comparison& step) {
    const auto nameOf = [](const Difference& difference, QString DiffSide::*part) {
        QStringList names = {difference.first.*part, difference.second.*part};
        names.removeAll(QString());
        names.removeDuplicates();
        return names.join(", now ");
    };
    const auto item = [&](const Difference& difference, const QStringList& lines,
                          QString DiffSide::*name = &DiffSide::id) {
        const Tone tone = difference.change == Change::Added     ? Tone::Added
                          : difference.change == Change::Removed ? Tone::Removed
                                                                 : Tone::Plain;
        return listItem(tone == Tone::Plain ? Html{R"(<span class="mark">~</span>)"} : markOf(tone), tone,
                        nameOf(difference, name), lines);
    };
    const PlanDifferences differences = differencesOf(step);
    Html stages;
    for (const StageDifference& stage : differences.stages) {
        QStringList lines = QStringList{nameOf(stage, &DiffSide::label)} + stage.details;
        for (const Difference& op : stage.operators)
            lines << (QStringList{phrase("%1: %2", op.change, nameOf(op, &DiffSide::label))} + op.details)
                         .join("; ");
        stages << item(stage, lines);
    }
    Html edges;
    for (const Difference& edge : differences.edges)
        edges << item(edge, edge.details);
    const auto labelled = [&](const QList<Difference>& changes) {
        Html items;
        for (const Difference& change : changes)
            items << item(change, {}, &DiffSide::label);
        return items;
    };
    const PlanReview review = reviewOf(step, differences);
    return titledList("Shuffles", labelled(review.shuffleChanges))
           << titledList("Held in memory", labelled(review.heldChanges)) << titledList("Stages", stages)
           << titledList("Edges", edges);
}

class ReportWriter {
public:
    ReportWriter(const ExportRequest& request, const StepPictures& pictures)
        : m_request(request), m_pictures(pictures), m_sourceLines(request.source.text.split('\n')) {}

    [[nodiscard]] Html page() const {
        Html sections = assessmentSections(m_request.assessment) << verdicts();
        for (const Comparison& step : m_request.steps)
            sections << section(step);
        QStringList options;
        for (const QString& option : m_request.options)
            options << "What if: " + option;
        return html(R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>%1 · Pigscope</title>
<style>%2</style></head>
<body><nav aria-label="Steps">%3</nav>
<main><header><p class="eyebrow">Pigscope report</p><h1>%1</h1>%4</header>
%5<footer>Made with Pigscope.</footer></main></body></html>
)",
                    exportTitle(m_request), Html{reportStyle(m_request.dark)}, contents(),
                    chipsOf(options, "what-if"), sections);
    }

private:
    [[nodiscard]] QString anchorOf(const Comparison& step) const {
        return phrase("step-%1", &step - m_request.steps.constData() + 1);
    }

    [[nodiscard]] Html passLink(const Comparison& step) const {
        const QString title = step.pass                       ? step.pass->info().title
                              : step.twoPlans                 ? "Differences"
                              : step.part == TracePart::Final ? "Final plan"
                                                              : "The plan";
        QString state;
        if (!step.hasAfter())
            state = sizeText(step.before);
        else if (step.pass && !step.verdict)
            state = step.skipped.isEmpty() ? "nothing to do" : "off";
        else if (step.decisions.size() > 1)
            state = counted(step.decisions.size(), "decision");
        return html("<a class=\"plain\" href=\"#%1\">%2<small>%3</small></a>\n", anchorOf(step), title, state);
    }

    [[nodiscard]] Html contents() const {
        Html links = assessmentLinks(m_request.assessment);
        const Comparison* previous = nullptr;
        for (const Comparison& step : m_request.steps) {
            const bool isNewEngine = !previous || sectionTitle(*previous) != sectionTitle(step);
            if (isNewEngine)
                links << html(R"(<p class="eyebrow">%1</p>)", sectionTitle(step));
            if (isNewEngine || previous->pass != step.pass || previous->part != step.part)
                links << passLink(step);
            if (step.decisions.size() == 1) {
                const Tone tone = toneOf(*step.verdict);
                links << html("<a class=\"decision %1\" href=\"#%2\">%3%4<small>%5</small></a>\n",
                              classOf(tone), anchorOf(step), markOf(tone), oneLine(step.verdict->subject, 60),
                              outcomeText(*step.verdict));
            }
            previous = &step;
        }
        return links;
    }

    /// What a reader in a hurry needs: what is blocked comes first.
    [[nodiscard]] Html verdicts() const {
        constexpr qsizetype mostListed = 8;
        QList<std::pair<const Decision*, const Comparison*>> found;
        QSet<QString> said;
        for (const Comparison& step : m_request.steps) {
            for (const Decision& decision : step.decisions) {
                const QString line = decision.headline + sectionTitle(step);
                if (decision.candidate && !said.contains(line))
                    found << std::pair(&decision, &step);
                said << line;
            }
        }
        std::ranges::stable_sort(found, {}, [](const auto& each) {
            return std::tuple(each.first->pass->info().isLogical,
                              each.first->pass->info().onPlanText != OnPlanText::Rewrite,
                              toneOf(*each.first) != Tone::Blocking);
        });
        Html items;
        for (const auto& [decision, step] : found.mid(0, mostListed)) {
            items << html(R"(<li><a href="#%1">%2<span>%3 <span class="muted">· %4</span></span></a></li>)",
                          anchorOf(*step), markOf(toneOf(*decision)), decision->headline, sectionTitle(*step));
        }
        if (found.size() > mostListed)
            items << html(R"(<li class="muted">and %1 more</li>)", found.size() - mostListed);
        if (m_request.steps.size() == 1 || found.isEmpty())
            return {};
        return html(
            R"(<section><p class="eyebrow">What the optimizer decided</p><ul class="verdicts">%1</ul></section>)",
            items);
    }

    [[nodiscard]] Html quotedLine(const Finding& finding) const {
        const SourceLocation place =
            finding.evidence.isEmpty() ? SourceLocation() : finding.evidence.first().source;
        QString line =
            place.file == m_request.source.name ? m_sourceLines.value(place.line - 1).simplified() : "";
        static const QRegularExpression treeDrawing(R"(^[| ]*(---)?)");
        line.remove(treeDrawing);
        return line.isEmpty() ? Html()
                              : html("<pre><span>line %1</span>%2</pre>", place.line, oneLine(line, 300));
    }

    [[nodiscard]] Html reasonsOf(const Decision& decision) const {
        Html text;
        for (const Finding& finding : decision.findingsByUrgency()) {
            if (const Tone tone = toneOf(finding); !finding.fix.isEmpty() && decision.candidate) {
                const FindingWords words = wordsFor(finding);
                text << html("<div class=\"card %1\"><strong>%2%3</strong><p>%4</p>%5</div>\n", classOf(tone),
                             markOf(tone), words.heading, (words.rest + ' ' + finding.fix).trimmed(),
                             quotedLine(finding));
            }
        }
        for (const QString& note : decision.notes)
            text << html("<p class=\"note\">%1</p>\n", note);
        return text;
    }

    /// Those that have no card of their own.
    static Html criteriaOf(const Decision& decision) {
        Html items;
        bool hasCards = false;
        for (const Finding& finding : decision.findingsByUrgency()) {
            const FindingWords words = wordsFor(finding);
            if (!finding.fix.isEmpty() && decision.candidate)
                hasCards = true;
            else
                items << listItem(markOf(toneOf(finding)), toneOf(finding), words.heading, {words.rest});
        }
        return titledList(hasCards ? "The other criteria" : "Criteria", items);
    }

    [[nodiscard]] Html panesOf(const Comparison& step) const {
        const Picture& picture = *m_pictures.constFind(&step);
        const QList<Side> sides = m_request.sidesOf(step);
        Html panes;
        for (const Side side : sides) {
            const Pane& pane = picture.panes[side];
            const QString svg = svgOf({picture.size, pane.title, [&](QPainter& painter) {
                                           paintPane(painter, pane, Theme::light(), {}, {{}, picture.size});
                                       }});
            panes << html("<figure style=\"--width: %1px\"><figcaption>%2</figcaption><div>%3</div></figure>\n",
                          qRound(picture.size.width()), pane.title, Html{svg.sliced(svg.indexOf("<svg"))});
        }
        Html legend;
        for (const auto& [tone, text] : legendOf(picture, sides))
            legend << html(R"(<span class="%1">%2%3</span>)", classOf(tone), markOf(tone), text);
        return html(R"(<div class="panes">%1</div><p class="legend">%2<span>Rows flow down.</span></p>)", panes,
                    legend);
    }

    [[nodiscard]] Html folded(const Decision& decision) const {
        return html("<details><summary>%1%2 <span class=\"muted\">· %3</span></summary>%4<div "
                    "class=\"columns\">%5</div></details>\n",
                    markOf(toneOf(decision)), decision.headline, contextLine(decision), reasonsOf(decision),
                    criteriaOf(decision));
    }

    [[nodiscard]] Html section(const Comparison& step) const {
        const bool isDrawn = m_pictures.contains(&step);
        const bool showsVerdict = isDrawn && step.decisions.size() == 1;
        const QString headline = showsVerdict || !step.verdict ? stepHeadline(step)
                                 : isDrawn                     ? counted(step.decisions.size(), "decision")
                                                               : "No candidate for the rule";
        Html body = html(R"(<p class="eyebrow">%1</p><h2>%2</h2>)", stepTitle(step), headline);
        if (showsVerdict)
            body << html(R"(<p class="muted">%1</p>)", contextLine(*step.verdict));
        body << chipsOf(savingTexts(step), "plain");
        if (step.move)
            body << html(R"(<p class="note">%1</p>)", step.move->move.caption);
        if (showsVerdict)
            body << reasonsOf(*step.verdict);
        if (isDrawn)
            body << panesOf(step);
        if (showsVerdict || step.twoPlans)
            body << html(R"(<div class="columns">%1</div>)",
                         showsVerdict ? criteriaOf(*step.verdict) << movesOf(step) : differenceList(step));
        for (const Decision& decision : showsVerdict ? QList<Decision>() : step.decisions)
            body << folded(decision);
        return html("<section id=\"%1\" class=\"%2\">%3</section>\n", anchorOf(step),
                    isDrawn ? "drawn" : "quiet", body);
    }

    const ExportRequest& m_request;
    const StepPictures& m_pictures;
    QStringList m_sourceLines;
};

} // namespace

QString htmlReport(const ExportRequest& request, const StepPictures& pictures) {
    return ReportWriter(request, pictures).page().markup;
}

} // namespace pigscope
