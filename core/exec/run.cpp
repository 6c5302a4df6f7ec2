#include "core/exec/run.h"

#include "core/exec/files/kept_rows.h"
#include "core/exec/files/output_folder.h"
#include "core/exec/files/part_files.h"
#include "core/exec/prepare/chance.h"
#include "core/exec/prepare/preparation.h"
#include "core/exec/prepare/refusals.h"
#include "core/exec/tasks/ledger.h"
#include "core/exec/tasks/scheduler.h"
#include "core/exec/tasks/trace_recorder.h"
#include "core/values/run_error.h"
#include "core/values/value_text.h"

#include <QElapsedTimer>

namespace pigscope {
namespace exec {
namespace {

void writeSideFiles(const Location& location) {
    if (!location.format.sideFiles)
        return;
    PartFiles files(*location.store, location.folder, {});
    const QMap<QString, QByteArray> texts = location.format.sideFiles(location.store->schema);
    for (const auto& [name, text] : texts.asKeyValueRange()) {
        if (name != storage::firstRowName)
            files.open(name).bytes.append(bytesOf(text));
    }
    files.close();
}

/// Pig and Hadoop pass over a name that begins with `_`.
void markAsMadeUp(const Location& location, const QList<Diagnostic>& madeUp) {
    QString text = "These rows are made up. Pigscope ran the plan on example data:\n";
    for (const Diagnostic& part : madeUp)
        text += "  " + part.message + '\n';
    PartFiles files(*location.store, location.folder, {});
    files.open("_MADE_UP").bytes.append(bytesOf(text.toUtf8()));
    files.close();
}

class Run {
public:
    Run(const Plan& plan, const RunOptions& options)
        : m_options(options), m_substitutes(prepare(plan, options)), m_complete(m_substitutes.complete),
          m_resources(std::make_shared<RunResources>(options.memoryBytes, options.spillFolder, options.cancel)),
          m_inputs(locateInputs(m_complete.plan, m_complete.plan, options.data, &m_substitutes)),
          m_flow(m_complete.plan, options, m_inputs.files), m_ledger(m_flow) {
        m_flow.substitutes = &m_substitutes;
        for (Location& location : m_flow.locations) {
            if (m_substitutes.leftOut.contains(location.store->id))
                location.path.clear();
        }
        if (options.trace)
            m_trace.emplace(m_flow, *options.trace);
    }

    RunResult execute() {
        openOutputFolder();
        runPhases(m_flow.phases, m_flow, *m_resources, m_trace ? &*m_trace : nullptr,
                  [&](const Phase& phase, const Tally& tally) { m_ledger.add(phase, tally); });
        RunResult result{{},
                         m_ledger.counters(),
                         m_inputs.warnings + m_ledger.warnings(),
                         m_complete.inferences,
                         m_inputs.mappings,
                         chanceElementsOf(m_complete.plan)};
        result.madeUp = m_substitutes.madeUp;
        result.counters.isMadeUp = !result.madeUp.isEmpty();
        qsizetype stored = 0;
        for (Location& location : m_flow.locations) {
            if (location.path.isEmpty())
                continue;
            result.outputs << outputOf(location);
            if (location.folder.isEmpty())
                continue;
            writeSideFiles(location);
            if (result.counters.isMadeUp)
                markAsMadeUp(location, result.madeUp);
            result.outputs.last().folder = m_folder.value().finalPath(stored++);
        }
        if (m_trace)
            result.trace = m_trace->finish();
        if (m_folder)
            m_folder->commit();
        m_resources->watch(nullptr);
        return result;
    }

private:
    void openOutputFolder() {
        QList<Location*> written;
        std::deque<Operator> atFinalPaths;
        QList<const Operator*> stores;
        for (Location& location : m_flow.locations) {
            if (location.isDump || location.path.isEmpty())
                continue;
            written << &location;
            stores << &atFinalPaths.emplace_back(*location.store);
            atFinalPaths.back().as<ops::Store>()->path = location.path;
        }
        if (m_options.outputFolder.isEmpty() || stores.isEmpty())
            return;
        const OutputFolder& folder = m_folder.emplace(m_options.outputFolder, stores);
        for (qsizetype store = 0; store < written.size(); ++store)
            written[store]->folder = folder.stagingPath(store);
    }

    RunOutput outputOf(Location& location) const {
        const Operator& store = *location.store;
        RunOutput output{location.isDump && !store.alias.isEmpty() ? store.alias : location.path,
                         location.isDump, location.columns, location.rowCount};
        if (!location.kept)
            return output;
        output.kept =
            std::make_shared<KeptRows>(KeptRows{m_resources, location.kept->take(), location.format.delimiter});
        output.kept->forEach([&](Row row) {
            if (output.rows.size() < m_options.maxTextRows)
                output.rows << abridgedCellsOf(row);
            return output.rows.size() < m_options.maxTextRows;
        });
        return output;
    }

    const RunOptions& m_options;
    const Substitutes m_substitutes;
    const CompletePlan& m_complete;
    std::shared_ptr<RunResources> m_resources;
    const LocatedInputs m_inputs;
    Dataflow m_flow;
    Ledger m_ledger;
    std::optional<TraceRecorder> m_trace;
    std::optional<OutputFolder> m_folder;
};

} // namespace
} // namespace exec

Result<QList<Diagnostic>> checkRunnable(const Plan& plan) {
    return checkRunnable(plan, {});
}

Result<QList<Diagnostic>> checkRunnable(const Plan& plan, const RunOptions& options) {
    return exec::guarded([&] {
        const CompletePlan complete = exec::prepare(plan, options).complete;
        const exec::Dataflow flow(complete.plan, options, {});
        return complete.inferences;
    });
}

Result<RunResult> runPlan(const Plan& plan, const RunOptions& options) {
    return exec::guarded([&] {
        QElapsedTimer timer;
        timer.start();
        RunResult result = exec::Run(plan, options).execute();
        result.counters.elapsedMicroseconds = timer.nsecsElapsed() / 1000;
        return result;
    });
}

Result<void> printRows(const RunOutput& output, const std::function<Result<void>(const QByteArray&)>& write) {
    return exec::guarded([&] {
        constexpr size_t pieceSize = size_t{256} * 1024;
        exec::Buffer text;
        const auto flush = [&] {
            if (const Result<void> written = write(QByteArray(text.data(), std::ssize(text.view()))); !written)
                throw exec::RunError{written.error()};
            text.clear();
        };
        if (!output.kept)
            return;
        const exec::TextDrain flushIfFull = [&] {
            if (text.size() >= pieceSize)
                flush();
        };
        output.kept->forEach([&](exec::Row row) {
            exec::appendFields(row, output.kept->delimiter, text, flushIfFull);
            text.append('\n');
            flushIfFull();
            return true;
        });
        flush();
    });
}

} // namespace pigscope
