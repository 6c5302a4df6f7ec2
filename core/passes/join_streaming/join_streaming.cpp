// A join is a cogroup and a ForEach that flattens its bags, so every input's rows for a key sit in memory.
// The rule fuses the two into a join package, which holds all inputs but one and streams that one.

#include "core/base/wording.h"
#include "core/passes/accumulator/accumulator.h"
#include "core/passes/join_streaming/choice_from_data.h"
#include "core/passes/pipeline.h"
#include "core/plan/builder.h"

namespace pigscope {
namespace {

/// The input of that name, or else the one input whose rows once had it.
std::optional<int> inputNamed(const QList<ShuffleInput>& inputs, const QString& alias) {
    QList<int> formerly;
    for (int input = 0; input < inputs.size(); ++input) {
        if (inputs[input].name() == alias)
            return input;
        if (inputs[input].aliases.contains(alias))
            formerly << input;
    }
    return formerly.size() == 1 ? std::optional(formerly.first()) : std::nullopt;
}

int chooseStreamedInput(const JoinStage& join, const StreamChoice& choice) {
    const int last = std::max(static_cast<int>(join.inputs.size()) - 1, 0);
    const std::optional<ShuffleLayout> earlier =
        join.package ? join.package->as<ops::Package>()->shuffle : std::nullopt;
    const int usual = earlier ? earlier->streamedInput : last;
    switch (join.isFused() ? StreamChoice::Kind::Default : choice.kind) {
    case StreamChoice::Kind::Default:
    case StreamChoice::Kind::Auto: return usual;
    case StreamChoice::Kind::First: return 0;
    case StreamChoice::Kind::Last: return last;
    case StreamChoice::Kind::Alias: return inputNamed(join.inputs, choice.alias).value_or(usual);
    }
    Q_UNREACHABLE();
}

QString joinName(const JoinStage& join) {
    if (!join.stage.alias.isEmpty())
        return join.stage.alias;
    // CROSS and a skewed join leave their Package without an alias.
    for (const Operator* op : operatorsOf(join.stage.body)) {
        if (!op->alias.isEmpty())
            return op->alias;
    }
    return join.stage.id.text();
}

/// A choice for this join comes before the one for all.
StreamChoice choiceFor(const JoinStage& join, const PassOptions& options) {
    const auto own = options.streamedInputs.constFind(joinName(join));
    return own == options.streamedInputs.constEnd() ? options.stream
                                                    : StreamChoice{StreamChoice::Kind::Alias, *own};
}

QString joinHeadline(const JoinStage& join, const Decision& decision, Status inBatches) {
    const QString name = inQuotes(decision.subject);
    if (inBatches != Status::Fail)
        return phrase("Cogroup %1 is not a join, and %2 its bags in batches", name,
                      inBatches == Status::Pass ? "feeds" : "may feed");
    if (!decision.candidate)
        return phrase("%1 is not a join", name);
    if (decision.outcome == Outcome::Blocked)
        return phrase("Join %1 holds all its inputs in memory", name);
    if (decision.wouldApply())
        return phrase("Join %1 does not stream, and it is unknown whether it could", name);
    return phrase(decision.outcome == Outcome::Forced ? "Join %1 is forced to stream %2" : "Join %1 streams %2",
                  name, join.inputs[join.streamed].name());
}

/// One line for where the choice or the verdict is not Apache Pig's.
std::optional<QString> differenceFromPig(const JoinStage& join, const Decision& decision) {
    if (join.plan.engine() == Engine::Tez)
        return "This is an extension: Apache Pig never streams a join on Tez.";
    if (decision.outcome == Outcome::Forced)
        return "Apache Pig cannot be forced past a criterion.";
    JoinStage asPig = join;
    asPig.streamed = static_cast<int>(join.inputs.size()) - 1;
    const bool pigStreams = std::ranges::none_of(evaluate(joinChecks(), asPig), &Finding::blocks);
    const bool streams = decision.outcome != Outcome::Blocked;
    if (asPig.streamed == join.streamed || (!streams && !pigStreams))
        return std::nullopt;
    const QString last = join.inputs.last().name();
    if (!streams)
        return phrase("Apache Pig streams the last input, %1, so it does stream this join as it is written.",
                      last);
    QStringList order = join.inputNames();
    order.move(join.streamed, order.size() - 1);
    return phrase(pigStreams
                      ? "Apache Pig would stream the last input, %1. For the same effect there, order the "
                        "inputs %2."
                      : "Apache Pig would not stream this join, as it tries only the last input, %1. For the "
                        "same effect there, order the inputs %2.",
                  last, order.join(", "));
}

QStringList joinNotes(const JoinStage& join, const Decision& decision, const StreamChoice& choice) {
    QStringList notes;
    QStringList held = join.inputNames();
    if (decision.wouldApply()) {
        notes << "Pig did not stream it. The plan after shows what the rule would do if the unknown criteria "
                 "held.";
    } else if (decision.outcome != Outcome::Blocked) {
        held.removeAt(join.streamed);
        notes << phrase(
            "For each key it still holds all rows of %1. If it spills, name last the input that has the most "
            "rows for one key: Pig streams that one.",
            listed(held));
    }
    if (const std::optional<QString> difference = differenceFromPig(join, decision))
        notes << *difference;
    if (decision.reconstructed) {
        notes << phrase("Pig made this rewrite. The ForEach before it is %1.",
                        join.forEach->lineage.provenance == Provenance::Recovered
                            ? "taken from the physical plan"
                            : "inferred from the join package");
    }
    if (join.isFused() && choice.kind != StreamChoice::Kind::Default)
        notes
            << "The join is already fused, so the choice of input counts only once the plan before is rebuilt.";
    else if (choice.kind == StreamChoice::Kind::Alias && !inputNamed(join.inputs, choice.alias))
        notes << phrase("%1 does not name one input of this join, so the usual one is taken.", choice.alias);
    return notes;
}

Operator fused(Operator forEach) {
    Operator package = forEach.inputs.takeFirst();
    auto& kind = std::get<ops::Package>(package.kind);
    kind.packager = ops::Packager::Join;
    kind.flattens = forEach.as<ops::ForEach>()->flattens;
    kind.shuffle.reset();
    package.schema = forEach.schema;
    package.lineage.origins = {package.id, forEach.id};
    package.nested = {forEach};
    return package;
}

Plan withJoinPackage(Plan plan, const StageId& target) {
    plan.edit(target, [&](Stage& stage) {
        const OperatorId forEach = consumerOf(stage.body, *packageOf(stage))->id;
        editOperators(stage.body, Reach::Rows, [&](Operator& op) {
            if (op.id == forEach)
                op = fused(op);
        });
    });
    return plan;
}

Plan withShuffle(Plan plan, const StageId& target, const ShuffleLayout& shuffle) {
    plan.edit(target, [&](Stage& stage) {
        editOperators(stage.body, Reach::Rows, [&](Operator& op) {
            if (op.isPackage(ops::Packager::Join))
                op.as<ops::Package>()->shuffle = shuffle;
        });
    });
    return plan;
}

QList<Move> joinMoves(const JoinStage& join, const Decision& decision) {
    const ShuffleLayout shuffle = decision.shuffle.value();
    const Plan joined = withJoinPackage(join.plan, decision.target);
    const Evidence package(decision.target, *join.package);
    QList<Evidence> rearranges;
    QList<Evidence> streamed = {package};
    for (int input = 0; input < join.inputs.size(); ++input) {
        for (const Sender& sender : join.inputs[input].rearranges) {
            rearranges << Evidence(sender.stage, *sender.op);
            if (input == shuffle.streamedInput)
                streamed << rearranges.last();
        }
    }
    QStringList held = decision.inputs;
    const QString stream = held.takeAt(shuffle.streamedInput);
    return {{"Fuse",
             phrase("The Package of %1 absorbs its ForEach, and can now give rows before a key is complete.",
                    inQuotes(decision.subject)),
             joined,
             {package, {decision.target, *join.forEach}}},
            {"Change the key",
             phrase("The key becomes (key, input index), so the rows of %1 arrive one input after another. "
                    "All are still held.",
                    listed(decision.inputs)),
             withShuffle(joined, decision.target, {shuffle.inputCount, ShuffleLayout::undecided}), rearranges},
            {"Choose the stream",
             phrase("The rows of %1 sort last and stream through, so only those of %2 are held.", stream,
                    listed(held)),
             withShuffle(joined, decision.target, shuffle), streamed}};
}

/// With one flattened item for each input it is a plain JOIN. Otherwise only the flags are known.
Operator inferredForEach(const Operator& package, const QStringList& inputs) {
    const QList<bool>& flattens = package.as<ops::Package>()->flattens;
    Operator forEach{.kind = ops::ForEach{flattens}, .alias = package.alias, .type = DataType::Bag};
    if (flattens == QList<bool>(inputs.size(), true)) {
        forEach.type = DataType::Tuple;
        for (int input = 0; input < inputs.size(); ++input) {
            forEach.nested << build::bag(input + 1);
            forEach.nested.last().as<ops::Project>()->names = {inputs[input]};
        }
    }
    forEach.schema = package.schema;
    forEach.source = package.source;
    forEach.lineage = {{package.id}, Provenance::Inferred};
    return forEach;
}

Operator unfused(Operator package, const QStringList& inputs) {
    Operator forEach = package.nested.isEmpty() ? inferredForEach(package, inputs) : package.nested.takeFirst();
    if (forEach.lineage.provenance == Provenance::Given)
        forEach.lineage.provenance = Provenance::Recovered;
    auto& kind = std::get<ops::Package>(package.kind);
    kind.packager = ops::Packager::Plain;
    kind.flattens.clear();
    package.schema.clear();
    forEach.inputs = {package};
    return forEach;
}

class JoinStreaming final : public Pass {
public:
    JoinStreaming()
        : Pass({"join-streaming", "Streaming join",
                "Fuses a join's Package and ForEach, so that one input streams instead of being held.",
                Availability::Default, Availability::OnRequest, OnPlanText::Rewrite}) {}

    [[nodiscard]] QList<const Criterion*> criteria() const override { return criteriaOf(joinChecks()); }

    [[nodiscard]] QList<StageId> targets(const Plan& plan) const override {
        QList<StageId> reducers;
        for (const Stage* stage : plan.stages()) {
            if (stage->kind == StageKind::Job ? !stage->body.isEmpty()
                                              : packageOf(*stage) && !stage->shufflesUnion)
                reducers << stage->id;
        }
        return reducers;
    }

    [[nodiscard]] Decision decide(const Plan& plan, const StageId& target,
                                  const PassOptions& options) const override {
        if (const std::optional<Decision> unknown = undecidable(*this, plan, plan.stage(target)))
            return *unknown;
        JoinStage join(plan, plan.stage(target));
        const StreamChoice choice = choiceFor(join, options);
        join.streamed = chooseStreamedInput(join, choice);
        const ChoiceFromData fromData =
            choice.kind == StreamChoice::Kind::Auto ? chooseFromData(join, options) : ChoiceFromData();
        join.streamed = fromData.input.value_or(join.streamed);
        Decision decision = judge(*this, plan, join.stage, evaluate(joinChecks(), join), options);
        decision.subject = joinName(join);
        decision.source = rootOf(join.stage.body.first()).source;
        // A COGROUP that only aggregates is the accumulator's case.
        const bool isBlocked = join.hasSeveralInputs() && decision.outcome == Outcome::Blocked;
        const Status inBatches = isBlocked ? feedsInBatches(plan, join.stage, options) : Status::Fail;
        decision.candidate = join.hasSeveralInputs() && inBatches == Status::Fail;
        if (join.isFused() && decision.candidate)
            decision.outcome = Outcome::AlreadyApplied;
        decision.reconstructed =
            !join.isFused() && join.forEach && join.forEach->lineage.provenance != Provenance::Given;
        decision.headline = joinHeadline(join, decision, inBatches);
        decision.inputs = join.inputNames();
        if (decision.candidate) {
            decision.shuffle = {static_cast<int>(join.inputs.size()), join.streamed};
            decision.notes = fromData.reasons + joinNotes(join, decision, choice);
            decision.histogram = fromData.histogram;
        }
        return decision;
    }

    [[nodiscard]] Plan apply(Plan plan, const Decision& decision) const override {
        return withShuffle(withJoinPackage(plan, decision.target), decision.target, decision.shuffle.value());
    }

    [[nodiscard]] QList<Move> moves(const Plan& plan, const Decision& decision) const override {
        return joinMoves(JoinStage(plan, plan.stage(decision.target)), decision);
    }

    [[nodiscard]] Result<Plan> undo(Plan plan) const override {
        for (const StageId& target : targets(plan)) {
            const JoinStage join(plan, plan.stage(target));
            if (!join.isFused() || !join.hasSeveralInputs())
                continue;
            plan.edit(target, [&, inputs = join.inputNames()](Stage& stage) {
                editOperators(stage.body, Reach::Rows, [&](Operator& op) {
                    if (op.isPackage(ops::Packager::Join)) {
                        op = unfused(op, inputs);
                        assignIds(op, plan.ids());
                    }
                });
            });
        }
        return plan;
    }

    [[nodiscard]] Result<void> checkOptions(const Plan& plan, const PassOptions& options) const override {
        if (options.stream.kind != StreamChoice::Kind::Alias)
            return {};
        QStringList known;
        for (const StageId& target : targets(plan)) {
            const JoinStage join(plan, plan.stage(target));
            if (join.hasSeveralInputs() && inputNamed(join.inputs, options.stream.alias))
                return {};
            if (join.hasSeveralInputs())
                known << join.inputNames();
        }
        known.removeDuplicates();
        return failure({}, phrase("cannot stream %1: %2", inQuotes(options.stream.alias),
                                  known.isEmpty() ? "the plan has no join"
                                                  : "the inputs of the plan's joins are " + listed(known)));
    }
};

} // namespace

const Pass& joinStreaming() {
    static const JoinStreaming pass;
    return pass;
}

} // namespace pigscope
