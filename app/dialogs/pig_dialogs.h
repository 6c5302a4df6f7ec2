#pragma once

#include "core/pig/pig_explainer.h"

class QWidget;

namespace pigscope {

struct PigChoice {
    QString program;
    PigMode mode = PigMode::Local;
    /// Set Pig's plan beside Pigscope's, and not in a tab of its own.
    bool compares = false;
};

/// Nothing if the user backs out.
std::optional<PigChoice> askHowToCallPig(QWidget* parent, const QString& program, Engine engine);
void showPigCommand(QWidget* parent, const PigCommand& command);

} // namespace pigscope
