// The part of ExpressionBinder that works out the columns that GENERATE gives.

#include "core/base/wording.h"
#include "core/latin/binding/expression_binder.h"
#include "core/latin/binding/expressions.h"
#include "core/latin/binding/type_rules.h"

#include <QSet>

namespace pigscope::latin {
namespace {

bool isOpenRange(const Operator& op) {
    const auto* project = op.as<ops::Project>();
    return project && project->form != ops::ProjectForm::Columns && op.inputs.isEmpty();
}

/// The columns that an item gives before AS has its say. Empty when they are unknown.
Schema naturalFields(const Value& value, bool flatten) {
    const DataType type = value.op.type;
    if (isOpenRange(value.op) || (flatten && type == DataType::Unknown))
        return {};
    if (flatten && type == DataType::Map && !value.op.schema.isEmpty()) {
        const Field& entry = value.op.schema.first();
        return prefixed(value.name, {{"key", DataType::CharArray}, {"value", entry.type, entry.fields}});
    }
    if (flatten && isComplex(type))
        return prefixed(value.name, value.op.schema);
    return {type == DataType::Null ? Field{value.name, DataType::ByteArray} : value.field()};
}

QString adviceOnWidth(DataType type, bool isFlattened) {
    if (type == DataType::ByteArray)
        return "; cast it to a tuple or a bag, and FLATTEN that";
    return !isFlattened && isComplex(type) ? "; FLATTEN it, or write AS name:(…)" : "";
}

/// Builds a ForEach item by item.
class Generator {
public:
    /// Pig casts to the types of AS in a ForEach of its own, for which a block has no place.
    Generator(bool isInBlock, bool isOpaque) : m_castsInPlace(isInBlock), m_isOpaque(isOpaque) {}
    void add(Value value, const Item& item, const Schema& declared) {
        const Place& place = item.value.token.place;
        if (!item.flatten && declared.size() == 1 && !isOpenRange(value.op))
            value.op = declaredAs(value.op, declared.first());
        if (item.flatten && value.name.isEmpty() && isComplex(value.op.type))
            value.name = namelessPrefix;

        Schema fields = naturalFields(value, item.flatten);
        if (fields.isEmpty() ||
            (item.flatten && value.op.type == DataType::ByteArray && !declared.isEmpty() && m_isOpaque))
            fields.fill({{}, value.op.type == DataType::Unknown ? DataType::Unknown : DataType::ByteArray},
                        declared.size());
        if (!declared.isEmpty() && declared.size() != fields.size()) {
            refuseOutright(place, phrase("this gives %1, and AS names %2%3", counted(fields.size(), "field"),
                                         declared.size(), adviceOnWidth(value.op.type, item.flatten)));
        }
        for (qsizetype at = 0; at < fields.size(); ++at) {
            const Field field = addField(fields[at], declared.value(at), place);
            if (!declared.isEmpty() || (value.name == namelessPrefix && value.op.is<ops::Project>()))
                m_names.add(field.name, place);
            else
                m_names.add(field, place);
        }
        if (item.flatten && value.op.schema.isEmpty() && value.op.type != DataType::Map && !declared.isEmpty())
            value.op.schema = fields;
        m_isKnown = m_isKnown && !fields.isEmpty();
        m_result.widths << fields.size();
        m_result.declared << !declared.isEmpty();
        m_kind.flattens << (item.flatten || isOpenRange(value.op));
        m_result.forEach.nested << (item.flatten ? value.op : distinguished(value.op));
    }

    Generated finish() {
        m_result.forEach.kind = m_kind;
        m_result.forEach.type = DataType::Bag;
        if (!m_isKnown)
            m_result.forEach.schema.clear();
        if (!m_isKnown || !m_needsCasts)
            m_result.castTo.clear();
        return m_result;
    }

private:
    [[nodiscard]] Operator declaredAs(const Operator& value, const Field& declared) const {
        if (declared.type == DataType::Unknown || !canDeclare(fieldOf(value), declared) ||
            !std::ranges::all_of(declared.fields,
                                 [](const Field& part) { return part.type != DataType::Unknown; }))
            return value;
        return m_castsInPlace || value.type == DataType::Null ? converted(value, declared) : value;
    }

    static Field merged(const Field& natural, const Field& declared) {
        Field field{declared.name.isEmpty() ? natural.name : declared.name,
                    declared.type == DataType::Unknown ||
                            (declared.type == DataType::ByteArray && natural.type != DataType::Unknown)
                        ? natural.type
                        : declared.type,
                    declared.fields.isEmpty() ? natural.fields : Schema()};
        const Field untyped{{}, natural.type == DataType::Unknown ? DataType::Unknown : DataType::ByteArray};
        for (qsizetype at = 0; at < declared.fields.size(); ++at)
            field.fields << merged(natural.fields.value(at, untyped), declared.fields[at]);
        return field;
    }

    Field addField(const Field& natural, const Field& declared, const Place& place) {
        if (!canDeclare(natural, declared)) {
            refuseOutright(place, phrase("this has type %1, and AS declares %2", typeText(natural),
                                         typeText(withDefaultTypes({declared}).first())));
        }
        const Field field = merged(natural, declared);
        const bool needsCast =
            natural.type != DataType::Unknown && !isUntyped(field.type) && !sameType(natural, field);
        m_needsCasts = m_needsCasts || needsCast;
        m_result.castTo << field;
        m_result.forEach.schema << (needsCast ? Field{field.name, natural.type, natural.fields} : field);
        return field;
    }

    /// Pig tells columns apart by their origin, so it wraps the second use of one in a function.
    Operator distinguished(const Operator& item) {
        const Operator* core = &item;
        while (core->is<ops::Cast>())
            core = &core->inputs.first();
        const std::optional<int> column = plainColumn(*core);
        if (!column)
            return item;
        if (!m_generated.contains(*column)) {
            m_generated << *column;
            return item;
        }
        return withType(
            {.kind = ops::Call{{"org.apache.pig.impl.builtin.IdentityColumn"}, false}, .inputs = {item}},
            fieldOf(item));
    }

    bool m_castsInPlace;
    bool m_isOpaque;
    DistinctNames m_names;
    Generated m_result;
    ops::ForEach m_kind;
    QSet<int> m_generated;
    bool m_isKnown = true;
    bool m_needsCasts = false;
};

} // namespace

Generated ExpressionBinder::generate(const Statement& forEach) {
    bindBlock(forEach.block);
    Generator generator(m_outer != nullptr, m_columns.opaque);
    for (const Item& item : forEach.items) {
        const QList<Value> values = bindAll({item.value});
        // AS names as many fields of a range as it has names for.
        const bool isRange =
            item.value.kind == Expression::Kind::Star || item.value.kind == Expression::Kind::Range;
        for (qsizetype at = 0; at < values.size(); ++at) {
            generator.add(values[at], item,
                          isRange && !isOpenRange(values[at].op) ? item.declared.mid(at, 1) : item.declared);
        }
    }
    return generator.finish();
}

} // namespace pigscope::latin
