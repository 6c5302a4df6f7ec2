#pragma once

#include "core/latin/binding/expression_binder.h"
#include "core/latin/binding/stored_paths.h"
#include "core/latin/known_aliases.h"
#include "core/latin/logical_plan.h"
#include "core/latin/script.h"
#include "core/storage/format.h"

namespace pigscope::latin {

/// Builds the logical plan a statement at a time: it looks up aliases, and works out each relation's schema.
class Binder final : private Surroundings {
public:
    Binder(Sources& sources, const ScriptOptions& options) : m_sources(sources), m_options(options) {}

    void bind(const Statement& statement);
    /// A command may end a batch, and move or remove what was stored.
    void note(const GruntCommand& command);
    /// The plan, with a Split after each relation that is used more than once.
    LogicalPlan finish();

    // In known_aliases.cpp, for a script that is being written
    /// A statement with a fault leaves its alias without a relation, and stops nothing.
    void bindIfSound(const QList<Token>& tokens);
    [[nodiscard]] QList<KnownAlias> aliases() const;

private:
    /// A relation as a statement knows it.
    struct Named {
        RelationId id = 0;
        /// As the script writes it. A macro's own aliases have longer names in the plan.
        QString name;
        /// As the plan shows it.
        QString alias;
        /// In place of the relation. As in Pig, it stops the script only if something is made of the alias.
        std::optional<ScriptError> fault;
    };

    FunctionSpec function(const Token& name) override;
    [[nodiscard]] bool isRelation(const Token& alias) const override { return find(alias) != nullptr; }
    Value scalar(const Token& alias, const Token& column) override;
    [[nodiscard]] SourceLocation sourceOf(const Statement& statement) const override;
    QString madeUpAlias() override;
    void spend(qsizetype operators, const Place& place) override;

    [[nodiscard]] const Named* find(const Token& alias) const;
    [[nodiscard]] QString aliasInPlan(const Token& alias) const;
    Named define(const std::optional<Token>& alias, RelationId id);
    Named define(const std::optional<Token>& alias, const Named& relation);
    /// Defines the alias as the relation that `make` adds, or as the fault that keeps it from doing so.
    Named defineIfSound(const std::optional<Token>& alias, const std::function<RelationId()>& make);
    static Named sound(Named relation);
    Named resolve(const Input& input);
    QList<Named> resolveAll(const Statement& statement);
    Named evaluate(const Statement& statement);
    RelationId relationOf(const Statement& statement, const QList<Named>& inputs);
    [[nodiscard]] Columns columnsOf(const Named& input) const;
    ExpressionBinder over(const Named& input) { return {*this, columnsOf(input)}; }

    /// A relation of the statement that has the same columns as its first input.
    Relation begin(const Statement& statement, RelationKind kind, const QList<Named>& inputs);
    RelationId add(Relation relation, const Place& place);
    void spendOnFields(const Schema& schema, const Place& place);
    /// A ForEach that casts the columns to these types.
    RelationId addCasts(RelationId input, const Schema& target, const Place& place);
    RelationId addTyped(Relation untyped, const Statement& statement);
    /// A Load whose loader knows these columns. AS may rename them and cast them.
    RelationId addDescribed(Relation load, const Schema& columns, const Statement& statement);
    FunctionSpec storage(const Statement& statement);
    [[nodiscard]] storage::SideFiles sideFilesAt(const QString& path) const;
    /// Puts a Store into the batch that is open, or opens one.
    void addToBatch(RelationId store);
    void endBatch(const QString& command, const Place& place);
    void dump(const Statement& statement);
    void show(const Named& input, const SourceLocation& source, const Place& place);

    RelationId load(const Statement& statement, const QString& nativeJob = {});
    RelationId store(const Statement& statement);
    RelationId filter(const Statement& statement, const Named& input);
    RelationId forEach(const Statement& statement, const Named& input);
    RelationId sorted(const Statement& statement, const Named& input);
    RelationId limit(const Statement& statement, const Named& input);
    RelationId stream(const Statement& statement, const Named& input);
    RelationId nativeJob(const Statement& statement);
    void split(const Statement& statement);

    // In combining_binder.cpp
    void bindKeys(Relation& relation, const Statement& statement, const QList<Named>& inputs);
    RelationId group(const Statement& statement, const QList<Named>& inputs);
    RelationId join(const Statement& statement, const QList<Named>& inputs);
    RelationId unionOf(const Statement& statement, const QList<Named>& inputs);
    RelationId unionOnSchema(const Statement& statement, const QList<Named>& inputs);
    RelationId cube(const Statement& statement, const Named& input);

    Sources& m_sources;
    const ScriptOptions& m_options;
    bool m_hasRegistered = false;
    LogicalPlan m_plan;
    /// By macro call and name.
    QHash<std::pair<int, QString>, Named> m_aliases;
    std::optional<Named> m_latest;
    QList<ScriptError> m_unusedFaults;
    QHash<QString, FunctionSpec> m_functions;
    QHash<QString, QString> m_commands;
    QHash<RelationId, RelationId> m_scalarStores;
    StoredPaths m_paths;
    /// Where each JOIN and GROUP names its method, by its alias and line, which its copies in other batches
    /// share.
    QHash<std::pair<QString, int>, Place> m_methodPlaces;
    /// For each relation, the longest chain of statements that ends in it.
    QList<int> m_chainLengths;
    /// Pig draws on this count for each LOAD and STORE too.
    int m_madeUpAliases = 0;
    qsizetype m_operators = 0;
    qsizetype m_fields = 0;
    /// The last Store into each clean path.
    QHash<QString, RelationId> m_lastStores;
};

} // namespace pigscope::latin
