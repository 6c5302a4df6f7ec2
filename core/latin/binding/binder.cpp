#include "core/latin/binding/binder.h"

#include "core/base/spelling.h"
#include "core/base/wording.h"
#include "core/functions/catalogue.h"
#include "core/latin/binding/batches.h"
#include "core/latin/binding/builtins.h"
#include "core/latin/binding/expressions.h"
#include "core/latin/binding/input_rules.h"
#include "core/latin/binding/methods.h"
#include "core/latin/source/script_limits.h"
#include "core/storage/catalogue.h"

#include <QDir>

namespace pigscope::latin {
void Binder::bind(const Statement& statement) {
    if (statement.verb == Verb::Define && statement.function)
        m_functions[statement.alias->text] = *statement.function;
    else if (statement.verb == Verb::Define)
        m_commands[statement.alias->text] = statement.text.text;
    else if (statement.verb == Verb::Store)
        addToBatch(store(statement));
    else if (statement.verb == Verb::Dump)
        dump(statement);
    else if (statement.verb == Verb::Describe)
        sound(resolve(statement.inputs.first()));
    else if (statement.verb == Verb::Split)
        split(statement);
    else
        evaluate(statement);
}

void Binder::note(const GruntCommand& command) {
    m_hasRegistered = m_hasRegistered || command.name.compare("register", Qt::CaseInsensitive) == 0;
    if (!endsBatch(command))
        return;
    endBatch(command.name, command.place);
    m_paths.apply(command);
}

void Binder::addToBatch(RelationId store) {
    QList<Batch>& batches = m_plan.batches;
    if (batches.isEmpty() || !batches.last().endedBy.isEmpty()) {
        if (!batches.isEmpty())
            batches.last().relocated = m_paths.takeRelocated();
        batches.emplace_back();
    }
    m_plan[store].batch = static_cast<int>(batches.size() - 1);
    m_plan.stores << store;
    const auto& kind = std::get<ops::Store>(m_plan[store].op.kind);
    if (kind.shown)
        return;
    // It is as if the path were removed before this batch.
    if (batches.size() > 1 && m_paths.has(kind.path) &&
        storage::formatOf(kind.function).value_or(storage::Format()).overwrites)
        batches[batches.size() - 2].relocated.insert(QDir::cleanPath(kind.path), {});
    m_paths.add(kind.path);
    m_lastStores[QDir::cleanPath(kind.path)] = store;
}

void Binder::endBatch(const QString& command, const Place& place) {
    if (!m_plan.batches.isEmpty() && m_plan.batches.last().endedBy.isEmpty())
        m_plan.batches.last() = {command, m_sources.locateInScript(place, place)};
}

/// Pig runs the STOREs that are waiting, and then the DUMP by itself.
void Binder::dump(const Statement& statement) {
    endBatch("DUMP", statement.first);
    show(sound(resolve(statement.inputs.first())), sourceOf(statement), statement.first);
    endBatch("DUMP", statement.first);
}

LogicalPlan Binder::finish() {
    // With nothing stored, any alias may be the one that the user is after.
    if (m_plan.stores.isEmpty() && !m_unusedFaults.isEmpty())
        throw ScriptError(m_unusedFaults.first());
    for (const ScriptError& fault : std::as_const(m_unusedFaults))
        m_sources.warn(fault.place, "Pig lets this pass only because nothing uses the alias: " + fault.message);
    if (m_plan.stores.isEmpty() && !m_latest)
        refuse({}, "the script defines no relation, so it has no plan");
    if (m_plan.stores.isEmpty()) {
        show(*m_latest, m_plan[m_latest->id].op.source, {});
        m_sources.warn({}, phrase("the script has no STORE or DUMP, so this is the plan of its last alias, %1",
                                  inQuotes(m_latest->name)));
    }
    m_plan.batches.last().relocated = m_paths.takeRelocated();
    separateBatches(m_plan);
    const QList<RelationId> order = m_plan.inOrder();
    QList<int> uses(m_plan.size(), 0);
    for (const RelationId id : order) {
        for (const RelationId input : std::as_const(m_plan[id].inputs))
            ++uses[input];
    }
    QHash<RelationId, RelationId> splits;
    for (const RelationId id : order) {
        Relation& relation = m_plan[id];
        for (RelationId& input : relation.inputs)
            input = splits.value(input, input);
        checkMethodInputs(m_plan, id, m_methodPlaces.value({relation.op.alias, relation.op.source.line}),
                          m_sources);
        if (uses[id] > 1 && relation.kind != RelationKind::Split) {
            const Operator& op = relation.op;
            splits[id] =
                m_plan.add({RelationKind::Split,
                            {.kind = ops::Split{}, .alias = op.alias, .schema = op.schema, .source = op.source},
                            {id}});
            m_plan[splits[id]].implied = true;
        }
    }
    return std::move(m_plan);
}

FunctionSpec Binder::function(const Token& name) {
    if (m_functions.contains(name.text))
        return m_functions.value(name.text);
    if (name.text.contains('.') || functions::isBuiltin(name.text))
        return {name.text};
    if (const QString meant = functions::builtinSpelledLike(name.text); !meant.isEmpty()) {
        m_sources.warn(name.place, phrase("%1 is taken for a function of your own, as Pig minds the case of "
                                          "function names; did you mean %2?",
                                          inQuotes(name.text), inQuotes(meant)));
    } else if (!m_hasRegistered) {
        m_sources.warn(name.place, phrase("Pig has no function %1, and nothing is registered above; Pig "
                                          "rejects the script unless that class is on its class path",
                                          inQuotes(name.text)));
    }
    return {name.text};
}

Value Binder::scalar(const Token& alias, const Token& column) {
    const Named input = sound(*find(alias));
    const Value value = columnsOf(input).one(column);
    if (!m_scalarStores.contains(input.id)) {
        const Operator& op = m_plan[input.id].op;
        const Relation store{
            .kind = RelationKind::Store,
            .op = {.kind = ops::Store{}, .alias = input.alias, .schema = op.schema, .source = op.source},
            .inputs = {input.id},
            .holdsScalar = true};
        m_scalarStores[input.id] = add(store, alias.place);
    }
    return {scalarOperator(m_scalarStores.value(input.id), value.op), value.name};
}

SourceLocation Binder::sourceOf(const Statement& statement) const {
    return m_sources.locateInScript(statement.first, statement.last);
}

QString Binder::madeUpAlias() {
    return "1-" + toText(m_madeUpAliases++);
}

void Binder::spend(qsizetype operators, const Place& place) {
    m_operators += operators;
    if (m_operators > maxExpressionOperators)
        refuseOutright(place, phrase("the script's expressions are past the limit of %1 operators",
                                     maxExpressionOperators));
}

const Binder::Named* Binder::find(const Token& alias) const {
    if (alias.is(u"@"))
        return m_latest ? &*m_latest : nullptr;
    for (int scope = alias.scope;; scope = m_sources.expansion(scope).call.expansion) {
        if (const auto found = m_aliases.find({scope, alias.text}); found != m_aliases.end())
            return &*found;
        if (scope == 0)
            return nullptr;
    }
}

QString Binder::aliasInPlan(const Token& alias) const {
    const Sources::Expansion& call = m_sources.expansion(alias.scope);
    return alias.scope == 0 ? alias.text : phrase("macro_%1_%2_%3", call.macro, alias.text, call.serial);
}

Binder::Named Binder::define(const std::optional<Token>& alias, RelationId id) {
    const QString& own = m_plan[id].op.alias;
    return define(alias, alias ? Named{id, alias->text, aliasInPlan(*alias)} : Named{id, own, own});
}

Binder::Named Binder::define(const std::optional<Token>& alias, const Named& relation) {
    m_latest = relation;
    if (alias)
        m_aliases[{alias->scope, alias->text}] = relation;
    return relation;
}

Binder::Named Binder::defineIfSound(const std::optional<Token>& alias,
                                    const std::function<RelationId()>& make) {
    try {
        return define(alias, make());
    } catch (const ScriptError& fault) {
        if (fault.isOutright)
            throw;
        m_unusedFaults << fault;
        return define(alias, {.fault = fault});
    }
}

Binder::Named Binder::sound(Named relation) {
    if (relation.fault)
        throw ScriptError(*relation.fault);
    return relation;
}

Binder::Named Binder::resolve(const Input& input) {
    if (!input.subquery.isEmpty())
        return evaluate(input.subquery.first());
    const Token& alias = input.relation.token;
    const Named* found = find(alias);
    if (found && (alias.is(u"@") || m_aliases.contains({alias.scope, alias.text})))
        return *found;
    if (found)
        refuse(alias.place, phrase("a macro cannot read %1 unless its call passes it, without quotes",
                                   inQuotes(alias.text)));
    QStringList names;
    for (auto known = m_aliases.keyBegin(); known != m_aliases.keyEnd(); ++known)
        names << known->second;
    names.sort();
    refuse(alias.place, phrase("no statement above defines %1%2", inQuotes(oneLine(alias.text)),
                               suggestion(alias.text, names)));
}

QList<Binder::Named> Binder::resolveAll(const Statement& statement) {
    QList<Named> inputs;
    for (const Input& input : statement.inputs)
        inputs << resolve(input);
    return inputs;
}

Binder::Named Binder::evaluate(const Statement& statement) {
    const QList<Named> inputs = resolveAll(statement);
    // `b = a;` gives the relation a second alias, and its fields and bags keep the first.
    if (statement.verb == Verb::Copy && statement.inputs.first().subquery.isEmpty())
        return define(statement.alias, inputs.first());
    const std::optional<Token> alias =
        statement.verb == Verb::Assert ? statement.inputs.first().relation.token : statement.alias;
    for (const Named& input : inputs) {
        if (input.fault)
            return define(alias, input);
    }
    const auto make = [&] { return relationOf(statement, inputs); };
    // Pig works these out while it parses.
    const bool isCheckedAtOnce =
        QList{Verb::Load, Verb::Native, Verb::Stream, Verb::Cube}.contains(statement.verb);
    return isCheckedAtOnce ? define(alias, make()) : defineIfSound(alias, make);
}

RelationId Binder::relationOf(const Statement& statement, const QList<Named>& inputs) {
    QList<const Relation*> relations;
    for (const Named& input : inputs)
        relations << &m_plan[input.id];
    checkInputs(statement, relations);

    switch (statement.verb) {
    case Verb::Copy: return inputs.first().id;
    case Verb::Load: return load(statement);
    case Verb::Native: return nativeJob(statement);
    case Verb::Filter:
    case Verb::Sample:
    case Verb::Assert: return filter(statement, inputs.first());
    case Verb::ForEach: return forEach(statement, inputs.first());
    case Verb::Distinct: return add(begin(statement, RelationKind::Distinct, inputs), statement.first);
    case Verb::Order:
    case Verb::Rank: return sorted(statement, inputs.first());
    case Verb::Limit: return limit(statement, inputs.first());
    case Verb::Stream: return stream(statement, inputs.first());
    case Verb::Group: return group(statement, inputs);
    case Verb::Join:
    case Verb::Cross: return join(statement, inputs);
    case Verb::Union: return statement.onSchema ? unionOnSchema(statement, inputs) : unionOf(statement, inputs);
    case Verb::Cube: return cube(statement, inputs.first());
    default: refuseOutright(statement.first, "this gives no relation, so it cannot be an input");
    }
}

Columns Binder::columnsOf(const Named& input) const {
    const Relation& relation = m_plan[input.id];
    return {input.name.isEmpty() ? "the input" : inQuotes(input.name), relation.op.schema, relation.opaque};
}

Relation Binder::begin(const Statement& statement, RelationKind kind, const QList<Named>& inputs) {
    Relation relation{.kind = kind, .parallel = statement.parallel, .partitioner = statement.partitioner};
    relation.op.alias = statement.alias ? aliasInPlan(*statement.alias) : madeUpAlias();
    m_madeUpAliases += kind == RelationKind::Load || kind == RelationKind::Store ? 1 : 0;
    relation.op.source = sourceOf(statement);
    for (const Named& input : inputs) {
        relation.inputs << input.id;
        relation.inputNames << input.name;
        relation.opaque = relation.opaque || m_plan[input.id].opaque;
    }
    if (!inputs.isEmpty())
        relation.op.schema = m_plan[inputs.first().id].op.schema;
    return relation;
}

RelationId Binder::add(Relation relation, const Place& place) {
    int chain = 0;
    for (const RelationId input : std::as_const(relation.inputs))
        chain = std::max(chain, m_chainLengths[input]);
    if (chain >= maxChainLength)
        refuseOutright(place, phrase("this ends a chain longer than the limit of %1 steps", maxChainLength));
    if (m_plan.size() >= maxRelations)
        refuseOutright(place, phrase("the script is past the limit of %1 steps", maxRelations));
    if (relation.width() > maxColumns)
        refuseOutright(place, phrase("this has more fields than the limit of %1", maxColumns));
    spendOnFields(relation.op.schema, place);
    m_chainLengths << chain + 1;
    return m_plan.add(std::move(relation));
}

void Binder::spendOnFields(const Schema& schema, const Place& place) {
    constexpr qsizetype charactersPerField = 32;
    for (const Field& field : schema) {
        m_fields += 1 + field.name.size() / charactersPerField;
        if (m_fields > maxFields)
            refuseOutright(place, phrase("the script's schemas are past the limit of %1 fields", maxFields));
        spendOnFields(field.fields, place);
    }
}

RelationId Binder::addCasts(RelationId input, const Schema& target, const Place& place) {
    const Operator& op = m_plan[input].op;
    Pipeline columns = columnOperators(op.schema);
    for (qsizetype at = 0; at < columns.size(); ++at)
        columns[at] = converted(columns[at], target[at]);
    spend(columns.size(), place);
    return add(forEachOf(input, op, columns, target), place);
}

} // namespace pigscope::latin
