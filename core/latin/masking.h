#pragma once

#include "core/latin/script.h"

namespace pigscope {

/// A script with its imports and its given parameters, with a mask in place of each credential.
struct MaskedScript {
    QString text;
    ImportedTexts imports;
    ParameterValues parameters;
    /// What the masks hide.
    QStringList hidden;
};

/// A value is a credential by the name that gets it or by its place in a URI, and so is each parameter that
/// goes into one. `written` is as `addParameter` gives it.
MaskedScript maskScript(const QString& text, const ScriptOutline& outline, const ParameterValues& given,
                        const ParameterValues& written);

} // namespace pigscope
