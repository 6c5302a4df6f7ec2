#include "core/facts/recovery/logical_section.h"

#include "core/values/schema_text.h"

#include <QRegularExpression>

namespace pigscope::explain {
namespace {

std::optional<QList<int>> requiredFieldsIn(const QString& annotations) {
    static const QRegularExpression required(R"(RequiredFields:\[([\d, ]+)\])");
    const QRegularExpressionMatch match = required.match(annotations);
    if (!match.hasMatch())
        return std::nullopt;
    QList<int> columns;
    for (const QString& column : match.captured(1).split(','))
        columns << column.toInt();
    return columns;
}

} // namespace

LogicalSection::LogicalSection(const QStringList& lines) {
    static const QRegularExpression relationLine(
        R"(^[| ]*(?:---)?(?<alias>[^(]+): \(Name: LO(?:(?<load>Load)|(?<each>ForEach)|Join\(\w+\)))"
        R"( Schema: (?<schema>.*)\)(?<annotations>[^)]*)$)");
    for (const QString& line : lines) {
        const QRegularExpressionMatch match = relationLine.match(line);
        if (!match.hasMatch())
            continue;
        const LogicalKind kind = match.capturedLength("load") > 0   ? LogicalKind::Load
                                 : match.capturedLength("each") > 0 ? LogicalKind::ForEach
                                                                    : LogicalKind::Join;
        const QString schema = match.captured("schema");
        const LogicalRelation relation{schema == "null" ? Schema() : parseSchema(schema).value_or(Schema()),
                                       requiredFieldsIn(match.captured("annotations"))};
        QList<LogicalRelation>& known = m_relations[{static_cast<int>(kind), match.captured("alias")}];
        if (!known.contains(relation))
            known << relation;
    }
}

std::optional<LogicalRelation> LogicalSection::find(LogicalKind kind, const QString& alias,
                                                    std::optional<qsizetype> columns) const {
    QList<LogicalRelation> fitting = m_relations.value({static_cast<int>(kind), alias});
    fitting.removeIf(
        [&](const LogicalRelation& relation) { return columns && relation.schema.size() != *columns; });
    return fitting.size() == 1 ? std::optional(fitting.first()) : std::nullopt;
}

} // namespace pigscope::explain
