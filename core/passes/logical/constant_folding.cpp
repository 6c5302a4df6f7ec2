// An expression of constants is the same for every row. The rule works it out once.

#include "core/base/wording.h"
#include "core/describe/expression_text.h"
#include "core/functions/catalogue.h"
#include "core/latin/binding/expressions.h"
#include "core/passes/logical/logical_pass.h"
#include "core/passes/logical/rewriting.h"
#include "core/passes/pipeline.h"
#include "core/passes/rule.h"

namespace pigscope {
namespace {

struct ConstantExpression {
    Evidence statement;
    QString text;
    /// Null unless it is a call.
    const ops::Call* call = nullptr;
    /// Unset where it was not tried.
    std::optional<Result<Operator>> value;
};

bool readsOnlyConstants(const Operator& op) {
    return aboutOf(op.kind).role == ops::Role::Expression && !op.inputs.isEmpty() &&
           !latin::scalarStoreOf(op) && std::ranges::all_of(op.inputs, &Operator::is<ops::Constant>);
}

Finding foldableFunction(const ConstantExpression& it) {
    if (!it.call)
        return doesNotApply(phrase("%1 calls no function.", it.text));
    if (it.value)
        return holds(phrase("The function in %1 may run while Pig plans.", it.text), {it.statement});
    return fails(phrase("The function in %1 is not known to allow a call while Pig plans.", it.text),
                 "Write the value itself, or pass it in as a parameter.", {it.statement});
}

Finding constantValue(const ConstantExpression& it) {
    if (!it.value)
        return doesNotApply(phrase("%1 is not worked out.", it.text));
    if (*it.value)
        return holds(phrase("%1 is %2.", it.text, oneLine(expressionText(it.value->value()))), {it.statement});
    return fails(phrase("Pigscope gets no constant from %1: %2.", it.text, it.value->error().message),
                 "Check the expression. Pig works it out while it plans, and stops if that fails.",
                 {it.statement});
}

const Checks<ConstantExpression>& foldingChecks() {
    static const Checks<ConstantExpression> checks = {
        {{"foldable-function", "The function may run while planning",
          "A function may need the cluster, or give another value each time."},
         foldableFunction},
        {{"constant-value", "The expression has a value", "What fails leaves nothing to put in its place."},
         constantValue},
    };
    return checks;
}

void foldConstants(Rewriting& script, RelationId id) {
    Pipeline expressions = script[id].op.nested;
    if (std::ranges::none_of(operatorsOf(expressions, Reach::Everything),
                             [](const Operator* op) { return readsOnlyConstants(*op); }))
        return;

    QList<Finding> folded;
    QList<Finding> kept;
    QStringList notes;
    editOperators(expressions, Reach::Everything, [&](Operator& op) {
        if (!readsOnlyConstants(op))
            return;
        const QString text =
            op.is<ops::Cast>() ? phrase("(%1) %2", op.type, expressionText(op)) : expressionText(op);
        ConstantExpression it{script.at(id), oneLine(text), op.as<ops::Call>()};
        if (!it.call || functions::mayRunWhilePlanning(it.call->function))
            it.value = script.valueOf(op);
        const QList<Finding> findings = evaluate(foldingChecks(), it);
        (anyBlocks(findings) ? kept : folded) = findings;
        notes << (anyBlocks(findings) ? stopNote("one expression stays", findings) : findings.last().reason);
        if (it.value && *it.value)
            op = it.value->value();
    });

    Decision decision = script.judge(id, folded.isEmpty() ? kept : folded);
    decision.headline = asSentence(phrase(decision.rewrites() ? "%1 has its constants worked out once"
                                                              : "%1 works out its constants for each row",
                                          script.name(id)));
    if (decision.rewrites()) {
        decision.notes = someNotes(notes);
        script.edit(id).op.nested = expressions;
    }
    script.record(decision);
}

class ConstantFolding final : public LogicalPass {
public:
    ConstantFolding()
        : LogicalPass("constant-folding", "Fold constants",
                      "Works out an expression of constants once, while planning.",
                      {PigRule::FilterConstantCalculator, PigRule::ForEachConstantCalculator,
                       PigRule::SplitConstantCalculator}) {}

    [[nodiscard]] QList<const Criterion*> criteria() const override { return criteriaOf(foldingChecks()); }

    void rewrite(Rewriting& script) const override {
        QList<RelationId> statements = script.all(RelationKind::Filter) + script.all(RelationKind::ForEach);
        std::ranges::sort(statements);
        for (const RelationId id : std::as_const(statements)) {
            const PigRule rule = script[id].kind == RelationKind::ForEach ? PigRule::ForEachConstantCalculator
                                 : script[id].pinned                      ? PigRule::SplitConstantCalculator
                                                                          : PigRule::FilterConstantCalculator;
            if (script.runs(rule))
                foldConstants(script, id);
        }
    }
};

} // namespace

const LogicalPass& constantFolding() {
    static const ConstantFolding pass;
    return pass;
}

} // namespace pigscope
