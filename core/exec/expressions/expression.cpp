#include "core/exec/expressions/expression.h"

#include "core/base/wording.h"
#include "core/exec/expressions/arithmetic.h"
#include "core/exec/expressions/bag_operators.h"
#include "core/exec/expressions/calls.h"
#include "core/values/casts.h"
#include "core/values/parsing.h"
#include "core/values/value_text.h"

namespace pigscope::exec {
namespace {

/// A bag of more than one chunk, with other rows. Each lasts until the next is made.
class ChangedBag {
public:
    /// What `change` takes from its arena is given back after each row.
    Value of(const Bag& bag, Context& context, const std::function<Row(Row, Arena&)>& change) {
        m_rows = std::make_unique<BagBuilder>(context);
        Arena arena;
        forEachRow(bag, [&](Row row) {
            arena.clear();
            m_rows->add(change(row, arena));
        });
        return m_rows->finish();
    }

private:
    std::unique_ptr<BagBuilder> m_rows;
};

/// What a Project picks from a row, a tuple or a bag.
class Projection {
public:
    Projection(const ops::Project& project, Context& context)
        : m_form(project.form), m_columns(project.columns.begin(), project.columns.end()), m_context(context),
          m_arena(context.arena) {}

    [[nodiscard]] Value ofRow(Row row) const {
        if (m_form != ops::ProjectForm::Columns)
            return Value::tuple(row.subspan(std::min(firstColumn(), row.size())));
        if (m_columns.size() == 1)
            return fieldOf(row, firstColumn());
        const std::span<Value> fields = m_arena.array<Value>(m_columns.size());
        for (size_t at = 0; at < fields.size(); ++at)
            fields[at] = fieldOf(row, static_cast<size_t>(m_columns[at]));
        return Value::tuple(fields);
    }

    [[nodiscard]] Value of(Value value, ChangedBag& large) const {
        if (value.is(Kind::ByteArray))
            value =
                parseValue(value.text(),
                           {.type = value.text().starts_with('{') ? DataType::Bag : DataType::Tuple}, m_arena);
        if (value.is(Kind::Tuple))
            return ofRow(value.fields());
        if (!value.is(Kind::Bag))
            return {};
        return m_form == ops::ProjectForm::Star ? value : ofBag(value.bag(), large);
    }

private:
    [[nodiscard]] size_t firstColumn() const {
        return m_columns.empty() ? 0 : static_cast<size_t>(m_columns[0]);
    }

    [[nodiscard]] Value ofBag(Bag bag, ChangedBag& large) const {
        if (m_form == ops::ProjectForm::ToEnd && bag.spool)
            return large.of(bag, m_context, [&](Row row, Arena&) { return ofRow(row).fields(); });
        if (m_form == ops::ProjectForm::ToEnd) {
            std::vector<Value> tuples;
            forEachRow(bag, [&](Row row) { tuples.push_back(deepCopy(ofRow(row), m_arena)); });
            return m_arena.bagOf(m_arena.copy(tuples));
        }
        if (bag.columns.empty()) {
            bag.columns = m_columns;
            return m_arena.bag(bag);
        }
        const std::span<int> columns = m_arena.array<int>(m_columns.size());
        for (size_t at = 0; at < columns.size(); ++at) {
            const auto shown = static_cast<size_t>(m_columns[at]);
            columns[at] = shown < bag.columns.size() ? bag.columns[shown] : std::numeric_limits<int>::max();
        }
        bag.columns = columns;
        return m_arena.bag(bag);
    }

    ops::ProjectForm m_form;
    std::vector<int> m_columns;
    Context& m_context;
    Arena& m_arena;
};

ExpressionPtr compileProject(const Operator& op, const ops::Project& project, Context& context) {
    if (project.form == ops::ProjectForm::Columns && project.columns.isEmpty())
        abortAt(op, phrase("only the loader or function knows which column %1 is", listed(project.names)));
    Projection projection(project, context);
    if (!op.inputs.isEmpty()) {
        const bool isUntypedInPig = op.inputs.first().type == DataType::ByteArray;
        return makeExpression([&op, &context, projection, isUntypedInPig, large = ChangedBag(),
                               input = compileExpression(op.inputs.first(), context)](Row row) mutable {
            const Value whole = input->evaluate(row);
            if (isUntypedInPig && whole.isText()) [[unlikely]]
                context.abortOnRow(op, row,
                                   {phrase("%1 has no fields; declare it a tuple or a bag", described(whole))});
            return projection.of(whole, large);
        });
    }
    if (project.fromOuterRow)
        return makeExpression([projection, &context](Row) { return projection.ofRow(context.outerRow); });
    if (project.form == ops::ProjectForm::Columns && project.columns.size() == 1)
        return std::make_unique<Expression>(static_cast<size_t>(project.columns.first()));
    return makeExpression([projection](Row row) { return projection.ofRow(row); });
}

ExpressionPtr compileConstant(const Operator& op, const ops::Constant& constant, DataType implied) {
    const bool typed = op.type != DataType::Unknown;
    // An outer join pads an input of one column with `{()}`, where the one null leaves no trace.
    const Field type = !typed && constant.text == "{()}"
                           ? Field{.type = DataType::Bag, .fields = {Field()}}
                           : Field{.type = typed ? op.type : implied, .fields = op.schema};
    if (type.type == DataType::Map && constant.text.startsWith('{') && !constant.isNull)
        abortAt(op, "plan text does not show the types in a constant map; run the script instead");
    auto arena = std::make_unique<Arena>();
    const Bytes text = arena->copy(bytesOf(constant.text.toUtf8()));
    Value value;
    if (!constant.isNull && (typed || constant.text != "DummyVal")) {
        value = parseConstant(text, type, *arena);
        if (value.isNull() && !typed)
            value = parseConstant(text, {}, *arena);
    }
    return makeExpression([value, arena = std::move(arena)](Row) { return value; });
}

/// As `castValue`, with no more than one row in memory.
Value castLargeBag(const Bag& bag, const Schema& columns, ChangedBag& large, Context& context) {
    const Field rowType{.type = DataType::Tuple, .fields = columns};
    bool fits = true;
    const Value rows = large.of(bag, context, [&](Row row, Arena& arena) {
        const Value cast = castValue(Value::tuple(row), rowType, arena);
        fits = fits && !cast.isNull();
        return fits ? cast.fields() : Row();
    });
    return fits ? rows : Value();
}

/// The cast of a value that is no bytearray. Where the plan takes it for one, as it does the pieces of a
/// STRSPLIT, Pig has no loader to ask, and what does not convert fails the job.
Value castTyped(const Operator& op, const Field& type, Value value, Row row, ChangedBag& large,
                Context& context) {
    const Kind kind = kindOf(type.type);
    if (kind == Kind::Bag && value.is(kind) && value.bag().spool && !type.fields.isEmpty())
        return castLargeBag(value.bag(), type.fields, large, context);
    if (value.isNull() || op.inputs.first().type != DataType::ByteArray || kind == Kind::ByteArray ||
        kind == Kind::Null || value.is(kind))
        return castValue(value, type, context.arena);
    const bool readsNumber = value.isText() && kind >= Kind::Int && kind <= Kind::Double;
    const Value cast =
        readsNumber ? parseJavaNumber(value.text(), kind) : castValue(value, type, context.arena);
    if ((readsNumber && cast.isNull()) || value.kind() >= Kind::Map || kind >= Kind::Map) {
        context.abortOnRow(
            op, row,
            {phrase("%1 has no type in the script, and does not convert to %2%3", described(value),
                    typeText(type), readsNumber ? "; cast it to chararray first" : "")});
    }
    return cast;
}

/// `parse` reads a bytearray: the cast that every field of a typed LOAD goes through.
template <typename Parse>
ExpressionPtr castWith(const Operator& op, const Field& type, Context& context, Parse parse) {
    return makeExpression([&op, &type, &context, parse, large = ChangedBag(),
                           input = compileExpression(inputOf(op), context)](Row row) mutable {
        const Value value = input->evaluate(row);
        const Value cast =
            value.is(Kind::ByteArray) ? parse(value.text()) : castTyped(op, type, value, row, large, context);
        if (cast.isNull() && !value.isNull() && !(value.isText() && value.text().empty())) [[unlikely]]
            context.noteLost(op, value, typeText(type));
        return cast;
    });
}

bool holdsBigOrDate(const Field& type) {
    return (type.type >= DataType::BigInteger && type.type <= DataType::DateTime) ||
           std::ranges::any_of(type.fields, holdsBigOrDate);
}

/// Unlike all others, what does not convert to a big number fails the job, and so does a chararray that is no
/// date.
Value castStrictly(const Operator& op, const Field& type, Value value, Row row, ChangedBag& large,
                   Context& context) {
    std::vector<LostPart> lost;
    const bool isBytes = value.is(Kind::ByteArray);
    const Value cast = isBytes ? parseValue(value.text(), type, context.arena, &lost)
                               : castTyped(op, type, value, row, large, context);
    if (cast.isNull() && !value.isNull() && !(isBytes && value.text().empty()))
        lost.push_back({toCharArray(value, context.arena), type});
    for (const LostPart& part : lost) {
        if (part.type.type == DataType::BigInteger || part.type.type == DataType::BigDecimal ||
            (!isBytes && part.type.type == DataType::DateTime))
            failJob(phrase("%1 does not convert to %2", inQuotes(oneLine(toQString(part.text), 40)),
                           part.type.type));
        context.noteLost(op, Value::byteArray(part.text), typeText(part.type));
    }
    return cast;
}

/// For the bytes of a loader that has no such cast.
ExpressionPtr compileRefusedCast(const Operator& op, const Field& type, const QString& why, Context& context) {
    return makeExpression([&op, &type, &context, why, large = ChangedBag(),
                           input = compileExpression(inputOf(op), context)](Row row) mutable {
        const Value value = input->evaluate(row);
        if (value.is(Kind::ByteArray))
            context.abortOnRow(op, row, {why});
        return castTyped(op, type, value, row, large, context);
    });
}

ExpressionPtr compileCast(const Operator& op, const Field& type, Context& context) {
    if (const QString why =
            context.refusesCast && !isUntyped(type.type) ? context.refusesCast(type.type) : QString();
        !why.isEmpty())
        return compileRefusedCast(op, type, why, context);
    if (holdsBigOrDate(type)) {
        return makeExpression([&op, &type, &context, large = ChangedBag(),
                               input = compileExpression(inputOf(op), context)](Row row) mutable {
            try {
                return castStrictly(op, type, input->evaluate(row), row, large, context);
            } catch (const ValueFault& fault) {
                context.abortOnRow(op, row, fault);
            }
        });
    }
    Arena& arena = context.arena;
    switch (const Kind kind = kindOf(type.type)) {
    case Kind::Int:
    case Kind::Long: return castWith(op, type, context, [kind](Bytes text) { return parseWhole(text, kind); });
    case Kind::Float:
    case Kind::Double:
        return castWith(op, type, context, [kind](Bytes text) { return parseRealBytes(text, kind); });
    case Kind::CharArray:
        return castWith(op, type, context, [&arena](Bytes text) { return parseCharArray(text, arena); });
    default:
        return castWith(op, type, context, [&](Bytes text) {
            std::vector<LostPart> lost;
            const Value value = parseValue(text, type, arena, &lost);
            for (const LostPart& part : lost)
                context.noteLost(op, Value::byteArray(part.text), typeText(part.type));
            return value;
        });
    }
}

ExpressionPtr compileConditional(const Operator& op, const ops::Conditional& choice, Context& context) {
    return makeExpression(
        [condition = compileExpression(inputOf(op, choice.condition), context, DataType::Boolean),
         whenTrue = compileExpression(inputOf(op, choice.whenTrue), context, op.type),
         whenFalse = compileExpression(inputOf(op, choice.whenFalse), context, op.type)](Row row) {
            const Value test = condition->evaluate(row);
            return test.isNull() ? Value() : (test.isTrue() ? whenTrue : whenFalse)->evaluate(row);
        });
}

ExpressionPtr compileMapLookup(const Operator& op, const ops::MapLookup& lookup, Context& context) {
    if (!lookup.key)
        abortAt(op, "plan text does not say which key is looked up in the map");
    return makeExpression(
        [&context, key = lookup.key->toStdString(), input = compileExpression(inputOf(op), context)](Row row) {
            const Value map = castValue(input->evaluate(row), {.type = DataType::Map}, context.arena);
            for (size_t entry = 0; !map.isNull() && entry < map.fields().size(); entry += 2) {
                if (map.fields()[entry].text() == key)
                    return map.fields()[entry + 1];
            }
            return Value();
        });
}

ExpressionPtr forgiving(const Operator& op, ExpressionPtr expression, Context& context) {
    return makeExpression([&op, &context, expression = std::move(expression)](Row row) {
        try {
            return expression->evaluate(row);
        } catch (const RowError& error) {
            context.noteForgiven(op, error.fault.why +
                                         (error.fault.failsInPig ? ", which fails Pig's job" : "") +
                                         "; it gave null");
            return Value();
        }
    });
}

} // namespace

const Operator& inputOf(const Operator& op, qsizetype index) {
    if (index >= op.inputs.size())
        abortAt(op, "the plan lacks one of its inputs");
    return op.inputs[index];
}

const Operator& nestedPlanOf(const Operator& op, qsizetype index) {
    if (index >= op.nested.size())
        abortAt(op, "the text omits its nested plans; open the whole output of explain, without -brief");
    return op.nested[index];
}

ExpressionPtr compileExpression(const Operator& op, Context& context, DataType implied) {
    ExpressionPtr compiled =
        std::visit(Overloaded{
                       [&](const ops::Project& project) { return compileProject(op, project, context); },
                       [&](const ops::Constant& constant) { return compileConstant(op, constant, implied); },
                       [&](const ops::Cast& cast) { return compileCast(op, cast.target, context); },
                       [&](const ops::Call&) { return compileCall(op, context); },
                       [&](const ops::Binary& binary) { return compileBinary(op, binary.op, context); },
                       [&](const ops::Unary& unary) { return compileUnary(op, unary.op, context); },
                       [&](const ops::Conditional& choice) { return compileConditional(op, choice, context); },
                       [&](const ops::MapLookup& lookup) { return compileMapLookup(op, lookup, context); },
                       [&](const ops::InRole<ops::Role::Source, ops::Role::Rows, ops::Role::InBlock> auto&) {
                           return compileBagOperator(op, context);
                       },
                   },
                   op.kind);
    return context.forgivesFaults() ? forgiving(op, std::move(compiled), context) : std::move(compiled);
}

ExpressionPtr compileKey(std::span<const Operator> parts, Context& context) {
    if (parts.size() == 1)
        return compileExpression(parts.front(), context);
    std::vector<ExpressionPtr> compiled;
    for (const Operator& part : parts)
        compiled.push_back(compileExpression(part, context));
    return makeExpression([&context, compiled = std::move(compiled)](Row row) {
        const std::span<Value> fields = context.arena.array<Value>(compiled.size());
        for (size_t part = 0; part < fields.size(); ++part)
            fields[part] = compiled[part]->evaluate(row);
        return Value::tuple(fields);
    });
}

std::function<qint64()> compileLimit(const Operator& limit, Context& context) {
    if (const std::optional<qint64> count = limit.as<ops::Limit>()->count)
        return [count] { return *count; };
    if (limit.nested.isEmpty())
        abortAt(limit, "plan text does not say how many rows a LIMIT keeps; supply that in What if or with "
                       "--fact, or run the script");
    return [&limit, count = std::shared_ptr(compileExpression(limit.nested.first(), context, DataType::Long))] {
        const Value rows = toNumber(count->evaluate({}), Kind::Long);
        if (rows.isNull())
            abortAt(limit, "the LIMIT's count is null");
        return static_cast<qint64>(rows.whole());
    };
}

} // namespace pigscope::exec
