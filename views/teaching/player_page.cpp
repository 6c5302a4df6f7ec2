#include "views/teaching/player_page.h"

#include "views/export/html_markup.h"
#include "views/export/report_style.h"
#include "views/shuffle/storyboard.h"

#include <QCryptographicHash>
#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <cmath>

namespace pigscope {
namespace {

double inHundredths(qreal value) {
    return std::round(value * 100) / 100;
}

QJsonArray inksIn(const Theme& theme) {
    QJsonArray colours;
    for (int ink = 0; ink < inkCount; ++ink) {
        const QString argb = colourOf(static_cast<Ink>(ink), theme).name(QColor::HexArgb);
        colours << '#' + argb.sliced(3) + argb.sliced(1, 2);
    }
    return colours;
}

/// The keyframes as `player.js` reads them. Most shapes stay as they are for many, and are written once.
class BoardWriter {
public:
    explicit BoardWriter(const Film& film) : m_phases(film.phases()) {}

    QJsonObject add(const Storyboard& board) {
        QJsonArray frames;
        for (const Keyframe& frame : board.frames) {
            QJsonArray shapes;
            for (const SceneShape& shape : frame.shapes)
                shapes << numberOf(shape);
            frames << QJsonObject{{"phase", m_phases.indexOf(frame.phase)},
                                  {"sentences", QJsonArray::fromStringList(frame.sentences)},
                                  {"rest", restMilliseconds(frame)},
                                  {"shapes", shapes}};
        }
        return {{"size", QJsonArray{board.size.width(), board.size.height()}}, {"frames", frames}};
    }

    [[nodiscard]] const QJsonArray& shapes() const { return m_shapes; }

private:
    QJsonObject objectOf(const SceneShape& shape) {
        static const QStringList kinds = {"box", "text", "curve"};
        const QRectF& rect = shape.rect;
        QJsonObject object{{"id", m_ids.insert(shape.id, m_ids.value(shape.id, m_ids.size())).value()},
                           {"kind", kinds[static_cast<int>(shape.kind)]},
                           {"rect", QJsonArray{inHundredths(rect.x()), inHundredths(rect.y()),
                                               inHundredths(rect.width()), inHundredths(rect.height())}},
                           {"ink", static_cast<int>(shape.ink)},
                           {"opacity", inHundredths(shape.opacity)},
                           {"line", inHundredths(shape.lineWidth)}};
        const auto addIf = [&](bool isWanted, const char* name, const QJsonValue& value = true) {
            if (isWanted)
                object.insert(name, value);
        };
        addIf(shape.kind == SceneShape::Kind::Box, "fill", static_cast<int>(shape.fill));
        addIf(shape.kind == SceneShape::Kind::Box, "radius", shape.radius);
        addIf(shape.kind == SceneShape::Kind::Text, "text", shape.text);
        addIf(shape.kind == SceneShape::Kind::Text, "pixels", shape.pixels);
        addIf(!shape.entry.isNull(), "entry",
              QJsonArray{inHundredths(shape.entry.x()), inHundredths(shape.entry.y())});
        addIf(shape.isDashed, "dashed");
        addIf(shape.isBold, "bold");
        addIf(shape.isMono, "mono");
        addIf(shape.isCentred, "centred");
        return object;
    }

    qsizetype numberOf(const SceneShape& shape) {
        const QJsonObject object = objectOf(shape);
        const QByteArray text = QJsonDocument(object).toJson(QJsonDocument::Compact);
        if (!m_numbers.contains(text)) {
            m_numbers[text] = m_shapes.size();
            m_shapes << object;
        }
        return m_numbers[text];
    }

    QList<ShufflePhase> m_phases;
    QHash<QString, qsizetype> m_ids;
    QHash<QByteArray, qsizetype> m_numbers;
    QJsonArray m_shapes;
};

QList<FilmMode> modesOf(const Film& film) {
    return film.reels.size() > 1 ? QList{FilmMode::Plain, FilmMode::Optimized, FilmMode::Both}
                                 : QList{film.modeOfPlan};
}

QString modeTitle(const Film& film, FilmMode mode) {
    const QList<int> reels = film.reelsIn(mode);
    return reels.size() > 1 ? "Both" : film.reels[reels.first()].title;
}

Html filmData(const Film& film, const PlayerPageOptions& options) {
    BoardWriter writer(film);
    QJsonArray boards;
    for (const FilmMode mode : modesOf(film))
        boards << writer.add(storyboardOf(film, {.mode = mode, .room = {1120, 520}}));
    const QJsonObject data{
        {"boards", boards},
        {"shapes", writer.shapes()},
        {"opensAt", std::max<qsizetype>(modesOf(film).indexOf(options.mode.value_or(film.modeOfPlan)), 0)},
        {"move", moveMilliseconds},
        {"isDark", options.dark},
        {"light", inksIn(Theme::light())},
        {"dark", inksIn(Theme::dark())}};
    // Without a <, no text can end the element that holds it.
    return {QString::fromUtf8(QJsonDocument(data).toJson(QJsonDocument::Compact)).replace('<', "\\u003c")};
}

/// For a screen reader, and for a site that allows no scripts.
Html transcriptsOf(const Film& film) {
    Html all;
    for (const Reel& reel : film.reels) {
        Html sentences;
        for (const Beat& beat : reel.beats)
            sentences << html("<li><b>%1.</b> %2</li>\n", film.titleOf(beat.phase), beat.sentence);
        all << html("<details><summary>%1, in words</summary><ol>%2</ol></details>\n",
                    film.reels.size() > 1 ? reel.title : "The whole", sentences);
    }
    return all;
}

} // namespace

QString playerPage(const Film& film, const PlayerPageOptions& options) {
    Html phases;
    int number = 0;
    for (const ShufflePhase phase : film.phases())
        phases << html("<button>%1&ensp;%2</button>", ++number, film.titleOf(phase));
    Html modes;
    for (const FilmMode mode : film.reels.size() > 1 ? modesOf(film) : QList<FilmMode>())
        modes << html("<button>%1</button>", modeTitle(film, mode));
    const Html heading = html(R"(<header><h1>%1<small>%2</small></h1>
<div id="phases" class="segments" role="group" aria-label="Phase">%3</div>
<div id="modes" class="segments" role="group" aria-label="Way">%4</div></header>)",
                              film.title, QFileInfo(options.sourceName).fileName(), phases, modes);
    const QString script = webResource("player.js");
    const QByteArray hash = QCryptographicHash::hash(script.toUtf8(), QCryptographicHash::Sha256).toBase64();
    return html(R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-%1'">
<title>%2 · Pigscope</title>
<style>%3</style></head>
<body><main>%4
<noscript><p>The player needs JavaScript. What it shows is told below, in words.</p></noscript>
<canvas id="screen" role="img" aria-labelledby="sentence" tabindex="-1"></canvas>
<div id="sentence" aria-live="polite"></div>
<div class="controls">
<button id="back" aria-label="Step back"><svg viewBox="0 0 12 12"><path d="M1 1h2v10H1zM11 1v10L3.5 6z"/></svg></button>
<button id="play" aria-label="Play"><svg viewBox="0 0 12 12"><path class="play" d="M2 0v12l10-6z"/><path class="pause" d="M1 0h4v12H1zM7 0h4v12H7z"/></svg></button>
<button id="next" aria-label="Step on"><svg viewBox="0 0 12 12"><path d="M9 1h2v10H9zM1 1v10l7.5-5z"/></svg></button>
<input id="scrubber" type="range" min="0" step="any" value="0" aria-label="Time"></div>
<p class="notes">%5</p></main>
<footer><p>Space plays and pauses. ← and → step. Page Up, Page Down and the digits go to a phase. Made with Pigscope.</p>
%6</footer>
<script id="film" type="application/json">%7</script>
<script>%8</script></body></html>
)",
                QString::fromLatin1(hash), film.title,
                Html{paletteStyle(options.dark) + webResource("player.css")}, heading, film.notes.join(' '),
                transcriptsOf(film), filmData(film, options), Html{script})
        .markup;
}

} // namespace pigscope
