#include "core/facts/gaps.h"

#include "core/base/wording.h"
#include "core/describe/expression_text.h"
#include "core/facts/recovery/constant_types.h"
#include "core/facts/recovery/definitions.h"
#include "core/facts/recovery/input_order.h"
#include "core/facts/run_needs.h"
#include "core/facts/store_safety.h"
#include "core/plan/graph.h"
#include "core/plan/vertex_groups.h"

namespace pigscope {
namespace {

/// A copy that a pass made goes by the id of its original, which is the one in the user's text.
void cover(Gap& gap, const StageId& stage, const Operator& op) {
    if (gap.omission.evidence.isEmpty())
        gap.subject = {.kind = op.kind, .id = op.id};
    gap.omission.evidence << Evidence(stage, op);
    gap.kinds << op.kind.index();
    gap.names << op.lineage.origins.value(0, op.id).text() << op.alias;
}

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
    GapFinder(const Plan& plan, const QMap<QString, QString>& properties, const QList<Fact>& facts)
        : m_plan(plan), m_physical(plan.context().physicalSection), m_properties(properties), m_facts(facts) {}

    QList<Gap> run() {
        for (const Stage* stage : inDependencyOrder(m_plan)) {
            if (unionInputOf(*stage))
                findInUnion(*stage);
            findLimits(*stage);
            findKeys(*stage);
            for (const Operator* op : operatorsOf(*stage, Reach::Everything))
                findInOperator(*stage, *op);
            for (const Operator* constant : constantsInDoubt(*stage))
                addFor(FactKind::ConstantType, *stage, *constant);
            if (packageOf(*stage))
                stage->globalSort ? findSortOrder(*stage) : findInPackage(*stage);
        }
        std::ranges::stable_sort(m_gaps, {}, [](const Gap& gap) { return gap.omission.need; });
        nameSubjects();
        return m_gaps;
    }

private:
    Gap& add(FactKind kind, const QStringList& parts = {}) {
        const Need need = kind == FactKind::Parallel || kind == FactKind::Writers ? Need::Verdict
                          : kind == FactKind::Columns || kind == FactKind::Inner  ? Need::SomeData
                                                                                  : Need::Run;
        return m_gaps.emplace_back(Gap{{.kind = kind, .need = need, .parts = parts}});
    }

    /// The copies that a pass made of one operator share its gap.
    Gap& addFor(FactKind kind, const Stage& stage, const Operator& op, const QStringList& parts = {}) {
        const std::pair original(static_cast<int>(kind), op.lineage.origins.value(0, op.id));
        if (!m_gapOfOriginal.contains(original)) {
            m_gapOfOriginal[original] = m_gaps.size();
            add(kind, parts);
        }
        Gap& gap = m_gaps[m_gapOfOriginal[original]];
        cover(gap, stage.id, op);
        return gap;
    }

    /// All uses of a function share its gap.
    void addForFunction(FactKind kind, const QString& function, const Evidence& use) {
        if (!m_functionGaps.contains(function)) {
            m_functionGaps[function] = m_gaps.size();
            add(kind).names = {function};
        }
        m_gaps[m_functionGaps[function]].omission.evidence << use;
    }

    void findInUnion(const Stage& stage) {
        if (stage.parallelism.kind == Parallelism::Kind::Unknown) {
            Gap& gap = add(FactKind::Parallel);
            gap.omission.evidence << Evidence(stage.id, *unionInputOf(stage));
            gap.names = {stage.id.text(), stage.alias};
        }
        for (const Operator* store : operatorsOfKind<ops::Store>(stage)) {
            const FunctionSpec& function = store->as<ops::Store>()->function;
            if (storeSafety(function, m_properties, m_facts) == StoreSafety::Unknown)
                addForFunction(FactKind::Writers, function.className, Evidence(stage.id, *store));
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
                cover(gap ? m_gaps[*gap] : add(FactKind::Limit), stage.id, *limit.op);
                if (pipeline == &stage.combiner.plan)
                    combined = m_limitGaps[limit.op];
            }
        }
        for (const Operator* op : operatorsOf(stage, Reach::Everything)) {
            if (lacksCount(*op) && !m_limitGaps.contains(op))
                addFor(FactKind::Limit, stage, *op);
        }
    }

    void findInOperator(const Stage& stage, const Operator& op) {
        const auto* sort = op.as<ops::Sort>();
        // Pig's own sort of a sample has no alias.
        if (sort && !sort->ascending && !op.alias.isEmpty())
            addFor(FactKind::Order, stage, op, nestedTexts(op));
        if (sort && sort->mayHaveLimit)
            addFor(FactKind::Limit, stage, op);
        if (const auto* load = op.as<ops::Load>(); load && load->mayBePruned)
            addFor(FactKind::Columns, stage, op);
        if (const std::optional<QString> function = functionWithHiddenDefinition(op, m_plan.context()))
            addForFunction(FactKind::Definition, *function, Evidence(stage.id, op));
        if (const auto* lookup = op.as<ops::MapLookup>(); lookup && !lookup->key)
            addFor(FactKind::MapKey, stage, op);
        if (const auto* rank = op.as<ops::Rank>();
            rank && rank->phase == ops::RankPhase::Counter && !op.nested.isEmpty() && !rank->dense)
            addFor(FactKind::Dense, stage, op);
        // Only a join of two inputs can be an outer one.
        if (const auto* join = op.as<ops::Join>(); join && join->method == ops::JoinMethod::Replicated &&
                                                   !join->padding &&
                                                   std::max(join->tables.size(), op.readsFrom.size()) == 1)
            addFor(FactKind::Inner, stage, op, {"the left input", "the table"}).tableWidth =
                tableWidthOf(stage, op);
    }

    [[nodiscard]] int tableWidthOf(const Stage& stage, const Operator& join) const {
        const auto writesTable = [&](const Operator& op) {
            const auto* store = op.as<ops::Store>();
            return store ? join.as<ops::Join>()->tables.contains(store->path) : op.writesTo.contains(stage.id);
        };
        for (const StageId& id :
             verticesOf(m_plan, join.readsFrom.isEmpty() ? m_plan.predecessors(stage.id) : join.readsFrom)) {
            for (const Operator* op : operatorsOf(m_plan.stage(id))) {
                if (writesTable(*op))
                    return static_cast<int>(op->schema.size());
            }
        }
        return 0;
    }

    /// A PreCombine has no alias, so it goes by that of its Rearrange.
    void findKeys(const Stage& stage) {
        for (const Pipeline* pipeline : {&stage.map, &stage.body}) {
            for (const Sender& sender : sendersIn(stage.id, *pipeline, &Operator::is<ops::Rearrange>)) {
                const auto found = std::ranges::find_if(sender.upstream, &Operator::is<ops::PreCombine>);
                if (found == sender.upstream.end())
                    continue;
                const Pipeline& key = (*found)->nested;
                if (!key.isEmpty() && key.first().lineage.provenance != Provenance::Inferred)
                    continue;
                Gap& gap = addFor(FactKind::Key, stage, **found);
                gap.names << sender.op->alias;
                gap.omission.need = key.isEmpty() ? Need::Run : Need::Confirmation;
            }
        }
    }

    void findSortOrder(const Stage& stage) {
        QList<Sender> rearranges;
        for (const Sender& sender : sendersOf(m_plan, stage, *packageOf(stage)))
            rearranges << (sender.op->is<ops::Identity>() ? sendersTo(m_plan, sender.stage) : QList{sender});
        // The table of a replicated join that follows the sort comes by a Rearrange too.
        QList<StageId> tables;
        for (const Operator* join : operatorsOfKind<ops::Join>(stage))
            tables << verticesOf(m_plan, join->readsFrom);
        rearranges.removeIf([&](const Sender& sender) {
            const auto* rearrange = sender.op->as<ops::Rearrange>();
            return !rearrange || rearrange->ascending ||
                   (tables.contains(sender.stage) && sender.op->writesTo.contains(stage.id));
        });
        if (rearranges.isEmpty())
            return;
        Gap& gap = add(FactKind::Order, nestedTexts(*rearranges.first().op));
        for (const Sender& sender : std::as_const(rearranges))
            cover(gap, sender.stage, *sender.op);
        for (const Operator* op : operatorsOfKind<ops::Rearrange>(stage.combiner.plan))
            cover(gap, stage.id, *op);
    }

    void findInPackage(const Stage& stage) {
        const Operator& package = *packageOf(stage);
        const std::optional<InputOrder> order = package.isPackage(ops::Packager::MultiQuery)
                                                    ? std::nullopt
                                                    : inputOrderOf(m_plan, stage, m_physical);
        if (!order || order->inputs.size() < 2)
            return;
        QStringList names;
        for (const ShuffleInput& input : order->inputs)
            names << input.name();
        if (order->isOpen)
            addInputOrder(stage, *order, names);
        if (!flattenedBagsOf(stage, names.size()).isEmpty())
            addFor(FactKind::Inner, stage, package, names);
        const Operator* forEach =
            package.nested.isEmpty() ? consumerOf(stage.body, package) : &package.nested.first();
        const bool isUnseen = package.isPackage(ops::Packager::Join) && package.nested.isEmpty();
        const bool isInferred =
            forEach && forEach->is<ops::ForEach>() && forEach->lineage.provenance == Provenance::Inferred;
        if ((isUnseen || isInferred) &&
            (isUnseen ? package.as<ops::Package>()->flattens : forEach->as<ops::ForEach>()->flattens) ==
                QList<bool>(names.size(), true))
            addFor(FactKind::PlainJoin, stage, package);
    }

    void addInputOrder(const Stage& stage, const InputOrder& order, const QStringList& names) {
        Gap& gap = add(FactKind::Inputs, names);
        for (int part = 0; part < order.inputs.size(); ++part) {
            for (const Sender& sender : order.inputs[part].rearranges) {
                if (sender.op->is<ops::Rearrange>()) {
                    cover(gap, sender.stage, *sender.op);
                    gap.partOfEvidence << part;
                }
            }
        }
        gap.names = {packageOf(stage)->alias, stage.id.text()};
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
    PhysicalIndex m_physical;
    const QMap<QString, QString>& m_properties;
    const QList<Fact>& m_facts;
    QList<Gap> m_gaps;
    QHash<const Operator*, qsizetype> m_limitGaps;
    QHash<QString, qsizetype> m_functionGaps;
    QHash<std::pair<int, OperatorId>, qsizetype> m_gapOfOriginal;
};

} // namespace

QList<Gap> gapsIn(const Plan& complete, const QMap<QString, QString>& properties, const QList<Fact>& facts) {
    return GapFinder(complete, properties, facts).run();
}

} // namespace pigscope
