#include "core/compare/likeness.h"

#include "core/base/wording.h"
#include "core/describe/expression_text.h"
#include "core/describe/spelling.h"
#include "core/facts/hidden_parts.h"
#include "core/plan/inputs.h"

#include <QRegularExpression>

namespace pigscope {
namespace {

QString withoutRunNames(QString text) {
    // A path begins after a bracket, a quote or a space; the folder above "temp…" is a setting of the machine.
    static const QRegularExpression temporary(R"((?<![^\s(',])[^\s(',]*/temp-?\d+/tmp-?\d+)");
    static const QRegularExpression madeUpAlias(R"(^\d+-\d+: )");
    if (text.contains("/temp"))
        text.replace(temporary, "temp file");
    return !text.isEmpty() && text.front().isDigit() ? text.remove(madeUpAlias) : text;
}

QList<const Operator*> operandsOf(const Operator& op) {
    QList<const Operator*> operands;
    for (const Operator& input : op.inputs)
        operands << &input;
    if (const auto* choice = op.as<ops::Conditional>(); choice && operands.size() == 3)
        return {operands[choice->condition], operands[choice->whenTrue], operands[choice->whenFalse]};
    return operands;
}

QString flagWords(const QList<bool>& flags, const char* whenSet, const char* whenClear) {
    QStringList words;
    for (const bool flag : flags)
        words << (flag ? whenSet : whenClear);
    return words.join(", ");
}

QString yesOrNo(bool flag) {
    return flag ? "yes" : "no";
}

struct FactLister {
    const Operator& op;
    KnownFacts& facts;

    template <typename Value, typename Spell>
    void add(const char* name, const std::optional<Value>& value, Spell spell) const {
        if (value)
            facts[name] = spell(*value);
    }
    static QString number(qint64 value) { return toText(value); }
    static QString ordinal(int index) { return toText(index + 1); }
    static QString order(const QList<bool>& ascending) { return flagWords(ascending, "ASC", "DESC"); }

    void operator()(const ops::Limit& limit) const { add("count", limit.count, number); }
    void operator()(const ops::Rank& rank) const { add("DENSE", rank.dense, yesOrNo); }
    void operator()(const ops::Join& join) const { add("nulls for a missing row", join.padding, number); }
    void operator()(const ops::MapLookup& lookup) const { add("map key", lookup.key, std::identity()); }
    void operator()(const ops::Load& load) const {
        add("columns read", load.requiredFields,
            [](const QList<int>& columns) { return toTexts(columns).join(", "); });
    }
    void operator()(const ops::Constant&) const {
        if (op.type != DataType::Unknown)
            facts["type of a constant"] = toText(op.type);
    }
    void operator()(const ops::Project& project) const {
        if (project.columns.isEmpty() && project.form == ops::ProjectForm::Columns)
            facts["column"] = project.names.join(", ");
    }
    void operator()(const ops::PreCombine&) const {
        QStringList parts;
        for (const Operator& part : op.nested)
            parts << essenceOfTree(part);
        if (!parts.isEmpty())
            facts["key"] = parts.join(", ");
    }

    void operator()(const ops::Sort& sort) const {
        add("order", sort.ascending, order);
        add("LIMIT", sort.limit, number);
    }
    void operator()(const ops::Rearrange& rearrange) const {
        add("order", rearrange.ascending, order);
        add("input number", rearrange.index, ordinal);
        if (!rearrange.secondaryKey.isEmpty())
            facts["secondary key"] = orderText(rearrange.secondaryKey);
    }
    void operator()(const ops::Package& package) const {
        add("inputs", package.inner,
            [](const QList<bool>& flags) { return flagWords(flags, "INNER", "OUTER"); });
        add("rows in a batch", package.batchSize, number);
        if (package.packager != ops::Packager::Join)
            return;
        if (package.shuffle && package.shuffle->streamedInput != ShuffleLayout::undecided)
            facts["streamed input"] = ordinal(package.shuffle->streamedInput);
        if (!op.nested.isEmpty() && !op.nested.first().nested.isEmpty() &&
            op.nested.first().lineage.provenance != Provenance::Inferred) {
            QStringList items;
            for (const Operator& item : op.nested.first().nested)
                items << essenceOfTree(item);
            facts["projections"] = items.join(", ");
        }
    }
    /// These have fields, but none that tells more of their work than Pig's text does.
    template <typename Kind>
    static constexpr bool printsAll =
        ops::OneOf<Kind, ops::Unknown, ops::Store, ops::ForEach, ops::Stream, ops::Sample, ops::CollectedGroup,
                   ops::Cast, ops::Call, ops::Binary, ops::Unary, ops::Conditional>;

    /// Each field of any other kind is a fact, once it is known.
    template <typename Kind>
    void operator()(const Kind& kind) const {
        const auto key = [&](const char* name, const auto& field) {
            add(name, std::optional(field), [](const auto& value) { return toText(value); });
        };
        if constexpr (!printsAll<Kind>)
            ops::listFields(key, kind);
    }
};

KnownFacts ownFactsOf(const Operator& op) {
    KnownFacts facts;
    std::visit(FactLister{op, facts}, op.kind);
    return facts;
}

/// After a tab, each name has the place of its operator, to tell two of a kind apart.
void addNestedFacts(const Operator& op, KnownFacts& facts, int& place) {
    const KnownFacts own = ownFactsOf(op);
    for (const auto& [name, value] : own.asKeyValueRange())
        facts[phrase("%1\t%2", name, place)] = value;
    ++place;
    for (const Operator& nested : op.nested)
        addNestedFacts(nested, facts, place);
    for (const Operator* operand : operandsOf(op))
        addNestedFacts(*operand, facts, place);
}

/// Takes from `other` what the operator's own input did not show, so that a gap is no difference.
struct GapFiller {
    const Operator& other;

    template <typename Kind>
    void operator()(Kind& kind) const {
        const Kind& known = *other.as<Kind>();
        if constexpr (requires { kind.path; })
            kind.path = kind.path.isEmpty() ? known.path : kind.path;
        if constexpr (requires { kind.function; })
            kind.function = kind.function.className.isEmpty() ? known.function : kind.function;
        if constexpr (requires { kind.flattens; })
            kind.flattens = kind.flattens.isEmpty() ? known.flattens : kind.flattens;
        if constexpr (requires { kind.keyType; })
            kind.keyType = kind.keyType == DataType::Unknown ? known.keyType : kind.keyType;
        if constexpr (std::is_same_v<Kind, ops::Cast>)
            kind.target = kind.target.type == DataType::Unknown ? known.target : kind.target;
        if constexpr (std::is_same_v<Kind, ops::Project>) {
            if (kind.form == ops::ProjectForm::Columns && kind.columns.isEmpty() && kind.names.isEmpty())
                kind = known;
        }
    }
};

Operator withGapsFilled(Operator op, const Operator& other);

void fillGapsOfTrees(Pipeline& plans, const Pipeline& others) {
    for (qsizetype index = 0; plans.size() == others.size() && index < plans.size(); ++index) {
        plans[index] = withGapsFilled(plans[index], others[index]);
        // Only the XML names the column that an expression gives.
        if (plans[index].alias.isEmpty())
            plans[index].alias = others[index].alias;
        fillGapsOfTrees(plans[index].inputs, others[index].inputs);
    }
}

Operator withGapsFilled(Operator op, const Operator& other) {
    if (const auto* unknown = op.as<ops::Unknown>();
        unknown && unknown->text == hiddenConstant && other.is<ops::Constant>())
        return other;
    if (op.kind.index() != other.kind.index())
        return op;
    std::visit(GapFiller{other}, op.kind);
    op.type = op.type == DataType::Unknown && !op.is<ops::Constant>() ? other.type : op.type;
    if (op.nested.isEmpty() && (op.is<ops::ForEach>() || op.is<ops::Filter>() || op.is<ops::Rearrange>()))
        op.nested = other.nested;
    if (hasExpressions(op))
        fillGapsOfTrees(op.nested, other.nested);
    return op;
}

} // namespace

bool hasExpressions(const Operator& op) {
    return !op.hasBranches() && !op.is<ops::Package>() && !op.is<ops::PreCombine>();
}

QString stableSpelling(const Operator& op) {
    return withoutRunNames(spelling(op));
}

QString essenceOf(const Operator& op) {
    QString text = stableSpelling(op);
    for (const Operator& nested : hasExpressions(op) ? op.nested : Pipeline())
        text += " {" + essenceOfTree(nested) + '}';
    return text;
}

QString essenceOfTree(const Operator& leaf) {
    QStringList operands;
    for (const Operator* operand : operandsOf(leaf))
        operands << essenceOfTree(*operand);
    return operands.isEmpty() ? essenceOf(leaf) : phrase("%1(%2)", essenceOf(leaf), operands.join(", "));
}

KnownFacts factsOf(const Operator& op) {
    KnownFacts facts = ownFactsOf(op);
    int place = 0;
    for (const Operator& nested : hasExpressions(op) ? op.nested : Pipeline())
        addNestedFacts(nested, facts, place);
    return facts;
}

KnownFacts factsOf(const Stage& stage) {
    KnownFacts facts = {{"global sort", yesOrNo(stage.globalSort)},
                        {"DISTINCT combiner", yesOrNo(stage.combiner.distinct)},
                        {"native job", withoutRunNames(stage.nativeJob)}};
    if (stage.kind == StageKind::Job)
        facts["secondary sort"] = yesOrNo(hasSecondarySort(stage));
    if (stage.parallelism.kind != Parallelism::Kind::Unknown)
        facts["PARALLEL"] =
            stage.parallelism.kind == Parallelism::Kind::Requested ? toText(stage.parallelism.tasks) : "none";
    return facts;
}

KnownFacts factsOf(const Edge& edge) {
    QStringList steps;
    QStringList expressions;
    for (const Operator* op : operatorsOf(edge.combiner.plan)) {
        steps << stableSpelling(*op);
        for (const Operator& nested : hasExpressions(*op) ? op->nested : Pipeline())
            expressions << essenceOfTree(nested);
    }
    KnownFacts facts = {{"combiner", edge.combiner.distinct ? "DISTINCT"
                                     : steps.isEmpty()      ? "none"
                                                            : steps.join("; ")}};
    if (!expressions.isEmpty())
        facts["combiner's expressions"] = expressions.join(", ");
    if (edge.kind != EdgeKind::Unknown)
        facts["kind"] = toText(edge.kind);
    return facts;
}

QStringList changesBetween(const KnownFacts& before, const KnownFacts& after) {
    QStringList changes;
    for (const auto& [name, value] : before.asKeyValueRange()) {
        if (const QString other = after.value(name, value); other != value)
            changes << phrase("%1 %2 → %3", name.section('\t', 0, 0), oneLine(value), oneLine(other));
    }
    return changes;
}

bool doTheSame(const Operator& left, const Operator& right) {
    return &left == &right ||
           ((essenceOf(left) == essenceOf(right) ||
             essenceOf(withGapsFilled(left, right)) == essenceOf(withGapsFilled(right, left))) &&
            changesBetween(factsOf(left), factsOf(right)).isEmpty());
}

} // namespace pigscope
