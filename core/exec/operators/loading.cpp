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

storage::ReadRequest requestOf(const Chain& chain, const Task& task) {
    const Operator& load = *chain.first();
    return {task.flow.loaderColumnsOf(load), load.as<ops::Load>()->requiredFields, usesSeveralColumns(chain)};
}

/// The bytes that a storer makes of some rows. They are written as they are read.
class StoredBytes final : public storage::ByteSource,
                          private storage::Destination,
                          private storage::OutputFile {
public:
    StoredBytes(const Spool& part, const Location& location)
        : m_part(viewOf(part)), m_rows(m_part), m_writer(location.format.write(*this, location.store->schema)) {
    }

    size_t read(std::span<char> room) override {
        while (m_writer && bytes.size() < room.size()) {
            if (Row row; m_rows.next(row))
                m_writer->write(row);
            else
                std::exchange(m_writer, nullptr)->finish();
        }
        const size_t count = bytes.view().copy(room.data(), room.size());
        std::ranges::copy(bytes.view().substr(count), bytes.data());
        bytes.truncate(bytes.size() - count);
        return count;
    }

private:
    [[nodiscard]] QString partName() const override { return "part"; }
    OutputFile& open(const QString&) override { return *this; }
    void flush() override {}

    Bag m_part;
    BagReader m_rows;
    std::unique_ptr<storage::RowWriter> m_writer;
};

} // namespace

void loadSplit(const storage::FileSplit& split, const Chain& chain, ProcessorChain& processors, Task& task) {
    const Operator& op = *chain.first();
    const auto& load = std::get<ops::Load>(op.kind);
    // A Load that is not followed by a ForEach hands its extra fields on.
    const bool dropsExtraFields =
        !load.requiredFields && !op.schema.isEmpty() && chain.value(1, &op)->is<ops::ForEach>();
    const size_t mostFields = dropsExtraFields ? static_cast<size_t>(op.schema.size()) : ~size_t{0};
    FileDoubts& doubts = task.tally.doubts[&op];
    InputPosition& position = task.context.position = {split.path};

    storage::Input input = storage::openSplit(split);
    input.doubt = [&](const storage::Doubt& doubt) {
        doubts.ofLoader.try_emplace(doubt.kind, FileDoubts::Line{{split.path, doubt.offset}, doubt.message});
    };
    const std::unique_ptr<storage::RowReader> reader =
        storageFormatOf(op).read(std::move(input), requestOf(chain, task));
    const size_t fieldsIfWhole = load.mayBePruned ? columnsUsedOf(op, task.phase.pipeline()) : ~size_t{0};
    qint64 rows = 0;
    bool wanted = true;
    for (storage::LoadedRow loaded; wanted && reader->next(loaded); ++rows) {
        position.offset = loaded.offset;
        if (loaded.fieldCount > mostFields && doubts.longRows++ == 0) [[unlikely]]
            doubts.firstLongRow = position;
        if (loaded.fieldCount > fieldsIfWhole) [[unlikely]]
            throw RunError{questionAbout(task.flow.plan, op)};
        wanted = processors.push(loaded.row);
    }
    position = {};
    task.tally.stage.rowsLoaded += rows;
}

void loadStoredRows(const std::vector<const Spool*>& parts, const Location& location, const Chain& chain,
                    ProcessorChain& processors, Task& task) {
    const Operator& load = *chain.first();
    for (const Spool* part : parts) {
        const std::unique_ptr<storage::RowReader> reader = storageFormatOf(load).read(
            {{&load.as<ops::Load>()->path}, std::make_unique<StoredBytes>(*part, location)},
            requestOf(chain, task));
        for (storage::LoadedRow loaded; reader->next(loaded); ++task.tally.stage.rowsLoaded)
            processors.push(loaded.row);
    }
}

} // namespace pigscope::exec
