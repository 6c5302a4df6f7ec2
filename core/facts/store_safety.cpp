#include "core/facts/store_safety.h"

namespace pigscope {
namespace {

bool listsFunction(const QString& list, const FunctionSpec& function) {
    return std::ranges::any_of(list.split(',', Qt::SkipEmptyParts),
                               [&](const QString& entry) { return namesFunction(entry.trimmed(), function); });
}

StoreSafety suppliedSafety(const FunctionSpec& function, const QList<Fact>& supplied) {
    StoreSafety safety = StoreSafety::Unknown;
    for (const Fact& fact : supplied) {
        const auto* writers = std::get_if<facts::Writers>(&fact.value);
        if (writers &&
            (fact.subject.isEmpty() ? safety == StoreSafety::Unknown : namesFunction(fact.subject, function)))
            safety = writers->parallel ? StoreSafety::Safe : StoreSafety::Unsafe;
    }
    return safety;
}

} // namespace

bool namesFunction(const QString& name, const FunctionSpec& function) {
    const bool eitherIsBare = !name.contains('.') || !function.className.contains('.');
    return name == function.className ||
           (eitherIsBare && FunctionSpec{name, {}}.shortName() == function.shortName());
}

StoreSafety storeSafety(const FunctionSpec& function, const QMap<QString, QString>& properties,
                        const QList<Fact>& supplied) {
    const bool isPigsOwn =
        !function.className.contains('.') || function.className.startsWith("org.apache.pig.");
    if (properties.contains(unsupportedStoresProperty)) {
        if (listsFunction(properties[unsupportedStoresProperty], function))
            return StoreSafety::Refused;
    } else if (listsFunction("HCatStorer,DBStorage,MultiStorage", function)) {
        return StoreSafety::Unsafe;
    }
    // InterStorage writes Pig's temporary files and what DUMP prints.
    if (isPigsOwn &&
        listsFunction("PigStorage,JsonStorage,AvroStorage,OrcStorage,HBaseStorage,InterStorage", function))
        return StoreSafety::Safe;
    return listsFunction(properties.value(supportedStoresProperty), function)
               ? StoreSafety::Safe
               : suppliedSafety(function, supplied);
}

} // namespace pigscope
