// Two FOREACHes in a row build a row only to take it apart again. The rule makes them one.

#include "core/base/wording.h"
#include "core/describe/expression_text.h"
#include "core/latin/binding/expressions.h"
#include "core/passes/logical/logical_pass.h"
#include "core/passes/logical/rewriting.h"
#include "core/passes/pipeline.h"
#include "core/passes/rule.h"

namespace pigscope {
namespace {

struct ForEachPair {
    const Rewriting& script;
    RelationId first;
    RelationId second;
};

Finding firstDoesNotFlatten(const ForEachPair& it) {
    if (!hasFlatten(it.script[it.first]))
        return holds("The first gives one row for each row.", {it.script.at(it.first)});
    return fails(asSentence(phrase("%1 flattens, so the second works on other rows than it reads.",
                                   it.script.name(it.first))),
                 "Nothing to fix.", {it.script.at(it.first)});
}

Finding firstHasNoAs(const ForEachPair& it) {
    if (!it.script[it.first].declared.contains(true))
        return holds("The first declares no schema.", {it.script.at(it.first)});
    return fails(asSentence(phrase("%1 declares names or types with AS.", it.script.name(it.first))),
                 "Nothing to fix: the second FOREACH costs little.", {it.script.at(it.first)});
}

Finding secondHasNoBlock(const ForEachPair& it) {
    const auto worksOnRows = [](const Operator* op) {
        return op->is<ops::Project>() && op->as<ops::Project>()->fromRelation;
    };
    if (std::ranges::none_of(operatorsOf(it.script[it.second].op.nested), worksOnRows))
        return holds("The second has only expressions.", {it.script.at(it.second)});
    return fails(asSentence(phrase("%1 filters, sorts or otherwise works on a bag in its block.",
                                   it.script.name(it.second))),
                 "Nothing to fix.", {it.script.at(it.second)});
}

Finding computedOnce(const ForEachPair& it) {
    // Merging a long chain must not build one expression too deep to walk.
    constexpr qsizetype largestItem = 200;
    const Pipeline& items = it.script[it.first].op.nested;
    const QList<Evidence> both = {it.script.at(it.first), it.script.at(it.second)};
    const std::optional<QList<int>> read = latin::columnsRead(it.script[it.second].op.nested);
    if (hasFlatten(it.script[it.first]))
        return doesNotApply("The first one's columns are not its items.");
    if (!read || std::ranges::any_of(*read, [&](int column) { return column >= items.size(); }))
        return fails("The second reads columns whose places are not known.", "Name the fields with AS.", both);
    if (std::ranges::any_of(items, [](const Operator& item) {
            return operatorsOf(item, Reach::Everything).size() >= largestItem;
        }))
        return fails("An expression of the first is too large for Pigscope to merge; Pig may.",
                     "Nothing to fix.", both);
    if (QSet<int>(read->begin(), read->end()).size() == read->size())
        return holds("The second reads no column twice.", both);
    if (std::ranges::all_of(items, [](const Operator& item) { return latin::plainColumn(item).has_value(); }))
        return holds("The second reads a column twice, but the first computes nothing.", both);
    return fails("The second reads a column twice, and the first computes or casts.",
                 "Nothing to fix: merged, the work could be done twice.", both);
}

const Checks<ForEachPair>& mergingChecks() {
    static const Checks<ForEachPair> checks = {
        {{"first-does-not-flatten", "The first does not flatten",
          "One FOREACH cannot compute on the rows that it flattens."},
         firstDoesNotFlatten},
        {{"first-has-no-as", "The first has no AS",
          "Its declared schema would have no place in the merged one."},
         firstHasNoAs},
        {{"second-has-no-block", "The second has no nested statement",
          "A nested statement reads a column, not an expression."},
         secondHasNoBlock},
        {{"computed-once", "Nothing would be computed twice",
          "Each read of a column becomes a copy of its expression."},
         computedOnce},
    };
    return checks;
}

Decision decideMerge(const ForEachPair& pair) {
    Decision decision = pair.script.judge(pair.second, evaluate(mergingChecks(), pair));
    decision.related = {pair.script.at(pair.first).stage};
    decision.headline = asSentence(phrase(decision.rewrites() ? "%1 merges into %2" : "%1 stays apart from %2",
                                          pair.script.name(pair.first), pair.script.name(pair.second)));
    return decision;
}

void mergeForEaches(Rewriting& script, RelationId first, RelationId second) {
    const Pipeline& items = script[first].op.nested;
    for (Operator& item : script.edit(second).op.nested)
        latin::editColumnReads(item,
                               [&](Operator& read) { read = items[read.as<ops::Project>()->columns.first()]; });
    script.takeOut(first);
}

class ForEachMerging final : public LogicalPass {
public:
    ForEachMerging()
        : LogicalPass("foreach-merging", "Merge Foreach", "Makes one FOREACH of two in a row.",
                      {PigRule::MergeForEach}) {}

    [[nodiscard]] QList<const Criterion*> criteria() const override { return criteriaOf(mergingChecks()); }

    /// Which two of three merge depends on the order, so it goes in rounds as Pig does. What a merge makes
    /// waits for the next round, and comes last in it.
    void rewrite(Rewriting& script) const override {
        QList<RelationId> firsts = script.forEachesUpwards();
        QList<Decision> apart;
        for (QList<RelationId> made = firsts; !made.isEmpty(); firsts << made) {
            made.clear();
            apart.clear();
            firsts = round(script, firsts, made, apart);
        }
        for (const Decision& decision : std::as_const(apart))
            script.record(decision);
    }

private:
    /// Gives those that may merge yet.
    static QList<RelationId> round(Rewriting& script, const QList<RelationId>& firsts, QList<RelationId>& made,
                                   QList<Decision>& apart) {
        QList<RelationId> waiting;
        QSet<RelationId> replaced;
        for (const RelationId first : firsts) {
            const RelationId second = script.outlet(first).reader;
            if (replaced.contains(first) || script[second].kind != RelationKind::ForEach ||
                script[first].narrowsBranch)
                continue;
            const Decision decision = decideMerge({script, first, second});
            if (!decision.rewrites()) {
                waiting << first;
                apart << decision;
                continue;
            }
            mergeForEaches(script, first, second);
            script.record(decision);
            if (!replaced.contains(second))
                made << second;
            replaced << second;
        }
        waiting.removeIf([&](RelationId id) { return replaced.contains(id); });
        return waiting;
    }
};

} // namespace

const LogicalPass& forEachMerging() {
    static const ForEachMerging pass;
    return pass;
}

} // namespace pigscope
