#pragma once

#include "views/picture/picture.h"

namespace pigscope {

/// Two scripts laid side by side, so that the lines that they share are level.
struct ScriptDiff {
    struct Column {
        QStringList lines;
        /// Of each in its own script. 0 for a filler, or for a note of lines that are left out.
        QList<int> numbers;
        /// By rows, which count from 1.
        QHash<int, Tone> tones;
    };
    Sided<Column> columns;
    /// 0 if the scripts are the same.
    int firstChangedRow = 0;
};

/// The middle of a long stretch without changes is left out.
ScriptDiff scriptDiffOf(const Sided<QString>& scripts);

} // namespace pigscope
