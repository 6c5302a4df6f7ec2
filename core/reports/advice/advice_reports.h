#pragma once

#include "core/reports/advice/advised_file.h"

/// What `pigscope advise` prints. docs/advice.md and docs/json.md describe the three forms.
namespace pigscope {

/// The worst first. With `colours`, it has a terminal's escape codes. A file's error and warnings are not in
/// it.
QString adviceText(const QList<AdvisedFile>& files, bool colours = false);
/// The part of that which says what `--fix` has written.
QString repairsText(const QList<AdvisedFile>& files, bool colours = false);

QByteArray adviceJson(const QList<AdvisedFile>& files);

/// The files below `root` are named relative to it.
QByteArray adviceSarif(const QList<AdvisedFile>& files, const QString& root, const QString& version);

} // namespace pigscope
