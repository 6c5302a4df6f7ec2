#pragma once

#include "core/base/text_file.h"

#include <QList>

/// A Markdown file as lessons and the rule book use it: a title, and sections of prose and fenced blocks.
namespace pigscope::markdown {

struct Part {
    /// The word after the opening fence, in lower case. Empty for prose.
    QString fence;
    QString text;
    /// Of the text's first line.
    int line = 0;
};

struct Section {
    QString heading;
    int line = 0;
    QList<Part> parts;
};

/// The first section is the `#` title with what follows it; the others begin at each `##`.
/// Fenced blocks of any kind but `fences` stay in the prose.
Result<QList<Section>> sectionsOf(const SourceText& source, const QStringList& fences);

/// Text that Markdown shows as it is.
QString escaped(const QString& text);
QString fenced(const QString& text, const QString& language = {});

} // namespace pigscope::markdown
