// The words and the likely answers for each kind of omission.

#include "core/base/wording.h"
#include "core/facts/gaps.h"

#include <numeric>

namespace pigscope {
namespace {

struct Question {
    QString text;
    QList<Answer> answers;
};

Question aboutLimit(const Gap& gap, const QString& subject) {
    if (gap.subject.is<ops::Sort>())
        return {phrase("How many rows does a LIMIT after the nested ORDER %1 keep?", subject),
                {{"There is no LIMIT", facts::Limit{}}}};
    if (gap.omission.subject == gap.subject.id.text())
        return {phrase("How many rows does the LIMIT %1 keep? It has no alias, as when Pig copies a later "
                       "LIMIT nearer to the LOAD.",
                       gap.omission.subject)};
    return {phrase("How many rows does the LIMIT %1 keep?", subject)};
}

Question aboutOrder(const Gap& gap, const QString& subject) {
    const qsizetype keys = gap.omission.parts.size();
    return {phrase("Which way does the ORDER %1 sort?", subject),
            {{keys == 1 ? "Ascending" : "All ascending", facts::Order{QList<bool>(keys, true)}},
             {keys == 1 ? "Descending" : "All descending", facts::Order{QList<bool>(keys, false)}}}};
}

Question aboutInner(const Gap& gap, const QString& subject) {
    const qsizetype inputs = gap.omission.parts.size();
    const facts::Inner all{QList<bool>(inputs, true)};
    if (gap.subject.is<ops::Join>())
        return {phrase("Is the replicated join %1 an inner or a LEFT OUTER join?", subject),
                {{"Inner", all}, {"LEFT OUTER", facts::Inner{{true, false}}}}};
    return {phrase("Which of %1 are INNER in the COGROUP %2?", listed(gap.omission.parts), subject),
            {{"None is INNER", facts::Inner{QList<bool>(inputs, false)}}, {"All are INNER", all}}};
}

Question aboutInputs(const Gap& gap, const QString& subject) {
    const QStringList& parts = gap.omission.parts;
    QList<int> places(parts.size());
    std::iota(places.begin(), places.end(), 1);
    QStringList numbered;
    for (const int place : std::as_const(places))
        numbered << phrase("%1 is %2", place, parts[place - 1]);
    return {phrase("In which order does %1 name its inputs, where %2?", subject, listed(numbered)),
            {{parts.first() + " first", facts::Inputs{places}},
             {parts.last() + " first", facts::Inputs{{places.rbegin(), places.rend()}}}}};
}

Question aboutType(const Gap& gap, const QString& subject) {
    const QString text = gap.subject.as<ops::Constant>()->text;
    Question question{phrase("Which type has the constant %1 (%2)?", oneLine(text, 30), subject)};
    const bool isNumber = text.back().isDigit();
    using enum DataType;
    for (const DataType type : !isNumber            ? QList{CharArray}
                               : text.contains('.') ? QList{Double, Float, CharArray}
                                                    : QList{Int, Long, CharArray})
        question.answers << Answer{toText(type), facts::ConstantType{type}};
    return question;
}

Question questionOf(const Gap& gap) {
    const QString& name = gap.omission.subject;
    const QString subject = inQuotes(name);
    switch (gap.omission.kind) {
    case FactKind::Parallel:
        return {phrase("Does the union %1 have a PARALLEL?", subject), {{"It has none", facts::Parallel{}}}};
    case FactKind::Limit: return aboutLimit(gap, subject);
    case FactKind::Order: return aboutOrder(gap, subject);
    case FactKind::Inner: return aboutInner(gap, subject);
    case FactKind::Writers:
        return {phrase("Does %1 let several vertices write to one location?", name),
                {{"It does", facts::Writers{true}}, {"It does not", facts::Writers{false}}}};
    case FactKind::Columns:
        return {phrase("Which columns of its file does the LOAD %1 read? Pig may have pruned some.", subject),
                {{"It reads all", facts::Columns{}}}};
    case FactKind::Key:
        return {phrase("Which columns does the GROUP %1 group by?", subject),
                {{"It is a GROUP ALL", facts::Key{}}}};
    case FactKind::Inputs: return aboutInputs(gap, subject);
    case FactKind::PlainJoin:
        return {phrase("Is %1 a plain JOIN, and not a COGROUP whose FOREACH picks columns?", subject),
                {{"It is a plain JOIN", facts::PlainJoin{}}}};
    case FactKind::Dense:
        return {phrase("Is the RANK %1 DENSE?", subject),
                {{"It is DENSE", facts::Dense{true}}, {"It is not", facts::Dense{false}}}};
    case FactKind::MapKey: return {phrase("Which key does %1 look up in its map?", subject)};
    case FactKind::ConstantType: return aboutType(gap, name);
    case FactKind::Definition:
        return {phrase("Which arguments did a DEFINE give %1?", name), {{"It has none", facts::Definition{}}}};
    }
    Q_UNREACHABLE();
}

} // namespace

QString Omission::why() const {
    switch (need) {
    case Need::Verdict: return "Whether the union keeps its vertex depends on it.";
    case Need::Run: return "The plan cannot run without it.";
    case Need::SomeData: return "A run asks for it if it makes a difference to your data.";
    case Need::Confirmation: return "A run takes the one column that has the key's type.";
    }
    Q_UNREACHABLE();
}

QString Omission::option() const {
    return phrase("--fact %1:%2=VALUE, where VALUE is %3", kind, subject, valuesOf(kind));
}

Omission worded(const Gap& gap) {
    Omission omission = gap.omission;
    const Question question = questionOf(gap);
    omission.question = question.text;
    omission.answers = question.answers;
    return omission;
}

} // namespace pigscope
