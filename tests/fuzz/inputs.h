#pragma once

#include "core/base/text_file.h"

#include <QList>

/// Where the targets get their seeds, and put what must be a file.
namespace pigscope::fuzz {

/// From these folders of the source tree and all below them, in the order of their paths.
QList<QByteArray> filesIn(const QStringList& folders, const QStringList& patterns);

/// For each STORE or DUMP, the script of only the statements that lead to it.
QList<QByteArray> slicesOf(const QByteArray& script);

/// The short slices of all the scripts that the tests have.
QList<QByteArray> shortScripts();

/// At most `count` of the items, from all over the list.
QList<QByteArray> spreadOver(const QList<QByteArray>& items, qsizetype count);

Result<SourceText> decoded(QByteArray bytes, const QString& name = "input");

/// In a folder that goes away with the program.
QString scratchPath(const QString& name);
QString scratchFile(const QString& name, const QByteArray& bytes);

} // namespace pigscope::fuzz
