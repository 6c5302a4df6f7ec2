#include "core/exec/tasks/data_warnings.h"

#include "core/base/wording.h"
#include "core/describe/expression_text.h"

#include <QRegularExpression>

namespace pigscope::exec {
namespace {

SourceLocation locationOf(const InputPosition& position) {
    return {*position.file, storage::lineNumberAt(*position.file, position.offset)};
}

QString subjectOf(const Operator& converter) {
    return converter.inputs.isEmpty() ? converter.id.text()
                                      : oneLine(expressionText(converter.inputs.first()), 40);
}

Diagnostic warningAbout(const QList<Loss>& losses) {
    const auto& [converter, lost] = losses.first();
    const SourceLocation location = lost.position.file ? locationOf(lost.position) : converter->source;
    if (lost.outcome == LostValues::Outcome::Kept)
        return {location, lost.reason + '.'};
    if (lost.outcome == LostValues::Outcome::Forgiven)
        return {location, phrase("on made-up rows, %1.", lost.reason)};
    if (!lost.reason.isEmpty())
        return {location, phrase("%1. As in Pig, %2 became null.", lost.reason, counted(lost.count, "value"))};
    QString message =
        phrase("%1 of %2 did not convert to %3 and became null; the first is %4.", counted(lost.count, "value"),
               subjectOf(*converter), lost.wantedType, inQuotes(oneLine(lost.first, 40)));
    QStringList others;
    for (const Loss& other : losses.sliced(1))
        others << phrase("%1 of %2", other.values.count, subjectOf(*other.converter));
    // A sort reads its input twice.
    others.removeDuplicates();
    others.removeAll(phrase("%1 of %2", lost.count, subjectOf(*converter)));
    if (!others.isEmpty())
        message += phrase(" So did %1.", listed(others));
    static const QRegularExpression word(R"(^"?\p{L}[\w .()%/-]*"?$)",
                                         QRegularExpression::UseUnicodePropertiesOption);
    const bool isColumn = !converter->inputs.isEmpty() && converter->inputs.first().is<ops::Project>() &&
                          converter->inputs.first().inputs.isEmpty();
    if (isColumn && lost.position.file && location.line == 1 && lost.first.contains(word))
        message +=
            " This line looks like a header row, which Pig reads as data: remove it, FILTER it out, or load "
            "the file with CSVExcelStorage's 'SKIP_INPUT_HEADER'.";
    else if (lost.first.size() > 1 && lost.first.startsWith('"') && lost.first.endsWith('"'))
        message += " PigStorage does not remove quotes; piggybank's CSVExcelStorage does.";
    return {location, message};
}

} // namespace

QList<Diagnostic> warningsAbout(const QList<Loss>& losses) {
    QList<QList<Loss>> byLine;
    for (const Loss& loss : losses) {
        const InputPosition& at = loss.values.position;
        const auto line = std::ranges::find_if(byLine, [&](const QList<Loss>& others) {
            const InputPosition& other = others.first().values.position;
            return at.file && other.file && *at.file == *other.file && at.offset == other.offset &&
                   loss.values.reason.isEmpty() && others.first().values.reason.isEmpty();
        });
        (line == byLine.end() ? byLine.emplace_back() : *line) << loss;
    }
    QList<Diagnostic> warnings;
    std::ranges::transform(byLine, std::back_inserter(warnings), warningAbout);
    return warnings;
}

QList<Diagnostic> warningsAbout(const Operator& load, const FileDoubts& doubts) {
    QList<Diagnostic> warnings;
    for (const auto& [kind, line] : doubts.ofLoader)
        warnings << Diagnostic{locationOf(line.position), line.message};
    if (doubts.longRows > 0) {
        warnings << Diagnostic{
            locationOf(doubts.firstLongRow),
            phrase("%1 more fields than the LOAD's %2, and the rest were dropped; this is the first.",
                   counted(doubts.longRows, "row has", "rows have"), counted(load.schema.size(), "column"))};
    }
    return warnings;
}

} // namespace pigscope::exec
