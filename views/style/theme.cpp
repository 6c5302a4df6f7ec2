#include "views/style/theme.h"

#include <QPalette>

#include <cmath>
#include <map>

namespace pigscope {
namespace {

qreal currentScale = 1;

QFont unhintedFont(const QStringList& families, QFont::StyleHint fallback, int pixels) {
    QFont font(families);
    font.setStyleHint(fallback);
    font.setPixelSize(pixels);
    font.setHintingPreference(QFont::PreferNoHinting);
    // Shaping would turn a user's `->` into an arrow, and `1x2` into a product.
    font.setStyleStrategy(
        static_cast<QFont::StyleStrategy>(QFont::NoSubpixelAntialias | QFont::PreferNoShaping));
    return font;
}

} // namespace

ToneColours Theme::coloursOf(Tone tone) const {
    switch (tone) {
    case Tone::Plain: return {text, panel};
    case Tone::Added:
    case Tone::Holds: return green;
    case Tone::Removed:
    case Tone::Error: return red;
    case Tone::Blocking: return amber;
    case Tone::Unknown:
    case Tone::NotApplicable: return grey;
    }
    Q_UNREACHABLE();
}

const Theme& Theme::light() {
    static const Theme theme = {
        .window = 0xf5f6f9,
        .panel = 0xffffff,
        .canvas = 0xfafbfd,
        .text = 0x1c2430,
        .mutedText = 0x5f6b7c,
        .rule = 0xdde1e8,
        .outline = 0xa3adbb,
        .arrow = 0x748094,
        .accent = {0x2160e6, 0xe5edfd},
        .green = {0x12744a, 0xe0f4e9},
        .red = {0xbf3039, 0xfdeeee},
        .amber = {0xa04c00, 0xffefd8},
        .grey = {0x5f6b7c, 0xeceff3},
        .violet = {0x7a3fc4, 0xf0e8fb},
    };
    return theme;
}

const Theme& Theme::dark() {
    static const Theme theme = {
        .window = 0x171b22,
        .panel = 0x1e242d,
        .canvas = 0x14181e,
        .text = 0xe4e8ef,
        .mutedText = 0x9aa6b7,
        .rule = 0x303846,
        .outline = 0x576275,
        .arrow = 0x8491a5,
        .accent = {0x7aa9ff, 0x22334f},
        .green = {0x62d39b, 0x173527},
        .red = {0xff8a8f, 0x3b2126},
        .amber = {0xffb45e, 0x3d2d15},
        .grey = {0xa7b2c2, 0x2b323e},
        .violet = {0xc7a2ff, 0x33284a},
    };
    return theme;
}

const Theme& Theme::of(const QPalette& palette) {
    return palette.color(QPalette::WindowText).lightness() > 128 ? dark() : light();
}

QColor blended(const QColor& from, const QColor& to, float part) {
    return QColor::fromRgbF(std::lerp(from.redF(), to.redF(), part),
                            std::lerp(from.greenF(), to.greenF(), part),
                            std::lerp(from.blueF(), to.blueF(), part));
}

qreal uiScale() {
    return currentScale;
}

void setUiScale(qreal scale) {
    currentScale = scale;
}

// A new font must look for its glyphs again, where a copy shares them. Each thread has its own glyphs.
QFont sansFont(int pixels, QFont::Weight weight) {
    thread_local std::map<std::pair<int, QFont::Weight>, QFont> fonts;
    const auto [font, isNew] = fonts.try_emplace({pixels, weight});
    if (isNew) {
        font->second = unhintedFont({"Inter", "Noto Sans", "DejaVu Sans"}, QFont::SansSerif, pixels);
        font->second.setWeight(weight);
    }
    return font->second;
}

QFont monoFont(int pixels) {
    return unhintedFont({"DejaVu Sans Mono"}, QFont::Monospace, pixels);
}

} // namespace pigscope
