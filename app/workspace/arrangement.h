#pragma once

#include "app/workspace/workspace.h"
#include "views/panels/drawer.h"

class QSplitter;

namespace pigscope {

/// Where the panels of a tab stand: the sidebar at the left, and the canvas over the drawer.
class Arrangement : public QWidget {
public:
    /// A lesson's tab follows no preferences, and changes none.
    Arrangement(const Panels& panels, PanelSizes* preferred);

    /// Takes up the preferred sizes, which another tab may have changed.
    void follow();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void fit();
    [[nodiscard]] int usualDrawerHeight() const;
    void noteDraggedDrawer();

    const Panels& m_panels;
    PanelSizes m_ownSizes;
    PanelSizes& m_sizes;
    QSplitter* m_across;
    QSplitter* m_down;
    /// Set while the shuffle player has the canvas. The drawer is folded for it, and that is not remembered.
    std::optional<Drawer::Room> m_roomBeforePlayer;
};

} // namespace pigscope
