#pragma once

#include <QWidget>

class QStackedWidget;
class QTabBar;

namespace pigscope {

/// Problems or Passes, and under them the details of what is selected in the plan.
class Sidebar : public QWidget {
    Q_OBJECT

public:
    enum class List { Problems, Passes };

    Sidebar(QWidget* problems, QWidget* passes, QWidget* details, QWidget* parent = nullptr);

    [[nodiscard]] List list() const;
    /// Without `listChosen`.
    void showList(List list);
    /// Unset while it is not known.
    void setProblemCount(std::optional<qsizetype> count);
    /// As a click on the switch does.
    void chooseList(List list);
    void setDetailsShown(bool areShown);
    /// Puts a panel in place of the switch and its lists, over any other such panel, until `uncover`.
    void cover(QWidget* panel);
    void uncover(QWidget* panel);
    /// It covers the lists, which get a way back to it.
    void setLesson(QWidget* lesson);

signals:
    void listChosen();
    /// Also when the lists are covered or uncovered.
    void listChanged();

private:
    void showTop();

    /// The switch with its lists, and then the panels that cover them.
    QStackedWidget* m_layers;
    QWidget* m_lists;
    QTabBar* m_switch;
    QStackedWidget* m_stack;
    QWidget* m_details;
};

} // namespace pigscope
