#include "core/facts/store_safety.h"

#include "core/storage/catalogue.h"

namespace pigscope {
namespace {

/// Pig compares the entries with the full name of the class, letter for letter.
bool listsFunction(const QString& list, const FunctionSpec& function) {
    return list.trimmed().split(',', Qt::SkipEmptyParts).contains(storage::fullClassName(function));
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
    static const QString unsupportedByDefault =
        "org.apache.hcatalog.pig.HCatStorer,org.apache.hive.hcatalog.pig.HCatStorer,"
        "org.apache.pig.piggybank.storage.DBStorage,org.apache.pig.piggybank.storage.MultiStorage";
    if (listsFunction(properties.value(unsupportedStoresProperty, unsupportedByDefault), function))
        return properties.contains(unsupportedStoresProperty) ? StoreSafety::Refused : StoreSafety::Unsafe;
    const storage::StorageFunction* known = storage::findStorageFunction(function.className);
    if (known && known->takesParallelWriters)
        return *known->takesParallelWriters ? StoreSafety::Safe : StoreSafety::Unsafe;
    if (listsFunction(properties.value(supportedStoresProperty), function))
        return StoreSafety::Safe;
    return known ? StoreSafety::Unlisted : suppliedSafety(function, supplied);
}

} // namespace pigscope
