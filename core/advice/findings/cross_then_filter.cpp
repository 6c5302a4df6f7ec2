#include "core/advice/edits/written_join.h"
#include "core/advice/relation_facts.h"
#include "core/describe/expression_text.h"
#include "core/latin/binding/expressions.h"
#include "core/passes/logical/rewriting.h"

namespace pigscope::advice {
namespace {

/// One side of an equality, over the columns of the one input that it reads.
struct KeyPart {
    qsizetype input = 0;
    Operator expression;
    /// With another value for a parameter, the key may be another.
    bool restsOnParameter = false;
};

QList<const Operator*> conjunctsOf(const Operator& condition) {
    const auto* binary = condition.as<ops::Binary>();
    if (!binary || binary->op != ops::BinaryOperator::And)
        return {&condition};
    return conjunctsOf(condition.inputs.first()) + conjunctsOf(condition.inputs.last());
}

class CrossSides {
public:
    CrossSides(const Workload& workload, const Relation& cross) : m_workload(workload), m_cross(cross) {}

    /// The equalities that every row of the cross must meet, in the filters that it goes through.
    QList<std::pair<KeyPart, KeyPart>> equalities() {
        QList<std::pair<KeyPart, KeyPart>> found;
        m_columns = latin::columnOperators(m_cross.op.schema);
        for (const Relation* next = onlyReaderOf(m_cross); next; next = onlyReaderOf(*next)) {
            m_restsOnParameter = m_restsOnParameter || m_workload.restsOnParameter(*next);
            if (next->kind == RelationKind::Filter) {
                for (const Operator* test : conjunctsOf(next->op.nested.first()))
                    addEquality(*test, found);
            } else if (next->kind == RelationKind::ForEach && !hasFlatten(*next) &&
                       next->width() == next->op.nested.size()) {
                Pipeline columns;
                for (const Operator& item : next->op.nested) {
                    const std::optional<int> column = latin::plainColumn(item);
                    columns << (column ? m_columns.value(*column) : Operator());
                }
                m_columns = columns;
            } else {
                break;
            }
        }
        return found;
    }

private:
    [[nodiscard]] const Relation* onlyReaderOf(const Relation& relation) const {
        const QList<RelationId> readers = m_workload.readersOf(relation);
        const auto isFirst = [&](RelationId id) {
            return StatementKey(m_workload.written[id]) == StatementKey(m_workload.written[readers.first()]);
        };
        return !readers.isEmpty() && std::ranges::all_of(readers, isFirst)
                   ? &m_workload.written[readers.first()]
                   : nullptr;
    }

    void addEquality(const Operator& test, QList<std::pair<KeyPart, KeyPart>>& found) const {
        // Two tuples with a null in them are equal to a FILTER, and not to a JOIN.
        if (!test.is<ops::Binary>() || test.as<ops::Binary>()->op != ops::BinaryOperator::Equal ||
            isComplex(test.inputs.first().type) || !latin::isPure(test))
            return;
        const std::optional<KeyPart> left = partOf(test.inputs.first());
        const std::optional<KeyPart> right = partOf(test.inputs.last());
        if (left && right && left->input != right->input)
            found << (left->input < right->input ? std::pair(*left, *right) : std::pair(*right, *left));
    }

    [[nodiscard]] std::optional<KeyPart> partOf(Operator expression) const {
        QSet<qsizetype> inputs;
        bool isTraced = latin::columnsRead({expression}).has_value();
        latin::editColumnReads(expression, [&](Operator& read) {
            std::optional<int> column =
                latin::plainColumn(m_columns.value(latin::plainColumn(read).value_or(-1)));
            isTraced = isTraced && column;
            qsizetype input = 0;
            for (; column && *column >= m_workload.inputOf(m_cross, input).width(); ++input)
                *column -= static_cast<int>(m_workload.inputOf(m_cross, input).width());
            inputs << input;
            read.kind = ops::Project{
                .columns = {column.value_or(0)},
                .names = {columnText(m_workload.inputOf(m_cross, input).op.schema, column.value_or(0))}};
        });
        return isTraced && inputs.size() == 1
                   ? std::optional(KeyPart{*inputs.begin(), expression, m_restsOnParameter})
                   : std::nullopt;
    }

    const Workload& m_workload;
    const Relation& m_cross;
    /// The cross's column behind each column of the statement at hand, where there is one.
    Pipeline m_columns;
    bool m_restsOnParameter = false;
};

QString keyPartText(const Operator& expression) {
    return expression.is<ops::Cast>()
               ? phrase("(%1)%2", expression.type, keyPartText(expression.inputs.first()))
               : expressionText(expression);
}

/// Whether a JOIN on it is sure to give what the FILTER did. It is computed for every row, and from the plan's
/// text, which has no cast, parameter or DEFINE.
bool isWritable(const KeyPart& part) {
    return equalsExactly(part.expression) && !part.restsOnParameter && cannotFail(part.expression) &&
           std::ranges::all_of(operatorsOf(underCasts(part.expression)), [](const Operator* op) {
               return op->is<ops::Project>() || op->is<ops::Call>() || op->is<ops::Binary>();
           });
}

QList<Proposal> joiningInstead(const Workload& workload, const Relation& cross,
                               const QList<std::pair<KeyPart, KeyPart>>& equalities) {
    const std::optional<WrittenStatement> statement = workload.script.statementAt(cross.op.source);
    if (!statement || cross.inputs.size() != 2 || WrittenJoin(*statement).inputs.size() != 2)
        return {};
    QStringList left;
    QStringList right;
    for (const auto& [one, other] : equalities) {
        if (isWritable(one) && isWritable(other)) {
            left << keyPartText(one.expression);
            right << keyPartText(other.expression);
        }
    }
    if (left.isEmpty())
        return {};
    const WrittenJoin written(*statement);
    return {{"Write a JOIN in place of the CROSS",
             {statement->replacing({statement->verb(), statement->verb() + 1}, statement->cased("JOIN")),
              statement->inserting(written.inputs[0].relation.end, statement->cased(" BY %1", keyText(left))),
              statement->inserting(written.inputs[1].relation.end, statement->cased(" BY %1", keyText(right)))},
             &Work::rowsShuffled,
             "The FILTER stays, and its test of the key now always holds."}};
}

QList<Suspicion> findFilteredCrosses(const Workload& workload) {
    QList<Suspicion> found;
    for (const RelationId id : workload.relations(RelationKind::Cross)) {
        const Relation& cross = workload.written[id];
        const QList<std::pair<KeyPart, KeyPart>> equalities = CrossSides(workload, cross).equalities();
        if (equalities.isEmpty())
            continue;
        const auto& [left, right] = equalities.first();
        Finding finding = findingAt(cross.op, Severity::Warning, Basis::Script);
        finding.title = statementName("Cross", cross.op.alias) +
                        " makes every pair of rows, and a filter keeps those with equal keys";
        finding.reason = phrase(
            "Pig does not turn a CROSS into a JOIN, so the work grows with the rows of %1 times those of %2.",
            cross.inputNames[left.input], cross.inputNames[right.input]);
        finding.remedy = phrase("JOIN %1 and %2, each BY its side of the equality.",
                                cross.inputNames[left.input], cross.inputNames[right.input]);
        if (cross.inputs.size() > 2)
            finding.remedy += " Then JOIN or CROSS the result with the other inputs.";
        found << Suspicion{finding, joiningInstead(workload, cross, equalities)};
    }
    return found;
}

} // namespace

const Rule& crossThenFilter() {
    static const Rule rule{"cross-then-filter", "A cross does the work of a join", Severity::Warning, R"(
A database turns a cross product with an equality into a join. Pig does not: it makes every pair of rows, and then filters them.
The finding is silent where the equality is only one side of an `OR`, or where another statement needs all the pairs.

```diff
- pairs = CROSS users, cities;
+ pairs = JOIN users BY city, cities BY city;
  near = FILTER pairs BY users::city == cities::city AND uid > 5;
```
)",
                           findFilteredCrosses};
    return rule;
}

} // namespace pigscope::advice
