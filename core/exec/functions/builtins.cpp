#include "core/exec/functions/builtins.h"

#include "core/base/wording.h"
#include "core/values/casts.h"
#include "core/values/run_error.h"
#include "core/values/value_text.h"

namespace pigscope::exec {
namespace {

/// `ROUND_TO` and the `RoundTo` of `DoubleRoundTo` are one name.
QString lookupName(QString name) {
    return name.remove('_').toUpper();
}

const Builtin* findBuiltin(const QString& name) {
    static const std::map<QString, Builtin> all = [] {
        std::map<QString, Builtin> byName;
        for (const auto table :
             {aggregateFunctions, collectionFunctions, stringFunctions, mathFunctions, plannerFunctions}) {
            for (const Builtin& builtin : table())
                byName.emplace(lookupName(builtin.name), builtin);
        }
        return byName;
    }();
    const auto found = all.find(lookupName(name));
    return found == all.end() ? nullptr : &found->second;
}

/// Sets what the class's name says about the call.
const Builtin* resolveBuiltin(const FunctionSpec& function, Call& call) {
    static const std::map<QString, Kind> variants = {
        {"Int", Kind::Int},          {"Long", Kind::Long}, {"Float", Kind::Float}, {"Double", Kind::Double},
        {"String", Kind::CharArray}, {"Bag", Kind::Bag},   {"Map", Kind::Map},     {"Tuple", Kind::Tuple}};
    const std::optional<QString> name = pigClassName(function);
    if (!name)
        return nullptr;
    const QString part = function.className.section('$', 1);
    call.part = part.isEmpty()      ? Part::Whole
                : part == "Initial" ? Part::Initial
                : part == "Final"   ? Part::Final
                                    : Part::Intermediate;
    if (const Builtin* builtin = findBuiltin(*name))
        return builtin;
    for (const auto& [prefix, kind] : variants) {
        if (name->startsWith(prefix)) {
            call.namedKind = kind;
            return findBuiltin(name->sliced(prefix.size()));
        }
    }
    return nullptr;
}

/// `*` and a range of columns give one argument for each column.
bool spreadsColumns(const Operator& argument) {
    const auto* project = argument.as<ops::Project>();
    return project && project->form != ops::ProjectForm::Columns && argument.inputs.isEmpty();
}

class CallExpression final : public Expression {
public:
    CallExpression(const Operator& op, Context& context) : m_call(op, context) {
        const FunctionSpec& function = op.as<ops::Call>()->function;
        m_builtin = resolveBuiltin(function, m_call);
        if (!m_builtin) {
            abortAt(op, phrase("it calls %1, a Java function that is not among Pigscope's builtins",
                               function.className));
        }
        for (const Operator& input : op.inputs)
            m_inputs.push_back({compileExpression(input, context), spreadsColumns(input)});
        const bool countIsKnown = m_call.part == Part::Whole && std::ranges::none_of(op.inputs, spreadsColumns);
        if (countIsKnown &&
            (m_inputs.size() < m_builtin->leastArguments || m_inputs.size() > m_builtin->mostArguments))
            abortAt(op, phrase("%1 does not take %2", m_builtin->name, counted(op.inputs.size(), "argument")));
        if (m_builtin->pattern && *m_builtin->pattern < op.inputs.size())
            m_call.search.checkConstant(op.inputs[*m_builtin->pattern]);
    }

private:
    struct Input {
        ExpressionPtr expression;
        bool spreads = false;
    };

    Value compute(Row row) override {
        m_arguments.clear();
        for (const Input& input : m_inputs) {
            const Value value = input.expression->evaluate(row);
            if (input.spreads)
                m_arguments.insert(m_arguments.end(), value.fields().begin(), value.fields().end());
            else
                m_arguments.push_back(value);
        }
        if (m_builtin->nulls == Builtin::Nulls::Propagate && std::ranges::any_of(m_arguments, &Value::isNull))
            return {};
        m_call.arguments = m_arguments;
        const Value result = m_builtin->compute(m_call);
        ++m_call.earlierCalls;
        return result;
    }

    Call m_call;
    const Builtin* m_builtin = nullptr;
    std::vector<Input> m_inputs;
    std::vector<Value> m_arguments;
};

/// A relation of one row, used as a value. It is read when the first row needs it.
ExpressionPtr compileScalar(const Operator& op, Context& context) {
    return makeExpression([&op, &context, column = compileExpression(inputOf(op), context, DataType::Int),
                           arena = Arena(), scalar = std::optional<Value>()](Row) mutable {
        if (scalar)
            return *scalar;
        scalar = Value();
        qint64 rows = 0;
        for (const Spool* spool : context.scalarRows(op)) {
            rows += spool->count();
            if (rows > 1)
                abortAt(op, "a relation that is used as a scalar has more than one row");
            forEachRow(viewOf(*spool), [&](Row row) {
                scalar = deepCopy(fieldOf(row, static_cast<size_t>(column->evaluate({}).whole())), arena);
            });
        }
        return *scalar;
    });
}

} // namespace

Bytes Call::text(size_t index) const {
    return toCharArray((*this)[index], arena);
}

QString Call::string(size_t index) const {
    return toQString(text(index));
}

int64_t Call::whole(size_t index, int64_t otherwise) const {
    const Value number = toNumber((*this)[index], Kind::Long);
    return number.isNull() ? otherwise : number.whole();
}

QString Call::setting(qsizetype index) const {
    return op.as<ops::Call>()->function.arguments.value(index);
}

Value Call::result(const QString& text) const {
    return Value::charArray(arena.copy(bytesOf(text.toUtf8())));
}

Value Call::bagOfSingles(const std::vector<Value>& values) const {
    const std::span<Value> tuples = arena.array<Value>(values.size());
    for (size_t at = 0; at < values.size(); ++at)
        tuples[at] = arena.tuple({values[at]});
    return arena.bagOf(tuples);
}

std::optional<QString> pigClassName(const FunctionSpec& function) {
    static const QStringList packages = {"", "org.apache.pig.builtin", "org.apache.pig.impl.builtin",
                                         "org.apache.pig.impl.io",
                                         "org.apache.pig.backend.hadoop.executionengine.tez.plan.udf"};
    const qsizetype dot = function.className.lastIndexOf('.');
    if (!packages.contains(function.className.first(std::max<qsizetype>(dot, 0))))
        return std::nullopt;
    return function.className.sliced(dot + 1).section('$', 0, 0);
}

bool callsFunction(const Operator& op, const char* nameStart) {
    const auto isCalled = [&](const Operator* inner) {
        const auto* call = inner->as<ops::Call>();
        return call && pigClassName(call->function).value_or("").startsWith(nameStart);
    };
    return !op.hasBranches() && std::ranges::any_of(operatorsOf(op.nested, Reach::Everything), isCalled);
}

ExpressionPtr compileCall(const Operator& op, Context& context) {
    if (pigClassName(op.as<ops::Call>()->function).value_or("").startsWith("ReadScalars"))
        return compileScalar(op, context);
    return std::make_unique<CallExpression>(op, context);
}

} // namespace pigscope::exec
