#include "core/exec/expressions/bag_operators.h"

#include "core/base/wording.h"
#include "core/exec/expressions/generator.h"
#include "core/values/codecs/key_scales.h"

namespace pigscope::exec {
namespace {

/// `transform` makes a bag of the input's bag. A null bag counts as an empty one.
template <typename Transform>
ExpressionPtr overBag(const Operator& op, Context& context, Transform transform) {
    return makeExpression([input = compileExpression(inputOf(op), context), transform = std::move(transform),
                           result = std::make_unique<BagBuilder>(context)](Row row) mutable {
        const Value bag = input->evaluate(row);
        result->clear();
        return bag.is(Kind::Bag) ? transform(bag.bag(), *result) : result->finish();
    });
}

ExpressionPtr compileNestedFilter(const Operator& op, Context& context) {
    return overBag(op, context,
                   [&context, condition = compileExpression(nestedPlanOf(op), context)](const Bag& bag,
                                                                                        BagBuilder& result) {
                       forEachRow(bag, [&](Row row) {
                           const ArenaScope scope(context.arena);
                           if (condition->evaluate(row).isTrue())
                               result.add(row);
                       });
                       return result.finish();
                   });
}

ExpressionPtr compileNestedSort(const Operator& op, const ops::Sort& sort, Context& context) {
    if (!sort.ascending)
        abortAt(op, "plan text does not say which way an ORDER BY sorts; supply that in What if or with "
                    "--fact, or run the script");
    nestedPlanOf(op);
    return overBag(op, context,
                   [&context, &sort, directions = Directions(*sort.ascending),
                    key = compileKey(spanOf(op.nested), context)](const Bag& bag, BagBuilder& result) {
                       forEachRow(bag, [&](Row row) {
                           const ArenaScope scope(context.arena);
                           result.addToSort(key->evaluate(row), directions.span(), row);
                       });
                       return result.finishSorted(BagBuilder::Ties::Keep, sort.limit.value_or(bag.count));
                   });
}

ExpressionPtr compileNestedDistinct(const Operator& op, Context& context) {
    return overBag(op, context, [](const Bag& bag, BagBuilder& result) {
        forEachRow(bag, [&](Row row) { result.addToSort(Value::tuple(row), {}, row); });
        return result.finishSorted(BagBuilder::Ties::Drop);
    });
}

ExpressionPtr compileSortedDistinct(const Operator& op, Context& context) {
    return overBag(op, context,
                   [&context, last = Buffer(), current = Buffer()](const Bag& bag, BagBuilder& result) mutable {
                       if (!context.continuesBags)
                           last.clear();
                       forEachRow(bag, [&](Row row) {
                           current.clear();
                           encodeKey(Value::tuple(row), current);
                           appendScales(Value::tuple(row), current);
                           if (current.view() != last.view())
                               result.add(row);
                           std::swap(current, last);
                       });
                       return result.finish();
                   });
}

ExpressionPtr compileNestedLimit(const Operator& op, Context& context) {
    return overBag(op, context,
                   [&context, count = compileLimit(op, context), left = qint64{0}](const Bag& bag,
                                                                                   BagBuilder& result) mutable {
                       BagReader reader(bag);
                       Row row;
                       for (left = context.continuesBags ? left : count(); left > 0 && reader.next(row); --left)
                           result.add(row);
                       return result.finish();
                   });
}

ExpressionPtr compileNestedForEach(const Operator& op, Context& context) {
    return overBag(op, context,
                   [&context, generator = Generator(op, context)](const Bag& bag, BagBuilder& result) mutable {
                       forEachRow(bag, [&](Row row) {
                           const ArenaScope scope(context.arena);
                           generator.open(row);
                           while (generator.next(row))
                               result.add(row);
                       });
                       return result.finish();
                   });
}

/// `later` holds a row of each bag after these. As in Pig, the first bag turns fastest.
void addCombinations(Row bags, std::vector<Value>& later, BagBuilder& result) {
    if (bags.empty())
        return result.add(later);
    if (!bags.back().is(Kind::Bag))
        return;
    forEachRow(bags.back().bag(), [&](Row row) {
        later.insert(later.begin(), row.begin(), row.end());
        addCombinations(bags.first(bags.size() - 1), later, result);
        later.erase(later.begin(), later.begin() + std::ssize(row));
    });
}

ExpressionPtr compileNestedCross(const Operator& op, Context& context) {
    return makeExpression([bags = compileKey(spanOf(op.inputs), context), later = std::vector<Value>(),
                           result = std::make_unique<BagBuilder>(context)](Row row) mutable {
        const Value inputs = bags->evaluate(row);
        result->clear();
        addCombinations(inputs.is(Kind::Tuple) ? inputs.fields() : Row(&inputs, 1), later, *result);
        return result->finish();
    });
}

} // namespace

Value BagBuilder::finish() {
    m_context.spills.note(m_rows.spilledBytes());
    return m_context.arena.bag(viewOf(m_rows));
}

void BagBuilder::addToSort(Value key, std::span<const bool> ascending, Row row) {
    m_key.clear();
    encodeSecondaryKey(key, ascending, m_key);
    appendScales(key, m_key);
    m_sorter.add(m_key.view(), [&](Buffer& value) { encodeRow(row, value, m_context.shelf); });
}

Value BagBuilder::finishSorted(Ties ties, qint64 limit) {
    clear();
    m_key.clear();
    m_sorter.drain([&](ShuffleRecord record) {
        if (m_rows.count() >= limit)
            return false;
        if (ties == Ties::Keep || record.key != m_key.view())
            m_rows.add(record.value);
        m_key.clear();
        m_key.append(record.key);
        return true;
    });
    return finish();
}

ExpressionPtr compileBagOperator(const Operator& op, Context& context) {
    return std::visit(
        Overloaded{
            [&](const ops::Filter&) { return compileNestedFilter(op, context); },
            [&](const ops::Sort& sort) { return compileNestedSort(op, sort, context); },
            [&](const ops::Distinct&) { return compileNestedDistinct(op, context); },
            [&](const ops::SortedDistinct&) { return compileSortedDistinct(op, context); },
            [&](const ops::Limit&) { return compileNestedLimit(op, context); },
            [&](const ops::ForEach&) { return compileNestedForEach(op, context); },
            [&](const ops::Cross&) { return compileNestedCross(op, context); },
            [&](const ops::Unknown& unknown) -> ExpressionPtr {
                abortAt(op, phrase("Pigscope does not know the operator %1", inQuotes(oneLine(unknown.text))));
            },
            [&](const ops::InRole<ops::Role::Source, ops::Role::Rows, ops::Role::Expression> auto&)
                -> ExpressionPtr { abortAt(op, "it cannot be part of an expression"); },
        },
        op.kind);
}

} // namespace pigscope::exec
