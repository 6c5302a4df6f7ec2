#pragma once

#include "views/compare/script_diff.h"

#include <QWidget>

namespace pigscope {

class TextPane;

/// Two scripts, each under its plan, with the lines and the words that differ. They scroll as one.
class ScriptDiffPanel : public QWidget {
    Q_OBJECT

public:
    explicit ScriptDiffPanel(QWidget* parent = nullptr);

    void setDiff(const ScriptDiff& diff);
    /// By their numbers in each script.
    void light(const Sided<QList<int>>& lines);

signals:
    void linePicked(pigscope::Side side, int line);

protected:
    void showEvent(QShowEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    void fill();
    void markWords();

    Sided<TextPane*> m_panes;
    ScriptDiff m_diff;
    /// The panes get their text only once they are seen.
    bool m_isStale = false;
};

} // namespace pigscope
