#pragma once

#include "core/inspect/inspection.h"
#include "tests/agreement/stored_rows.h"

#include <QDir>

namespace pigscope::test {

/// A folder with a script, and what Pig made of it. tests/cases/README.md describes its files.
class PigCase {
public:
    explicit PigCase(const QString& folder) : m_folder(folder) {}

    [[nodiscard]] const QDir& folder() const { return m_folder; }
    [[nodiscard]] bool has(const QString& file) const { return m_folder.exists(file); }
    [[nodiscard]] QString text(const QString& file) const;
    /// Those that are not blank. None if there is no such file.
    [[nodiscard]] QStringList lines(const QString& file) const;
    [[nodiscard]] StoredRows pigsRows() const;

    /// These take one of its files with options, as in `script.pig --engine tez`. The script also gets `args`.
    [[nodiscard]] Result<Inspection> inspect(const QString& arguments) const;
    [[nodiscard]] Result<QString> explain(const QString& arguments) const;
    [[nodiscard]] Result<StoredRows> run(const QString& arguments) const;

private:
    [[nodiscard]] DataSource data() const;

    QDir m_folder;
};

/// Every folder under this one that has a `script.pig`, in the order of their paths.
QList<PigCase> casesUnder(const QString& folder);

} // namespace pigscope::test
