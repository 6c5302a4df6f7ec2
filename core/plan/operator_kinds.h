#pragma once

#include "core/base/ids.h"
#include "core/plan/operator_about.h"
#include "core/values/function_spec.h"
#include "core/values/schema.h"

#include <QStringList>

#include <optional>
#include <variant>

namespace pigscope {

/// How a shuffle is keyed when a join package streams one of its inputs.
/// The key is (key, input index); the partitioner and the grouping comparator look at the key alone.
struct ShuffleLayout {
    /// For `streamedInput`, between two moves of the join rule only.
    static constexpr int undecided = -1;

    int inputCount = 0;
    int streamedInput = 0;

    /// The order in which a key's inputs reach the reducer. The streamed one comes last.
    [[nodiscard]] QList<int> sortOrder() const;

    friend bool operator==(const ShuffleLayout&, const ShuffleLayout&) = default;
};

/// A column that a shuffle sorts each key's rows by.
struct SortColumn {
    /// Unset for the whole row, and where only the loader knows which column has the name.
    std::optional<int> column;
    QString name;
    /// It stands for all the columns from there on.
    bool toEnd = false;
    bool descending = false;

    friend bool operator==(const SortColumn&, const SortColumn&) = default;
};

/// What each kind of operator knows about itself. An empty `optional` is a fact that the input does not give.
namespace ops {

/// An operator that Pigscope does not know. It keeps its text and its place.
struct Unknown {
    static constexpr About about{.id = "unknown", .name = "Unknown operator"};

    QString text;

    PIGSCOPE_FIELDS(key("name", it.text));
};

// Files

struct Load {
    static constexpr About about{.id = "load",
                                 .name = "Load",
                                 .purpose = "Reads rows from files, one split for each task.",
                                 .role = Role::Source,
                                 .pigClass = "POLoad"};

    QString path;
    FunctionSpec function;
    /// The file's columns that are read, where others were pruned.
    std::optional<QList<int>> requiredFields;
    /// The input does not say whether any were.
    bool mayBePruned = false;

    PIGSCOPE_FIELDS(key("path", it.path), key("function", it.function),
                    key("requiredFields", it.requiredFields), key("mayBePruned", it.mayBePruned));
};

struct Store {
    static constexpr About about{.id = "store",
                                 .name = "Store",
                                 .purpose = "Writes the rows, one part file for each task.",
                                 .pigClass = "POStore"};

    QString path;
    FunctionSpec function;
    /// Set on the copies that union elimination makes: the Store whose one location they all write to.
    std::optional<OperatorId> sharedOutput;
    /// The rows are for the user to see, as with DUMP. The path is then a temporary one.
    bool shown = false;

    PIGSCOPE_FIELDS(key("path", it.path), key("function", it.function), key("sharedOutput", it.sharedOutput),
                    key("shown", it.shown));
};

// Rows

/// One nested plan for each generated item.
struct ForEach {
    static constexpr About about{
        .id = "foreach",
        .name = "ForEach",
        .purpose = "Computes new columns from each row, like SELECT. FLATTEN turns a bag into rows.",
        .pigClass = "POForEach"};

    QList<bool> flattens;

    PIGSCOPE_FIELDS(key("flattens", it.flattens));
};

/// One nested plan: the condition.
struct Filter {
    static constexpr About about{.id = "filter",
                                 .name = "Filter",
                                 .purpose = "Keeps the rows for which its condition is true, like WHERE.",
                                 .printed = "Filter[TYPE]",
                                 .pigClass = "POFilter",
                                 .leastNested = 1};
};

/// A count that is an expression is the one nested plan.
struct Limit {
    static constexpr About about{.id = "limit",
                                 .name = "Limit",
                                 .purpose = "Lets the first rows of its task through, and drops the rest.",
                                 .printed = "Limit",
                                 .pigClass = "POLimit"};

    std::optional<qint64> count;

    PIGSCOPE_FIELDS(key("count", it.count));
};

struct Union {
    static constexpr About about{
        .id = "union",
        .name = "Union",
        .purpose = "Passes on the rows of all its inputs. In a map plan it marks a job with several inputs.",
        .printed = "Union[TYPE]",
        .pigClass = "POUnion"};
};

/// Each nested plan is a branch that gets every row.
struct Split {
    static constexpr About about{
        .id = "split",
        .name = "Split",
        .purpose = "Hands each row to every one of its branches, so that the input is read once.",
        .printed = "Split",
        .pigClass = "POSplit"};
};

/// Each nested plan is a branch that gets the keys of one merged job.
struct Demux {
    static constexpr About about{.id = "demux",
                                 .name = "Demux",
                                 .purpose =
                                     "Hands each key of a shared shuffle to the branch that it belongs to.",
                                 .beforeId = " ",
                                 .pigClass = "PODemux"};
};

/// The nested plans are the sort keys.
struct Sort {
    static constexpr About about{.id = "sort",
                                 .name = "Sort",
                                 .purpose = "Sorts a bag in memory.",
                                 .role = Role::InBlock,
                                 .printed = "POSort[TYPE]()",
                                 .pigClass = "POSort"};

    std::optional<QList<bool>> ascending;
    /// A LIMIT that was merged into it.
    std::optional<qint64> limit;
    /// The input does not say whether one was.
    bool mayHaveLimit = false;

    PIGSCOPE_FIELDS(key("ascending", it.ascending), key("limit", it.limit),
                    key("mayHaveLimit", it.mayHaveLimit));
};

struct Distinct {
    static constexpr About about{.id = "distinct",
                                 .name = "Distinct",
                                 .purpose = "Drops the repeated rows of a bag.",
                                 .role = Role::InBlock,
                                 .printed = "PODistinct[TYPE]",
                                 .pigClass = "PODistinct"};
};

/// A DISTINCT whose equal rows a secondary key has put next to each other.
struct SortedDistinct {
    static constexpr About about{.id = "sorted-distinct",
                                 .name = "Sorted distinct",
                                 .purpose = "Drops each row of a sorted bag that equals the one before it.",
                                 .role = Role::InBlock,
                                 .printed = "POSortedDistinct[TYPE]",
                                 .pigClass = "POSortedDistinct"};
};

/// The product of several bags, inside a ForEach.
struct Cross {
    static constexpr About about{.id = "cross",
                                 .name = "Cross",
                                 .purpose = "Gives every combination of the rows of several bags.",
                                 .role = Role::InBlock,
                                 .printed = "POCross[TYPE]"};
};

struct Stream {
    static constexpr About about{
        .id = "stream", .name = "Stream", .purpose = "Pipes the rows through a command."};

    QString command;

    PIGSCOPE_FIELDS(key("command", it.command));
};

enum class JoinMethod { Replicated, Skewed, Merge, MergeCogroup, MergeSparse };

/// A join that is one operator. The nested plans are the keys, those of its own input first.
struct Join {
    static constexpr About about{
        .id = "join", .name = "Join", .purpose = "Joins its inputs as one operator, with no Package."};

    JoinMethod method = JoinMethod::Replicated;
    /// On MapReduce, the files of the other inputs, or a merge's index. On Tez those come from `readsFrom`.
    QStringList tables;
    /// Of a left outer join, how many nulls stand for a missing row of the table. 0 for an inner join.
    std::optional<int> padding;

    PIGSCOPE_FIELDS(key("method", it.method), key("tables", it.tables), key("padding", it.padding));
};

enum class RankPhase { Counter, Stats, Rank };

struct Rank {
    static constexpr About about{
        .id = "rank",
        .name = "Rank",
        .purpose = "Numbers the rows: each task counts its own, then adds the counts of the tasks before it.",
        .pigClass = "PORank"};

    RankPhase phase = RankPhase::Rank;
    /// Of RANK BY: ties leave no gap.
    std::optional<bool> dense;

    PIGSCOPE_FIELDS(key("phase", it.phase), key("dense", it.dense));
};

enum class SampleMethod { Reservoir, Poisson };

struct Sample {
    static constexpr About about{
        .id = "sample",
        .name = "Sample",
        .purpose = "Keeps a few rows, from which the key ranges of the next shuffle are worked out."};

    SampleMethod method = SampleMethod::Reservoir;

    PIGSCOPE_FIELDS(key("method", it.method));
};

// The shuffle

enum class RearrangeMode { Local, Partition, BuildBloom, BloomFilter };

/// Turns a row into (key, input index, value). The nested plans are the parts of the key.
struct Rearrange {
    static constexpr About about{.id = "rearrange",
                                 .name = "Rearrange",
                                 .purpose =
                                     "Turns a row into (key, input index, value), and hands it to the shuffle.",
                                 .pigClass = "POLocalRearrange",
                                 .leastNested = 1};

    DataType keyType = DataType::Unknown;
    bool distinct = false;
    RearrangeMode mode = RearrangeMode::Local;
    /// Which input of the Package this is.
    std::optional<int> index;
    /// Which way each part of the key sorts, where the shuffle is an ORDER BY.
    std::optional<QList<bool>> ascending;
    /// Where jobs were merged, which branch of the Demux gets its rows.
    std::optional<int> branch;
    /// What orders the rows of one key. Plan text does not print it.
    QList<SortColumn> secondaryKey;

    PIGSCOPE_FIELDS(key("keyType", it.keyType), key("distinct", it.distinct), key("mode", it.mode),
                    key("index", it.index), key("ascending", it.ascending), key("branch", it.branch),
                    key("secondaryKey", it.secondaryKey));
};

/// Wraps each row as a group of one, for the Initial stage of algebraic functions.
struct PreCombine {
    static constexpr About about{.id = "pre-combine",
                                 .name = "Prepare for combiner",
                                 .purpose =
                                     "Wraps each row as a group of one, for the first stage of an aggregate.",
                                 .printed = "Pre Combiner Local Rearrange[TYPE]{KEY}",
                                 .pigClass = "POPreCombinerLocalRearrange",
                                 .leastNested = 1};

    DataType keyType = DataType::Unknown;

    PIGSCOPE_FIELDS(key("keyType", it.keyType));
};

/// What `pig.exec.mapPartAgg` puts before a combined Rearrange. The nested plans are the key, and then the
/// Intermediate part of each aggregate.
struct PartialAggregation {
    static constexpr About about{
        .id = "partial-aggregation",
        .name = "Partial aggregation",
        .purpose = "Folds each key's partial aggregates in memory, so that fewer rows are sorted.",
        .printed = "Partial Agg[TYPE]",
        .beforeId = "",
        .pigClass = "POPartialAgg",
        .leastNested = 2};
};

/// GROUP … USING 'collected'.
struct CollectedGroup {
    static constexpr About about{
        .id = "collected-group",
        .name = "Collected group",
        .purpose = "Groups rows whose equal keys already lie together in one split, with no shuffle.",
        .printed = "Map side group [TYPE]{KEY}",
        .pigClass = "POCollectedGroup",
        .leastNested = 1};

    DataType keyType = DataType::Unknown;

    PIGSCOPE_FIELDS(key("keyType", it.keyType));
};

struct GlobalRearrange {
    static constexpr About about{.id = "global-rearrange",
                                 .name = "Global Rearrange",
                                 .purpose = "Stands for the shuffle, before the plan is cut into stages.",
                                 .printed = "Global Rearrange[TYPE]"};
};

enum class Packager { Plain, Combiner, Join, Lite, MultiQuery, Bloom };

/// Collects each key's rows into one bag for each input.
/// A join package has the ForEach that it absorbed as its one nested plan, where that is known.
struct Package {
    static constexpr About about{
        .id = "package",
        .name = "Package",
        .purpose = "Collects each key's rows into one bag for each input, all in memory at once.",
        .role = Role::Source,
        .pigClass = "POPackage"};

    DataType keyType = DataType::Unknown;
    Packager packager = Packager::Plain;
    std::optional<QList<bool>> inner;
    /// Of a join package: the flags of the absorbed ForEach.
    QList<bool> flattens;
    /// The shuffle that feeds a join package. One that was taken apart again keeps it, to stream the same
    /// input.
    std::optional<ShuffleLayout> shuffle;
    /// Of a multi-query package: Pig's names for the packagers of the merged jobs.
    QStringList parts;
    /// In accumulative mode: how many rows it hands to the ForEach at a time. Plan text does not print it.
    std::optional<int> batchSize;

    PIGSCOPE_FIELDS(key("keyType", it.keyType), key("packager", it.packager), key("inner", it.inner),
                    key("flattens", it.flattens), key("shuffle", it.shuffle), key("parts", it.parts),
                    key("batchSize", it.batchSize));
};

// Tez edges that carry no key

struct ValueOutput {
    static constexpr About about{.id = "value-output",
                                 .name = "Send",
                                 .purpose =
                                     "Sends the rows to another vertex with no key, so that nothing is sorted.",
                                 .printed = "POValueOutputTez"};
};

struct ValueInput {
    static constexpr About about{.id = "value-input",
                                 .name = "Read",
                                 .purpose = "Takes the rows that another vertex sends with no key.",
                                 .role = Role::Source,
                                 .printed = "POValueInputTez"};
};

/// Reads the members of a union.
struct UnionInput {
    static constexpr About about{.id = "union-input",
                                 .name = "Union input",
                                 .purpose =
                                     "Takes the rows of all the union's members, in whatever order they come.",
                                 .role = Role::Source,
                                 .printed = "POShuffledValueInputTez"};
};

/// Passes keyed rows on to a partitioner that had to wait for a sample.
struct Identity {
    static constexpr About about{.id = "identity",
                                 .name = "Identity",
                                 .purpose =
                                     "Passes keyed rows on to a partitioner that had to wait for a sample.",
                                 .role = Role::Source,
                                 .printed = "POIdentityInOutTez"};
};

// Expressions

enum class ProjectForm { Columns, Star, ToEnd };

struct Project {
    static constexpr About about{
        .id = "project", .name = "Project", .role = Role::Expression, .pigClass = "POProject"};

    /// For `ToEnd`, the first column of the range.
    QList<int> columns;
    ProjectForm form = ProjectForm::Columns;
    /// Turns the rows of a nested FILTER, ORDER or the like back into a bag.
    bool fromRelation = false;
    /// The columns' names, where known.
    /// A column of an opaque loader or function has only its name: `columns` is then empty.
    QStringList names;
    /// In a plan nested in a FOREACH block: it reads the row of that FOREACH, not the row of the bag.
    bool fromOuterRow = false;

    PIGSCOPE_FIELDS(key("columns", it.columns), key("form", it.form), key("fromRelation", it.fromRelation),
                    key("names", it.names), key("fromOuterRow", it.fromOuterRow));
};

/// Plan text gives a constant no type, so its operator's type is then unknown.
struct Constant {
    static constexpr About about{.id = "constant", .name = "Constant", .role = Role::Expression};

    QString text;
    bool isNull = false;

    PIGSCOPE_FIELDS(key("value", it.text), key("isNull", it.isNull));
};

struct Cast {
    static constexpr About about{.id = "cast", .name = "Cast", .role = Role::Expression, .pigClass = "POCast"};

    Field target;

    PIGSCOPE_FIELDS(key("target", it.target));
};

struct Call {
    static constexpr About about{
        .id = "call", .name = "Call", .role = Role::Expression, .pigClass = "POUserFunc"};

    FunctionSpec function;
    /// Whether it can be computed in parts, by a combiner.
    std::optional<bool> algebraic;

    PIGSCOPE_FIELDS(key("function", it.function), key("algebraic", it.algebraic));
};

enum class BinaryOperator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Mod,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Matches,
    And,
    Or,
};

struct Binary {
    static constexpr About about{.id = "binary", .name = "Binary operator", .role = Role::Expression};

    BinaryOperator op = BinaryOperator::Add;

    PIGSCOPE_FIELDS(key("operator", it.op));
};

enum class UnaryOperator { Not, Negative, IsNull };

struct Unary {
    static constexpr About about{.id = "unary", .name = "Unary operator", .role = Role::Expression};

    UnaryOperator op = UnaryOperator::Not;

    PIGSCOPE_FIELDS(key("operator", it.op));
};

/// `condition ? whenTrue : whenFalse`, as positions among the inputs: Pig prints those in no fixed order.
struct Conditional {
    static constexpr About about{.id = "conditional",
                                 .name = "Conditional",
                                 .role = Role::Expression,
                                 .printed = "POBinCond[TYPE]",
                                 .pigClass = "POBinCond"};

    int condition = 0;
    int whenTrue = 1;
    int whenFalse = 2;

    PIGSCOPE_FIELDS(key("condition", it.condition), key("whenTrue", it.whenTrue),
                    key("whenFalse", it.whenFalse));
};

struct MapLookup {
    static constexpr About about{.id = "map-lookup",
                                 .name = "Map lookup",
                                 .role = Role::Expression,
                                 .printed = "POMapLookUp[TYPE]",
                                 .pigClass = "POMapLookUp"};

    std::optional<QString> key;

    PIGSCOPE_FIELDS(key("key", it.key));
};

} // namespace ops

using OperatorKind =
    std::variant<ops::Unknown, ops::Load, ops::Store, ops::ForEach, ops::Filter, ops::Limit, ops::Union,
                 ops::Split, ops::Demux, ops::Sort, ops::Distinct, ops::SortedDistinct, ops::Cross, ops::Stream,
                 ops::Join, ops::Rank, ops::Sample, ops::Rearrange, ops::PreCombine, ops::PartialAggregation,
                 ops::CollectedGroup, ops::GlobalRearrange, ops::Package, ops::ValueOutput, ops::ValueInput,
                 ops::UnionInput, ops::Identity, ops::Project, ops::Constant, ops::Cast, ops::Call, ops::Binary,
                 ops::Unary, ops::Conditional, ops::MapLookup>;

const ops::About& aboutOf(const OperatorKind& kind);
/// One of each kind, with its fields at their defaults.
const QList<OperatorKind>& allOperatorKinds();

} // namespace pigscope
