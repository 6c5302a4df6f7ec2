#include "core/exec/operators/loading.h"

#include "core/facts/run_needs.h"
#include "core/values/run_error.h"
#include "core/values/value_text.h"

namespace pigscope::exec {
namespace {

bool usesSeveralColumns(const Chain& chain) {
    const Operator& load = *chain.first();
    if (const std::optional<QList<int>>& required = load.as<ops::Load>()->requiredFields)
        return *required != QList{0};
    const auto readsLaterColumn = [](const Operator* op) {
        const auto* project = op->as<ops::Project>();
        return project && op->inputs.isEmpty() && project->columns.value(0) > 0;
    };
    return load.schema.size() > 1 ||
           std::ranges::any_of(operatorsOf(chain.value(1, &load)->nested, Reach::Everything), readsLaterColumn);
}

void examineFirstLine(Bytes lines, const QString& file, const Chain& chain, FileDoubts& doubts) {
    const StorageFormat format = storageFormatOf(*chain.first());
    const Bytes line = lines.substr(0, lines.find_first_of("\r\n"));
    if (line.starts_with("\xff\xfe") || line.starts_with("\xfe\xff"))
        doubts.utf16File = &file;
    if (format.kind != StorageFormat::Kind::Delimited || line.find(format.delimiter) != Bytes::npos ||
        !usesSeveralColumns(chain))
        return;
    for (const char other : {'\t', '\x01', '|', ';', ',', ' '}) {
        if (!doubts.likelyDelimiter && line.find(other) != Bytes::npos) {
            doubts.likelyDelimiter = other;
            doubts.undelimitedFile = &file;
        }
    }
}

} // namespace

void loadSplit(const FileSplit& split, const Chain& chain, ProcessorChain& processors, Task& task) {
    const Operator& op = *chain.first();
    const auto& load = std::get<ops::Load>(op.kind);
    // A Load that is not followed by a ForEach hands its extra fields on.
    const bool dropsExtraFields =
        !load.requiredFields && !op.schema.isEmpty() && chain.value(1, &op)->is<ops::ForEach>();
    const size_t mostFields = dropsExtraFields ? static_cast<size_t>(op.schema.size()) : ~size_t{0};
    FileDoubts& doubts = task.tally.doubts[&op];
    InputPosition& position = task.context.position = {split.path};

    SplitReader reader(split);
    LineParser parser(storageFormatOf(op), load.requiredFields);
    const size_t fieldsIfWhole = load.mayBePruned ? columnsUsedOf(op, task.phase.pipeline()) : ~size_t{0};
    qint64 rows = 0;
    bool wanted = true;
    for (Bytes lines; wanted && reader.nextBlock(lines);) {
        if (split.start == 0 && rows == 0)
            examineFirstLine(lines, *split.path, chain, doubts);
        parser.open(lines);
        for (Row row; wanted && parser.next(row); ++rows) {
            position.offset = reader.blockOffset() + (parser.lineStart() - lines.data());
            if (parser.fieldCount() > mostFields && doubts.longRows++ == 0) [[unlikely]]
                doubts.firstLongRow = position;
            if (parser.fieldCount() > fieldsIfWhole) [[unlikely]]
                throw RunError{questionAbout(task.flow.plan, op)};
            wanted = processors.push(row);
        }
    }
    position = {};
    task.tally.stage.rowsLoaded += rows;
}

void loadStoredRows(const std::vector<const Spool*>& parts, char delimiter, const Operator& load,
                    ProcessorChain& processors, Task& task) {
    LineParser parser(storageFormatOf(load), load.as<ops::Load>()->requiredFields);
    Buffer text;
    for (const Spool* part : parts) {
        forEachRow(viewOf(*part), [&](Row row) {
            text.clear();
            appendFields(row, delimiter, text);
            text.append('\n');
            std::memset(text.room(LineParser::overread), 0, LineParser::overread);
            for (parser.open(text.view()); parser.next(row); ++task.tally.stage.rowsLoaded)
                processors.push(row);
        });
    }
}

} // namespace pigscope::exec
