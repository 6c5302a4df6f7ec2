#pragma once

#include <tl/expected.hpp>

#include <QStringList>

namespace pigscope {

/// A place in a user's file. Lines and columns count from 1; 0 means unknown.
struct SourceLocation {
    QString file;
    int line = 0;
    int column = 0;
    /// Where a statement of a script ends. 0 for anything else.
    int lastLine = 0;

    friend bool operator==(const SourceLocation&, const SourceLocation&) = default;
};

/// An error or a warning, worded for the user.
struct Diagnostic {
    SourceLocation location;
    QString message;
    /// Lines to show under the message in a fixed-width font: the source line, a caret, the macro calls.
    QString excerpt;
    /// The options that would mend it. Only the command line shows them, as the window has ways of its own.
    QStringList options;

    /// `file:line:column: message`, less the parts that are unknown.
    [[nodiscard]] QString toString() const;

    friend bool operator==(const Diagnostic&, const Diagnostic&) = default;
};

template <typename T>
using Result = tl::expected<T, Diagnostic>;

[[nodiscard]] tl::unexpected<Diagnostic> failure(SourceLocation location, QString message);

} // namespace pigscope
