#include "views/shuffle/key_legend.h"

#include "core/base/wording.h"
#include "views/shuffle/scene_parts.h"
#include "views/shuffle/shuffle_player.h"

#include <QPainter>

namespace pigscope {

KeyLegend::KeyLegend(QWidget* parent) : QWidget(parent) {
    setObjectName("keyLegend");
    setAccessibleName("What reads the key");
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
}

void KeyLegend::follow(const ShufflePlayer* player) {
    if (m_player)
        m_player->disconnect(this);
    m_player = player;
    if (player)
        connect(player, &ShufflePlayer::moved, this, &KeyLegend::refresh);
    refresh();
}

bool KeyLegend::hasKeys() const {
    return m_player && m_player->reel() && !m_player->reel()->calls.isEmpty();
}

void KeyLegend::refresh() {
    QStringList lines;
    for (const KeyReader reader : allKeyReaders) {
        if (hasKeys())
            lines << phrase("%1: %2.", reader, m_player->reel()->useBy(reader).note);
    }
    setAccessibleDescription(lines.join(' '));
    updateGeometry();
    update();
}

QSize KeyLegend::sizeHint() const {
    return (QSizeF(300, hasKeys() ? scene::legendHeight : 0) * uiScale()).toSize();
}

void KeyLegend::paintEvent(QPaintEvent*) {
    if (!hasKeys())
        return;
    // Large letters are no use once they are cut off.
    constexpr qreal leastWidth = 290;
    const qreal scale = std::min(uiScale(), width() / leastWidth);
    QPainter painter(this);
    painter.scale(scale, scale);
    paintShapes(painter, scene::legend(*m_player->reel(), *m_player->beat(), {}, width() / scale),
                Theme::of(palette()));
}

} // namespace pigscope
