#include "views/export/report_style.h"

#include "core/base/wording.h"
#include "views/style/theme.h"

#include <QFile>

namespace pigscope {
namespace {

constexpr auto reportRules = R"css(
* { box-sizing: border-box }
body { margin: 0; display: grid; grid-template-columns: 272px minmax(0, 1fr); overflow-wrap: anywhere;
  font: 14px/1.5 Inter, system-ui, "Segoe UI", Helvetica, Arial, sans-serif; font-variant-ligatures: none;
  color: var(--text); background: var(--window) }
h1, h2, p, ul, ol, figure, pre { margin: 0; padding: 0 }
a { color: inherit; text-decoration: none }
:focus-visible { outline: 2px solid var(--accent); outline-offset: -2px }
.muted { color: var(--muted) }
.plain, .not-applicable, .unknown { --ink: var(--grey); --fill: var(--grey-fill) }
.added, .holds { --ink: var(--green); --fill: var(--green-fill) }
.removed { --ink: var(--red); --fill: var(--red-fill) }
.blocking { --ink: var(--amber); --fill: var(--amber-fill) }
.mark { display: inline-block; width: 18px; flex: none; color: var(--ink); font-weight: 700 }
.eyebrow { color: var(--muted); font-size: 11px; font-weight: 600; letter-spacing: .06em; text-transform: uppercase }

nav { position: sticky; top: 0; height: 100vh; overflow-y: auto; padding: 14px 12px 24px;
  background: var(--panel); border-right: 1px solid var(--rule) }
nav .eyebrow { padding: 18px 10px 6px }
nav a { display: flex; align-items: baseline; padding: 5px 10px; border-radius: 6px }
nav a:hover { background: var(--accent-fill) }
nav a.decision { padding-left: 20px }
nav small { margin-left: auto; padding-left: 10px; flex: none; color: var(--ink); font-size: 12px }

main { width: 100%; max-width: 1360px; margin: 0 auto; padding: 30px 32px 48px }
h1 { font-size: 26px; line-height: 1.3 }
h2 { font-size: 19px; line-height: 1.35 }
.chips { display: flex; flex-wrap: wrap; gap: 6px; margin-top: 10px; list-style: none }
.chips li { padding: 2px 10px; border-radius: 12px; font-size: 12.5px; color: var(--ink); background: var(--fill) }
.what-if { --ink: var(--accent); --fill: var(--accent-fill) }
.verdicts { margin-top: 6px; list-style: none }
.verdicts a { display: flex; padding: 2px 0; font-size: 15px }
.verdicts a:hover { color: var(--accent) }
section { margin-top: 20px; padding: 20px 24px 22px; scroll-margin-top: 20px; background: var(--panel);
  border: 1px solid var(--rule); border-radius: 12px }
section:target { border-color: var(--accent) }
section.quiet { padding: 14px 24px }
section.quiet h2 { font-size: 15px; font-weight: 500 }
section > p.note, details > p.note { max-width: 860px; margin-top: 8px }

.card { margin-top: 12px; padding: 10px 14px 12px 32px; border-radius: 8px; background: var(--fill) }
.card strong { display: block; margin-left: -18px; color: var(--ink); font-weight: 600 }
.card p { max-width: 860px }
.card p + p { margin-top: 4px }
.card pre { margin-top: 8px; padding: 5px 10px; border-radius: 5px; white-space: pre-wrap; background: var(--panel);
  font: 12.5px/1.5 "DejaVu Sans Mono", ui-monospace, Menlo, Consolas, monospace }
.card pre span { margin-right: 12px; color: var(--muted); user-select: none }

.tag { display: inline-block; padding: 1px 9px; border-radius: 10px; font-size: 12px; font-weight: 600;
       white-space: nowrap; color: var(--ink); background: var(--fill) }
.finding { display: grid; grid-template-columns: 72px minmax(0, 1fr); gap: 4px 14px; align-items: baseline;
           margin-top: 16px; padding-top: 16px; border-top: 1px solid var(--rule); break-inside: avoid }
.finding > .tag { justify-self: start }
.finding h3 { margin: 0; font-size: 15.5px; font-weight: 600 }
.finding p { max-width: 860px; margin-top: 6px }
.finding p.muted { margin-top: 0; font-size: 12.5px }
.finding p.fix { margin-top: 12px; font-weight: 600 }
.finding + p.note { margin-top: 18px }
.proof { display: flex }
.edit { margin-top: 6px; border: 1px solid var(--rule); border-radius: 6px; overflow: hidden }
.edit, .edit code { font: 12.5px/1.5 "DejaVu Sans Mono", ui-monospace, Menlo, Consolas, monospace }
.edit > * { display: flex; padding: 2px 10px 2px 0; text-decoration: none; background: var(--fill) }
.edit span { flex: none; width: 8ch; padding-right: 1.5ch; text-align: right; color: var(--ink); user-select: none }
.edit code { min-width: 0; white-space: pre-wrap }
#rows .columns { margin-top: 8px }
.columns li div span.tag { display: inline-block; margin-left: 4px; font-size: 12px }

.panes { display: flex; flex-wrap: wrap; gap: 14px; margin-top: 16px }
figure { flex: 1 1 calc(var(--width) * .8 + 30px); min-width: 0; padding: 10px 14px 14px; background: var(--canvas);
  border: 1px solid var(--rule); border-radius: 8px }
figcaption { margin-bottom: 6px; font-size: 13px; font-weight: 600 }
figure div { max-height: 1400px; overflow: auto }
figure svg { display: block; margin: 0 auto; height: auto; width: clamp(var(--width) * .7, 100%, var(--width)) }
.legend { display: flex; flex-wrap: wrap; gap: 4px 18px; margin-top: 8px; color: var(--muted); font-size: 12px }
.legend span[class] { color: var(--ink) }

.columns { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(380px, 100%), 1fr)); gap: 0 40px }
.columns .eyebrow { margin: 18px 0 4px }
.columns li { display: flex; padding: 3px 0 }
.columns li b { display: block; font-weight: 500 }
.columns .not-applicable b { color: var(--muted) }
.columns li div { min-width: 0 }
.columns li div span { display: block; color: var(--muted); font-size: 13px }
details { margin-top: 10px; padding-top: 10px; border-top: 1px solid var(--rule) }
summary { cursor: pointer }
footer { margin-top: 24px; color: var(--muted); font-size: 12px }

@media (max-width: 900px) { body { display: block } nav { display: none } main { padding: 20px 12px } section { padding: 16px }
    .finding { grid-template-columns: minmax(0, 1fr) } }
@media print { body { display: block; background: none } nav { display: none } main { padding: 0 }
  section, figure { break-inside: avoid } figure div { max-height: none } figure svg { width: min(100%, var(--width)) }
  * { print-color-adjust: exact } }
)css";

QList<std::pair<QString, QColor>> namedColoursOf(const Theme& theme) {
    QList<std::pair<QString, QColor>> colours = {
        {"window", theme.window}, {"panel", theme.panel},     {"canvas", theme.canvas}, {"text", theme.text},
        {"rule", theme.rule},     {"outline", theme.outline}, {"arrow", theme.arrow}};
    for (const auto& [name, tone] :
         {std::pair("accent", theme.accent), std::pair("green", theme.green), std::pair("red", theme.red),
          std::pair("amber", theme.amber), std::pair("grey", theme.grey), std::pair("violet", theme.violet)})
        colours << std::pair(QString(name), tone.ink) << std::pair(QString(name) + "-fill", tone.fill);
    return colours << std::pair(QString("muted"), theme.mutedText);
}

QString variablesOf(const Theme& theme) {
    QString text = &theme == &Theme::dark() ? "color-scheme: dark" : "color-scheme: light";
    for (const auto& [name, colour] : namedColoursOf(theme))
        text += phrase("; --%1: %2", name, colour.name());
    return ":root { " + text + " }\n";
}

} // namespace

QString paletteStyle(bool alwaysDark) {
    QString style = alwaysDark ? variablesOf(Theme::dark())
                               : phrase("%1@media screen and (prefers-color-scheme: dark) { %2}\n",
                                        variablesOf(Theme::light()), variablesOf(Theme::dark()));
    for (const auto& [name, colour] : namedColoursOf(Theme::light()))
        style += phrase("[fill=\"%1\"] { fill: var(--%2) } [stroke=\"%1\"] { stroke: var(--%2) }\n",
                        colour.name(), name);
    return style;
}

QString reportStyle(bool alwaysDark) {
    return paletteStyle(alwaysDark) + reportRules;
}

QString webResource(const QString& name) {
    QFile file(":/resources/web/" + name);
    return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
}

} // namespace pigscope
