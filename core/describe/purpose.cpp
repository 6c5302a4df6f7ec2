#include "core/describe/purpose.h"

#include "core/base/wording.h"

namespace pigscope {
namespace {

/// A form of a kind that needs words of its own.
struct Variety {
    OperatorKind kind;
    Purpose purpose;
};

const QList<Variety>& varieties() {
    using namespace ops;
    static const QList<Variety> all = {
        {Join{JoinMethod::Replicated},
         {"Replicated join",
          "Holds the small inputs as a hash table in every task, so the large one needs no shuffle."}},
        {Join{JoinMethod::Skewed},
         {"Skewed join", "Spreads each hot key over several reducers, going by a sample."}},
        {Join{JoinMethod::Merge},
         {"Merge join", "Walks through inputs that are already sorted, with no shuffle."}},
        {Package{.packager = Packager::Join},
         {"Join package",
          "For each key, holds all inputs but one in bags, and streams that one past them row by row."}},
        {Package{.batchSize = 1},
         {"Accumulating Package",
          "Hands each key's rows to the ForEach's functions a batch at a time, so that no bag is whole."}},
        {Package{.packager = Packager::Lite},
         {"Streaming Package", "Passes each key's sorted rows on as they come, with no bag."}},
        {Package{.packager = Packager::Combiner},
         {"Combiner Package", "Collects each key's partial aggregates."}},
        {Package{.packager = Packager::MultiQuery},
         {"Multi-query Package", "Packages the keys of several jobs that share one shuffle."}},
    };
    return all;
}

bool isOfVariety(const Operator& op, const Variety& variety) {
    if (const auto* join = std::get_if<ops::Join>(&variety.kind))
        return op.is<ops::Join>() && op.as<ops::Join>()->method == join->method;
    const auto& package = std::get<ops::Package>(variety.kind);
    return op.isPackage(package.packager) &&
           op.as<ops::Package>()->batchSize.has_value() == package.batchSize.has_value();
}

} // namespace

QList<Purpose> allPurposes() {
    QList<Purpose> purposes;
    for (const OperatorKind& kind : allOperatorKinds()) {
        if (const ops::About& about = aboutOf(kind); !about.purpose.empty())
            purposes << Purpose{toText(about.name), toText(about.purpose)};
        for (const Variety& variety : varieties()) {
            if (variety.kind.index() == kind.index())
                purposes << variety.purpose;
        }
    }
    return purposes;
}

QString purposeOf(const Operator& op) {
    const auto found =
        std::ranges::find_if(varieties(), [&](const Variety& each) { return isOfVariety(op, each); });
    return found == varieties().end() ? toText(aboutOf(op.kind).purpose) : found->purpose.sentence;
}

} // namespace pigscope
