#include "core/exec/expressions/context.h"

#include "core/base/wording.h"
#include "core/exec/job_failure.h"
#include "core/exec/stand_ins.h"
#include "core/storage/input.h"
#include "core/values/run_error.h"
#include "core/values/value_text.h"

namespace pigscope::exec {

namespace {

/// A bag that is not in memory is not read again.
QString shownRow(Row row) {
    QStringList cells;
    for (const Value& field : row) {
        const bool isOutOfReach = field.is(Kind::Bag) && field.bag().count != 0 && field.bag().tuples.empty() &&
                                  field.bag().records.empty();
        cells << (field.isNull() ? "null"
                  : isOutOfReach ? "{…}"
                                 : oneLine(abridgedCellsOf({&field, 1}).first(), 60));
    }
    return '(' + oneLine(cells.join(", "), 300) + ')';
}

Diagnostic refusalAt(const Operator& op, const QString& why) {
    return {op.source, op.alias.isEmpty() ? phrase("cannot run %1: %2", op.id, why)
                                          : phrase("cannot run %1 (%2): %3", inQuotes(op.alias), op.id, why)};
}

} // namespace

bool Context::forgivesFaults() const {
    return substitutes && !substitutes->madeUp.isEmpty();
}

void Context::noteLost(const Operator& op, Value value, const QString& wantedType) {
    LostValues& lost = lostValues[&op];
    if (lost.count == 0)
        lost = {0, textOf(value), wantedType, position};
    ++lost.count;
}

void Context::noteGivenUp(const Operator& call, const QString& reason) {
    LostValues& lost = lostValues[&call];
    if (lost.count == 0)
        lost = {.position = position, .reason = reason};
    ++lost.count;
}

void Context::noteForgiven(const Operator& op, const QString& fault) {
    noteGivenUp(op, fault);
    lostValues[&op].outcome = LostValues::Outcome::Forgiven;
}

void Context::noteCaution(const Operator& op, const QString& caution) {
    noteGivenUp(op, caution);
    lostValues[&op].outcome = LostValues::Outcome::Kept;
}

void Context::abortOnRow(const Operator& op, Row row, const ValueFault& fault) const {
    const int line = position.file ? storage::lineNumberAt(*position.file, position.offset) : 0;
    const QString origin = line > 0        ? phrase(", from line %1 of %2", line, *position.file)
                           : position.file ? ", from " + *position.file
                                           : QString();
    const QString where = row.empty() ? QString() : phrase(" on the row %1%2", shownRow(row), origin);
    throw RowError{
        {refusalAt(op,
                   fault.why + (fault.failsInPig ? ". " + pigFailsToo : QString(". The run stopped")) + where)},
        fault};
}

void abortAt(const Operator& op, const QString& why) {
    throw RunError{refusalAt(op, why)};
}

} // namespace pigscope::exec
