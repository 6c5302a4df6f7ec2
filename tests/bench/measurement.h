#pragma once

#include "core/base/diagnostic.h"

#include <QStringList>

#include <functional>

namespace pigscope::bench {

struct Measurement {
    qint64 microseconds = 0;
    qint64 residentBytes = 0;

    /// The best time of the two, and the worst memory.
    [[nodiscard]] Measurement with(const Measurement& other) const;
};

/// Runs a program in the current folder, to its end. It must exit with 0, and what it prints is dropped.
Result<Measurement> measure(const QStringList& command);

/// Of so many runs, none of which may fail.
Measurement bestOf(const QStringList& command, int repeat);

/// The best of each of two measurements. They take turns, so that a busy spell falls on both.
std::pair<Measurement, Measurement> bestInTurn(const std::function<Measurement()>& first,
                                               const std::function<Measurement()>& second, int repeat);

} // namespace pigscope::bench
