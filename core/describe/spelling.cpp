#include "core/describe/spelling.h"

#include "core/base/wording.h"

#include <QRegularExpression>
#include <QStringBuilder>

#include <array>

namespace pigscope {
namespace {

/// As Pig prints a delimiter: a script's `\u0044` is a D, and only its `\\u0044` is printed as `\u0044`.
QString storageText(FunctionSpec function) {
    static const QRegularExpression code(R"(\A\\\\?u(?!000)\d{4}\z|\A\\\\u\d{4}\z)");
    for (QString& argument : function.arguments)
        argument = argument.contains(code) ? unescaped(argument) : argument;
    return function.toString();
}

// Each list of names is in the order of its enum.
template <typename Enum, size_t Size>
QString nameAt(const std::array<const char*, Size>& names, Enum value) {
    return names.at(static_cast<size_t>(value));
}

/// For what the plan's input did not show.
QString orUnknown(const QString& text) {
    return text.isEmpty() ? "?" : text;
}

QString flagList(const QList<bool>& flags) {
    QString words;
    for (const bool flag : flags)
        words += flag ? u"true," : u"false,";
    words.chop(1);
    return orUnknown(words);
}

struct Speller {
    const Operator& op;

    [[nodiscard]] QString typed(const QString& name) const { return name % u'[' % toText(op.type) % u']'; }
    [[nodiscard]] bool usesTezEdge() const { return !op.readsFrom.isEmpty() || !op.writesTo.isEmpty(); }

    QString operator()(const ops::PrintedPlainly auto& kind) const {
        QString text = toText(kind.about.printed).replace("TYPE", toText(op.type));
        if constexpr (requires { kind.keyType; })
            text.replace("KEY", toText(kind.keyType));
        return text;
    }

    QString operator()(const ops::Unknown& unknown) const { return unknown.text; }
    QString operator()(const ops::Load& load) const {
        return phrase("Load(%1:%2)", orUnknown(load.path), orUnknown(storageText(load.function)));
    }
    QString operator()(const ops::Store& store) const {
        return phrase("Store(%1:%2)", orUnknown(store.path), orUnknown(storageText(store.function)));
    }
    QString operator()(const ops::ForEach& each) const {
        return typed(phrase("New For Each(%1)", flagList(each.flattens)));
    }
    QString operator()(const ops::Demux&) const { return phrase("Demux [%1]", op.nested.size()); }
    QString operator()(const ops::Stream& stream) const { return phrase("POStream[%1]", stream.command); }
    QString operator()(const ops::Join& join) const {
        const QString name = nameAt(
            std::array{"FRJoin", "SkewedJoin", "MergeJoin", "MergeCogroup", "MergeJoin(sparse)"}, join.method);
        return typed(name.startsWith("Merge") && usesTezEdge() ? name + "Tez" : name);
    }
    QString operator()(const ops::Rank& rank) const {
        const QString name = nameAt(std::array{"POCounter", "PORankStats", "PORank"}, rank.phase);
        return usesTezEdge() ? name + "Tez" : typed(name);
    }
    QString operator()(const ops::Sample& sample) const {
        return nameAt(std::array{"ReservoirSample", "PoissonSample"}, sample.method);
    }
    QString operator()(const ops::Rearrange& rearrange) const {
        const std::array names = {"Local Rearrange",
                                  usesTezEdge() ? "Partition Rearrange" : "Partition rearrange ",
                                  "BuildBloom Rearrange", "BloomFilter Rearrange"};
        return phrase("%1{%2}(%3)", typed(nameAt(names, rearrange.mode)), rearrange.keyType,
                      op.type == DataType::Unknown ? "?" : flagList({rearrange.distinct}));
    }
    QString operator()(const ops::Package& package) const {
        QString packager = spelling(package.packager);
        if (package.packager == ops::Packager::Join)
            packager += '(' + flagList(package.flattens) + ')';
        return phrase("%1{%2}", typed("Package(" + packager + ')'), package.keyType);
    }
    QString operator()(const ops::Project& project) const {
        QString columns = project.form == ops::ProjectForm::Star ? "*" : toTexts(project.columns).join(", ");
        if (columns.isEmpty())
            columns = project.names.join(", ");
        if (project.form == ops::ProjectForm::ToEnd)
            columns += " .. ";
        const QStringView name = project.fromRelation ? u"RelationToExpressionProject" : u"Project";
        return name % u'[' % toText(op.type) % u"][" % orUnknown(columns) % u']';
    }
    QString operator()(const ops::Constant& constant) const {
        return phrase("Constant(%1)", constant.isNull ? "DummyVal" : constant.text);
    }
    QString operator()(const ops::Cast& cast) const {
        const DataType type = cast.target.type;
        const bool nests = type == DataType::Tuple || type == DataType::Bag || type == DataType::Map;
        return nests ? phrase("Cast[%1:%2]", type, typeText(cast.target)) : u"Cast[" % toText(type) % u']';
    }
    QString operator()(const ops::Call& call) const {
        return typed("POUserFunc(" + orUnknown(call.function.toString()) + ')');
    }
    QString operator()(const ops::Binary& binary) const {
        return binary.op == ops::BinaryOperator::Matches ? spelling(binary.op) : typed(spelling(binary.op));
    }
    QString operator()(const ops::Unary& unary) const { return typed(spelling(unary.op)); }
};

QString stageList(const Operator& op, const QList<StageId>& stages) {
    const QStringList names = toTexts(stages);
    const auto* rearrange = op.as<ops::Rearrange>();
    if (rearrange && rearrange->mode == ops::RearrangeMode::BuildBloom)
        return "[ " + names.join(", ") + ']';
    if (op.is<ops::ValueOutput>() || op.is<ops::UnionInput>())
        return " [" + names.join(", ") + ']';
    return ' ' + names.join(',');
}

} // namespace

QString spelling(const Operator& op) {
    const QString name = std::visit(Speller{op}, op.kind);
    // Pig's Tez forms of these print no alias.
    const bool hidesAlias = op.is<ops::ValueOutput>() || op.is<ops::ValueInput>() || op.is<ops::UnionInput>() ||
                            (op.is<ops::Rank>() && name.endsWith("Tez"));
    return op.alias.isEmpty() || hidesAlias ? name : QString(op.alias % u": " % name);
}

QString planLine(const Operator& op) {
    QString line = spelling(op) % toText(aboutOf(op.kind).beforeId) % op.id.text();
    // Pig does not print where a scalar comes from.
    if (!op.readsFrom.isEmpty() && !op.is<ops::Call>())
        line += "\t<-\t" + stageList(op, op.readsFrom);
    if (!op.writesTo.isEmpty())
        line += "\t->\t" + stageList(op, op.writesTo);
    if (const auto* store = op.as<ops::Store>(); store && store->sharedOutput)
        line += "\t->\t " + store->sharedOutput->text();
    return line;
}

QString spelling(ops::BinaryOperator op) {
    return nameAt(std::array{"Add", "Subtract", "Multiply", "Divide", "Mod", "Equal To", "Not Equal To",
                             "Less Than", "Less Than or Equal", "Greater Than", "Greater Than or Equal",
                             "Matches", "And", "Or"},
                  op);
}

QString spelling(ops::UnaryOperator op) {
    return nameAt(std::array{"Not", "PONegative", "POIsNull"}, op);
}

QString spelling(ops::Packager packager) {
    return nameAt(std::array{"Packager", "CombinerPackager", "JoinPackager", "LitePackager",
                             "MultiQueryPackager", "BloomPackager"},
                  packager);
}

} // namespace pigscope
