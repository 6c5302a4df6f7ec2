#pragma once

#include "views/export/export.h"

class QWidget;

namespace pigscope {

/// What the user chose to export. The window adds what is on show.
struct ExportChoice {
    ExportFormat format = ExportFormat::Svg;
    bool allSteps = false;
    std::optional<Side> side;
    std::optional<qreal> scale;
    bool dark = false;
    bool toClipboard = false;
};

/// It begins with `last`. Nothing if the user backs out.
std::optional<ExportChoice> askWhatToExport(QWidget* parent, const ExportChoice& last);

} // namespace pigscope
