// Rows past a LIMIT are wasted work. The rule takes it above FOREACHes, into sorts, and into the inputs of a
// UNION or a CROSS.

#include "core/base/wording.h"
#include "core/latin/source/script_limits.h"
#include "core/passes/logical/logical_pass.h"
#include "core/passes/logical/rewriting.h"
#include "core/passes/pipeline.h"
#include "core/passes/rule.h"

namespace pigscope {
namespace {

std::optional<qint64> countOf(const Relation& relation) {
    return relation.kind == RelationKind::Limit ? relation.op.as<ops::Limit>()->count : std::nullopt;
}

/// A LIMIT, and the step that it reads.
struct LimitPassage {
    const Rewriting& script;
    RelationId limit;
    RelationId step = script.source({limit, 0});

    [[nodiscard]] QList<Evidence> both() const { return {script.at(limit), script.at(step)}; }

    /// The Split that the rows come from, if the step is one or a branch of one.
    [[nodiscard]] std::optional<RelationId> fork() const {
        RelationId id = step;
        if (script[id].kind == RelationKind::Filter && script[id].pinned)
            id = script[id].inputs.first();
        if (script[id].narrowsBranch)
            id = script[id].inputs.first();
        return script[id].kind == RelationKind::Split ? std::optional(id) : std::nullopt;
    }
};

Finding stepKeepsRows(const LimitPassage& it) {
    const QString name = it.script.name(it.step);
    if (it.fork())
        return doesNotApply("The rows come from a fork.");
    switch (it.script[it.step].kind) {
    case RelationKind::ForEach:
    case RelationKind::Order:
    case RelationKind::Limit:
    case RelationKind::Union:
    case RelationKind::Cross:
        return holds(phrase("The count can be kept to in %1, or before it.", name), it.both());
    case RelationKind::Load:
        return fails(phrase("The rows come straight from %1.", name),
                     "Nothing to fix: no LIMIT can be earlier.", it.both());
    default:
        return fails(phrase("Only after %1 is it known how many rows of its input are needed.", name),
                     "If any rows of the input will do, write the LIMIT before it.", it.both());
    }
}

Finding noFlattenAbove(const LimitPassage& it) {
    if (it.script[it.step].kind != RelationKind::ForEach || it.fork())
        return doesNotApply("The step above is not a FOREACH.");
    if (!hasFlatten(it.script[it.step]))
        return holds(asSentence(phrase("%1 gives one row for each row.", it.script.name(it.step))), it.both());
    return fails(
        asSentence(phrase("%1 flattens, so a row may give many rows or none.", it.script.name(it.step))),
        "Nothing to fix.", it.both());
}

Finding constantCount(const LimitPassage& it) {
    const Relation& step = it.script[it.step];
    if (step.kind == RelationKind::ForEach && !it.fork())
        return doesNotApply("Any count can go above a FOREACH.");
    if (countOf(it.script[it.limit]))
        return holds("The count is a number.", {it.script.at(it.limit)});
    return fails("The count is an expression, which has a value only when the script runs.",
                 "Write the number itself, or pass it in as a parameter.", it.both());
}

Finding sharedSortWhole(const LimitPassage& it) {
    const std::optional<RelationId> fork = it.fork();
    if (!fork)
        return doesNotApply("Nothing else reads the rows.");
    const RelationId shared = it.script.source({*fork, 0});
    if (it.script[shared].kind != RelationKind::Order)
        return fails(phrase("Other statements read %1 too, and need all its rows.", it.script.name(shared)),
                     "Nothing to fix.", it.both());
    const RelationId branch =
        it.step == *fork || it.script[it.step].narrowsBranch ? it.step : it.script.source({it.step, 0});
    if (branch == *fork)
        return holds(phrase("The shared rows come straight from %1, so this reader can sort them again.",
                            it.script.name(shared)),
                     it.both());
    return fails(
        phrase("Column pruning has put a FOREACH between %1 and the LIMIT, so Pig does not see the sort. "
               "The rows that it keeps may not be the first.",
               it.script.name(shared)),
        "Give the LIMIT an ORDER of its own.", it.both());
}

const Checks<LimitPassage>& limitChecks() {
    static const Checks<LimitPassage> checks = {
        {{"step-keeps-rows", "The step above drops and groups no rows",
          "A FILTER, a GROUP, a JOIN or a DISTINCT could give too few rows, or other ones."},
         stepKeepsRows},
        {{"no-flatten-above", "The FOREACH above does not flatten",
          "It would no longer be the count of the result."},
         noFlattenAbove},
        {{"constant-count", "The count is a number", "A sort or a copy of the LIMIT takes a number."},
         constantCount},
        {{"shared-sort-whole", "Shared rows come whole from an ORDER",
          "The other readers need every row, so only a second sort can take the LIMIT."},
         sharedSortWhole},
    };
    return checks;
}

void tighten(std::optional<qint64>& count, qint64 to) {
    count = std::min(to, count.value_or(to));
}

/// Takes one LIMIT statement to its places.
///
/// Pig runs the rule for 100 rounds, a step in each. A LIMIT stays below a union, and gives each input that
/// does not end in one a new copy. So copies keep coming, and where the last ones are after round 100 shapes
/// the plan.
class LimitMove {
public:
    /// Unions multiply limits. The rewrite is optional, so it stops once `effort` is spent.
    LimitMove(Rewriting& script, RelationId limit, qsizetype& effort)
        : m_script(script), m_firstNew(script.plan().size()), m_own(limit), m_moving{limit}, m_effort(effort) {}

    void run(Decision& decision) {
        constexpr int pigRounds = 100;
        QList<std::pair<RelationId, int>> twoRoundsAgo;
        for (int round = 1; round <= pigRounds && !m_moving.isEmpty() && (round == 1 || m_effort > 0);
             ++round) {
            m_seen.clear();
            for (const RelationId limit : std::exchange(m_moving, {}))
                advance(limit);
            m_moving << std::exchange(m_arrived, {});
            // From then on, every second round leaves the same plan.
            if (round % 2 == 0 && twoRoundsAgo == places())
                break;
            if (round % 2 == 0)
                twoRoundsAgo = places();
        }
        if (m_copies)
            m_notes << "Pig copies the LIMIT in every round of the rule, so an input can end up with two.";
        decision.notes = someNotes(m_notes);
        decision.pigDefects = m_defects;
    }

private:
    /// Of each limit that still moves: the step above it, and how many limits are between them.
    [[nodiscard]] QList<std::pair<RelationId, int>> places() const {
        QList<std::pair<RelationId, int>> all;
        for (RelationId id : m_moving) {
            int between = 0;
            for (; m_script[id].kind == RelationKind::Limit; ++between)
                id = m_script[id].inputs.first();
            all.emplace_back(id, between);
        }
        std::ranges::sort(all);
        return all;
    }

    void advance(RelationId id) {
        if (m_seen.contains(id) || m_gone.contains(id))
            return;
        m_seen << id;
        --m_effort;
        const LimitPassage passage{m_script, id};
        const Relation& step = m_script[passage.step];
        const qint64 count = countOf(m_script[id]).value_or(0);
        if (const QList<Finding> findings = evaluate(limitChecks(), passage); anyBlocks(findings)) {
            m_notes << stopNote("it stops below " + m_script.name(passage.step), findings);
        } else if (const std::optional<RelationId> fork = passage.fork()) {
            sortAgain(id, m_script[m_script.source({*fork, 0})], count);
        } else if (step.kind == RelationKind::ForEach) {
            moveAbove(id, passage.step);
        } else if (step.kind == RelationKind::Order) {
            if (id >= m_firstNew)
                m_notes << phrase("It merges into %1.", m_script.name(passage.step));
            tighten(m_script.edit(passage.step).op.as<ops::Sort>()->limit, count);
            remove(id);
        } else if (step.kind == RelationKind::Limit) {
            lower(passage.step, count);
            if (id == m_own && !countOf(step))
                noteLoss(passage.step);
            remove(id);
        } else {
            copyIntoInputs(id, passage.step, count);
        }
    }

    /// Pig merges it as into any other LIMIT, and of the two counts keeps the one that is not known yet.
    void noteLoss(RelationId earlier) {
        m_defects << avoidedWithout(
            PigRule::LimitOptimizer,
            {.effect = PigDefect::Effect::OtherRows,
             .statement = m_script[m_own].op.source,
             .cause = phrase("it drops this LIMIT, because the count of %1 is an expression",
                             m_script.name(earlier)),
             .wayRound = "Write that count as a number"});
    }

    void remove(RelationId id) {
        m_script.takeOut(id);
        m_gone << id;
    }

    /// A limit that has a smaller count has to hand that on to its own copies.
    void lower(RelationId limit, qint64 count) {
        if (countOf(m_script[limit]) > count) {
            m_script.edit(limit).op.kind = ops::Limit{count};
            m_arrived << limit;
        }
    }

    void moveAbove(RelationId id, RelationId forEach) {
        if (id < m_firstNew) {
            remove(id);
            const bool isOwn = id == m_own;
            id = m_script.insert(m_script[id], {forEach, 0});
            m_own = isOwn ? id : m_own;
        } else {
            m_script.takeOut(id);
            m_script.putBack(id, {forEach, 0});
        }
        m_script.edit(id).op.schema = m_script[m_script.source({id, 0})].op.schema;
        m_arrived << id;
    }

    /// The shared rows lose their order on the way. Pig's second sort has no alias and no PARALLEL.
    void sortAgain(RelationId id, Relation sort, qint64 count) {
        sort.op.alias.clear();
        sort.op.source = m_script[id].op.source;
        sort.op.as<ops::Sort>()->limit = count;
        sort.parallel.reset();
        m_script.insert(sort, {id, 0});
        remove(id);
    }

    void copyIntoInputs(RelationId id, RelationId step, qint64 count) {
        const Operator& limit = m_script[id].op;
        for (qsizetype index = 0; index < m_script[step].inputs.size(); ++index) {
            const RelationId input = m_script.source({step, index});
            if (m_script[input].kind == RelationKind::Limit) {
                lower(input, count);
                continue;
            }
            const Operator copy{
                .kind = limit.kind, .schema = m_script[input].op.schema, .source = limit.source};
            m_arrived << m_script.insert({RelationKind::Limit, copy}, {step, index});
            m_copies = true;
        }
        m_effort -= m_script[step].inputs.size();
        m_moving << id;
    }

    Rewriting& m_script;
    RelationId m_firstNew;
    /// The statement's own LIMIT, as opposed to its copies.
    RelationId m_own;
    /// In Pig's order: a limit that moves or is made in one round comes last in the next.
    QList<RelationId> m_moving;
    QList<RelationId> m_arrived;
    QSet<RelationId> m_seen;
    QSet<RelationId> m_gone;
    qsizetype& m_effort;
    QStringList m_notes;
    QList<PigDefect> m_defects;
    bool m_copies = false;
};

QString limitHeadline(const LimitPassage& it, bool moves) {
    const RelationKind step = it.script[it.step].kind;
    const char* pattern = !moves                          ? "%1 stays below %2"
                          : it.fork()                     ? "%1 becomes a second sort, below %2"
                          : step == RelationKind::ForEach ? "%1 moves above %2"
                          : step == RelationKind::Order || step == RelationKind::Limit
                              ? "%1 merges into %2"
                              : "%1 is copied into the inputs of %2";
    return asSentence(phrase(pattern, it.script.name(it.limit), it.script.name(it.step)));
}

bool limitsASort(const Operator& op) {
    return op.is<ops::Limit>() && op.as<ops::Limit>()->count && !op.inputs.isEmpty() &&
           op.inputs.first().is<ops::Sort>();
}

void mergeNestedLimits(Rewriting& script, RelationId id) {
    if (std::ranges::none_of(operatorsOf(script[id].op.nested, Reach::Everything),
                             [](const Operator* op) { return limitsASort(*op); }))
        return;
    QList<Finding> findings = {holds("The nested LIMIT follows a nested ORDER.", {script.at(id)}),
                               doesNotApply("The step above is not a FOREACH."),
                               holds("The count is a number.", {script.at(id)}),
                               doesNotApply("The rows are those of one bag.")};
    for (qsizetype at = 0; at < findings.size(); ++at)
        findings[at].criterion = &limitChecks()[at].criterion;
    Decision decision = script.judge(id, findings);
    decision.headline = phrase("The LIMIT in %1 merges into its ORDER", script.name(id));

    editOperators(script.edit(id).op.nested, Reach::Everything, [](Operator& op) {
        if (!limitsASort(op))
            return;
        Operator sort = op.inputs.first();
        tighten(sort.as<ops::Sort>()->limit, op.as<ops::Limit>()->count.value_or(0));
        op = sort;
    });
    script.record(decision);
}

class LimitPushdown final : public LogicalPass {
public:
    LimitPushdown()
        : LogicalPass("limit-pushdown", "Move limits up",
                      "Takes a LIMIT above FOREACHes, into sorts and into a union's inputs.",
                      {PigRule::LimitOptimizer, PigRule::NestedLimitOptimizer}) {}

    [[nodiscard]] QList<const Criterion*> criteria() const override { return criteriaOf(limitChecks()); }

    void rewrite(Rewriting& script) const override {
        qsizetype effort = latin::maxRelations * 10;
        for (const RelationId id :
             script.runs(PigRule::LimitOptimizer) ? script.all(RelationKind::Limit) : QList<RelationId>()) {
            // One that a later batch repeats comes after the LIMITs below it, which may have taken it along.
            if (script.wasTakenOut(id))
                continue;
            const LimitPassage passage{script, id};
            Decision decision = script.judge(id, evaluate(limitChecks(), passage));
            decision.headline = limitHeadline(passage, decision.rewrites());
            if (decision.rewrites())
                LimitMove(script, id, effort).run(decision);
            script.record(decision);
        }
        for (const RelationId id : script.runs(PigRule::NestedLimitOptimizer)
                                       ? script.all(RelationKind::ForEach)
                                       : QList<RelationId>())
            mergeNestedLimits(script, id);
    }
};

} // namespace

const LogicalPass& limitPushdown() {
    static const LimitPushdown pass;
    return pass;
}

} // namespace pigscope
