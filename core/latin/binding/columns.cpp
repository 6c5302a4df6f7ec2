#include "core/latin/binding/columns.h"

#include "core/base/spelling.h"
#include "core/base/wording.h"
#include "core/latin/binding/expressions.h"
#include "core/latin/source/script_limits.h"
#include "core/plan/builder.h"

namespace pigscope::latin {
namespace {

QStringList namesIn(const Schema& schema) {
    QStringList names;
    for (const Field& field : schema)
        names << (field.name.isEmpty() ? '$' + toText(names.size()) : field.name);
    return names;
}

int positionOf(const Token& reference) {
    bool fits = false;
    const int position = QStringView(reference.text).sliced(1).toInt(&fits);
    if (!fits || position >= maxColumns)
        refuseOutright(reference.place, phrase("this position is past the limit of %1 columns", maxColumns));
    return position;
}

} // namespace

Pipeline operatorsIn(const QList<Value>& values) {
    Pipeline operators;
    for (const Value& value : values)
        operators << value.op;
    return operators;
}

std::optional<qsizetype> Columns::find(const Token& name) const {
    const QString wanted = name.is(u"group") ? QString("group") : name.text;
    if (const auto exact = std::ranges::find(schema, wanted, &Field::name); exact != schema.end())
        return exact - schema.begin();
    const QString ending = "::" + wanted;
    std::optional<qsizetype> found;
    for (qsizetype column = 0; column < schema.size(); ++column) {
        if (!schema[column].name.endsWith(ending))
            continue;
        if (found) {
            refuse(name.place, phrase("%1 could be %2 or %3; write which", inQuotes(name.text),
                                      oneLine(schema[*found].name), oneLine(schema[column].name)));
        }
        found = column;
    }
    return found;
}

Value Columns::one(const Token& reference, const QStringList& otherNames) const {
    const bool isPosition = reference.kind == TokenKind::Position;
    if (schema.isEmpty() && isPosition)
        return {build::column(positionOf(reference), opaque ? DataType::Unknown : DataType::ByteArray)};
    if (schema.isEmpty() && takesAnyName)
        return {{.kind = ops::Project{.names = {reference.text}}}, reference.text};
    if (schema.isEmpty()) {
        refuse(reference.place, phrase("%1 has no schema, so it has no field %2; use a position such as $0, or "
                                       "name the fields with AS",
                                       owner, inQuotes(oneLine(reference.text))));
    }
    const std::optional<qsizetype> column = isPosition ? positionOf(reference) : find(reference);
    if (isPosition && column >= schema.size())
        refuse(reference.place,
               phrase("%1 has only %2, and they count from $0", owner, counted(schema.size(), "field")));
    if (column)
        return {columnOperator(schema, *column), schema[*column].name};

    // A function of the user's own may give its column a name that the script does not show.
    const auto mayHaveAnyName = [](const Field& field) {
        return field.name.isEmpty() && field.type == DataType::Unknown;
    };
    if (const auto first = std::ranges::find_if(schema, mayHaveAnyName); first != schema.end()) {
        const bool isOnly = std::ranges::count_if(schema, mayHaveAnyName) == 1;
        const QList<int> columns(isOnly ? 1 : 0, static_cast<int>(first - schema.begin()));
        return {{.kind = ops::Project{.columns = columns, .names = {reference.text}}}, reference.text};
    }

    QStringList candidates = namesIn(schema) + otherNames;
    for (const Field& field : schema)
        candidates << field.name.section("::", -1);
    const QString hint = suggestion(reference.text, candidates);
    refuse(reference.place,
           phrase("%1 has no field %2%3", owner, inQuotes(oneLine(reference.text)),
                  hint.isEmpty() ? "; it has " + oneLine(listed(namesIn(schema)), 200) : hint));
}

QList<Value> Columns::several(const Expression& range) const {
    const auto end = [&](qsizetype which) -> std::optional<int> {
        if (range.kind == Expression::Kind::Star || range.operands[which].kind == Expression::Kind::Star)
            return std::nullopt;
        return plainColumn(one(range.operands[which].token).op).value_or(-1);
    };
    const std::optional<int> from = end(0);
    const std::optional<int> to = end(1);
    if (from == -1 || to == -1) {
        const QString text = range.operands[0].token.text + " .. " + range.operands[1].token.text;
        return {{{.kind = ops::Project{.form = ops::ProjectForm::ToEnd, .names = {text}},
                  .type = DataType::Tuple}}};
    }
    if (schema.isEmpty() && !to)
        return {{from
                     ? Operator{.kind = ops::Project{{*from}, ops::ProjectForm::ToEnd}, .type = DataType::Tuple}
                     : build::star()}};
    if (from && to && from > to)
        refuse(range.token.place, "this range ends before it begins");
    QList<Value> values;
    for (int column = from.value_or(0); column <= to.value_or(schema.size() - 1); ++column)
        values << one({TokenKind::Position, '$' + toText(column), range.token.place});
    return values;
}

void DistinctNames::add(const QString& name, const Place& place) {
    if (!name.isEmpty() && m_names.contains(name))
        refuse(place, phrase("two fields are named %1; rename one with AS", inQuotes(oneLine(name))));
    m_names << name;
}

void DistinctNames::add(const Field& field, const Place& place) {
    if (field.type != DataType::Unknown && !field.name.section("::", 0, -2).endsWith(namelessPrefix))
        add(field.name, place);
}

void requireDistinctNames(const Schema& schema, const Place& place) {
    DistinctNames names;
    for (const Field& field : schema)
        names.add(field, place);
}

Schema prefixed(const QString& prefix, Schema fields) {
    for (Field& field : fields) {
        if (!prefix.isEmpty() && !field.name.isEmpty())
            field.name = prefix + "::" + field.name;
    }
    return fields;
}

} // namespace pigscope::latin
