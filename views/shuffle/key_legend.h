#pragma once

#include <QPointer>
#include <QWidget>

namespace pigscope {

class ShufflePlayer;

/// The partitioner and the two comparators, each with the part of the key that it reads outlined.
/// The one that acts in the player is lit. It takes no room while the player has no shuffle by key.
class KeyLegend : public QWidget {
    Q_OBJECT

public:
    explicit KeyLegend(QWidget* parent = nullptr);

    void follow(const ShufflePlayer* player);

    [[nodiscard]] QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void refresh();
    [[nodiscard]] bool hasKeys() const;

    QPointer<const ShufflePlayer> m_player;
};

} // namespace pigscope
