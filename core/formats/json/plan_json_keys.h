#pragma once

#include "core/formats/json/json_fields.h"
#include "core/plan/plan.h"

/// The keys of a plan's parts in JSON, which its writer and its reader share.
namespace pigscope::json {

inline const QString planFormat = "pigscope-plan";
constexpr int planVersion = 2;

PIGSCOPE_ENUM_WORDS(Engine, "mr", "tez");
PIGSCOPE_ENUM_WORDS(StageKind, "job", "vertex", "vertex-group");
PIGSCOPE_ENUM_WORDS(EdgeKind, "unknown", "file", "scatter-gather", "round-robin", "broadcast", "one-to-one");
PIGSCOPE_ENUM_WORDS(Provenance, "given", "recovered", "inferred");

/// These add to, and read from, the object of the operator, the stage or the plan.
void writeDetails(QJsonObject& object, const Operator& op);
void writeDetails(QJsonObject& object, const Stage& stage);
void writeDetails(QJsonObject& object, const PlanContext& context);
void readDetails(const Reader& object, Operator& op);
void readDetails(const Reader& object, Stage& stage);
void readDetails(const Reader& object, PlanContext& context);

} // namespace pigscope::json
