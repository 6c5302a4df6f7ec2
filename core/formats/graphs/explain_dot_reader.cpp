// `explain -dot` draws a job, a phase or an operator with nested plans as a cluster, with the invisible nodes
// `sN_in` and `sN_out` for its ends. Visible edges carry rows; invisible ones lead from each nested plan's leaf
// to the `out` node. So jobs, phases and operators are all read as one kind of tree.

#include "core/base/wording.h"
#include "core/formats/graphs/dot_graph.h"
#include "core/formats/plan_forms.h"
#include "core/formats/text/operator_line.h"
#include "core/formats/text/stage_blocks.h"
#include "core/plan/graph.h"

#include <QRegularExpression>
#include <QSet>

namespace pigscope {
namespace {

const QString jobLabelEnd = ", Global Sort: ";

/// A node's number is Java's hash of the operator's id, less its sign. For `scope-N` that can be undone: the
/// hash adds each character to 31 times the hash of those before it.
std::optional<QString> idBehindHash(const QString& number) {
    constexpr int mostDigits = 6;
    constexpr quint32 base = 31;
    quint32 allZeros = 0;
    for (const char sign : QByteArray("scope-"))
        allZeros = allZeros * base + static_cast<quint32>(sign);
    for (int length = 1; length <= mostDigits; ++length) {
        allZeros = allZeros * base + '0';
        for (const quint32 hash : {number.toUInt(), 0 - number.toUInt()}) {
            QString digits;
            quint32 rest = hash - allZeros;
            for (; digits.size() < length && rest % base < 10; rest /= base)
                digits.prepend(QString::number(rest % base));
            if (rest == 0 && digits.size() == length && (length == 1 || digits[0] != '0'))
                return "scope-" + digits;
        }
    }
    return std::nullopt;
}

struct DotItem {
    QString label;
    int line = 0;
    QStringList inputs;
    QStringList nested;
    bool feedsAnother = false;
};

class DotPlanReader {
public:
    DotPlanReader(const DotGraph& graph, SourceLocation start) : m_start(std::move(start)) {
        for (const DotNode& node : graph.nodes + graph.clusters) {
            const QString number = node.name.startsWith("cluster_") ? node.name.sliced(8) : node.name;
            if (node.line > 0 && !number.isEmpty() && number.front().isDigit() && !number.contains('_')) {
                m_order << number;
                m_items[number] = {node.label, node.line};
            }
        }
        for (const DotEdge& edge : graph.edges) {
            if (edge.isInvisible && edge.to.endsWith("_out")) {
                m_items[ownerOf(edge.to)].nested << ownerOf(edge.from);
                m_items[ownerOf(edge.from)].feedsAnother = true;
            }
        }
        for (const DotEdge& edge : graph.edges) {
            // A Split's own node has an edge to the start of each branch, where plan text shows no input.
            const bool beginsBranch = edge.from == ownerOf(edge.from) && !m_items[edge.from].nested.isEmpty();
            if (!edge.isInvisible && !beginsBranch) {
                m_items[ownerOf(edge.to)].inputs << ownerOf(edge.from);
                m_items[ownerOf(edge.from)].feedsAnother = true;
            }
        }
    }

    Result<Pipeline> physicalSection() {
        QStringList leaves = m_order;
        leaves.removeIf([&](const QString& number) { return m_items[number].feedsAnother; });
        const Pipeline pipeline = inPrintedOrder(leaves, 1);
        return m_fault ? Result<Pipeline>(tl::make_unexpected(*m_fault)) : pipeline;
    }

    Result<Plan> jobs(PlanContext context) {
        Plan plan(Engine::MapReduce);
        plan.setContext(std::move(context));
        QStringList numbers = m_order;
        numbers.removeIf([&](const QString& number) {
            return !m_items[number].label.startsWith("Map") || !m_items[number].label.contains(jobLabelEnd);
        });
        std::ranges::stable_sort(numbers, {},
                                 [&](const QString& number) { return StageId(idOf(number)).number(); });
        for (const QString& number : std::as_const(numbers)) {
            if (const Result<void> added = explain::addStage(plan, job(number)); !added || m_fault)
                return tl::make_unexpected(added ? *m_fault : added.error());
        }
        if (numbers.isEmpty())
            return failure(m_start, "the graph holds no MapReduce job");
        for (const QString& number : std::as_const(numbers)) {
            for (const QString& input : QStringList(m_items[number].inputs)) {
                if (!plan.find(StageId(idOf(input))))
                    return failure(placeOf(number),
                                   phrase("an edge into this job comes from %1, which is no job", input));
                plan.connect({StageId(idOf(input)), StageId(idOf(number)), EdgeKind::File});
            }
        }
        QList<StageId> order;
        for (const Stage* stage : inDependencyOrder(plan))
            order << stage->id;
        plan.reorder(order);
        return plan;
    }

    /// Without ids the order of a join's inputs is unknown.
    [[nodiscard]] bool knowsIds() const { return m_knowsIds; }

private:
    static QString ownerOf(const QString& node) {
        return node.startsWith('s') ? node.sliced(1).section('_', 0, 0) : node;
    }

    QString idOf(const QString& number) {
        const std::optional<QString> id = idBehindHash(number);
        m_knowsIds = m_knowsIds && id;
        return id.value_or("node-" + number.right(9));
    }

    SourceLocation placeOf(const QString& number) {
        return {m_start.file, std::max(m_items[number].line, m_start.line)};
    }

    Stage job(const QString& number) {
        static const QRegularExpression parallelism(R"(Parallelism: (\d+))");
        const DotItem item = m_items[number];
        Stage job{.id = StageId(idOf(number)), .kind = StageKind::Job, .source = placeOf(number)};
        job.globalSort = item.label.endsWith("true");
        const int tasks = parallelism.match(item.label).captured(1).toInt();
        job.parallelism = {tasks > 0 ? Parallelism::Kind::Requested : Parallelism::Kind::Default, tasks};
        QStringList phases = item.nested;
        for (const auto& [name, pipeline] :
             {std::pair{"Reduce", &job.body}, {"Combine", &job.combiner.plan}, {"Map", &job.map}}) {
            if (const DotItem phase = m_items.value(phases.value(0)); phase.label == name) {
                *pipeline = inPrintedOrder(phase.nested, 1);
                phases = phase.inputs;
            }
        }
        if (job.map.isEmpty() && !m_fault)
            m_fault =
                Diagnostic{job.source, "the graph shows no map plan for this job; use explain without -dot"};
        return job;
    }

    Pipeline operators(const QStringList& numbers, int depth) {
        Pipeline pipeline;
        for (const QString& number : numbers) {
            if (!m_fault)
                m_fault = faultAt(number, depth);
            if (m_fault)
                break;
            pipeline << readOperator(number, depth);
        }
        return pipeline;
    }

    Pipeline inPrintedOrder(const QStringList& numbers, int depth) {
        Pipeline pipeline = operators(numbers, depth);
        std::ranges::stable_sort(pipeline, {}, [](const Operator& op) { return op.id.number(); });
        return pipeline;
    }

    std::optional<Diagnostic> faultAt(const QString& number, int depth) {
        if (m_items[number].line == 0)
            return Diagnostic{m_start,
                              phrase("an edge names the node %1, which the graph lacks", oneLine(number))};
        if (m_open.contains(number))
            return Diagnostic{placeOf(number), "the plan has a cycle: this operator depends on itself"};
        if (depth > maxOperatorDepth)
            return nestedTooDeep(placeOf(number)).value();
        // What several operators read is copied for each, as in plan text.
        if (++m_operators > maxPlanOperators)
            return tooManyOperators(placeOf(number)).value();
        return std::nullopt;
    }

    Operator readOperator(const QString& number, int depth) {
        const DotItem item = m_items[number];
        if (!m_names.contains(number)) {
            Operator named = explain::parseOperatorName(QString(item.label).replace(",\\n", ":"));
            named.id = OperatorId(idOf(number));
            named.source = placeOf(number);
            m_names.insert(number, named);
        }
        Operator op = m_names[number];
        m_open << number;
        op.inputs = inPrintedOrder(item.inputs, depth + 1);
        op.nested = operators(item.nested, depth + 1);
        m_open.remove(number);
        explain::settleInputs(op);
        return op;
    }

    SourceLocation m_start;
    QStringList m_order;
    QHash<QString, DotItem> m_items;
    QHash<QString, Operator> m_names;
    QSet<QString> m_open;
    qsizetype m_operators = 0;
    bool m_knowsIds = true;
    std::optional<Diagnostic> m_fault;
};

/// Pig prints three graphs: the logical plan, the physical plan and the jobs.
QList<FoundPlan> findDotPlans(const QString& text) {
    QList<FoundPlan> plans;
    std::optional<int> physicalLine;
    for (const DotSpan& span : digraphsIn(text)) {
        const qsizetype jobs = span.text.count(jobLabelEnd);
        if (jobs > 0)
            plans << FoundPlan{Engine::MapReduce, physicalLine.value_or(span.line), span.lastLine, jobs};
        physicalLine = jobs == 0 && span.text.contains(u"Store(") ? std::optional(span.line) : std::nullopt;
    }
    return plans;
}

Result<ReadPlan> readDotPlan(const SourceText& source) {
    const QList<DotSpan> spans = digraphsIn(source.text);
    PlanContext context{.optimizedByPig = true};
    QList<Diagnostic> warnings;
    if (spans.size() > 1) {
        const Result<Pipeline> physical =
            readDotGraph(spans.first(), source.name).and_then([&](const DotGraph& graph) {
                return DotPlanReader(graph, {source.name, spans.first().line}).physicalSection();
            });
        context.physicalSection = physical.value_or(Pipeline());
        if (!physical)
            warnings << Diagnostic{physical.error().location,
                                   "the physical section is left out: " + physical.error().message};
    }
    const SourceLocation start{source.name, spans.last().line};
    return readDotGraph(spans.last(), source.name).and_then([&](const DotGraph& graph) {
        DotPlanReader reader(graph, start);
        Result<ReadPlan> read = reader.jobs(context).and_then([](const Plan& plan) { return completed(plan); });
        if (!reader.knowsIds())
            warnings << Diagnostic{start, "the graph does not give the operators' ids, so the inputs of a join "
                                          "or a function may be in another order than in the script"};
        if (spans.last().text.contains(u"label=\"Demux"))
            warnings << Diagnostic{start,
                                   "Pig draws the branches of a Demux in no fixed order, so which merged "
                                   "job feeds which is unknown"};
        if (read)
            read->warnings = warnings + read->warnings;
        return read;
    });
}

} // namespace

const PlanForm& explainDotForm() {
    static const PlanForm form{"explain -dot", findDotPlans, readDotPlan};
    return form;
}

} // namespace pigscope
