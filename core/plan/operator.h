#pragma once

#include "core/base/diagnostic.h"
#include "core/plan/operator_kinds.h"

#include <functional>

namespace pigscope {

/// How sure Pigscope is of a part of a plan that it rebuilt from before Pig's rewrites.
enum class Provenance {
    /// It is in the input, or was made from the input by a rule.
    Given,
    /// Put back from the physical section.
    Recovered,
    /// The input does not show it: Pigscope worked it out.
    Inferred,
};

/// Where an operator or a stage came from, so that a diff never has to guess.
template <typename IdType>
struct Lineage {
    /// What it was cloned or fused from, or made in place of. Empty for an original.
    QList<IdType> origins;
    Provenance provenance = Provenance::Given;
};

/// An operator and everything upstream of it in its stage. Copies are cheap: the lists are shared until
/// written.
struct Operator {
    OperatorKind kind;
    OperatorId id;
    QString alias;
    DataType type = DataType::Unknown;
    QList<Operator> inputs;
    /// The last operator of each nested plan.
    QList<Operator> nested;
    /// The stages at the far end of the Tez edges that it uses. A writer names a vertex, never the group
    /// between; a reader names the group.
    QList<StageId> readsFrom;
    QList<StageId> writesTo;
    Schema schema;
    SourceLocation source;
    Lineage<OperatorId> lineage;

    template <typename Kind>
    [[nodiscard]] bool is() const {
        return std::holds_alternative<Kind>(kind);
    }
    template <typename Kind>
    [[nodiscard]] const Kind* as() const {
        return std::get_if<Kind>(&kind);
    }
    template <typename Kind>
    [[nodiscard]] Kind* as() {
        return std::get_if<Kind>(&kind);
    }

    /// Whether its nested plans are branches that carry rows on, rather than expressions.
    [[nodiscard]] bool hasBranches() const { return is<ops::Split>() || is<ops::Demux>(); }
    /// Whether it makes rows without an input in its own stage.
    [[nodiscard]] bool isSource() const;
    [[nodiscard]] bool isPackage(ops::Packager packager) const;
};

/// The operators of a map, combine, reduce or vertex plan, held by their leaves. There is nearly always one.
using Pipeline = QList<Operator>;

enum class Reach {
    /// The operators that rows flow through, branches included.
    Rows,
    /// Those, and all that is in their nested plans.
    Everything,
};

/// The operators in the order of the data: inputs, then the operator, then its nested plans.
/// The pointers are good for as long as the pipeline, or an unchanged copy of it, lives.
QList<const Operator*> operatorsOf(const Operator& leaf, Reach reach = Reach::Rows);
QList<const Operator*> operatorsOf(const Pipeline& pipeline, Reach reach = Reach::Rows);

template <typename Kind, typename Operators>
QList<const Operator*> operatorsOfKind(const Operators& operators, Reach reach = Reach::Rows) {
    QList<const Operator*> found = operatorsOf(operators, reach);
    found.removeIf([](const Operator* op) { return !op->template is<Kind>(); });
    return found;
}

/// Lets `edit` change or replace each operator, after its inputs and nested plans have had their turn.
void editOperators(Operator& leaf, Reach reach, const std::function<void(Operator&)>& edit);
void editOperators(Pipeline& pipeline, Reach reach, const std::function<void(Operator&)>& edit);

/// The operator that takes the rows of `producer`, if any.
const Operator* consumerOf(const Pipeline& pipeline, const Operator& producer);

/// Where the chain of first inputs begins.
const Operator& rootOf(const Operator& leaf);
Operator& rootOf(Operator& leaf);

/// A deep copy with new ids, in which every operator knows its original.
Operator cloned(const Operator& leaf, IdSource& ids);

/// Gives an id to each operator that has none.
void assignIds(Operator& leaf, IdSource& ids);

/// For `std::visit` with one lambda for each kind.
template <typename... Cases>
struct Overloaded : Cases... {
    using Cases::operator()...;
};
template <typename... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

} // namespace pigscope
