#include "core/exec/expressions/generator.h"

namespace pigscope::exec {
namespace {

size_t flattenedWidth(const Operator& item) {
    return item.type == DataType::Map ? 2 : static_cast<size_t>(std::max<qsizetype>(item.schema.size(), 1));
}

/// One flattened item of unknown width leaves the whole ForEach without a schema, and each null one field.
bool hasKnownWidths(const Operator& forEach, const QList<bool>& flattens) {
    for (qsizetype item = 0; forEach.schema.isEmpty() && item < flattens.size(); ++item) {
        const Operator& plan = nestedPlanOf(forEach, item);
        if (flattens[item] && isComplex(plan.type) && plan.schema.isEmpty())
            return false;
    }
    return true;
}

} // namespace

void Product::addFactor(const Bag& bag) {
    if (m_bagCount == m_bags.size())
        m_bags.emplace_back();
    Factor& factor = m_bags[m_bagCount++];
    factor.bag = &bag;
    factor.position = m_fixedCount;
}

inline bool Product::start() {
    for (Factor& factor : std::span(m_bags.data(), m_bagCount)) {
        factor.reader.open(*factor.bag);
        if (!factor.reader.next(factor.current))
            return false;
    }
    return true;
}

/// Like an odometer: the last bag turns fastest.
inline bool Product::advance() {
    for (size_t turned = m_bagCount; turned-- > 0;) {
        if (!m_bags[turned].reader.next(m_bags[turned].current))
            continue;
        for (Factor& later : std::span(m_bags.data() + turned + 1, m_bagCount - turned - 1)) {
            later.reader.open(*later.bag);
            later.reader.next(later.current);
        }
        return true;
    }
    return false;
}

bool Product::nextCombination(Row& row) {
    const bool more = m_state == State::Fresh ? start() : m_state == State::Running && advance();
    m_state = more ? State::Running : State::Done;
    if (!more)
        return false;
    const std::span<const Factor> factors(m_bags.data(), m_bagCount);
    size_t width = m_fixedCount;
    for (const Factor& factor : factors)
        width += factor.current.size();
    m_row.resize(width);
    Value* out = m_row.data();
    size_t fixed = 0;
    for (const Factor& factor : factors) {
        while (fixed < factor.position)
            *out++ = m_fixed[fixed++];
        for (const Value field : factor.current)
            *out++ = field;
    }
    while (fixed < m_fixedCount)
        *out++ = m_fixed[fixed++];
    row = m_row;
    return true;
}

Generator::Generator(const Operator& forEach, Context& context) : m_arena(context.arena) {
    const QList<bool>& flattens = forEach.as<ops::ForEach>()->flattens;
    const bool knowsWidths = hasKnownWidths(forEach, flattens);
    for (qsizetype item = 0; item < flattens.size(); ++item) {
        const Operator& plan = nestedPlanOf(forEach, item);
        m_items.push_back(
            {compileExpression(plan, context), flattens[item], knowsWidths ? flattenedWidth(plan) : 1});
    }
    m_flattens = flattens.contains(true);
    m_row.resize(m_items.size());
}

void Generator::open(Row input) {
    m_product.clear();
    for (const Item& item : m_items) {
        const Value value = item.expression->evaluate(input);
        if (!item.flatten)
            m_product.add(value);
        else if (value.is(Kind::Bag))
            m_product.add(value.bag());
        else
            addFlattened(item, value);
    }
}

void Generator::addFlattened(const Item& item, Value value) {
    if (value.isNull())
        return m_product.addNulls(item.width);
    if (value.is(Kind::Tuple))
        return m_product.add(value.fields());
    if (!value.is(Kind::Map))
        return m_product.add(value);
    const std::span<Value> entries = m_arena.array<Value>(value.fields().size() / 2);
    for (size_t entry = 0; entry < entries.size(); ++entry)
        entries[entry] = Value::tuple(value.fields().subspan(2 * entry, 2));
    m_product.add(m_arena.bagOf(entries).bag());
}

} // namespace pigscope::exec
