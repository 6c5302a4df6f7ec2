// The part of Binder for the statements through which rows come and go: LOAD, STORE, DUMP, STREAM and native
// jobs.
#include "core/base/spelling.h"
#include "core/base/wording.h"
#include "core/latin/binding/binder.h"
#include "core/latin/binding/literals.h"

namespace pigscope::latin {

namespace {

/// These give untyped fields and no names. Any other loader may bring a schema of its own.
bool loadsPlainText(const FunctionSpec& loader) {
    const bool takesSideFile = loader.arguments.value(1).contains("schema");
    return (loader.shortName() == "PigStorage" && !takesSideFile) || loader.shortName() == "TextLoader";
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

FunctionSpec Binder::storage(const Statement& statement) {
    if (!statement.function)
        return {"org.apache.pig.builtin.PigStorage"};
    FunctionSpec spec = m_functions.value(statement.function->className, *statement.function);
    if (!statement.function->arguments.isEmpty())
        spec.arguments = statement.function->arguments;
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
    relation.opaque = !loadsPlainText(load.function);
    relation.after = nativeJob.isEmpty() ? QList<RelationId>() : QList{m_plan.stores.last()};
    relation.nativeJob = nativeJob;
    return addTyped(relation, statement);
}

RelationId Binder::store(const Statement& statement) {
    const Named input = resolve(statement.inputs.first());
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
