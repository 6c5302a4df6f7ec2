#pragma once

#include <QFrame>

class QStackedLayout;
class QTabBar;

namespace pigscope {

/// The picture, with a switch over the middle of its top, or the shuffle player, which has its own way back.
class CanvasArea : public QFrame {
    Q_OBJECT

public:
    enum class Mode { Plan, SideBySide, Shuffle };

    explicit CanvasArea(QWidget* picture, QWidget* parent = nullptr);

    void setPlayer(QWidget* player);
    void setMode(Mode mode);
    /// Goes back from the player to the picture as it was.
    void showPicture();
    /// Where there is only one plan to show, that is shown whatever was chosen.
    void setHasTwoPlans(bool hasTwo);
    /// Whether the user wants one picture even of two plans.
    [[nodiscard]] bool wantsOnePlan() const { return m_wantsOnePlan; }

signals:
    void wishChanged();
    void playerToggled(bool isShown);
    void switchPlaced(int width);

protected:
    void resizeEvent(QResizeEvent* event) override;
    bool event(QEvent* event) override;

private:
    void showPage(int page);
    void follow();
    void placeSwitch();

    QStackedLayout* m_stack;
    QTabBar* m_switch;
    bool m_wantsOnePlan = false;
    bool m_hasTwoPlans = false;
};

} // namespace pigscope
