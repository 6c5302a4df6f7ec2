#pragma once

#include "core/plan/operator.h"
#include "core/storage/format.h"

#include <QFile>

#include <deque>

namespace pigscope::exec {

/// The files that one task writes for one Store.
class PartFiles final : public storage::Destination {
public:
    /// Without a folder it only counts the bytes.
    PartFiles(const Operator& store, QString folder, QString partName)
        : m_store(store), m_folder(std::move(folder)), m_partName(std::move(partName)) {}

    [[nodiscard]] QString partName() const override { return m_partName; }
    storage::OutputFile& open(const QString& relativePath) override;

    /// Writes what is left, and gives the size of all.
    qint64 close();

private:
    struct File final : storage::OutputFile {
        explicit File(const Operator& writer) : store(writer) {}

        void flush() override;
        [[noreturn]] void refuseWrite() const;

        const Operator& store;
        QFile device;
        qint64 size = 0;
    };

    const Operator& m_store;
    QString m_folder;
    QString m_partName;
    std::deque<File> m_files;
};

} // namespace pigscope::exec
