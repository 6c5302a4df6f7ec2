#include "core/formats/text/plan_text_reader.h"

#include "core/formats/other_plans.h"
#include "core/formats/pasted_text.h"
#include "core/formats/plan_forms.h"
#include "core/formats/text/job_reader.h"
#include "core/formats/text/operator_tree.h"
#include "core/formats/text/vertex_reader.h"
#include "core/plan/shape.h"

#include <QSet>

namespace pigscope {
namespace {

using explain::Block;
using explain::Heading;

const Block* firstBlock(const QList<Block>& blocks, std::initializer_list<Heading> headings) {
    const auto found = std::ranges::find_first_of(blocks, headings, {}, &Block::heading);
    return found == blocks.end() ? nullptr : &*found;
}

/// Cuts a log where a heading comes that cannot follow those before it in one explain.
class ExplainFinder {
public:
    QList<FoundPlan> find(const QList<Block>& headings) {
        for (qsizetype index = 0; index < headings.size(); ++index) {
            const Block& block = headings[index];
            const bool beginsStage = index + 1 < headings.size() && isStagePlan(headings[index + 1].heading) &&
                                     (block.heading == Heading::Job || block.heading == Heading::Vertex);
            if (beginsAnother(block, beginsStage))
                endBefore(block.line);
            take(block, beginsStage);
        }
        endBefore(std::numeric_limits<int>::max());
        return m_found;
    }

private:
    static bool isStagePlan(Heading heading) {
        return heading == Heading::MapPlan || heading == Heading::VertexPlan ||
               heading == Heading::EdgeCombiner || heading == Heading::HiddenPlan ||
               heading == Heading::NativeJob;
    }

    static Engine engineOf(const Block& stage) {
        return stage.heading == Heading::Job ? Engine::MapReduce : Engine::Tez;
    }

    [[nodiscard]] bool beginsAnother(const Block& block, bool beginsStage) const {
        const bool hasStages = m_current.stages > 0;
        if (beginsStage)
            return hasStages &&
                   (engineOf(block) != m_current.engine || m_names.contains(block.captures.last()));
        switch (block.heading) {
        case Heading::LogicalPlan:
        case Heading::RunSummary: return true;
        case Heading::PhysicalPlan: return hasStages || m_previous != Heading::LogicalPlan;
        case Heading::MapReducePlan:
        case Heading::DagCount: return hasStages;
        case Heading::DagPlan:
            return hasStages && (m_current.engine != Engine::Tez || m_names.contains(block.captures[0]));
        // A list of edges with no banner above it.
        case Heading::Vertex:
            return hasStages && block.captures.size() > 2 && m_previous != Heading::DagPlan &&
                   m_previous != Heading::Vertex;
        default: return false;
        }
    }

    void take(const Block& block, bool beginsStage) {
        // The lines of a summary's list are no part of an explain that follows.
        m_isInSummary = block.heading == Heading::RunSummary ||
                        (m_isInSummary && block.heading == Heading::Vertex && !beginsStage);
        if (!m_previous && !m_isInSummary)
            m_current.line = block.line;
        if (beginsStage) {
            ++m_current.stages;
            m_current.engine = engineOf(block);
        }
        if (beginsStage || block.heading == Heading::DagPlan)
            m_names << block.captures.last();
        m_previous = m_isInSummary ? std::nullopt : std::optional(block.heading);
    }

    void endBefore(int line) {
        m_current.lastLine = line - 1;
        if (m_current.stages > 0)
            m_found << m_current;
        m_current = {};
        m_names.clear();
        m_previous.reset();
    }

    QList<FoundPlan> m_found;
    FoundPlan m_current;
    QSet<QString> m_names;
    std::optional<Heading> m_previous;
    bool m_isInSummary = false;
};

/// The stages can do without the physical section, so damage to it is only a warning.
PlanContext readSections(const QList<Block>& blocks, const QString& file, QList<Diagnostic>& warnings) {
    PlanContext context{.optimizedByPig = true};
    if (const Block* logical = firstBlock(blocks, {Heading::LogicalPlan});
        logical && !logical->body.isEmpty()) {
        const qsizetype margin = marginOf(logical->body.first().text);
        for (const explain::Line& line : logical->body)
            context.logicalSection << line.text.mid(std::min(margin, marginOf(line.text)));
    }
    const Block* physical = firstBlock(blocks, {Heading::PhysicalPlan});
    if (!physical || physical->body.isEmpty())
        return context;
    const Result<Pipeline> trees = explain::parseOperatorTrees(*physical, file);
    if (const Result<void> whole = trees.and_then(checkPhysicalSection))
        context.physicalSection = *trees;
    else
        warnings << Diagnostic{whole.error().location,
                               "the physical section is left out: " + whole.error().message};
    return context;
}

/// A stage is in the last batch that begins above it.
Plan withBatches(Plan plan, const QList<Block>& blocks) {
    PlanContext context = plan.context();
    QList<int> firstLines;
    for (const Block& block : blocks) {
        if (block.heading == Heading::Batch) {
            context.batches << Batch{block.captures.value(0), {{}, block.captures.value(1).toInt()}};
            firstLines << block.line;
        } else if (block.heading == Heading::Relocated && !firstLines.isEmpty()) {
            context.batches.last().relocated.insert(block.captures[0], block.captures.value(1));
        }
    }
    if (firstLines.isEmpty())
        return plan;
    plan.setContext(context);
    const Plan read = plan;
    for (const Stage* stage : read.stages()) {
        const auto above = std::ranges::lower_bound(firstLines, stage->source.line) - firstLines.begin();
        plan.edit(stage->id, [&](Stage& edited) { edited.batch = std::max(static_cast<int>(above) - 1, 0); });
    }
    return plan;
}

Result<ReadPlan> readStages(const QList<Block>& blocks, const QString& file, const PlanContext& context,
                            Engine engine) {
    if (engine == Engine::MapReduce)
        return explain::readJobs(blocks, file, context).and_then([&](const Plan& plan) {
            return completed(withBatches(plan, blocks));
        });
    return explain::readVertices(blocks, file, context).and_then([&](const explain::ReadVertices& vertices) {
        Result<ReadPlan> read = completed(withBatches(vertices.plan, blocks),
                                          vertices.gaps.isEmpty() ? Extent::Whole : Extent::Excerpt);
        if (read)
            read->warnings = vertices.gaps + read->warnings;
        return read;
    });
}

} // namespace

Result<ReadPlan> readPlanText(const SourceText& source) {
    if (source.text.count(u" - ") > maxPlanOperators)
        return tooManyOperators({source.name});
    const QList<Block> blocks = explain::splitIntoBlocks(source.text);
    // A title may look like the start of a stage; the heading of a stage's operators does not.
    const bool isTez = firstBlock(blocks, {Heading::VertexPlan, Heading::DagPlan, Heading::HiddenPlan,
                                           Heading::EdgeCombiner}) != nullptr ||
                       !firstBlock(blocks, {Heading::Job});
    if (isTez && !firstBlock(blocks, {Heading::Vertex}))
        return tl::make_unexpected(otherPlanIn(source).value_or(notAPlan(source)));
    QList<Diagnostic> warnings;
    const PlanContext context = readSections(blocks, source.name, warnings);
    Result<ReadPlan> read = readStages(blocks, source.name, context, isTez ? Engine::Tez : Engine::MapReduce);
    if (read)
        read->warnings = warnings + read->warnings;
    return read;
}

const PlanForm& explainTextForm() {
    static const PlanForm form{
        "explain", [](const QString& text) { return ExplainFinder().find(explain::headingsIn(text)); },
        readPlanText};
    return form;
}

} // namespace pigscope
