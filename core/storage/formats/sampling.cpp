// The loaders with which MapReduce samples the keys of an ORDER BY or a skewed join. Each wraps another loader.

#include "core/storage/catalogue.h"

namespace pigscope::storage {
namespace {

/// The last argument is the size. The others are the wrapped loader, which was cut at its own quotes.
Result<Format> configureSampling(const QStringList& arguments) {
    if (arguments.size() < 2)
        return failure({}, "a sampling loader takes a loader and the size of the sample");
    QString wrapped = arguments.first(arguments.size() - 1).join("','");
    const FunctionSpec loader = FunctionSpec::parse(wrapped.replace("\\\\'", "'").replace("\\'", "'"));
    if (loader.shortName().endsWith("SampleLoader"))
        return Format();
    Result<Format> format = formatOf(loader);
    if (format)
        format->sampleSize = std::max(arguments.last().toInt(), 1);
    return format;
}

} // namespace

QList<StorageFunction> samplingLoaders() {
    return {
        {"org.apache.pig.impl.builtin.PoissonSampleLoader", {}, configureSampling},
        {"org.apache.pig.impl.builtin.RandomSampleLoader", {}, configureSampling},
    };
}

} // namespace pigscope::storage
