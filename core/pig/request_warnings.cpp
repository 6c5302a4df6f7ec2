#include "core/pig/request_warnings.h"

#include "core/base/wording.h"

namespace pigscope {

QList<Diagnostic> warningsFor(const PigRequest& request) {
    InspectOptions options = request.options;
    options.engine = engineOf(request.mode);
    QStringList notes = pigCommand(request.script.name, options).value_or(PigCommand()).notInPig;
    const Properties set = outlineOf(request.script, options).properties;
    const QMap<QString, QString> given = pigProperties(options.passes, *options.engine);
    for (const auto& [name, value] : given.asKeyValueRange()) {
        if (set.value(name, value) != value)
            notes << phrase("The script sets %1, and in Pig that wins over the options.", name);
    }
    QList<Diagnostic> warnings;
    for (const QString& note : std::as_const(notes))
        warnings << Diagnostic{{request.script.name}, note};
    return warnings;
}

} // namespace pigscope
