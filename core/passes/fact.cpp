#include "core/passes/fact.h"

#include "core/base/wording.h"
#include "core/plan/operator.h"

namespace pigscope {
namespace {

const QStringList factKindNames = {"parallel", "limit", "order", "inner", "writers"};

struct FlagWords {
    QString whenSet;
    QString whenClear;

    [[nodiscard]] QString spell(const QList<bool>& flags) const {
        QStringList words;
        for (const bool flag : flags)
            words << (flag ? whenSet : whenClear);
        return words.join(',');
    }

    [[nodiscard]] std::optional<QList<bool>> read(const QString& text) const {
        QList<bool> flags;
        for (const QString& word : text.split(',')) {
            if (word.trimmed() != whenSet && word.trimmed() != whenClear)
                return std::nullopt;
            flags << (word.trimmed() == whenSet);
        }
        return flags;
    }
};

const FlagWords orderWords{"asc", "desc"};
const FlagWords innerWords{"inner", "outer"};
const FlagWords writersWords{"parallel", "single"};

} // namespace

QString toText(FactKind kind) {
    return factKindNames[static_cast<int>(kind)];
}

QString toText(const FactValue& value) {
    return std::visit(
        Overloaded{[](const facts::Parallel& fact) { return fact.tasks == 0 ? "none" : toText(fact.tasks); },
                   [](const facts::Limit& fact) { return toText(fact.count); },
                   [](const facts::Order& fact) { return orderWords.spell(fact.ascending); },
                   [](const facts::Inner& fact) { return innerWords.spell(fact.flags); },
                   [](const facts::Writers& fact) { return writersWords.spell({fact.parallel}); }},
        value);
}

QString toText(const Fact& fact) {
    return toText(fact.kind()) + (fact.subject.isEmpty() ? "" : ':' + fact.subject) + '=' + toText(fact.value);
}

Result<FactValue> parseFactValue(FactKind kind, const QString& text) {
    const QString word = text.trimmed().toLower();
    const auto expected = [&](const char* what) {
        return failure({}, phrase("the fact %1 takes %2, not %3", kind, what, inQuotes(oneLine(text))));
    };
    bool isNumber = false;
    switch (kind) {
    case FactKind::Parallel:
        if (const int tasks = word.toInt(); tasks > 0 || word == "none")
            return facts::Parallel{tasks};
        return expected("a number of tasks, or none");
    case FactKind::Limit:
        if (const qint64 count = word.toLongLong(&isNumber); isNumber && count >= 0)
            return facts::Limit{count};
        return expected("a number of rows");
    case FactKind::Order:
        if (const std::optional<QList<bool>> ascending = orderWords.read(word))
            return facts::Order{*ascending};
        return expected("asc or desc for each sort key, with commas between");
    case FactKind::Inner:
        if (const std::optional<QList<bool>> flags = innerWords.read(word))
            return facts::Inner{*flags};
        return expected("inner or outer for each input, with commas between");
    case FactKind::Writers:
        if (const std::optional<QList<bool>> flags = writersWords.read(word); flags && flags->size() == 1)
            return facts::Writers{flags->first()};
        return expected("parallel or single");
    }
    Q_UNREACHABLE();
}

Result<Fact> parseFact(const QString& text) {
    const QString name = text.section('=', 0, -2);
    const qsizetype kind = factKindNames.indexOf(name.section(':', 0, 0).trimmed().toLower());
    if (kind < 0 || !text.contains('=')) {
        return failure({},
                       phrase("a fact is KIND:SUBJECT=VALUE, such as limit:top=10, and KIND is %1; %2 is not",
                              listed(factKindNames, "or"), inQuotes(oneLine(text))));
    }
    return parseFactValue(static_cast<FactKind>(kind), text.section('=', -1)).map([&](const FactValue& value) {
        return Fact{name.section(':', 1).trimmed(), value};
    });
}

void supply(QList<Fact>& facts, const Fact& fact) {
    facts.removeIf([&](const Fact& old) { return old.kind() == fact.kind() && old.subject == fact.subject; });
    facts << fact;
}

} // namespace pigscope
