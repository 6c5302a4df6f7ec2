#include "core/passes/logical/rewriting.h"

#include "core/base/wording.h"
#include "core/latin/binding/expressions.h"
#include "core/passes/logical/statement_plan.h"
#include "core/passes/rule.h"

namespace pigscope {

Rewriting::Rewriting(LogicalTrace& trace, QList<PigRule> off, ConstantEvaluator evaluate)
    : m_trace(trace), m_off(std::move(off)), m_evaluate(std::move(evaluate)) {
    for (const RelationId id : plan().inOrder()) {
        for (qsizetype index = 0; index < plan()[id].inputs.size(); ++index)
            m_outlets[source({id, index})] = {id, index};
    }
}

QList<RelationId> Rewriting::all(RelationKind kind) const {
    QList<RelationId> ids;
    for (auto outlet = m_outlets.begin(); outlet != m_outlets.end(); ++outlet) {
        if (plan()[outlet.key()].kind == kind)
            ids << outlet.key();
    }
    std::ranges::sort(ids);
    return ids;
}

QList<RelationId> Rewriting::forEachesUpwards() const {
    QList<RelationId> queue = plan().stores;
    QList<bool> seen(plan().size(), false);
    for (qsizetype next = 0; next < queue.size(); ++next) {
        for (RelationId need : plan().needsOf(plan()[queue[next]])) {
            while (plan()[need].implied)
                need = source({need, 0});
            if (!std::exchange(seen[need], true))
                queue << need;
        }
    }
    queue.removeIf([&](RelationId id) { return plan()[id].kind != RelationKind::ForEach; });
    QList<RelationId> added = all(RelationKind::ForEach);
    added.removeIf([&](RelationId id) { return !plan()[id].implied; });
    return queue + added;
}

Relation& Rewriting::edit(RelationId id) {
    m_changed.insert(id);
    return m_trace.result[id];
}

void Rewriting::connect(RelationId source, const Inlet& inlet) {
    edit(inlet.reader).inputs[inlet.index] = source;
    m_outlets[source] = inlet;
}

RelationId Rewriting::insert(Relation relation, const Inlet& inlet) {
    const RelationId id = m_trace.result.add(std::move(relation));
    putBack(id, inlet);
    return id;
}

void Rewriting::putBack(RelationId id, const Inlet& inlet) {
    edit(id).inputs.resize(1);
    connect(source(inlet), {id, 0});
    connect(id, inlet);
}

void Rewriting::takeOut(RelationId id) {
    connect(source({id, 0}), m_outlets.take(id));
}

Decision Rewriting::judge(RelationId target, QList<Finding> findings) const {
    const Relation& relation = plan()[target];
    const bool stays = anyBlocks(findings);
    const bool isAssumed = !stays && std::ranges::count(findings, Status::Unknown, &Finding::status) > 0;
    return {.pass = m_trace.runs.last().pass,
            .target = at(target).stage,
            .subject =
                aliasOf(relation).isEmpty() ? phrase("line %1", relation.op.source.line) : aliasOf(relation),
            .source = relation.op.source,
            .outcome = stays ? Outcome::Blocked : Outcome::Applied,
            .assumed = isAssumed,
            .candidate = !stays,
            .findings = std::move(findings)};
}

void Rewriting::record(const Decision& decision) {
    for (const RelationId id : std::exchange(m_changed, {}))
        m_trace.changes.emplace_back(id, plan()[id]);
    m_trace.marks.last() << m_trace.changes.size();
    m_trace.runs.last().steps << Step{decision, m_noPlan, m_noPlan};
}

Evidence Rewriting::at(RelationId id) const {
    return {boxOf(plan(), id), Operator{.id = rowOf(id), .source = plan()[id].op.source}};
}

QString Rewriting::name(RelationId id) const {
    const Relation& relation = plan()[id];
    const QString alias = aliasOf(relation);
    const QString which =
        alias.isEmpty() ? phrase("line %1", relation.op.source.line) : inQuotes(oneLine(alias, 40));
    if (!relation.implied) {
        const QString keyword = keywordOf(relation);
        return alias.isEmpty() ? phrase("the %1 of %2", keyword, which) : keyword + ' ' + which;
    }
    if (relation.kind == RelationKind::Split)
        return "the fork after " + which;
    const bool casts = std::ranges::any_of(relation.op.nested, &Operator::is<ops::Cast>);
    return casts &&
                   std::ranges::all_of(relation.op.nested,
                                       [](const Operator& item) { return underCasts(item).is<ops::Project>(); })
               ? "the cast of " + which
               : "the FOREACH that Pig adds for " + which;
}

bool anyBlocks(const QList<Finding>& findings) {
    return std::ranges::any_of(findings, &Finding::blocks);
}

QString stopNote(const QString& lead, const QList<Finding>& findings) {
    const Finding& obstacle = *std::ranges::find_if(findings, &Finding::blocks);
    return asSentence(phrase("%1 (%2). %3", lead, obstacle.criterion->id, obstacle.reason));
}

QStringList someNotes(QStringList notes) {
    constexpr qsizetype most = 30;
    notes.removeDuplicates();
    return notes.size() <= most
               ? notes
               : notes.first(most) << phrase("There are %1 more like these.", notes.size() - most);
}

QString asSentence(QString text) {
    return text.replace(0, 1, text.left(1).toUpper());
}

const QList<bool>& flattensOf(const Relation& forEach) {
    return forEach.op.as<ops::ForEach>()->flattens;
}

bool hasFlatten(const Relation& relation) {
    return relation.kind == RelationKind::ForEach && flattensOf(relation).contains(true);
}

const Operator& underCasts(const Operator& expression) {
    return expression.is<ops::Cast>() ? underCasts(expression.inputs.first()) : expression;
}

const Operator* unrepeatableCall(const Pipeline& expressions) {
    for (const Operator* call : operatorsOfKind<ops::Call>(expressions, Reach::Everything)) {
        // Pig moves an ASSERT like any other filter.
        if (!latin::isPure({.kind = call->kind}) && call->as<ops::Call>()->function.shortName() != "Assert")
            return call;
    }
    return nullptr;
}

} // namespace pigscope
