#include "tests/support/random_plans.h"

#include "core/base/wording.h"
#include "core/plan/builder.h"
#include "tests/support/fixtures.h"

#include <QRandomGenerator>

namespace pigscope::test {
namespace {

using namespace build;

class RandomPlanner {
public:
    explicit RandomPlanner(quint32 seed) : m_random(seed) {}

    Plan jobs() {
        PlanBuilder mr(Engine::MapReduce);
        const int count = m_random.bounded(1, 5);
        for (int job = 0; job < count; ++job) {
            QList<Flow> inputs(m_random.bounded(1, 4));
            for (int input = 0; input < inputs.size(); ++input) {
                const QString file = job > 0 && oneIn(2) ? phrase("out%1", m_random.bounded(job)) : "in.tsv";
                inputs[input] = load(file).as(phrase("r%1", input)).rearrange(column(0, DataType::Int), input);
            }
            const Flow reduce = sometimesFiltered(package(DataType::Int).as(phrase("j%1", job)))
                                    .forEach(itemsOver(inputs.size()))
                                    .store(phrase("out%1", job));
            mr.job(phrase("job%1", job), inputs.size() == 1 ? inputs.first() : merge(inputs), reduce)
                .globalSort = inputs.size() == 1 && oneIn(2);
        }
        return must(mr.build());
    }

    Plan vertices() {
        const int count = m_random.bounded(3, 10);
        const int loads = m_random.bounded(1, 3);
        for (int index = 0; index < count; ++index) {
            m_vertices << Vertex{phrase("v%1", index)};
            if (index < loads || oneIn(5))
                m_vertices.last().rows = load(phrase("in%1.tsv", index)).as(phrase("r%1", index));
            else
                m_vertices.last().rows = oneIn(3) ? cogroupOfEarlier() : unionOfEarlier();
        }
        PlanBuilder tez(Engine::Tez);
        for (Vertex& vertex : m_vertices) {
            if (vertex.outputs.isEmpty() || oneIn(5))
                vertex.outputs << Flow().store(vertex.name + ".out", oneIn(8) ? "MultiStorage" : "PigStorage");
            const Flow body = vertex.outputs.size() == 1
                                  ? vertex.rows.then(vertex.outputs.first().pipeline().first())
                                  : vertex.rows.split(vertex.outputs);
            tez.vertex(vertex.name, body).parallelism = {
                oneIn(12) ? Parallelism::Kind::Requested : Parallelism::Kind::Default, 3};
        }
        return must(tez.build());
    }

private:
    struct Vertex {
        QString name;
        Flow rows;
        /// One operator each.
        QList<Flow> outputs;
    };

    bool oneIn(int chances) { return m_random.bounded(chances) == 0; }
    Vertex& earlier() { return m_vertices[m_random.bounded(m_vertices.size() - 1)]; }

    Flow sometimesFiltered(const Flow& rows) {
        return oneIn(5) ? rows.filter(constant("true", DataType::Boolean)) : rows;
    }

    QList<Item> itemsOver(qsizetype inputs) {
        QList<Item> items;
        for (int input = 1; input <= inputs; ++input)
            items << (oneIn(8) ? Item{call("COUNT", DataType::Long, {bag(input)})}
                               : Item{bag(input), !oneIn(8)});
        return items;
    }

    Flow cogroupOfEarlier() {
        const int inputs = m_random.bounded(1, 3);
        for (int input = 0; input < inputs; ++input)
            earlier().outputs << Flow().rearrange(column(0, DataType::Int), input).to(m_vertices.last().name);
        return package(DataType::Int).forEach(itemsOver(inputs));
    }

    Flow unionOfEarlier() {
        const QString name = m_vertices.last().name;
        QStringList members;
        for (int left = m_random.bounded(2, 4); left > 0; --left) {
            Vertex& member = earlier();
            member.outputs << Flow().sendTo(name);
            members << member.name;
        }
        members.removeDuplicates();
        Flow rows = sometimesFiltered(unionOf(members));
        if (Vertex& table = earlier(); oneIn(4) && !members.contains(table.name)) {
            table.outputs << Flow().rearrange(column(0)).to(name);
            rows = rows.replicatedJoin(table.name);
        }
        return oneIn(10)   ? rows.limit(3)
               : oneIn(12) ? rows.then({.kind = ops::Rank{ops::RankPhase::Counter}})
                           : rows;
    }

    QRandomGenerator m_random;
    QList<Vertex> m_vertices;
};

} // namespace

Plan randomPlan(Engine engine, quint32 seed) {
    RandomPlanner planner(seed);
    return engine == Engine::Tez ? planner.vertices() : planner.jobs();
}

} // namespace pigscope::test
