#include "core/exec/tasks/task.h"

#include "core/values/value_text.h"

#include <QFile>

namespace pigscope::exec {

namespace {

/// For Bloom, whose filter is the one field that an earlier batch has stored, or a file that is there already.
Result<QByteArray> bytesStoredAt(const QString& path, const Operator& call, const Dataflow& flow) {
    if (const Location* location = flow.locationReadBy(call)) {
        Buffer text;
        for (const Spool* part : location->kept.value().read())
            forEachRow(viewOf(*part), [&](Row row) { appendFields(row, '\t', text); });
        return QByteArray(text.data(), std::ssize(text.view()));
    }
    Plan loading(flow.plan.engine());
    loading.add({.id = StageId("filter"), .body = {{.kind = ops::Load{.path = path}}}});
    const Result<QList<InputFile>> files = resolveLoads(loading, flow.options.data).value(0).files;
    QFile file(files && !files->isEmpty() ? files->first().path : QString());
    if (file.fileName().isEmpty() || !file.open(QIODevice::ReadOnly))
        return failure(
            {}, phrase("its filter %1 cannot be read; if this script stores it, put EXEC after that STORE",
                       inQuotes(path)));
    return file.readAll();
}

} // namespace

Task::Task(Dataflow& dataflow, RunResources& resources, TraceRecorder* recorder, const Phase& ofPhase,
           int index)
    : flow(dataflow), phase(ofPhase), id{ofPhase.ordinal, index}, trace(recorder),
      context(resources, hashOf(bytesOf(stage().text().toUtf8())) + static_cast<uint64_t>(index)),
      m_zone(flow.plan.context().properties.value(defaultZoneProperty)) {
    context.taskIndex = index;
    context.shelf = &m_shelf;
    // So that no row has to find the arena's first block anew.
    context.arena.array<Value>(1);
    context.storedBytes = [this](const Operator& call, const QString& path) {
        return bytesStoredAt(path, call, flow);
    };
    context.substitutes = flow.substitutes;
    context.scalarRows = [this](const Operator& call) { return flow.sideRows(stage(), call); };
}

Meter& Task::meterOf(const Operator& op) {
    return tally.meters.try_emplace(&op, context.resources, flow.options).first->second;
}

Tally Task::finish() {
    for (const OpenWriter& open : m_writers)
        open.writer->close();
    tally.stage.tasks = 1;
    tally.stage.mapTasks = phase.kind == Phase::Kind::Map ? 1 : 0;
    tally.stage.spills = context.spills.spills;
    tally.stage.bytesSpilled = context.spills.bytes;
    tally.lostValues = std::move(context.lostValues);
    return std::move(tally);
}

} // namespace pigscope::exec
