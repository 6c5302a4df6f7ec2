#include "core/facts/omissions.h"

#include "core/base/wording.h"
#include "core/facts/gaps.h"
#include "core/facts/recovery/completion.h"
#include "core/facts/store_safety.h"
#include "core/plan/builder.h"

namespace pigscope {
namespace {

/// Puts a fact into one of the operators that its gap is about.
struct Filling {
    const Gap& gap;
    qsizetype place;
    Operator& op;

    void operator()(const facts::Limit& fact) const {
        if (auto* sort = op.as<ops::Sort>())
            *sort = {.ascending = sort->ascending, .limit = fact.count};
        else
            op.as<ops::Limit>()->count = fact.count;
    }
    void operator()(const facts::Order& fact) const {
        (op.is<ops::Sort>() ? op.as<ops::Sort>()->ascending : op.as<ops::Rearrange>()->ascending) =
            fact.ascending;
    }
    void operator()(const facts::Inner& fact) const {
        if (auto* join = op.as<ops::Join>())
            join->padding = fact.flags.last() ? 0 : gap.tableWidth;
        else
            op.as<ops::Package>()->inner = fact.flags;
    }
    void operator()(const facts::Columns& fact) const {
        auto& load = std::get<ops::Load>(op.kind);
        load.mayBePruned = false;
        if (!fact.positions.isEmpty())
            load.requiredFields = fact.positions;
    }
    void operator()(const facts::Key& fact) const {
        op.nested =
            fact.positions.isEmpty() ? Pipeline{build::constant("all", DataType::CharArray)} : Pipeline();
        for (const int position : fact.positions)
            op.nested << build::column(position);
    }
    void operator()(const facts::Inputs& fact) const {
        op.as<ops::Rearrange>()->index = static_cast<int>(fact.places.indexOf(gap.partOfEvidence[place] + 1));
    }
    void operator()(const facts::PlainJoin&) const {
        Operator forEach{.kind = ops::ForEach{op.as<ops::Package>()->flattens},
                         .alias = op.alias,
                         .type = DataType::Tuple,
                         .source = op.source};
        for (int input = 0; input < op.as<ops::Package>()->flattens.size(); ++input)
            forEach.nested << build::bag(input + 1);
        if (op.isPackage(ops::Packager::Join))
            op.nested = {forEach};
    }
    void operator()(const facts::Dense& fact) const { op.as<ops::Rank>()->dense = fact.isDense; }
    void operator()(const facts::MapKey& fact) const { op.as<ops::MapLookup>()->key = fact.key; }
    void operator()(const facts::ConstantType& fact) const { op.type = fact.type; }
    /// These are about a stage or a function.
    void operator()(const ops::OneOf<facts::Parallel, facts::Writers, facts::Definition> auto&) const {}
};

void fillIn(Plan& plan, const Gap& gap, const FactValue& value) {
    if (const auto* definition = std::get_if<facts::Definition>(&value)) {
        PlanContext context = plan.context();
        context.definitions << FunctionSpec{gap.omission.subject, definition->arguments};
        return plan.setContext(std::move(context));
    }
    for (qsizetype place = 0; place < gap.omission.evidence.size(); ++place) {
        const Evidence& evidence = gap.omission.evidence[place];
        plan.edit(evidence.stage, [&](Stage& stage) {
            if (const auto* parallel = std::get_if<facts::Parallel>(&value))
                stage.parallelism = {parallel->tasks > 0 ? Parallelism::Kind::Requested
                                                         : Parallelism::Kind::Default,
                                     parallel->tasks};
            editOperators(stage, Reach::Everything, [&](Operator& op) {
                if (op.id != evidence.op || !gap.kinds.contains(op.kind.index()))
                    return;
                std::visit(Filling{gap, place, op}, value);
                assignIds(op, plan.ids());
            });
        });
    }
}

/// Why the value is no answer to this gap, if it is not.
std::optional<QString> misfitOf(const Gap& gap, const FactValue& value) {
    const QStringList& parts = gap.omission.parts;
    const auto* order = std::get_if<facts::Order>(&value);
    const auto* inner = std::get_if<facts::Inner>(&value);
    const auto* inputs = std::get_if<facts::Inputs>(&value);
    const qsizetype count = order    ? order->ascending.size()
                            : inner  ? inner->flags.size()
                            : inputs ? inputs->places.size()
                                     : 0;
    if (!parts.isEmpty() && count != parts.size())
        return phrase("it has %1, and %2 needs one for each of %3", counted(count, "word"),
                      gap.omission.subject, listed(parts));
    for (int place = 1; inputs && place <= count; ++place) {
        if (!inputs->places.contains(place))
            return phrase("it lacks input %1", place);
    }
    if (inner && gap.subject.is<ops::Join>() && !inner->flags.first())
        return "a replicated join is inner or LEFT OUTER";
    if (inner && gap.subject.is<ops::Join>() && !inner->flags.last() && gap.tableWidth == 0)
        return "the text does not say how many columns the join's table has";
    if (value == FactValue(facts::Limit{}) && !gap.subject.is<ops::Sort>())
        return "a LIMIT keeps a number of rows";
    return std::nullopt;
}

/// The last fact that names the gap, or else the one that names nothing.
const Fact* factFor(const Gap& gap, const QList<Fact>& facts) {
    const Fact* best = nullptr;
    for (const Fact& fact : facts) {
        const bool isNamed = fact.kind() == FactKind::Writers
                                 ? namesFunction(fact.subject, {gap.names.first(), {}})
                                 : gap.names.contains(fact.subject);
        if (fact.kind() == gap.omission.kind && (isNamed || (fact.subject.isEmpty() && !best)))
            best = &fact;
    }
    return best;
}

Diagnostic unusedFact(const Fact& fact, const QList<Gap>& gaps) {
    QStringList subjects;
    for (const Gap& gap : gaps) {
        if (gap.omission.kind == fact.kind())
            subjects << gap.omission.subject;
    }
    return {{},
            phrase("the fact %1 is not used: %2", toText(fact),
                   subjects.isEmpty() ? "nothing in this plan needs one of its kind"
                                      : "the plan needs one of its kind only for " + listed(subjects))};
}

} // namespace

QList<Omission> omissionsOf(const Plan& plan, const QList<Fact>& facts,
                            const QMap<QString, QString>& properties) {
    QList<Omission> omissions;
    for (const Gap& gap : gapsIn(completePlan(withFacts(plan, facts).plan).plan, properties, facts))
        omissions << worded(gap);
    return omissions;
}

InformedPlan withFacts(const Plan& plan, const QList<Fact>& facts) {
    InformedPlan informed{plan, {}};
    if (facts.isEmpty())
        return informed;
    const QList<Gap> gaps = gapsIn(completePlan(plan).plan);
    QSet<const Fact*> used;
    for (const Gap& gap : gaps) {
        const Fact* fact = factFor(gap, facts);
        if (!fact)
            continue;
        used << fact;
        if (const std::optional<QString> misfit = misfitOf(gap, fact->value))
            informed.warnings << Diagnostic{gap.omission.evidence.first().source,
                                            phrase("the fact %1 is not used: %2", toText(*fact), *misfit)};
        else
            fillIn(informed.plan, gap, fact->value);
    }
    for (const Fact& fact : facts) {
        // A script has no union vertex on MapReduce, and the same options serve both engines.
        const bool isForTez = fact.kind() == FactKind::Writers && plan.engine() != Engine::Tez;
        if (!used.contains(&fact) && !isForTez)
            informed.warnings << unusedFact(fact, gaps);
    }
    return informed;
}

} // namespace pigscope
