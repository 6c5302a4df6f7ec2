#include "core/formats/plan_text_writer.h"

#include "core/base/wording.h"
#include "core/describe/spelling.h"
#include "core/facts/hidden_parts.h"
#include "core/plan/graph.h"
#include "core/plan/inputs.h"
#include "core/plan/merge_inputs.h"
#include "core/plan/vertex_groups.h"

#include <QStringBuilder>

namespace pigscope {
namespace {

class PlanTextWriter {
public:
    /// With `lines`, it also notes what each line belongs to.
    explicit PlanTextWriter(const Plan& plan, QList<PlanTextLine>* lines = nullptr)
        : m_plan(plan), m_lines(lines) {}

    [[nodiscard]] const QString& text() const { return m_text; }

    void writeSections() {
        const PlanContext& context = m_plan.context();
        if (!context.forcedCriteria.isEmpty())
            line(forcedMark + context.forcedCriteria.join(", "));
        if (!context.logicalSection.isEmpty()) {
            banner("New Logical Plan:", 47);
            for (const QString& text : context.logicalSection)
                line(text);
        }
        if (!context.physicalSection.isEmpty()) {
            banner("Physical Plan:", 47);
            pipeline(context.physicalSection);
            line("");
        }
    }

    void writeStages() {
        const QList<const Stage*> stages = inDependencyOrder(m_plan);
        if (!stages.isEmpty() && stages.first()->kind == StageKind::Statement) {
            statements(stages);
            return;
        }
        if (m_plan.engine() == Engine::Tez) {
            dags(stages);
            return;
        }
        banner(QString("Map Reduce Plan").leftJustified(49));
        for (const Stage* stage : stages) {
            beginBatch(stage->batch);
            job(*stage);
        }
    }

private:
    void line(const QString& text) { indentedLine({}, text, {}, {}); }

    void indentedLine(QStringView indent, QStringView text, const OperatorId& op, const OperatorId& owner) {
        m_text.append(m_indent).append(indent).append(text).append('\n');
        if (m_lines)
            *m_lines << PlanTextLine{m_indent % indent % text, m_stage, op, owner};
    }

    void banner(const QString& title, qsizetype width = 50) {
        m_stage = {};
        const QString rule = '#' + QString(width, '-');
        for (const QString& text : {rule, "# " + title, rule})
            line(text);
    }

    /// Pig's explain passes over the commands that end batches, so these lines are Pigscope's own.
    void beginBatch(int index) {
        const QList<Batch>& batches = m_plan.context().batches;
        if (index >= batches.size() || std::exchange(m_batch, index) == index)
            return;
        m_stage = {};
        line(phrase("# Batch %1 of %2, ended by %3", index + 1, batches.size(), endOf(batches[index])));
        for (const auto& [from, to] : batches[index].relocated.asKeyValueRange())
            line(to.isEmpty() ? "# Removed after it: " + from : phrase("# Moved after it: %1 -> %2", from, to));
    }

    void pipeline(const Pipeline& leaves) {
        for (const Operator& leaf : leaves) {
            if (&leaf != &leaves.first())
                line("");
            tree(leaf, {}, {}, {});
        }
    }

    /// After `m_indent`, `head` goes before the operator's own line, and `indent` before everything under it.
    void tree(const Operator& op, QStringView head, QStringView indent, const OperatorId& nestedIn) {
        const OperatorId& owner = nestedIn.isEmpty() ? op.id : nestedIn;
        const QString own = planLine(op);
        for (const QStringView text : qTokenize(own, u'\n'))
            indentedLine(std::exchange(head, indent), text, op.id, owner);

        m_indent += indent;
        const auto* package = op.as<ops::Package>();
        if (!package && !op.is<ops::PreCombine>() && !opensFiles(op)) {
            for (const Operator& nested : op.nested) {
                indentedLine(u"|   ", u"|", {}, op.hasBranches() ? nestedIn : owner);
                tree(nested, u"|   ", u"|   ", op.hasBranches() ? nestedIn : owner);
            }
        }
        for (const QString& part : package ? package->parts : QStringList()) {
            line("|");
            line("|---" + part);
        }
        for (const Operator& input : op.inputs) {
            indentedLine({}, u"|", {}, nestedIn);
            tree(input, u"|---", &input == &op.inputs.last() ? u"    " : u"|   ", nestedIn);
        }
        m_indent.chop(indent.size());
    }

    /// Pig's own form of a logical plan is one tree for each store. This one is only for reading.
    void statements(const QList<const Stage*>& stages) {
        banner("Logical plan, by statement");
        for (const Stage* stage : stages) {
            m_stage = stage->id;
            line(withSuccessors(stage->id.text(), toTexts(m_plan.successors(stage->id))));
            pipeline(stage->body);
            m_stage = {};
            line("");
        }
    }

    void jobPart(const QString& title, const Pipeline& leaves) {
        if (leaves.isEmpty())
            return;
        line(title);
        pipeline(leaves);
        // Pig ends no line before its dashes.
        const QString dashes(8, '-');
        m_text.insert(m_text.size() - 1, dashes);
        if (m_lines)
            m_lines->last().text += dashes;
    }

    void job(const Stage& stage) {
        m_stage = stage.id;
        line("MapReduce node " + stage.id.text());
        nativeJob(stage);
        jobPart("Map Plan", stage.map);
        jobPart("Combine Plan", stage.combiner.plan);
        jobPart("Reduce Plan", stage.body);
        if (isBlank(stage))
            blankJob(stage);
        else
            line(stage.globalSort ? "Global sort: true" : "Global sort: false");
        if (!stage.quantileFile.isEmpty())
            line("Quantile file: " + stage.quantileFile);
        if (hasSecondarySort(stage))
            line("Secondary sort: true");
        ownLines(stage);
        line(QString(16, '-'));
        m_stage = {};
        line("");
    }

    /// With no Load and no Store, nothing else would show what feeds it.
    void blankJob(const Stage& stage) {
        line("# The operators are not shown");
        if (const QList<StageId> earlier = m_plan.predecessors(stage.id); !earlier.isEmpty())
            line("# It runs after " + toTexts(earlier).join(", "));
    }

    void nativeJob(const Stage& stage) {
        if (stage.nativeJob.isEmpty())
            return;
        line(phrase("%1 - %2", m_plan.engine(), stage.id));
        line(' ' + stage.nativeJob);
        line("Plan Empty");
    }

    /// What Pig's form leaves out and a reader needs. It has no stage for a fetch, and implies that the last
    /// input streams.
    void ownLines(const Stage& stage) {
        if (stage.fetched)
            line("# Fetch only: Pig runs this in its client, with no job");
        const std::optional<ShuffleLayout> shuffle = streamingShuffleOf(stage);
        if (shuffle && shuffle->streamedInput != ShuffleLayout::undecided &&
            shuffle->streamedInput + 1 < shuffle->inputCount)
            line(phrase("# Streamed input: %1 of %2", shuffle->streamedInput + 1, shuffle->inputCount));
    }

    static QString withSuccessors(const QString& name, const QStringList& successors) {
        return successors.isEmpty() ? name : name + "\t->\t" + successors.join(',') + ',';
    }

    void dags(const QList<const Stage*>& stages) {
        QList<Dag> all = m_plan.context().dags;
        if (all.isEmpty())
            all << Dag{"pig-0_scope-0", {}};
        banner(phrase("There are %1 DAGs in the session", all.size()));
        if (all.size() > 1) {
            for (const Dag& each : all) {
                QStringList successors;
                for (const int successor : each.successors)
                    successors << "Tez DAG " + all[successor].name;
                line(withSuccessors("Tez DAG " + each.name, successors));
            }
            line("");
        }
        QList<QList<const Stage*>> members(all.size());
        for (const Stage* stage : stages)
            members[stage->dag] << stage;
        for (qsizetype index = 0; index < all.size(); ++index)
            dag(all[index].name, members[index]);
    }

    static QString vertexName(const Stage& stage) {
        return (stage.isGroup() ? "Tez vertex group " : "Tez vertex ") + stage.id.text();
    }

    void dag(const QString& name, const QList<const Stage*>& stages) {
        if (!stages.isEmpty())
            beginBatch(stages.first()->batch);
        banner("TEZ DAG plan: " + name);
        for (const Stage* stage : stages) {
            QStringList successors;
            for (const Edge& edge : m_plan.edgesFrom(stage->id)) {
                if (edge.kind != EdgeKind::File)
                    successors << vertexName(m_plan.stage(edge.to));
            }
            m_stage = stage->id;
            line(withSuccessors(vertexName(*stage), successors));
        }
        m_stage = {};
        line("");
        for (const Stage* stage : stages) {
            m_stage = stage->id;
            stage->isGroup() ? group(*stage) : vertex(*stage);
        }
    }

    /// A member is named once for each of its operators that writes through the group.
    void group(const Stage& stage) {
        const std::optional<StageOutput> output = outputThrough(m_plan, stage.id);
        QStringList members;
        for (const StageId& member : m_plan.predecessors(stage.id)) {
            const qsizetype writers = output ? writersOf(m_plan.stage(member), *output).size() : 1;
            members << QStringList(std::max<qsizetype>(writers, 1), member.text());
        }
        line(phrase("%1\t<-\t [%2]\t->\t %3", vertexName(stage), members.join(", "),
                    toTexts(m_plan.successors(stage.id)).value(0, "null")));
        line("# No plan on vertex group");
    }

    void vertex(const Stage& stage) {
        line(vertexName(stage));
        nativeJob(stage);
        QList<Edge> incoming;
        for (const StageId& predecessor : m_plan.predecessors(stage.id)) {
            for (const StageId& sender : verticesOf(m_plan, {predecessor}))
                incoming << m_plan.edge(sender, sender == predecessor ? stage.id : predecessor).value();
        }
        std::ranges::stable_sort(incoming, {}, [](const Edge& edge) { return edge.from.number(); });
        for (const Edge& edge : std::as_const(incoming)) {
            if (!edge.combiner.isEmpty())
                line(phrase("# Combine plan on edge <%1>", edge.from));
            if (edge.combiner.distinct)
                line("org.apache.pig.backend.hadoop.executionengine.mapReduceLayer.DistinctCombiner$Combine");
            pipeline(edge.combiner.plan);
        }
        if (stage.nativeJob.isEmpty())
            line(isBlank(stage) ? "# The operators are not shown" : "# Plan on vertex");
        pipeline(stage.body);
        ownLines(stage);
    }

    const Plan& m_plan;
    QList<PlanTextLine>* m_lines;
    StageId m_stage;
    int m_batch = -1;
    QString m_indent;
    QString m_text;
};

} // namespace

QList<PlanTextLine> planTextLines(const Plan& plan) {
    QList<PlanTextLine> lines;
    PlanTextWriter(plan, &lines).writeStages();
    return lines;
}

QString writePlanText(const Plan& plan) {
    PlanTextWriter writer(plan);
    writer.writeSections();
    writer.writeStages();
    return writer.text();
}

} // namespace pigscope
