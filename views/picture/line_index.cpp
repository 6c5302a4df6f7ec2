#include "views/picture/line_index.h"

namespace pigscope {

LineIndex::LineIndex(const Plan& plan, std::optional<int> only) {
    const auto add = [&](QHash<int, QList<Evidence>>& index, const Evidence& evidence) {
        const SourceLocation& source = evidence.source;
        for (int line = source.line; line > 0 && line <= std::max(source.line, source.lastLine); ++line) {
            if (only.value_or(line) == line)
                index[line] << evidence;
        }
    };
    for (const Stage* stage : plan.stages()) {
        add(m_stages, *stage);
        for (const Operator* op : operatorsOf(*stage, Reach::Everything))
            add(m_operators, {stage->id, *op});
    }
}

QList<Evidence> LineIndex::madeBy(const SourceLocation& line) const {
    const auto inFile = [&](QList<Evidence> evidence) {
        evidence.removeIf([&](const Evidence& each) { return each.source.file != line.file; });
        return evidence;
    };
    const QList<Evidence> operators = inFile(m_operators.value(line.line));
    return operators.isEmpty() ? inFile(m_stages.value(line.line)) : operators;
}

QList<Evidence> madeBy(const Plan& plan, const SourceLocation& line) {
    return LineIndex(plan, line.line).madeBy(line);
}

QList<int> linesOf(const SourceLocation& location, const QString& file) {
    QList<int> lines;
    const bool isThere = location.file == file && location.line > 0;
    for (int line = location.line; isThere && line <= std::max(location.line, location.lastLine); ++line)
        lines << line;
    return lines;
}

} // namespace pigscope
