#include "core/passes/omissions.h"

#include "core/base/wording.h"
#include "core/describe/expression_text.h"
#include "core/passes/union_elimination/store_safety.h"
#include "core/plan/graph.h"
#include "core/plan/inputs.h"

#include <QSet>

namespace pigscope {
namespace {

/// An omission, with every name that a fact may call it by.
struct Gap {
    Omission omission;
    QStringList names;

    void cover(const StageId& stage, const Operator& op) {
        omission.evidence << Evidence(stage, op);
        names << op.id.text();
        if (!op.alias.isEmpty())
            names << op.alias;
    }
};

/// The operators whose rows `source`, a Package or the like, reads.
QList<Sender> sendersOf(const Plan& plan, const Stage& stage, const Operator& source) {
    if (stage.kind != StageKind::Job)
        return source.is<ops::Load>() ? QList<Sender>() : sendersTo(plan, stage.id);
    const auto* load = source.as<ops::Load>();
    if (!load)
        return sendersIn(stage.id, stage.map, &Operator::is<ops::Rearrange>);
    QList<Sender> senders;
    for (const StageId& job : plan.predecessors(stage.id)) {
        for (const Pipeline* pipeline : plan.stage(job).pipelines()) {
            senders << sendersIn(job, *pipeline, [&](const Operator& op) {
                return op.is<ops::Store>() && op.as<ops::Store>()->path == load->path;
            });
        }
    }
    return senders;
}

class GapFinder {
public:
    GapFinder(const Plan& plan, const PassOptions& options) : m_plan(plan), m_options(options) {}

    QList<Gap> run() {
        for (const Stage* stage : inDependencyOrder(m_plan)) {
            if (unionInputOf(*stage))
                findInUnion(*stage);
            findLimits(*stage);
            findNestedSorts(*stage);
            if (packageOf(*stage))
                stage->globalSort ? findSortOrder(*stage) : findInnerFlags(*stage);
        }
        std::ranges::stable_sort(m_gaps, {}, [](const Gap& gap) {
            return gap.omission.kind != FactKind::Parallel && gap.omission.kind != FactKind::Writers;
        });
        nameSubjects();
        return m_gaps;
    }

private:
    Gap& add(FactKind kind, const QStringList& parts = {}) {
        return m_gaps.emplace_back(Gap{{.kind = kind, .parts = parts}});
    }

    void findInUnion(const Stage& stage) {
        if (stage.parallelism.kind == Parallelism::Kind::Unknown) {
            Gap& gap = add(FactKind::Parallel);
            gap.omission.evidence << Evidence(stage.id, *unionInputOf(stage));
            gap.names = {stage.id.text(), stage.alias};
        }
        for (const Operator* store : operatorsOfKind<ops::Store>(stage)) {
            const FunctionSpec& function = store->as<ops::Store>()->function;
            if (storeSafety(function, m_options) != StoreSafety::Unknown)
                continue;
            if (!m_storeGaps.contains(function.className)) {
                m_storeGaps[function.className] = m_gaps.size();
                add(FactKind::Writers).names = {function.className};
            }
            m_gaps[m_storeGaps[function.className]].omission.evidence << Evidence(stage.id, *store);
        }
    }

    /// Pig makes several operators of one LIMIT, with only a shuffle between them.
    [[nodiscard]] std::optional<qsizetype> gapOfLimitBefore(Sender current, const QString& alias) const {
        constexpr int mostHops = 3;
        for (int hop = 0; hop <= mostHops; ++hop) {
            for (const Operator* op : std::as_const(current.upstream)) {
                if (op->is<ops::Limit>() && (alias.isEmpty() || op->alias.isEmpty() || op->alias == alias))
                    return m_limitGaps.contains(op) ? std::optional(m_limitGaps[op]) : std::nullopt;
                if (!op->isSource() && !(op->is<ops::ForEach>() && op->alias.isEmpty()))
                    return std::nullopt;
            }
            const Stage& stage = m_plan.stage(current.stage);
            const Operator& source = current.upstream.isEmpty() ? *current.op : *current.upstream.last();
            const QList<Sender> senders = sendersOf(m_plan, stage, source);
            if (senders.size() != 1 || source.is<ops::UnionInput>())
                return std::nullopt;
            current = senders.first();
        }
        return std::nullopt;
    }

    void findLimits(const Stage& stage) {
        const auto lacksCount = [](const Operator& op) {
            return op.is<ops::Limit>() && !op.as<ops::Limit>()->count && op.nested.isEmpty();
        };
        std::optional<qsizetype> combined;
        for (const Pipeline* pipeline : stage.pipelines()) {
            for (const Sender& limit : sendersIn(stage.id, *pipeline, lacksCount)) {
                std::optional<qsizetype> gap = std::exchange(combined, std::nullopt);
                if (!gap)
                    gap = gapOfLimitBefore(limit, limit.op->alias);
                m_limitGaps[limit.op] = gap.value_or(m_gaps.size());
                (gap ? m_gaps[*gap] : add(FactKind::Limit)).cover(stage.id, *limit.op);
                if (pipeline == &stage.combiner.plan)
                    combined = m_limitGaps[limit.op];
            }
        }
        for (const Operator* op : operatorsOf(stage, Reach::Everything)) {
            if (lacksCount(*op) && !m_limitGaps.contains(op))
                add(FactKind::Limit).cover(stage.id, *op);
        }
    }

    void findNestedSorts(const Stage& stage) {
        for (const Operator* sort : operatorsOfKind<ops::Sort>(stage, Reach::Everything)) {
            // Pig's own sort of a sample has no alias.
            if (!sort->as<ops::Sort>()->ascending && !sort->alias.isEmpty())
                add(FactKind::Order, nestedTexts(*sort)).cover(stage.id, *sort);
        }
    }

    void findSortOrder(const Stage& stage) {
        QList<Sender> rearranges;
        for (const Sender& sender : sendersOf(m_plan, stage, *packageOf(stage)))
            rearranges << (sender.op->is<ops::Identity>() ? sendersTo(m_plan, sender.stage) : QList{sender});
        rearranges.removeIf([](const Sender& sender) {
            return !sender.op->is<ops::Rearrange>() || sender.op->as<ops::Rearrange>()->ascending;
        });
        if (rearranges.isEmpty())
            return;
        Gap& gap = add(FactKind::Order, nestedTexts(*rearranges.first().op));
        for (const Sender& sender : std::as_const(rearranges))
            gap.cover(sender.stage, *sender.op);
        for (const Operator* op : operatorsOfKind<ops::Rearrange>(stage.combiner.plan))
            gap.cover(stage.id, *op);
    }

    /// INNER drops a key whose bag is empty. So does flattening that bag, which leaves the flag nothing to do.
    void findInnerFlags(const Stage& stage) {
        const Operator& op = *packageOf(stage);
        const auto& package = std::get<ops::Package>(op.kind);
        if (package.inner || (!op.isPackage(ops::Packager::Plain) && !op.isPackage(ops::Packager::Join)))
            return;
        const Operator* next = consumerOf(stage.body, op);
        const QList<bool> flattens = op.isPackage(ops::Packager::Join)  ? package.flattens
                                     : next && next->is<ops::ForEach>() ? next->as<ops::ForEach>()->flattens
                                                                        : QList<bool>();
        QStringList inputs;
        for (const ShuffleInput& input : shuffleInputs(m_plan, stage))
            inputs << input.name();
        if (inputs.size() > 1 && flattens.count(true) < inputs.size())
            add(FactKind::Inner, inputs).cover(stage.id, op);
    }

    /// An alias reads better than an id, where it is the name of nothing else.
    void nameSubjects() {
        QHash<std::pair<int, QString>, int> uses;
        for (Gap& gap : m_gaps) {
            gap.names.removeAll(QString());
            gap.names.removeDuplicates();
            for (const QString& name : std::as_const(gap.names))
                ++uses[{static_cast<int>(gap.omission.kind), name}];
        }
        for (Gap& gap : m_gaps) {
            gap.omission.subject = *std::ranges::min_element(gap.names, {}, [&](const QString& name) {
                return std::pair(uses[{static_cast<int>(gap.omission.kind), name}] > 1, name.contains('-'));
            });
        }
    }

    const Plan& m_plan;
    const PassOptions& m_options;
    QList<Gap> m_gaps;
    QHash<const Operator*, qsizetype> m_limitGaps;
    QHash<QString, qsizetype> m_storeGaps;
};

std::pair<QString, QString> questionAndWhy(const Omission& omission) {
    const QString subject = inQuotes(omission.subject);
    switch (omission.kind) {
    case FactKind::Parallel:
        return {phrase("Does the union %1 have a PARALLEL?", subject), "With one, it keeps its vertex."};
    case FactKind::Limit:
        return {phrase("How many rows does the LIMIT %1 keep?", subject), "The plan cannot run without it."};
    case FactKind::Order:
        return {phrase("Which way does the ORDER %1 sort?", subject), "The plan cannot run without it."};
    case FactKind::Inner:
        return {phrase("Which inputs of the COGROUP %1 are INNER?", subject), "A run assumes that none is."};
    case FactKind::Writers:
        return {phrase("Does %1 let several vertices write to one location?", omission.subject),
                "Unless it does, the union keeps its vertex."};
    }
    Q_UNREACHABLE();
}

/// -1 for a fact that is not a list of flags.
qsizetype flagCountOf(const FactValue& value) {
    return std::visit(Overloaded{[](const facts::Order& order) { return order.ascending.size(); },
                                 [](const facts::Inner& inner) { return inner.flags.size(); },
                                 [](const auto&) { return qsizetype{-1}; }},
                      value);
}

void fillIn(Plan& plan, const Evidence& place, const FactValue& value) {
    const auto fill = Overloaded{
        [](ops::Limit& op, const facts::Limit& fact) { op.count = fact.count; },
        [](ops::Sort& op, const facts::Order& fact) { op.ascending = fact.ascending; },
        [](ops::Rearrange& op, const facts::Order& fact) { op.ascending = fact.ascending; },
        [](ops::Package& op, const facts::Inner& fact) { op.inner = fact.flags; },
        [](auto&, const auto&) {},
    };
    plan.edit(place.stage, [&](Stage& stage) {
        if (const auto* parallel = std::get_if<facts::Parallel>(&value)) {
            stage.parallelism = {parallel->tasks > 0 ? Parallelism::Kind::Requested
                                                     : Parallelism::Kind::Default,
                                 parallel->tasks};
        }
        editOperators(stage, Reach::Everything, [&](Operator& op) {
            if (op.id == place.op)
                std::visit(fill, op.kind, value);
        });
    });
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

QList<Omission> omissionsOf(const Plan& plan, const PassOptions& options) {
    QList<Omission> omissions;
    const Plan informed = withFacts(plan, options.facts).plan;
    for (const Gap& gap : GapFinder(informed, options).run()) {
        omissions << gap.omission;
        std::tie(omissions.last().question, omissions.last().why) = questionAndWhy(gap.omission);
    }
    return omissions;
}

InformedPlan withFacts(const Plan& plan, const QList<Fact>& facts) {
    InformedPlan informed{plan, {}};
    if (facts.isEmpty())
        return informed;
    const PassOptions none;
    const QList<Gap> gaps = GapFinder(plan, none).run();
    QSet<const Fact*> used;
    for (const Gap& gap : gaps) {
        const Fact* fact = factFor(gap, facts);
        if (!fact)
            continue;
        used << fact;
        const QStringList& parts = gap.omission.parts;
        if (const qsizetype count = flagCountOf(fact->value); !parts.isEmpty() && count != parts.size()) {
            informed.warnings << Diagnostic{
                gap.omission.evidence.first().source,
                phrase("the fact %1 is not used: it has %2, and %3 needs one for each of %4", toText(*fact),
                       counted(count, "word"), gap.omission.subject, listed(parts))};
            continue;
        }
        for (const Evidence& place : gap.omission.evidence)
            fillIn(informed.plan, place, fact->value);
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
