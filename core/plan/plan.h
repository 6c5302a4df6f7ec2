#pragma once

#include "core/plan/batch.h"
#include "core/plan/properties.h"
#include "core/plan/stage.h"

#include <QHash>

#include <memory>

namespace pigscope {

enum class Engine { MapReduce, Tez };

/// `mr` or `tez`, as in options and reports.
QString engineId(Engine engine);
/// "MapReduce" or "Tez".
QString toText(Engine engine);

/// One of the DAGs of a Tez session.
struct Dag {
    QString name;
    QList<int> successors;
};

/// What holds for a plan as a whole.
struct PlanContext {
    /// Pig's optimizer has been over it, so it is what ran. A plan that was compiled or built here is naive.
    bool optimizedByPig = false;
    QList<Dag> dags;
    /// The sections that Pig prints above the plan. Empty when the input has none.
    QStringList logicalSection;
    Pipeline physicalSection;
    /// The ids of the criteria that failed, and that a rewrite of this plan ignored.
    QStringList forcedCriteria;
    /// In the order in which they run. Empty where the plan is one batch whose files stay where they are
    /// stored.
    QList<Batch> batches;
    /// The id of the last pass that rewrote it. Those before that one have had their turn.
    QString lastRewrite;
    /// What the script's SET commands give, as far as it changes the plan. `inspect` lays them over `-D`.
    Properties properties;
    /// What DEFINE gave the functions of plan text, by their short names, as far as the user has said.
    QList<FunctionSpec> definitions;
};

/// A DAG of stages, for either engine.
///
/// It is a value. A copy shares every stage with the original until one is edited, so keeping a snapshot
/// after each decision costs little however large the plan is.
class Plan {
public:
    explicit Plan(Engine engine = Engine::MapReduce);

    [[nodiscard]] Engine engine() const { return m_engine; }
    [[nodiscard]] const PlanContext& context() const { return *m_context; }
    void setContext(PlanContext context);

    /// In printed order. The pointers are good until the stage is edited or removed.
    [[nodiscard]] QList<const Stage*> stages() const;
    [[nodiscard]] const Stage* find(const StageId& id) const;
    /// The stage must exist.
    [[nodiscard]] const Stage& stage(const StageId& id) const;

    /// In printed order.
    [[nodiscard]] QList<Edge> edgesFrom(const StageId& id) const;
    [[nodiscard]] QList<Edge> edges() const;
    [[nodiscard]] std::optional<Edge> edge(const StageId& from, const StageId& to) const;
    [[nodiscard]] QList<StageId> successors(const StageId& id) const;
    [[nodiscard]] QList<StageId> predecessors(const StageId& id) const;

    /// The stages that are new, edited or differently connected since the copy `earlier` was made.
    [[nodiscard]] QList<StageId> changedSince(const Plan& earlier) const;

    IdSource& ids() { return m_ids; }

    /// Adds it last in printed order, giving ids to the stage and the operators that have none.
    StageId add(Stage stage);
    void edit(const StageId& id, const std::function<void(Stage&)>& change);
    /// Removes its edges too.
    void remove(const StageId& id);
    /// Both ends must exist. Adds the edge, or replaces the one that joins them.
    void connect(const Edge& edge);
    void disconnect(const StageId& from, const StageId& to);
    /// Makes this the printed order. It must name every stage.
    void reorder(const QList<StageId>& order);

private:
    struct Node {
        std::shared_ptr<const Stage> stage;
        QList<Edge> outgoing;
        QList<StageId> predecessors;
        qsizetype position = 0;
    };
    using Bucket = QHash<StageId, Node>;

    [[nodiscard]] const Node* findNode(const StageId& id) const;
    Node& nodeToEdit(const StageId& id);
    void claimIds(Stage& stage);

    Engine m_engine;
    std::shared_ptr<const PlanContext> m_context;
    /// An edit copies only the one bucket that it touches.
    QList<Bucket> m_buckets;
    qsizetype m_nextPosition = 0;
    IdSource m_ids;
};

} // namespace pigscope
