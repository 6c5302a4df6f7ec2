#pragma once

#include "views/export/export.h"

#include <QStringList>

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
    /// The shuffle player, and no picture of the plan. Its format is HTML.
    bool isPlayer = false;
};

enum class PlayerRows { UsersOwn, MadeUp };

/// What an export will hold besides its plans and verdicts.
struct ExportContents {
    QStringList options;
    /// How many parameters and properties it leaves out.
    qsizetype leftOut = 0;
    bool hasMasks = false;
    /// The text or the options have an error, so the plan is the last good one.
    bool isOfEarlierPlan = false;
    /// Set while the shuffle player shows a film.
    std::optional<PlayerRows> player;
};

/// It begins with `last`. Nothing if the user backs out.
std::optional<ExportChoice> askWhatToExport(QWidget* parent, const ExportChoice& last,
                                            const ExportContents& contents);

} // namespace pigscope
