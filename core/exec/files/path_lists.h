#pragma once

#include <QStringList>

/// The lists and globs that a LOAD's path may be.
namespace pigscope::exec {

/// Cuts at the commas that are outside braces.
QStringList alternativesIn(const QString& text);

constexpr qsizetype maxExpandedPaths = 10'000;

/// `{a,b}.tsv` is `a.tsv` and `b.tsv`. It gives nothing past the limit.
QStringList withBracesExpanded(const QString& path);

/// Where the first `*`, `?` or `[` is, or -1.
qsizetype firstWildcardIn(const QString& path);

/// Hadoop skips the names that start with `_` or `.`, such as `_SUCCESS`.
bool isHiddenName(const QString& name);

/// Whether one segment of a glob takes in a file or a folder of this name.
bool takesName(const QString& segment, const QString& name);

/// Whether a glob's segments name the file at `names`, or a folder that it is in.
bool takesFile(const QStringList& segments, const QStringList& names);

} // namespace pigscope::exec
