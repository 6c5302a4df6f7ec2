#pragma once

#include "core/base/text_file.h"
#include "core/values/schema.h"

/// The files in which Pig keeps the columns of what it stored.
namespace pigscope::storage {

inline const QString schemaFileName = ".pig_schema";

Result<Schema> readSchemaFile(const SourceText& file);

/// `.pig_schema` and `.pig_header`. None if the columns are unknown.
QMap<QString, QByteArray> schemaFilesOf(const Schema& columns, char delimiter);

} // namespace pigscope::storage
