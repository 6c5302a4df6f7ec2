#pragma once

#include "app/cli/command.h"

/// What `export` does with `--player`.
namespace pigscope::cli {

QList<QCommandLineOption> playerOptions();

/// Refuses the options of the player without `--player`, and those of a picture with it.
Result<void> checkPlayerOptions(const QCommandLineParser& parser);

/// `step` chooses the shuffle where `--shuffle` does not.
Result<void> writePlayer(const OpenedFile& opened, const Comparison& step, const QCommandLineParser& parser);

} // namespace pigscope::cli
