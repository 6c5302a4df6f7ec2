#pragma once

#include "core/inspect/step_run.h"

#include <QWidget>

namespace pigscope {

/// A pair of bars for each counter that the step changed, and then a line for each of the others.
class CounterBars : public QWidget {
    Q_OBJECT

public:
    explicit CounterBars(QWidget* parent = nullptr);

    void setRun(const StepRun& run);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    struct Pair {
        QString title;
        qint64 before = 0;
        qint64 after = 0;
        QString text;

        [[nodiscard]] bool differs() const { return before != after; }
        [[nodiscard]] qreal height() const { return differs() ? 32 : 18; }
    };

    QList<Pair> m_pairs;
};

} // namespace pigscope
