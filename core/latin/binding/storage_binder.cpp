// The part of Binder for the statements through which rows come and go: LOAD, STORE, DUMP, STREAM and native
// jobs.
#include "core/base/spelling.h"
#include "core/base/wording.h"
#include "core/latin/binding/binder.h"
#include "core/latin/binding/expressions.h"
#include "core/latin/binding/literals.h"
#include "core/latin/binding/type_rules.h"
#include "core/storage/catalogue.h"

#include <QDir>

namespace pigscope::latin {

namespace {

/// Some clusters have a PigStorage with more options. A script for one still has a plan, though no run.
FunctionSpec withoutUnknownOptions(FunctionSpec function) {
    if (function.shortName() == "PigStorage" && function.arguments.size() == 2 && !storage::formatOf(function))
        function.arguments.removeLast();
    return function;
}

storage::Format checkedFormat(const FunctionSpec& function, const Place& place) {
    const Result<storage::Format> format = storage::formatOf(withoutUnknownOptions(function));
    if (!format)
        refuse(place, format.error().message);
    return *format;
}

} // namespace

/// A loader or a command gives bytes, and a ForEach after it casts them to what AS declares.
RelationId Binder::addTyped(Relation untyped, const Statement& statement) {
    const Schema declared = withDefaultTypes(statement.schema);
    untyped.op.schema.clear();
    for (const Field& field : declared)
        untyped.op.schema << Field{field.name, DataType::ByteArray};
    const RelationId id = add(std::move(untyped), statement.first);
    return declared.isEmpty() ? id : addCasts(id, declared, statement.first);
}

RelationId Binder::addDescribed(Relation load, const Schema& columns, const Statement& statement) {
    const Schema& declared = statement.schema;
    if (!declared.isEmpty() && declared.size() != columns.size()) {
        refuse(statement.first, phrase("AS has %1, and the loader's schema has %2; make them agree, or "
                                       "leave AS out. PigStorage ignores its schema file with '-noschema'",
                                       counted(declared.size(), "column"), columns.size()));
    }
    Schema target = load.op.schema = columns;
    for (qsizetype at = 0; at < declared.size(); ++at) {
        const Field& wanted = declared[at];
        if (!isUntyped(wanted.type) && !canCast(columns[at], wanted))
            refuse(statement.first,
                   phrase("the schema beside the data makes %1 a %2, which cannot be cast to %3",
                          inQuotes(wanted.name), columns[at].type, wanted.type));
        const bool keepsType =
            isUntyped(wanted.type) || (wanted.type == columns[at].type && wanted.fields.isEmpty());
        target[at] = keepsType ? columns[at] : withDefaultTypes({wanted}).first();
        target[at].name = wanted.name;
        load.op.schema[at] = sameType(columns[at], target[at])
                                 ? target[at]
                                 : Field{wanted.name, columns[at].type, columns[at].fields};
    }
    const bool needsCasts = load.op.schema != target;
    const RelationId id = add(std::move(load), statement.first);
    return needsCasts ? addCasts(id, target, statement.first) : id;
}

/// What the script stores hides what is on this machine, and is there only once its batch has run.
storage::SideFiles Binder::sideFilesAt(const QString& path) const {
    const QString clean = QDir::cleanPath(path);
    const RelationId last =
        std::max(m_lastStores.value(clean, -1), m_lastStores.value(clean.section('/', 0, -2), -1));
    if (last >= 0) {
        const Relation& stored = m_plan[last];
        const storage::Format format =
            storage::formatOf(stored.op.as<ops::Store>()->function).value_or(storage::Format());
        const bool hasRun = !m_plan.batches[stored.batch].endedBy.isEmpty();
        return storage::sideFilesAmong(hasRun && format.sideFiles ? format.sideFiles(stored.op.schema)
                                                                  : QMap<QString, QByteArray>());
    }
    if (!m_options.readSideFile)
        return storage::sideFilesAmong({});
    return [this, path](const QString& name) { return m_options.readSideFile(path, name); };
}

FunctionSpec Binder::storage(const Statement& statement) {
    if (!statement.function)
        return {"org.apache.pig.builtin.PigStorage"};
    FunctionSpec spec = m_functions.value(statement.function->className, *statement.function);
    if (!statement.function->arguments.isEmpty())
        spec.arguments = statement.function->arguments;
    checkedFormat(spec, statement.first);
    if (const Result<storage::Format> format = storage::formatOf(spec); !format)
        m_sources.warn(statement.first, format.error().message + ", so Apache Pig rejects this statement");
    return spec;
}

void Binder::show(const Named& input, const SourceLocation& source, const Place& place) {
    const Operator op{.kind = ops::Store{.shown = true},
                      .alias = input.alias,
                      .schema = m_plan[input.id].op.schema,
                      .source = source};
    addToBatch(add({RelationKind::Store, op, {input.id}}, place));
}

RelationId Binder::load(const Statement& statement, const QString& nativeJob) {
    Relation relation = begin(statement, RelationKind::Load, {});
    const ops::Load load{m_paths.inFolder(unescaped(statement.text.text)), storage(statement)};
    relation.op.kind = load;
    const storage::Format format = checkedFormat(load.function, statement.first);
    const Result<std::optional<Schema>> found =
        format.columns ? format.columns(sideFilesAt(load.path)) : std::nullopt;
    if (!found)
        refuse(statement.first, found.error().message);
    const Schema columns = found->value_or(Schema());
    relation.opaque = !found->has_value();
    relation.after = nativeJob.isEmpty() ? QList<RelationId>() : QList{m_plan.stores.last()};
    relation.nativeJob = nativeJob;
    return columns.isEmpty() ? addTyped(relation, statement) : addDescribed(relation, columns, statement);
}

RelationId Binder::store(const Statement& statement) {
    const Named input = sound(resolve(statement.inputs.first()));
    Relation relation = begin(statement, RelationKind::Store, {input});
    const QString path = m_paths.inFolder(unescaped(statement.text.text));
    relation.op.kind = ops::Store{path, storage(statement)};
    relation.op.alias = input.alias;
    return add(relation, statement.first);
}

RelationId Binder::stream(const Statement& statement, const Named& input) {
    const Token& command = statement.text;
    if (command.kind == TokenKind::Word && !m_commands.contains(command.text)) {
        refuse(command.place, phrase("no DEFINE above names a command %1%2", inQuotes(oneLine(command.text)),
                                     suggestion(command.text, m_commands.keys())));
    }
    Relation relation = begin(statement, RelationKind::Stream, {input});
    relation.op.kind = ops::Stream{
        phrase("%1 (stdin-%2/stdout-%2)",
               (command.kind == TokenKind::Word ? m_commands.value(command.text) : command.text).simplified(),
               "org.apache.pig.builtin.PigStreaming")};
    return addTyped(relation, statement);
}

RelationId Binder::nativeJob(const Statement& statement) {
    addToBatch(store(statement.block.first()));
    Statement result = statement.block.last();
    result.alias = statement.alias;
    return load(result, phrase("jar : %1, params: [%2]:", statement.text.text,
                               statement.function.value_or(FunctionSpec()).arguments.join(", ")));
}

} // namespace pigscope::latin
