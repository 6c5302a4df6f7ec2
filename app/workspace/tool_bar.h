#pragma once

#include "app/window/actions.h"
#include "core/inspect/inspection.h"

#include <QToolBar>

class QLabel;
class QPushButton;
class QToolButton;

namespace pigscope {

class FindField;

class ToolBar : public QToolBar {
    Q_OBJECT

public:
    /// Beside a lesson there is room only for what steps and runs.
    ToolBar(const Actions& actions, bool isBesideLesson, QWidget* parent = nullptr);

    /// What steps has no use among the problems.
    void setSteppingShown(bool isShown) { m_stepping->setVisible(isShown); }
    void setStep(int number, int count);
    /// What the other engine has to show. An empty text hides the hint.
    void setEngineHint(const QString& text);
    [[nodiscard]] FindField* findField() const { return m_find; }
    [[nodiscard]] QToolButton* dataButton() const { return m_data; }

signals:
    void otherEngineChosen();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void fitHint();
    void addButton(QAction* action);

    QAction* m_stepping = nullptr;
    QLabel* m_step;
    QPushButton* m_hint;
    FindField* m_find;
    QToolButton* m_data = nullptr;
};

} // namespace pigscope
