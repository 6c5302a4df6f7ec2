#include "core/exec/expressions/calls.h"

#include "core/base/wording.h"
#include "core/exec/expressions/arithmetic.h"
#include "core/exec/expressions/bag_operators.h"
#include "core/exec/job_failure.h"
#include "core/exec/stand_ins.h"
#include "core/functions/call.h"
#include "core/functions/fold.h"
#include "core/plan/planner_calls.h"
#include "core/values/codecs/key_codec.h"

namespace pigscope::exec {
namespace {

/// `*` and a range of columns give one argument for each column.
bool spreadsColumns(const Operator& argument) {
    const auto* project = argument.as<ops::Project>();
    return project && project->form != ops::ProjectForm::Columns && argument.inputs.isEmpty();
}

/// A column keeps its name through the cast that its LOAD declares.
QString columnNameOf(const Operator& argument) {
    if (argument.is<ops::Cast>() && !argument.inputs.isEmpty())
        return columnNameOf(argument.inputs.first());
    const auto* project = argument.as<ops::Project>();
    return project ? project->names.value(0) : QString();
}

Schema argumentTypesOf(const Operator& call) {
    Schema types;
    for (const Operator& input : call.inputs)
        types << Field{columnNameOf(input), input.type, input.schema};
    return types;
}

class CallExpression final : public Expression, private functions::Host {
public:
    CallExpression(const Operator& op, const functions::Callee& callee, Context& context)
        : m_op(op), m_context(context), m_bag(context), m_result(context),
          m_call(callee, op.as<ops::Call>()->function.arguments, argumentTypesOf(op), context.arena, *this) {
        for (const Operator& input : op.inputs) {
            const DataType implied = callee.parameter(std::ssize(m_inputs));
            m_inputs.push_back({compileExpression(input, context,
                                                  implied == DataType::ByteArray ? DataType::Unknown : implied),
                                spreadsColumns(input)});
        }
        if (const std::optional<qsizetype> pattern = callee.function->pattern;
            pattern && *pattern < op.inputs.size())
            compileIfConstant(m_call.regex, op, op.inputs[*pattern], functions::JavaRegex::Use::Search);
    }

private:
    struct Input {
        ExpressionPtr expression;
        bool spreads = false;
    };

    Value compute(Row row) override {
        m_result.clear();
        m_arguments.clear();
        for (const Input& input : m_inputs) {
            const Value value = input.expression->evaluate(row);
            if (input.spreads)
                m_arguments.insert(m_arguments.end(), value.fields().begin(), value.fields().end());
            else
                m_arguments.push_back(value);
        }
        try {
            return m_call.invoke(m_arguments);
        } catch (const ValueFault& fault) {
            m_context.abortOnRow(m_op, row, fault);
        }
    }

    void addToResult(Row row) override { m_result.add(row); }
    Value resultRows() override { return m_result.finish(); }
    void addToSort(Value key, bool ascending, Row row) override { m_bag.addToSort(key, {&ascending, 1}, row); }
    Value sortedRows(int64_t limit) override { return m_bag.finishSorted(BagBuilder::Ties::Keep, limit); }
    Value distinctRows() override { return m_bag.finishSorted(BagBuilder::Ties::Drop); }
    uint64_t randomBits() override { return m_context.random(); }
    [[nodiscard]] int taskIndex() const override { return m_context.taskIndex; }
    [[nodiscard]] int64_t startTime() const override { return m_context.resources.startTime(); }
    QByteArray storedBytes(const QString& path) override {
        const Result<QByteArray> bytes = m_context.storedBytes(m_op, path);
        if (!bytes)
            abortAt(m_op, bytes.error().message);
        return *bytes;
    }
    void warn(const QString& why) override { m_context.noteGivenUp(m_op, why); }

    const Operator& m_op;
    Context& m_context;
    BagBuilder m_bag;
    BagBuilder m_result;
    functions::Call m_call;
    std::vector<Input> m_inputs;
    std::vector<Value> m_arguments;
};

/// The first column that it picks, if it is a Project of columns.
std::optional<size_t> firstColumnPickedBy(const Operator& op) {
    const auto* project = op.as<ops::Project>();
    if (!project || project->form != ops::ProjectForm::Columns || project->columns.isEmpty() ||
        project->fromOuterRow)
        return std::nullopt;
    return static_cast<size_t>(project->columns.first());
}

/// An Initial part is called for every row, with a bag of just that row. Where its argument is that bag or
/// columns of it, the fold reads the row in place.
ExpressionPtr withShortcut(ExpressionPtr call, const Operator& argument, functions::Fold fold, Arena& arena) {
    const Operator& source = argument.inputs.isEmpty() ? argument : argument.inputs.first();
    const std::optional<size_t> bagColumn = firstColumnPickedBy(source);
    const std::optional<size_t> column = &source == &argument ? 0 : firstColumnPickedBy(argument);
    if (!bagColumn || !column || !source.inputs.isEmpty() || source.as<ops::Project>()->columns.size() > 1)
        return call;
    return makeExpression([call = std::move(call), bagColumn = *bagColumn, column = *column, fold,
                           &arena](Row row) {
        const Value bag = fieldOf(row, bagColumn);
        const bool isOneRow =
            bag.is(Kind::Bag) && bag.bag().count == 1 && !bag.bag().tuples.empty() && bag.bag().columns.empty();
        const Value partial =
            isOneRow ? fold.start(fieldOf(bag.bag().tuples.front().fields(), column), arena) : Value();
        return partial.isNull() ? call->evaluate(row) : partial;
    });
}

ExpressionPtr compileStandIn(const Operator& op, StandInFunction function, Context& context) {
    std::vector<ExpressionPtr> inputs;
    for (const Operator& input : op.inputs)
        inputs.push_back(compileExpression(input, context));
    return makeExpression([&op, &context, function = std::move(function), inputs = std::move(inputs),
                           arguments = std::vector<Value>()](Row row) mutable {
        arguments.clear();
        for (qsizetype at = 0; const ExpressionPtr& input : inputs) {
            const Value value = input->evaluate(row);
            if (spreadsColumns(op.inputs[at++]))
                arguments.insert(arguments.end(), value.fields().begin(), value.fields().end());
            else
                arguments.push_back(value);
        }
        return function(arguments, context.arena);
    });
}

/// Of made-up rows that are too many for a scalar, every plan takes the same.
Value leastOf(const std::vector<const Spool*>& spools, size_t column, Arena& arena) {
    Value least;
    for (const Spool* spool : spools) {
        forEachRow(viewOf(*spool), [&](Row row) {
            if (const Value value = fieldOf(row, column);
                !value.isNull() && (least.isNull() || compareValues(value, least) < 0))
                least = deepCopy(value, arena);
        });
    }
    return least;
}

/// A relation of one row, used as a value. It is read when the first row needs it.
ExpressionPtr compileScalar(const Operator& op, Context& context) {
    return makeExpression([&op, &context, column = compileExpression(inputOf(op), context, DataType::Int),
                           arena = Arena(), scalar = std::optional<Value>()](Row) mutable {
        if (scalar)
            return *scalar;
        scalar = Value();
        const std::vector<const Spool*> spools = context.scalarRows(op);
        qint64 rows = 0;
        for (const Spool* spool : spools)
            rows += spool->count();
        const QString tooMany = "a relation that is used as a scalar has more than one row";
        if (rows > 1 && !context.forgivesFaults())
            abortAt(op, tooMany + ". " + pigFailsToo);
        if (rows > 1)
            context.noteForgiven(op, tooMany + ", which fails Pig's job; the least was taken");
        scalar = leastOf(spools, static_cast<size_t>(column->evaluate({}).whole()), arena);
        return *scalar;
    });
}

} // namespace

ExpressionPtr compileCall(const Operator& op, Context& context) {
    if (readsScalar(op))
        return compileScalar(op, context);
    if (context.substitutes && context.substitutes->functions.contains(op.id))
        return compileStandIn(op, context.substitutes->functions[op.id](op), context);
    const QString& className = op.as<ops::Call>()->function.className;
    const functions::Callee* callee = functions::findCallee(className);
    if (!callee)
        abortAt(op, phrase("it calls %1, a Java function that is not among Pigscope's builtins", className));
    if (!callee->function->body)
        abortAt(op, phrase("it calls %1, a builtin of Pig's that Pigscope cannot compute", callee->name()));
    ExpressionPtr call = std::make_unique<CallExpression>(op, *callee, context);
    const std::optional<functions::Fold> fold =
        callee->part == functions::Part::Initial && op.inputs.size() == 1 ? functions::Fold::of(*callee)
                                                                          : std::nullopt;
    return fold ? withShortcut(std::move(call), op.inputs.first(), *fold, context.arena) : std::move(call);
}

} // namespace pigscope::exec
