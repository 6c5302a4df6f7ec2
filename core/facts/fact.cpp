#include "core/facts/fact.h"

#include "core/base/wording.h"
#include "core/values/function_spec.h"

namespace pigscope {
namespace {

using Parsed = std::optional<FactValue>;

struct FlagWords {
    const char* whenSet;
    const char* whenClear;

    [[nodiscard]] QString spell(const QList<bool>& flags) const {
        QStringList words;
        for (const bool flag : flags)
            words << (flag ? whenSet : whenClear);
        return words.join(',');
    }

    template <typename Value>
    [[nodiscard]] Parsed readEach(const QString& text) const {
        QList<bool> flags;
        for (const QString& word : text.split(',')) {
            if (word.trimmed() != whenSet && word.trimmed() != whenClear)
                return std::nullopt;
            flags << (word.trimmed() == whenSet);
        }
        return Value{flags};
    }

    template <typename Value>
    [[nodiscard]] Parsed readOne(const QString& word) const {
        return word == whenSet || word == whenClear ? Parsed(Value{word == whenSet}) : std::nullopt;
    }
};

constexpr FlagWords orderWords{"asc", "desc"};
constexpr FlagWords innerWords{"inner", "outer"};
constexpr FlagWords writersWords{"parallel", "single"};
constexpr FlagWords denseWords{"yes", "no"};

template <typename Value>
Parsed readNumbers(const QString& text) {
    QList<int> numbers;
    for (const QString& word : text.split(',')) {
        bool isNumber = false;
        numbers << word.trimmed().remove('$').toUShort(&isNumber);
        if (!isNumber)
            return std::nullopt;
    }
    return Value{numbers};
}

template <typename Value>
Parsed readPositions(const QString& text) {
    return text == "all" ? Value{} : readNumbers<Value>(text);
}

Parsed readParallel(const QString& word) {
    return word.toInt() > 0 || word == "none" ? Parsed(facts::Parallel{word.toInt()}) : std::nullopt;
}

Parsed readLimit(const QString& word) {
    bool isNumber = false;
    const qint64 count = word.toLongLong(&isNumber);
    if (word == "none")
        return facts::Limit{};
    return isNumber && count >= 0 ? Parsed(facts::Limit{count}) : std::nullopt;
}

Parsed readConstantType(const QString& word) {
    using enum DataType;
    const DataType type = dataTypeNamed(word).value_or(Unknown);
    return QList{Boolean, Int, Long, Float, Double, CharArray, Tuple, Bag, Map}.contains(type)
               ? Parsed(facts::ConstantType{type})
               : std::nullopt;
}

/// As a DEFINE has them, between its brackets.
QString spellArguments(const QStringList& arguments) {
    return arguments.isEmpty() ? "none" : '\'' + arguments.join("','") + '\'';
}

/// A shell takes the quotes off, so they are needed only around a comma.
Parsed readDefinition(const QString& text) {
    const QString words = text.trimmed();
    if (words.isEmpty())
        return std::nullopt;
    if (words.toLower() == "none")
        return facts::Definition{};
    if (words.startsWith('\''))
        return facts::Definition{FunctionSpec::parse("f(" + words + ')').arguments};
    QStringList arguments = words.split(',');
    for (QString& argument : arguments)
        argument = argument.trimmed();
    return facts::Definition{arguments};
}

/// How one kind of fact is written.
struct FactWords {
    const char* name;
    const char* values;
    /// Its subject where it has none, and a statement about `%1` with the value `%2`.
    const char* everySubject;
    const char* statement;
    Parsed (*read)(const QString& word);
};

/// In the order of `FactKind`.
constexpr std::array<FactWords, std::variant_size_v<FactValue>> factWords = {{
    {"parallel", "a number of tasks, or none", "Every union", "%1 has PARALLEL %2", readParallel},
    {"limit", "a number of rows", "Every LIMIT", "%1 keeps %2", readLimit},
    {"order", "asc or desc for each sort key, with commas between", "Every ORDER", "%1 sorts %2",
     [](const QString& word) { return orderWords.readEach<facts::Order>(word); }},
    {"inner", "inner or outer for each input, with commas between", "Every COGROUP", "%1 is %2",
     [](const QString& word) { return innerWords.readEach<facts::Inner>(word); }},
    {"writers", "parallel or single", "Every store function", "%1 takes %2",
     [](const QString& word) { return writersWords.readOne<facts::Writers>(word); }},
    {"columns", "all, or the numbers of the columns from 0, with commas between", "Every LOAD",
     "%1 reads columns: %2", readPositions<facts::Columns>},
    {"key", "all, or the numbers of the columns from 0, with commas between", "Every GROUP", "%1 groups by %2",
     readPositions<facts::Key>},
    {"inputs", "the numbers of the inputs, with commas between", "Every join", "%1 takes its inputs as %2",
     readNumbers<facts::Inputs>},
    {"join", "plain", "Every join", "%1 is a %2 JOIN",
     [](const QString& word) { return word == "plain" ? Parsed(facts::PlainJoin{}) : std::nullopt; }},
    {"dense", "yes or no", "Every RANK", "%1 is DENSE: %2",
     [](const QString& word) { return denseWords.readOne<facts::Dense>(word); }},
    {"lookup", "the key", "Every lookup", "%1 looks up '%2'",
     [](const QString& word) { return Parsed(facts::MapKey{word}); }},
    {"type", "a type, such as int or chararray", "Every constant", "%1 has type %2", readConstantType},
    {"define", "none, or its arguments, with commas between", "Every function", "%1 was defined with %2",
     readDefinition},
}};

const FactWords& wordsFor(FactKind kind) {
    return factWords.at(static_cast<size_t>(kind));
}

struct ValueSpeller {
    static QString positions(const QList<int>& columns) {
        return columns.isEmpty() ? "all" : toTexts(columns).join(',');
    }

    QString operator()(const facts::Parallel& fact) const {
        return fact.tasks == 0 ? "none" : toText(fact.tasks);
    }
    QString operator()(const facts::Limit& fact) const { return fact.count ? toText(*fact.count) : "none"; }
    QString operator()(const facts::Order& fact) const { return orderWords.spell(fact.ascending); }
    QString operator()(const facts::Inner& fact) const { return innerWords.spell(fact.flags); }
    QString operator()(const facts::Writers& fact) const { return writersWords.spell({fact.parallel}); }
    QString operator()(const facts::Columns& fact) const { return positions(fact.positions); }
    QString operator()(const facts::Key& fact) const { return positions(fact.positions); }
    QString operator()(const facts::Inputs& fact) const { return toTexts(fact.places).join(','); }
    QString operator()(const facts::PlainJoin&) const { return "plain"; }
    QString operator()(const facts::Dense& fact) const { return denseWords.spell({fact.isDense}); }
    QString operator()(const facts::MapKey& fact) const { return fact.key; }
    QString operator()(const facts::ConstantType& fact) const { return toText(fact.type); }
    QString operator()(const facts::Definition& fact) const { return spellArguments(fact.arguments); }
};

bool isCaseSensitive(FactKind kind) {
    return kind == FactKind::MapKey || kind == FactKind::Definition;
}

QString valueInStatement(const Fact& fact) {
    if (const auto* limit = std::get_if<facts::Limit>(&fact.value))
        return limit->count ? counted(*limit->count, "row") : "all rows";
    if (const auto* writers = std::get_if<facts::Writers>(&fact.value))
        return writers->parallel ? "parallel writers" : "one writer";
    if (fact.value == FactValue(facts::Definition{}))
        return "no arguments";
    if (isCaseSensitive(fact.kind()))
        return toText(fact.value);
    const QString words = toText(fact.value).replace(',', ", ");
    return fact.kind() == FactKind::Order || fact.kind() == FactKind::Inner ? words.toUpper() : words;
}

} // namespace

QString toText(FactKind kind) {
    return wordsFor(kind).name;
}

QString toText(const FactValue& value) {
    return std::visit(ValueSpeller(), value);
}

QString toText(const Fact& fact) {
    return toText(fact.kind()) + (fact.subject.isEmpty() ? "" : ':' + fact.subject) + '=' + toText(fact.value);
}

QString statementOf(const Fact& fact) {
    const FactWords& words = wordsFor(fact.kind());
    const QString subject = fact.subject.isEmpty() ? words.everySubject : fact.subject;
    return fact.value == FactValue(facts::Parallel{})
               ? subject + " has no PARALLEL"
               : phrase(words.statement, subject, valueInStatement(fact));
}

QString valuesOf(FactKind kind) {
    return wordsFor(kind).values;
}

QStringList factKindNames() {
    QStringList names;
    for (const FactWords& words : factWords)
        names << words.name;
    return names;
}

Result<FactValue> parseFactValue(FactKind kind, const QString& text) {
    if (const Parsed value = wordsFor(kind).read(isCaseSensitive(kind) ? text : text.trimmed().toLower()))
        return *value;
    return failure({}, phrase("the fact %1 takes %2, not %3", kind, valuesOf(kind), inQuotes(oneLine(text))));
}

Result<Fact> parseFact(const QString& text) {
    const QString name = text.section('=', 0, 0);
    const qsizetype kind = factKindNames().indexOf(name.section(':', 0, 0).trimmed().toLower());
    if (kind < 0 || !text.contains('=')) {
        return failure(
            {}, phrase("a fact is KIND:SUBJECT=VALUE, such as limit:top=10, and KIND is one of %1; %2 is not",
                       factKindNames().join(", "), inQuotes(oneLine(text))));
    }
    return parseFactValue(static_cast<FactKind>(kind), text.section('=', 1)).map([&](const FactValue& value) {
        return Fact{name.section(':', 1).trimmed(), value};
    });
}

void supply(QList<Fact>& facts, const Fact& fact) {
    facts.removeIf([&](const Fact& old) { return old.kind() == fact.kind() && old.subject == fact.subject; });
    facts << fact;
}

} // namespace pigscope
