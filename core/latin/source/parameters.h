#pragma once

#include "core/base/diagnostic.h"
#include "core/base/text_file.h"

#include <QMap>

#include <functional>
#include <optional>

namespace pigscope {

/// Values by name, as `-p` and `-m` give them.
using ParameterValues = QMap<QString, QString>;

/// A `$parameter` that a script uses or sets.
struct ScriptParameter {
    enum class Origin {
        /// Nothing gives it a value.
        Missing,
        /// The user did, with `-p`, `-m` or the window.
        Given,
        Default,
        /// By `%declare`, which wins over what the user gives.
        Declared,
        /// By a command in backticks. That is never run, so it has no value until the user gives one.
        Command,
    };

    QString name;
    Origin origin = Origin::Missing;
    /// The value in force. For `Command`, the command.
    QString value;
    /// Where the script sets it, or else first uses it.
    SourceLocation location;

    [[nodiscard]] bool hasValue() const { return origin != Origin::Missing && origin != Origin::Command; }

    friend bool operator==(const ScriptParameter&, const ScriptParameter&) = default;
};

/// Adds one `name=value`. As in Pig, quotes around the value are dropped, and it may use earlier parameters.
/// `written` gets the value as it was before those were put in, if it uses any.
Result<void> addParameter(ParameterValues& values, const QString& assignment,
                          ParameterValues* written = nullptr);
/// Adds those of a parameter file. As in Pig, a `#` begins a comment only on a line of its own, or after a
/// value that is one word or in quotes.
Result<void> addParameterFile(ParameterValues& values, const SourceText& file,
                              ParameterValues* written = nullptr);

/// Asks for a credential that a saved inspection does not hold.
QString whyWithheld(const QString& name);

namespace latin {

/// The value of a parameter, or nothing to leave it as it is written.
using ParameterLookup = std::function<std::optional<QString>(const QString& name)>;

/// Replaces `$name` and `${name}`, and turns `\$` into `$`. It stops short once it is past any sane length.
QString substitute(QStringView text, const ParameterLookup& lookUp);

/// The text without the single or double quotes around it, if it has them.
QString unquoted(QStringView text);

/// What to tell the user, if a word processor has set the quotes around this value of `name`.
std::optional<QString> typesetQuotesFault(const QString& name, QStringView value);

} // namespace latin
} // namespace pigscope
