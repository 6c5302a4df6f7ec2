#pragma once

#include "core/inspect/inspection.h"

/// Pigscope's options in Apache Pig's words.
namespace pigscope {

enum class PigMode { Local, TezLocal, MapReduce, Tez };

/// What follows `-x`.
QString toText(PigMode mode);
Result<PigMode> pigModeNamed(const QString& name);
Engine engineOf(PigMode mode);
/// The mode that plans for this engine and needs no cluster.
PigMode localModeOf(Engine engine);

/// The user's properties, and those that turn off in Pig the passes that the options turn off.
QMap<QString, QString> pigProperties(const PassOptions& options, Engine engine);

/// `-t RULE` for each logical rule that the options turn off, and that the properties do not in Pig's own
/// words.
QStringList pigRuleArguments(const PassOptions& options);

/// `name=value` as Pig reads it after `-p` or in a parameter file. The value stays data whatever it holds.
Result<QString> pigParameter(const QString& name, const QString& value);

struct PigCommand {
    QStringList arguments;
    /// A sentence for each option in force that Pig does not have.
    QStringList notInPig;

    /// With `pig` before it, and quoted for a POSIX shell.
    [[nodiscard]] QString shellLine() const;
};

/// The command that runs the script on a cluster as nearly as Pig can with these options.
/// `set` is what the script's SET commands give.
Result<PigCommand> pigCommand(const QString& scriptPath, const InspectOptions& options,
                              const Properties& set = {});

} // namespace pigscope
