#include "core/compare/alignment.h"

#include "core/compare/operator_matching.h"
#include "core/compare/stage_matching.h"

#include <QSet>

namespace pigscope {
namespace {

class Aligner {
public:
    Aligner(const Plan& first, const Plan& second)
        : m_first(first), m_second(second), m_stages(matchStages(first, second)), m_firstPorts(portsOf(first)),
          m_secondPorts(portsOf(second)) {
        for (const Stage* stage : first.stages()) {
            m_taken << stage->id.text();
            for (const Operator* op : operatorsOf(*stage, Reach::Everything))
                m_taken << op->id.text();
        }
    }

    AlignedPlan run() {
        AlignedPlan aligned{Plan(m_second.engine()), {}};
        aligned.plan.setContext(m_second.context());
        for (const Stage* stage : m_second.stages()) {
            const StageId id = aligned.plan.add(renamed(*stage));
            if (id != stage->id)
                aligned.ownNames[id] = stage->id;
        }
        for (Edge edge : m_second.edges()) {
            edge.from = renamed(edge.from);
            edge.to = renamed(edge.to);
            const Edge old = m_first.edge(edge.from, edge.to).value_or(Edge());
            edge.combiner.plan = renamed(edge.combiner.plan, old.combiner.plan, {});
            aligned.plan.connect(edge);
        }
        return aligned;
    }

private:
    template <typename IdType>
    [[nodiscard]] IdType unclaimed(IdType id) const {
        while (m_taken.contains(id.text()))
            id = IdType("new-" + id.text());
        return id;
    }

    [[nodiscard]] StageId renamed(const StageId& id) const { return m_stages.value(id, unclaimed(id)); }

    /// Only the stages that both versions deal with count: any other shows as an edge that came or went.
    [[nodiscard]] Routes routesOf(const Stage& first, const Stage& second) const {
        std::array ports = {m_firstPorts.value(first.id), m_secondPorts.value(second.id)};
        for (Port& port : ports[1])
            port.farEnd = renamed(port.farEnd);
        std::array<QSet<StageId>, 2> farEnds;
        for (const size_t side : {0, 1}) {
            for (const Port& port : std::as_const(ports[side]))
                farEnds[side] << port.farEnd;
        }
        Routes routes;
        for (const Port& port : ports[0] + ports[1]) {
            if (farEnds[0].contains(port.farEnd) && farEnds[1].contains(port.farEnd))
                routes[port.op] += qHash(port.farEnd);
        }
        return routes;
    }

    [[nodiscard]] Stage renamed(const Stage& original) const {
        Stage stage = original;
        stage.id = renamed(original.id);
        stage.lineage.origins.clear();
        stage.formerGroups.clear();
        const Stage none;
        const Stage& counterpart = m_stages.contains(original.id) ? m_first.stage(stage.id) : none;
        const Routes routes = routesOf(counterpart, original);
        for (size_t part = 0; part < stage.pipelines().size(); ++part)
            *stage.pipelines()[part] =
                renamed(*original.pipelines()[part], *counterpart.pipelines()[part], routes);
        return stage;
    }

    [[nodiscard]] Pipeline renamed(const Pipeline& original, const Pipeline& counterpart,
                                   const Routes& routes) const {
        return renamed(original, matchOperators(counterpart, original, routes));
    }

    [[nodiscard]] Pipeline renamed(const Pipeline& originals, const OperatorMatches& matches) const {
        Pipeline copies;
        for (const Operator& original : originals) {
            Operator& op = copies.emplace_back(original);
            op.id = matches.contains(&original) ? matches[&original]->id : unclaimed(original.id);
            op.lineage.origins.clear();
            op.inputs = renamed(original.inputs, matches);
            op.nested = renamed(original.nested, matches);
            for (QList<StageId>* stages : {&op.readsFrom, &op.writesTo}) {
                for (StageId& stage : *stages)
                    stage = renamed(stage);
            }
        }
        return copies;
    }

    const Plan& m_first;
    const Plan& m_second;
    QHash<StageId, StageId> m_stages;
    Ports m_firstPorts;
    Ports m_secondPorts;
    QSet<QString> m_taken;
};

} // namespace

AlignedPlan alignedWith(const Plan& first, const Plan& second) {
    return Aligner(first, second).run();
}

} // namespace pigscope
