#include "core/exec/tasks/shuffle.h"

#include "core/base/wording.h"
#include "core/plan/grouped_bags.h"
#include "core/plan/planner_calls.h"
#include "core/plan/vertex_groups.h"
#include "core/values/codecs/key_codec.h"
#include "core/values/value_text.h"

#include <numeric>

namespace pigscope::exec {
namespace {

/// An Identity passes on the rows of a Rearrange in an earlier vertex, which knows their key.
const Operator& keyingOperator(const Plan& plan, const Sender& sender) {
    if (!sender.op->is<ops::Identity>())
        return *sender.op;
    const QList<StageId> sources = verticesOf(plan, sender.op->readsFrom);
    for (const Sender& earlier : sendersTo(plan, sender.stage)) {
        if (earlier.op->is<ops::Rearrange>() && sources.contains(earlier.stage))
            return *earlier.op;
    }
    abortAt(*sender.op, "no Rearrange sends it keyed rows");
}

Combiner combinerBetween(const Plan& plan, const Sender& sender, const Stage& target) {
    if (target.kind == StageKind::Job)
        return target.combiner;
    const QList<StageId> routes = routesTo(plan, sender.stage, target.id);
    return routes.isEmpty() ? Combiner() : plan.edge(sender.stage, routes.first()).value().combiner;
}

void describeSecondaryKey(const Operator& rearrange, ShuffleSender& described) {
    QList<bool> ascending;
    for (const SortColumn& part : rearrange.as<ops::Rearrange>()->secondaryKey) {
        if (!part.column && !part.toEnd)
            abortAt(rearrange, phrase("only the loader or function knows which column %1 is", part.name));
        const ops::ProjectForm form = part.toEnd ? ops::ProjectForm::ToEnd : ops::ProjectForm::Columns;
        described.secondaryParts << Operator{.kind = ops::Project{{part.column.value_or(0)}, form}};
        ascending << !part.descending;
    }
    described.secondaryDirections = Directions(ascending);
}

/// Whether it is keyed by the whole row, for a Package whose one bag is at once taken apart again.
bool hasIdleKey(const Operator& rearrange, const Stage& target) {
    const auto* key = rearrange.nested.size() == 1 ? rearrange.nested.first().as<ops::Project>() : nullptr;
    const Operator* reader = consumerOf(target.body, *packageOf(target));
    const auto* forEach = reader ? reader->as<ops::ForEach>() : nullptr;
    return key && key->form == ops::ProjectForm::Star && forEach && forEach->flattens == QList{true} &&
           reader->nested.size() == 1 && isGroupedBag(reader->nested.first()) &&
           reader->nested.first().as<ops::Project>()->columns == QList{1};
}

ShuffleSender describeSender(const Plan& plan, const Sender& sender, const Stage& target, int position) {
    // Each task sends just one filter there, so there is nothing to combine.
    if (packageOf(target)->isPackage(ops::Packager::Bloom))
        return {sender.stage};
    const Operator& keying = keyingOperator(plan, sender);
    const auto& rearrange = std::get<ops::Rearrange>(keying.kind);
    const bool sorts = target.globalSort || packageOf(target)->isPackage(ops::Packager::Lite);
    if (sorts && !rearrange.ascending)
        abortAt(keying, "plan text does not say which way an ORDER BY sorts; supply that in What if or with "
                        "--fact, or run the script");
    nestedPlanOf(keying);
    ShuffleSender described{sender.stage, keying.nested,
                            Directions(rearrange.ascending.value_or(QList<bool>()))};
    described.input = rearrange.branch ? 0 : rearrange.index.value_or(&keying == sender.op ? position : 0);
    describeSecondaryKey(keying, described);
    described.branch = rearrange.branch;
    described.keyOnly = rearrange.distinct;
    described.hasIdleKey = !sorts && !rearrange.ascending && hasIdleKey(keying, target);
    described.sendsPartials = std::ranges::any_of(sender.upstream, &Operator::is<ops::PreCombine>);
    described.copiesHotKeys = rearrange.mode == ops::RearrangeMode::Partition;
    described.combiner = combinerBetween(plan, sender, target);
    // Pig gives every DISTINCT job its combiner, though it prints none.
    described.combiner.distinct |= target.kind == StageKind::Job && rearrange.distinct && !rearrange.branch;
    return described;
}

/// A reducer cannot tell that the spread input has no row for a key if it sees only a part of that key.
bool needsWholeKeys(const Stage& join) {
    const auto testsFirstBag = [](const Operator* op) {
        const auto* bag = op->inputs.isEmpty() ? nullptr : op->inputs.first().as<ops::Project>();
        return bag && isCallOf(*op, "IsEmpty") && bag->columns == QList{1};
    };
    return std::ranges::any_of(operatorsOf(join.body, Reach::Everything), testsFirstBag);
}

} // namespace

Shuffle::Shuffle(const Plan& plan, const Stage& target, int reducers)
    : stage(target), package(*packageOf(target)), runs(EdgeKind::ScatterGather, reducers),
      partitioner(reducers), batches(batchedForEachOf(target)) {
    const auto& kind = std::get<ops::Package>(package.kind);
    inputNames.resize(kind.inner && !hasBranches() ? kind.inner->size() : 0);
    int position = 0;
    for (const ShuffleInput& input : shuffleInputs(plan, stage)) {
        for (const Sender& sender : input.rearranges) {
            const ShuffleSender& described = senders[sender.op] = describeSender(plan, sender, stage, position);
            hasSecondaryPart = hasSecondaryPart || !described.secondaryParts.isEmpty();
            if (described.input >= InputByte::maxInputs)
                abortAt(package,
                        phrase("a Package can have at most %1 inputs, as in Pig", InputByte::maxInputs));
            inputNames.resize(std::max<qsizetype>(inputNames.size(), described.input + 1));
            if (inputNames[described.input].isEmpty())
                inputNames[described.input] = input.name();
        }
        ++position;
    }
    for (ShuffleSender& sender : senders) {
        sender.hasIdleKey = sender.hasIdleKey && inputNames.size() == 1;
        // The reducer reads all records of a branch in one form.
        if (sender.keyOnly != senderTo(sender.branch.value_or(0))->keyOnly)
            abortAt(package, "only some of the Rearranges that feed this Package are those of a DISTINCT");
    }
    if (senders.isEmpty())
        abortAt(package, "no Rearrange sends rows to this Package");

    const auto inputCount = static_cast<int>(inputNames.size());
    const std::optional<ShuffleLayout> layout = streamingShuffleOf(stage);
    sortOrder = ShuffleLayout{inputCount, std::min(layout ? layout->streamedInput : inputCount, inputCount - 1)}
                    .sortOrder();
    // Until its sample says more, a sort is only in order if one reducer gets it all.
    if (stage.globalSort)
        partitioner = Partitioner::byRange(reducers, {});
}

bool Shuffle::isSkewedJoin() const {
    return std::ranges::any_of(senders, &ShuffleSender::copiesHotKeys);
}

const ShuffleSender* Shuffle::senderTo(int branch) const {
    const auto found = std::ranges::find_if(
        senders, [&](const ShuffleSender& sender) { return sender.branch.value_or(0) == branch; });
    return found == senders.end() ? nullptr : &*found;
}

void Shuffle::partitionBySample(const Channel& sample) {
    const ShuffleSender& sender = *senders.constBegin();
    const auto partCount = static_cast<size_t>(sender.keyParts.size());
    std::vector<std::string> keys;
    const auto addKey = [&](Row sampled) {
        const Value key = partCount == 1 ? fieldOf(sampled, 0)
                                         : Value::tuple(sampled.first(std::min(partCount, sampled.size())));
        Buffer bytes;
        encodeKey(key, sender.directions.span(), bytes);
        keys.emplace_back(bytes.view());
    };
    for (const Spool* spool : sample.read()) {
        forEachRow(viewOf(*spool), [&](Row row) {
            const Value summary = fieldOf(row, 0);
            if (const Value bag = summary.is(Kind::Tuple) ? fieldOf(summary.fields(), 0) : summary;
                bag.is(Kind::Bag))
                forEachRow(bag.bag(), addKey);
        });
    }
    if (stage.globalSort)
        partitioner = Partitioner::byRange(runs.partitions(), std::move(keys));
    else if (!needsWholeKeys(stage))
        partitioner = Partitioner::spreadingHotKeys(runs.partitions(), keys);
}

void Shuffle::breakWith(ShuffleFault wanted) {
    if (sortOrder.size() < 2 || hasBranches())
        abortAt(package, "only a shuffle of several inputs has an index to misread");
    fault = wanted;
    // Senders make the faults where they add that part, so that a sound shuffle pays nothing for them.
    hasSecondaryPart = true;
}

Value Shuffle::keyOf(Bytes keyBytes, Arena& arena) const {
    const char* start = keyBytes.data();
    if (hasBranches())
        takeLength(start);
    return decodeKey({start, keyBytes.data() + keyBytes.size()}, arena);
}

QString Shuffle::keyText(Bytes keyBytes) const {
    Arena arena;
    return textOf(keyOf(keyBytes, arena));
}

} // namespace pigscope::exec
