#pragma once

#include "core/passes/logical/logical_trace.h"
#include "core/passes/logical/pig_rules.h"

#include <set>

#include <QSet>

namespace pigscope {

using latin::LogicalPlan;
using latin::Relation;
using latin::RelationId;
using latin::RelationKind;

/// One input of one relation.
struct Inlet {
    RelationId reader = 0;
    qsizetype index = 0;
};

/// What a logical rule is written with: the plan, the ways to change it, and words for its parts.
/// A relation that moves is added anew, so that a picture shows it leave one place and reach another.
class Rewriting {
public:
    Rewriting(LogicalTrace& trace, QList<PigRule> off, ConstantEvaluator evaluate);

    [[nodiscard]] bool runs(PigRule rule) const { return !m_off.contains(rule); }
    [[nodiscard]] Result<Operator> valueOf(const Operator& expression) const { return m_evaluate(expression); }

    [[nodiscard]] const LogicalPlan& plan() const { return m_trace.result; }
    const Relation& operator[](RelationId id) const { return plan()[id]; }
    [[nodiscard]] RelationId source(const Inlet& inlet) const {
        return plan()[inlet.reader].inputs[inlet.index];
    }
    /// Where the rows go, of any relation but a Split or a Store.
    [[nodiscard]] Inlet outlet(RelationId id) const { return m_outlets.value(id); }
    [[nodiscard]] bool wasTakenOut(RelationId id) const { return !m_outlets.contains(id); }

    /// As the script has them, and then those that were added. What a later batch repeats was added.
    [[nodiscard]] QList<RelationId> all(RelationKind kind) const;
    /// In the order in which Pig's rules meet them: breadth first from the stores, and then those that Pig
    /// added.
    [[nodiscard]] QList<RelationId> forEachesUpwards() const;

    /// For anything but its inputs.
    Relation& edit(RelationId id);
    /// Puts a relation of one input between the inlet and its source.
    RelationId insert(Relation relation, const Inlet& inlet);
    /// The same for one that was taken out.
    void putBack(RelationId id, const Inlet& inlet);
    /// Its reader gets the rows of its one input.
    void takeOut(RelationId id);

    /// A decision on the relation, with the outcome that its findings lead to. What stays where it is does so
    /// to keep the rows right, so it is no candidate.
    [[nodiscard]] Decision judge(RelationId target, QList<Finding> findings) const;
    /// Ends a step, which holds every change since the last.
    void record(const Decision& decision);

    [[nodiscard]] Evidence at(RelationId id) const;
    /// `JOIN “j”`, `the LIMIT of line 4`, `the cast of “web”`.
    [[nodiscard]] QString name(RelationId id) const;

private:
    void connect(RelationId source, const Inlet& inlet);

    LogicalTrace& m_trace;
    QList<PigRule> m_off;
    ConstantEvaluator m_evaluate;
    QHash<RelationId, Inlet> m_outlets;
    std::set<RelationId> m_changed;
    Plan m_noPlan;
};

[[nodiscard]] bool anyBlocks(const QList<Finding>& findings);
/// "… stays below …. The reason. (criterion)", for a part of a rewrite that went no further.
QString stopNote(const QString& lead, const QList<Finding>& findings);
/// As many as can be read, each once, and a count of the rest.
QStringList someNotes(QStringList notes);
/// With a capital letter.
QString asSentence(QString text);

const QList<bool>& flattensOf(const Relation& forEach);
bool hasFlatten(const Relation& relation);
const Operator& underCasts(const Operator& expression);
/// The first call whose value may differ for the same row, if there is one.
const Operator* unrepeatableCall(const Pipeline& expressions);

} // namespace pigscope
