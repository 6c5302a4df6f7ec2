#pragma once

#include "core/base/diagnostic.h"

#include <QDir>
#include <QList>

namespace pigscope::bench {

/// One job, as Pig Latin and as what it is compared with. Each writes tab-separated rows.
struct Workload {
    QString name;
    QString script;
    /// For DuckDB: the query whose rows are copied to a file. Empty where only the growth is measured.
    QString query;
    /// For a shell, writing to standard output. Empty where `sort` and `join` cannot do the job.
    QString pipeline;
};

Workload joinWorkload();
/// Nine clicks in ten are by one user.
Workload hotKeyJoinWorkload();
Workload unionGroupWorkload();
/// The join on quoted CSV in gzip.
Workload gzipCsvJoinWorkload();
Workload orderWorkload();
/// Of whole clicks, nearly all of which differ.
Workload distinctWorkload();
/// Of one column, where each value comes ten times.
Workload distinctUsersWorkload();

/// The other formats, and each kind of operator on the rows of a hot key.
QList<Workload> growthWorkloads();
/// Writes the tables of the other formats into the folder `formats`.
Workload formatsWorkload();
/// So many joins in a row, of a table of 20 rows.
Workload joinChainWorkload(int joins);

/// Writes the data files. At scale 1 there are 100,000 users, and a million rows in each table of clicks.
Result<void> writeTables(const QDir& folder, double scale);

} // namespace pigscope::bench
