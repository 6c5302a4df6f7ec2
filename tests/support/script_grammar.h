#pragma once

#include <QRandomGenerator>
#include <QStringList>

/// What random scripts and their data are made of. Every relation is (k:int, s:chararray, v:long), so any may
/// feed any statement. No row depends on the plan or on the order of the input.
namespace pigscope::test {

/// A few statements, in which `@out` is the new relation, `@a`, `@b` and `@c` are earlier ones, and `@t` begins
/// a name of their own.
struct ScriptForm {
    QString text;
    /// About how many rows come of `a` and `b` rows.
    double (*rows)(double a, double b) = nullptr;
};

ScriptForm randomLoad(QRandomGenerator& random);
ScriptForm randomTransformation(QRandomGenerator& random);
/// It stores `@a` into `out/@out`.
QString randomStore(QRandomGenerator& random);
/// It stores `@a` into `out/sorted`, in an order that leaves no ties.
QString randomSortedStore(QRandomGenerator& random);

/// The lines of every file that a load may name, by its path. The files have the columns of the samples' data.
QMap<QString, QStringList> randomTables(QRandomGenerator& random);

} // namespace pigscope::test
