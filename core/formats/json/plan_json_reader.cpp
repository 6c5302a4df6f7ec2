#include "core/formats/json/plan_json_reader.h"

#include "core/facts/hidden_parts.h"
#include "core/facts/recovery/implied_facts.h"
#include "core/formats/json/plan_json_keys.h"
#include "core/formats/plan_forms.h"
#include "core/plan/inputs.h"
#include "core/plan/shape.h"
#include "core/plan/verifier.h"

#include <QJsonDocument>

namespace pigscope {
namespace {

/// Builds the trees of a list in which each operator comes after its inputs and before its nested plans.
class TreeBuilder {
public:
    /// False if the list is not in that order.
    bool add(Operator op, const QList<OperatorId>& inputs, const QList<OperatorId>& nested) {
        QList<Tree>& waiting = m_levels.last().waiting;
        if (waiting.size() < inputs.size())
            return false;
        Tree tree{std::move(op)};
        for (const Tree& input : waiting.last(inputs.size())) {
            tree.leaf.inputs << input.leaf;
            tree.depth = std::max(tree.depth, input.depth + 1);
        }
        waiting.resize(waiting.size() - inputs.size());
        m_deepest = std::max({m_deepest, tree.depth, m_levels.size()});
        if (!std::ranges::equal(tree.leaf.inputs, inputs, {}, &Operator::id))
            return false;
        m_levels << Level{tree, nested, {}};
        return closeLevels();
    }

    [[nodiscard]] qsizetype deepest() const { return m_deepest; }

    /// Nothing if a nested plan is still to come.
    [[nodiscard]] std::optional<Pipeline> leaves() const {
        Pipeline found;
        for (const Tree& tree : m_levels.first().waiting)
            found << tree.leaf;
        return m_levels.size() == 1 ? std::optional(found) : std::nullopt;
    }

private:
    struct Tree {
        Operator leaf;
        qsizetype depth = 1;
    };
    /// An operator whose nested plans are being read.
    struct Level {
        Tree owner;
        QList<OperatorId> wanted;
        QList<Tree> waiting;
    };

    bool closeLevels() {
        while (m_levels.size() > 1 && m_levels.last().wanted.isEmpty()) {
            const Level done = m_levels.takeLast();
            if (!done.waiting.isEmpty())
                return false;
            Level& level = m_levels.last();
            if (level.wanted.isEmpty() || level.wanted.first() != done.owner.leaf.id) {
                level.waiting << done.owner;
                break;
            }
            level.wanted.removeFirst();
            level.owner.leaf.nested << done.owner.leaf;
            level.owner.depth = std::max(level.owner.depth, done.owner.depth + 1);
            m_deepest = std::max(m_deepest, level.owner.depth);
        }
        return true;
    }

    QList<Level> m_levels = {{}};
    qsizetype m_deepest = 0;
};

class PlanJsonReader {
public:
    explicit PlanJsonReader(const json::Reader& root)
        : m_root(root), m_plan(root["engine"].required().as<Engine>()), m_file(root["source"].as<QString>()) {}

    Plan run() {
        PlanContext context;
        json::readDetails(m_root, context);
        context.physicalSection = pipeline(m_root["physical"]);
        m_dagCount = std::max<qsizetype>(context.dags.size(), 1);
        for (const Dag& dag : std::as_const(context.dags)) {
            if (std::ranges::any_of(dag.successors, [&](int successor) { return successor >= m_dagCount; }))
                m_root["dags"].refuse("names a successor that it does not hold");
        }
        for (Batch& batch : context.batches)
            batch.source.file = batch.source.line > 0 ? m_file : QString();
        m_plan.setContext(context);
        const json::Reader stages = m_root["stages"];
        const QList<json::Reader> items = stages.items();
        // A run may have failed before its first stage.
        if ((items.isEmpty() && !context.optimizedByPig) || items.size() > maxPlanStages)
            stages.refuse(phrase("must hold from 1 to %1 stages", maxPlanStages));
        for (const json::Reader& item : items)
            m_stageIds << item["id"].required().as<StageId>();
        for (const json::Reader& item : items)
            addStage(item);
        const json::Reader edges = m_root["edges"];
        for (const json::Reader& item : edges.items())
            addEdge(item);
        connectInOrder();
        // Version 1 did not note all that plan text had left open.
        if (m_root["version"].as<int>() == 1 && context.optimizedByPig)
            explain::markWhatIsOpen(m_plan);
        return m_plan;
    }

private:
    template <typename IdType>
    void readOrigin(const json::Reader& item, SourceLocation& source, Lineage<IdType>& lineage) const {
        item("origins", lineage.origins);
        item("provenance", lineage.provenance);
        item("line", source.line);
        source.file = source.line > 0 ? m_file : QString();
    }

    void requireStages(const json::Reader& item, const QList<StageId>& ids) const {
        for (const StageId& id : ids) {
            if (!m_stageIds.contains(id))
                item.refuse(phrase("names %1, which is not a stage", inQuotes(oneLine(id.text()))));
        }
    }

    [[nodiscard]] Operator operatorOf(const json::Reader& item) const {
        Operator op{.id = item["id"].required().as<OperatorId>()};
        json::readDetails(item, op);
        readOrigin(item, op.source, op.lineage);
        item("readsFrom", op.readsFrom);
        item("writesTo", op.writesTo);
        return op;
    }

    Pipeline pipeline(const json::Reader& list) {
        const QString outOfOrder = "must come after its inputs and before its nested plans";
        TreeBuilder trees;
        for (const json::Reader& item : list.items()) {
            if (!trees.add(operatorOf(item), item["inputs"].as<QList<OperatorId>>(),
                           item["nested"].as<QList<OperatorId>>()))
                item.refuse(outOfOrder);
            if (trees.deepest() > maxOperatorDepth)
                item.refuse(phrase("is nested deeper than the limit of %1", maxOperatorDepth));
            if (++m_operatorCount > maxPlanOperators)
                item.refuse(phrase("is past the limit of %1 operators", maxPlanOperators));
            if (item.hasFailed())
                return {};
        }
        const std::optional<Pipeline> leaves = trees.leaves();
        if (!leaves)
            list.refuse("ends before all its nested plans");
        return leaves.value_or(Pipeline());
    }

    Combiner combinerOf(const json::Reader& item) {
        return {pipeline(item["combine"]), item["distinctCombiner"].as<bool>()};
    }

    void addStage(const json::Reader& item) {
        Stage stage{.id = item["id"].as<StageId>(), .kind = item["kind"].required().as<StageKind>()};
        const bool isJob = stage.kind == StageKind::Job;
        json::readDetails(item, stage);
        readOrigin(item, stage.source, stage.lineage);
        item("predecessors", m_incoming[stage.id]);
        item("dag", stage.dag);
        item("batch", stage.batch);
        item("globalSort", stage.globalSort);
        item("sharedOutput", stage.sharedOutput);
        if (isJob) {
            stage.map = pipeline(item["map"]);
            stage.combiner = combinerOf(item);
        }
        if (!stage.isGroup())
            stage.body = pipeline(item[isJob ? "reduce" : "plan"]);
        if (stage.id.isEmpty() || m_plan.find(stage.id))
            item.refuse("needs an id of its own");
        if (isJob != (m_plan.engine() == Engine::MapReduce))
            item.refuse(phrase("is not a %1 stage", m_plan.engine()));
        if (stage.batch >= std::max<qsizetype>(m_plan.context().batches.size(), 1))
            item.refuse("is in a batch that the plan does not have");
        if (stage.dag >= m_dagCount)
            item.refuse("is in a DAG that the plan does not have");
        if (isJob && stage.map.isEmpty() && stage.nativeJob.isEmpty() &&
            !(isBlank(stage) && m_plan.context().optimizedByPig))
            item.refuse("has no map plan");
        if (!item.hasFailed())
            m_plan.add(stage);
    }

    void addEdge(const json::Reader& item) {
        const Edge edge{item["from"].required().as<StageId>(), item["to"].required().as<StageId>(),
                        item["kind"].as<EdgeKind>(), combinerOf(item)};
        requireStages(item, {edge.from, edge.to});
        if (!item.hasFailed())
            m_outgoing[edge.from] << edge;
    }

    /// A plan keeps the order in which edges were made, at both their ends. So an edge is made once it is the
    /// next at both, and any that the file leaves no such place for are made last.
    void connectInOrder() {
        QList<StageId> senders;
        for (const Stage* stage : m_plan.stages())
            senders << stage->id;
        for (QList<StageId> pending = senders; !pending.isEmpty();) {
            const StageId from = pending.takeLast();
            for (QList<Edge>& edges = m_outgoing[from];
                 !edges.isEmpty() && m_incoming[edges.first().to].value(0) == from;) {
                QList<StageId>& next = m_incoming[edges.first().to];
                m_plan.connect(edges.takeFirst());
                next.removeFirst();
                pending << next.mid(0, 1);
            }
        }
        for (const StageId& from : std::as_const(senders)) {
            for (const Edge& edge : m_outgoing.value(from))
                m_plan.connect(edge);
        }
    }

    const json::Reader& m_root;
    Plan m_plan;
    QString m_file;
    QSet<StageId> m_stageIds;
    QHash<StageId, QList<Edge>> m_outgoing;
    QHash<StageId, QList<StageId>> m_incoming;
    qsizetype m_dagCount = 1;
    qsizetype m_operatorCount = 0;
};

/// The file has every fact that Pigscope had, so nothing is inferred as it is for Pig's forms.
Result<ReadPlan> readPlanJson(const SourceText& source) {
    ReadPlan read;
    const auto damaged = [&](const QString& how) {
        return failure({source.name}, "the file is damaged: " + how);
    };
    return json::readFile(source, json::planVersion,
                          [&](const json::Reader& root) { read.plan = planFromJson(root); })
        .and_then([&]() -> Result<ReadPlan> {
            for (const Fault& fault : verify(read.plan)) {
                if (fault.kind != FaultKind::DuplicateEdge && !isGapOfExcerpt(read.plan, fault))
                    return damaged(fault.diagnostic.message);
                read.warnings << fault.diagnostic;
            }
            if (const Result<void> shape = checkShape(read.plan); !shape)
                return damaged(shape.error().message);
            return read;
        });
}

QList<FoundPlan> findPlanJson(const QString& text) {
    if (!json::hasFormat(text, json::planFormat))
        return {};
    const QJsonDocument document = QJsonDocument::fromJson(text.toUtf8());
    return {{.engine = document["engine"] == "tez" ? Engine::Tez : Engine::MapReduce,
             .stages = document["stages"].toArray().size()}};
}

} // namespace

Plan planFromJson(const json::Reader& root) {
    return PlanJsonReader(root).run();
}

const PlanForm& planJsonForm() {
    static const PlanForm form = {"plan in JSON", findPlanJson, readPlanJson, Layout::WholeFile};
    return form;
}

} // namespace pigscope
