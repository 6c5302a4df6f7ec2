#include "core/formats/logs/run_log.h"

#include "core/base/wording.h"
#include "core/formats/logs/batch_reader.h"
#include "core/formats/logs/log_scanner.h"
#include "core/formats/logs/stage_terms.h"
#include "core/formats/pasted_text.h"
#include "core/formats/plan_forms.h"
#include "core/formats/text/stage_blocks.h"

#include <QBuffer>
#include <QFile>
#include <QFileInfo>
#include <QRegularExpression>

namespace pigscope {
namespace {

using logs::BatchReading;
using logs::LoggedBatch;

QList<LoggedBatch> batchesIn(const QString& text) {
    static const QRegularExpression anySign("job_|job\\\\_|DAG|Vertex|vertex - |JobId|ERROR");
    if (!text.contains(anySign))
        return {};
    logs::LogScanner scanner;
    for (const QStringView line : QStringView(text).tokenize(u'\n'))
        scanner.take(line);
    return scanner.batches();
}

/// What a summary that is printed again has in common with the first, and no other summary has.
QString fingerprintOf(const LoggedBatch& batch) {
    static const QRegularExpression telling(R"(job_|scope-|\d\d:\d\d:\d\d|^N/A)");
    QString text;
    for (const logs::Section& section : batch.summary) {
        for (const logs::LogLine& line : section.lines) {
            const QString content = contentOf(line.text).toString().simplified();
            if (section.part < logs::Part::Inputs && content.contains(telling))
                text += content + '\n';
        }
    }
    return text;
}

/// Two loggers print each summary twice, and the log may end within the second.
QList<LoggedBatch> withoutRepeats(const QList<LoggedBatch>& batches) {
    QList<LoggedBatch> kept;
    QHash<QString, qsizetype> places;
    QString previous;
    for (const LoggedBatch& batch : batches) {
        const QString fingerprint = fingerprintOf(batch);
        const qsizetype first =
            places.value(fingerprint, previous.startsWith(fingerprint) ? kept.size() - 1 : -1);
        if (fingerprint.isEmpty() || first < 0) {
            places.insert(fingerprint, kept.size());
            kept << batch;
            previous = fingerprint;
        } else {
            kept[first].errors << batch.errors;
        }
    }
    return kept;
}

/// A later batch of one script has the engine and the name of the first, and stages of its own.
bool isOtherRun(const LoggedBatch& logged, const BatchReading& reading, const RunSummary& run,
                const QString& script) {
    const auto isKnown = [&](const logs::ListedStage& entry) {
        return run.dags.find(entry.stage.id) != nullptr;
    };
    return logged.beginsRun || (logged.engine && !run.lacksEngine && logged.engine != run.dags.engine()) ||
           (!script.isEmpty() && !reading.script.isEmpty() && script != reading.script) ||
           std::ranges::any_of(reading.stages, isKnown);
}

Result<void> addStages(RunSummary& run, const BatchReading& reading, PlanContext& context) {
    const auto firstDag = static_cast<int>(context.dags.size());
    if (run.dags.engine() == Engine::Tez && !reading.stages.isEmpty()) {
        for (const QString& name :
             reading.dagNames.isEmpty() ? QStringList{phrase("DAG %1", firstDag)} : reading.dagNames)
            context.dags << Dag{name, {}};
    }
    for (const logs::ListedStage& entry : reading.stages)
        run.dags.ids().skipPast(entry.stage.id);
    for (const logs::ListedStage& entry : reading.stages) {
        Stage stage = entry.stage;
        stage.dag += firstDag;
        stage.batch = static_cast<int>(run.batches.size());
        if (stage.kind == StageKind::Vertex &&
            logs::hasAnyOf(reading.runs.value(stage.id), {logs::Feature::Union}))
            stage.body << Operator{.kind = ops::UnionInput{}, .lineage = {{}, Provenance::Inferred}};
        if (Result<void> added = explain::addStage(run.dags, stage); !added)
            return added;
    }
    const EdgeKind kind = run.dags.engine() == Engine::Tez ? EdgeKind::Unknown : EdgeKind::File;
    for (const logs::ListedStage& entry : reading.stages) {
        for (const QString& successor : entry.successors)
            run.dags.connect({entry.stage.id, StageId(successor), kind});
    }
    return {};
}

struct FirstRun {
    RunSummary run;
    /// Where another one begins, or 0.
    int nextLine = 0;
};

Result<FirstRun> firstRunOf(const QList<LoggedBatch>& printed, const QString& file) {
    QList<LoggedBatch> batches = withoutRepeats(printed);
    const auto named =
        std::ranges::find_if(batches, [](const LoggedBatch& batch) { return batch.engine.has_value(); });
    const std::optional<Engine> engine = named == batches.end() ? std::nullopt : named->engine;
    RunSummary run{.dags = Plan(engine.value_or(Engine::MapReduce)), .lacksEngine = !engine};
    PlanContext context{.optimizedByPig = true};
    QString script;
    for (LoggedBatch& logged : batches) {
        // Its stages must be of the plan's kind, though the log begins after the engine was named.
        if (!logged.engine)
            logged.engine = engine;
        const Result<BatchReading> reading = logs::readBatch(logged, file);
        if (!run.batches.isEmpty() && (reading ? isOtherRun(logged, *reading, run, script) : logged.beginsRun))
            return FirstRun{run, logged.firstLine};
        if (const Result<void> added =
                reading.and_then([&](const BatchReading& read) { return addStages(run, read, context); });
            !added)
            return tl::make_unexpected(added.error());
        if (run.stages.size() + reading->stages.size() > maxPlanStages)
            return tooManyStages(reading->batch.source);
        script = reading->script;
        run.stages.insert(reading->runs);
        run.batches << reading->batch;
        run.warnings << reading->warnings;
        if (batches.size() > 1)
            context.batches << Batch{"summary", reading->batch.source, {}};
    }
    run.dags.setContext(context);
    return FirstRun{run, 0};
}

Result<ReadPlan> asPlan(const RunSummary& run) {
    return completed(run.dags).map([&](ReadPlan read) {
        read.summary = run;
        read.summary->dags = read.plan;
        return read;
    });
}

Result<RunSummary> onlyRunOf(const QList<LoggedBatch>& batches, const QString& file) {
    if (batches.isEmpty())
        return failure({file, 1},
                       "this is not the log of a Pig run: it has no summary, no job and no error of Pig's");
    return firstRunOf(batches, file).and_then([&](const FirstRun& first) -> Result<RunSummary> {
        if (first.nextLine > 0)
            return failure({file, first.nextLine}, "a second run of Pig begins here; keep only one");
        return first.run;
    });
}

QList<FoundPlan> findBatches(const QString& text) {
    QList<FoundPlan> plans;
    for (const LoggedBatch& batch : batchesIn(text)) {
        if (!plans.isEmpty())
            plans.last().lastLine = batch.firstLine - 1;
        const Result<BatchReading> reading = logs::readBatch(batch, {});
        const auto isStage = [](const logs::ListedStage& entry) { return !entry.stage.isGroup(); };
        plans << FoundPlan{.engine = batch.engine.value_or(Engine::MapReduce),
                           .line = batch.firstLine,
                           .stages = reading ? std::ranges::count_if(reading->stages, isStage) : 1};
    }
    return plans;
}

/// Hands each line of the bytes, and of all that the device still has, to `take`, until that says to stop.
Result<void> forEachLogLine(QByteArray bytes, QIODevice& device, const QString& name,
                            const std::function<bool(QStringView)>& take) {
    constexpr qsizetype pieceSize = 1 << 20;
    constexpr qsizetype longestLine = 1 << 20;
    bytes += device.read(pieceSize);
    QStringDecoder decoder(QStringConverter::encodingForData(bytes).value_or(QStringConverter::Utf8));
    QString rest;
    for (qsizetype at = 0;;) {
        if (at >= bytes.size()) {
            bytes = device.read(pieceSize);
            at = 0;
        }
        const bool isLast = bytes.isEmpty();
        const QString text = rest + (isLast ? QString('\n') : QString(decoder(bytes.mid(at, pieceSize))));
        at += pieceSize;
        // A carriage return at the very end may be half of a line end.
        const qsizetype feed = text.lastIndexOf('\n');
        const qsizetype end =
            1 + (feed >= 0 ? feed
                           : QStringView(text).chopped(std::min<qsizetype>(2, text.size())).lastIndexOf('\r'));
        rest = text.mid(end, longestLine);
        const QString whole = undoPasting(text.left(end));
        for (qsizetype start = 0, stop = 0; (stop = whole.indexOf('\n', start)) >= 0; start = stop + 1) {
            if (!take(QStringView(whole).sliced(start, stop - start)))
                return failure({name},
                               phrase("the file is larger than the limit of %1 MB", maxInputBytes >> 20));
        }
        if (isLast)
            return {};
    }
}

template <typename Read>
auto withOpenFile(const QString& path, const Read& read) -> decltype(read(std::declval<QFile&>(), path)) {
    QFile file(path);
    if (QFileInfo(path).isDir() || !file.open(QIODevice::ReadOnly))
        return tl::make_unexpected(readTextFile(path).error());
    return read(file, path);
}

} // namespace

const PlanForm& runSummaryForm() {
    static const PlanForm form{"run summary", findBatches, [](const SourceText& source) {
                                   return onlyRunOf(batchesIn(source.text), source.name).and_then(asPlan);
                               }};
    return form;
}

std::optional<Result<ReadPlan>> readWholeRun(const SourceText& source) {
    const QList<LoggedBatch> batches = batchesIn(source.text);
    const Result<FirstRun> first = firstRunOf(batches, source.name);
    if (batches.isEmpty() || (first && first->nextLine > 0))
        return std::nullopt;
    return first.and_then([](const FirstRun& only) { return asPlan(only.run); });
}

Result<RunSummary> readRunLog(QIODevice& device, const QString& name) {
    logs::LogScanner scanner;
    qint64 kept = 0;
    const auto take = [&](QStringView line) {
        return (kept += scanner.take(line) ? line.size() : 0) < 16 * maxInputBytes;
    };
    return forEachLogLine({}, device, name, take)
        .and_then([&] { return onlyRunOf(scanner.batches(), name); })
        .and_then(asPlan)
        .map([](const ReadPlan& read) { return read.summary.value_or(RunSummary()); });
}

Result<RunSummary> readRunLogFile(const QString& path) {
    return withOpenFile(path, readRunLog);
}

Result<SourceText> readInput(QIODevice& device, const QString& name) {
    QByteArray bytes;
    for (qsizetype before = -1; before < bytes.size() && bytes.size() <= maxInputBytes;) {
        before = bytes.size();
        bytes += device.read(1 << 20);
    }
    QBuffer start(&bytes);
    start.open(QIODevice::ReadOnly);
    if (bytes.size() <= maxInputBytes || bytes.left(1 << 20).contains(QByteArray(4, '\0')))
        return readText(start, name);
    logs::LogScanner scanner;
    QString text;
    const auto take = [&](QStringView line) {
        return text.append(scanner.take(line) ? line : QStringView()).append('\n').size() <= maxInputBytes;
    };
    return forEachLogLine(bytes, device, name, take).and_then([&]() -> Result<SourceText> {
        return scanner.batches().isEmpty() ? readText(start, name) : SourceText{name, text};
    });
}

Result<SourceText> readInputFile(const QString& path) {
    return withOpenFile(path, readInput);
}

} // namespace pigscope
