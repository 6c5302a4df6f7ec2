#pragma once

#include "core/inspect/comparison.h"
#include "core/inspect/inspection.h"

namespace pigscope {

/// A position by name, so that it outlives changes to the list of passes.
struct Bookmark {
    std::optional<Engine> engine;
    /// Null for the plan that `part` begins with.
    const Pass* pass = nullptr;
    std::optional<qsizetype> decision;
    QString subject;
    std::optional<qsizetype> move;
    TracePart part = TracePart::Stages;

    static Bookmark at(const Trace& trace, const TracePosition& position);
    /// The nearest place that the trace has.
    [[nodiscard]] TracePosition positionIn(const Trace& trace) const;

    friend bool operator==(const Bookmark&, const Bookmark&) = default;
};

/// All that it takes to get an inspection back. docs/json.md describes the file.
struct SavedInspection {
    /// The file keeps the last part of the name only.
    SourceText source;
    InspectOptions options;
    std::optional<Bookmark> bookmark;
};

inline const QString savedInspectionEnding = "pigscope";

/// By its content, whatever its name.
bool isSavedInspection(const QString& text);

/// Paths in it are taken from the folder that the file's name gives.
Result<SavedInspection> readSavedInspection(const SourceText& file);

/// Replaces the file whole or not at all. What a script imports goes into it too, and no
/// credential that was given.
Result<void> saveInspection(const SavedInspection& saved, const QString& path);

} // namespace pigscope
