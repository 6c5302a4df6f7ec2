#pragma once

#include "core/facts/fact.h"
#include "core/plan/operator_kinds.h"

#include <QMap>

namespace pigscope {

inline const QString supportedStoresProperty = "pig.tez.opt.union.supported.storefuncs";
inline const QString unsupportedStoresProperty = "pig.tez.opt.union.unsupported.storefuncs";

enum class StoreSafety {
    Safe,
    /// It is known to use fixed names for its part files.
    Unsafe,
    /// The user's list of unsupported functions names it.
    Refused,
    /// It is one of Pig's and does not say that it is safe, and the user's list of supported functions lacks
    /// it.
    Unlisted,
    Unknown,
};

/// Pig resolves a name without a package against its own packages, so the two forms are one class.
bool namesFunction(const QString& name, const FunctionSpec& function);

/// Whether several vertices may write to one location with this store function.
StoreSafety storeSafety(const FunctionSpec& function, const QMap<QString, QString>& properties,
                        const QList<Fact>& supplied);

} // namespace pigscope
