#include "core/describe/expression_text.h"

#include "core/base/wording.h"
#include "core/functions/catalogue.h"
#include "core/functions/function.h"

#include <QRegularExpression>

#include <array>

namespace pigscope {
namespace {

const Operator& withoutCasts(const Operator& op) {
    return op.is<ops::Cast>() && !op.inputs.isEmpty() ? withoutCasts(op.inputs.first()) : op;
}

struct ExpressionPrinter {
    const Operator& op;

    [[nodiscard]] QString input(qsizetype index) const {
        return index < op.inputs.size() ? expressionText(op.inputs[index]) : "?";
    }

    [[nodiscard]] QString operand(qsizetype index) const {
        const bool compound =
            index < op.inputs.size() && (withoutCasts(op.inputs[index]).is<ops::Binary>() ||
                                         withoutCasts(op.inputs[index]).is<ops::Conditional>());
        return compound ? '(' + input(index) + ')' : input(index);
    }

    [[nodiscard]] QString applied(const QString& name) const {
        QStringList arguments;
        for (const Operator& argument : op.inputs)
            arguments << expressionText(argument);
        return phrase("%1(%2)", name, arguments.join(", "));
    }

    QString operator()(const ops::Project& project) const {
        if (project.form == ops::ProjectForm::Star)
            return op.inputs.isEmpty() ? "*" : input(0);
        QStringList names;
        for (qsizetype at = 0; at < std::max(project.columns.size(), project.names.size()); ++at) {
            const QString name = project.names.value(at);
            names << (name.isEmpty() ? '$' + toText(project.columns.value(at)) : name);
        }
        if (names.isEmpty())
            names << "$?";
        QString columns = names.size() == 1 ? names.first() : '(' + names.join(", ") + ')';
        if (project.form == ops::ProjectForm::ToEnd)
            columns += " ..";
        if (op.inputs.isEmpty())
            return columns;
        // `(ORDER web BY ts).url`
        const QString whole = input(0);
        const bool endsInKey = whole.contains(' ') && !whole.endsWith(')');
        return phrase(endsInKey ? "(%1).%2" : "%1.%2", whole, columns);
    }
    QString operator()(const ops::Constant& constant) const {
        static const QRegularExpression literal(R"(^(-?[\d.]+(E-?\d+)?|true|false|[({\[].*[)}\]])$)");
        if (constant.isNull)
            return "NULL";
        const bool isText = op.type == DataType::CharArray || !constant.text.contains(literal);
        return isText ? '\'' + constant.text + '\'' : constant.text;
    }
    QString operator()(const ops::Cast&) const { return input(0); }
    QString operator()(const ops::Call& call) const {
        const QString name = functions::displayName(call.function);
        if (name == "ReadScalars")
            return "scalar.$" + input(0);
        // Its input is named after the same call, and COUNT(COUNT(a)) would read as a count of counts.
        const functions::Callee* callee = functions::findCallee(call.function.className);
        if (callee && callee->part == functions::Part::Final && input(0).startsWith(name + '('))
            return input(0) + " from its parts";
        return applied(name.isEmpty() ? "function" : name);
    }
    QString operator()(const ops::Binary& binary) const {
        // In the order of BinaryOperator.
        constexpr std::array symbols = {
            "+", "-", "*", "/", "%", "==", "!=", "<", "<=", ">", ">=", "MATCHES", "AND", "OR"};
        return phrase("%1 %2 %3", operand(0), symbols.at(static_cast<size_t>(binary.op)), operand(1));
    }
    QString operator()(const ops::Unary& unary) const {
        if (unary.op == ops::UnaryOperator::IsNull)
            return operand(0) + " IS NULL";
        return (unary.op == ops::UnaryOperator::Not ? "NOT " : "-") + operand(0);
    }
    QString operator()(const ops::Conditional& choice) const {
        return phrase("%1 ? %2 : %3", operand(choice.condition), operand(choice.whenTrue),
                      operand(choice.whenFalse));
    }
    QString operator()(const ops::MapLookup& lookup) const {
        return operand(0) + (lookup.key ? phrase("#'%1'", *lookup.key) : "#?");
    }
    QString operator()(const ops::Filter&) const {
        return phrase("FILTER %1 BY %2", input(0), nestedTexts(op).value(0));
    }
    QString operator()(const ops::Sort&) const {
        return phrase("ORDER %1 BY %2", input(0), nestedTexts(op).join(", "));
    }
    QString operator()(const ops::Distinct&) const { return "DISTINCT " + input(0); }
    QString operator()(const ops::SortedDistinct&) const { return "DISTINCT sorted " + input(0); }
    QString operator()(const ops::Cross&) const { return applied("CROSS"); }
    QString operator()(const ops::Limit& limit) const {
        return "LIMIT " + input(0) + (limit.count ? ' ' + toText(*limit.count) : QString());
    }
    QString operator()(const ops::ForEach&) const {
        return phrase("%1.(%2)", input(0), nestedTexts(op).join(", "));
    }
    QString operator()(const ops::Unknown& unknown) const { return applied(unknown.text); }
    QString operator()(const ops::InRole<ops::Role::Source, ops::Role::Rows> auto& kind) const {
        return applied(toText(kind.about.name));
    }
};

} // namespace

QString expressionText(const Operator& leaf) {
    return std::visit(ExpressionPrinter{leaf}, leaf.kind);
}

QString orderText(const QList<SortColumn>& order) {
    QStringList parts;
    for (const SortColumn& part : order) {
        const QString name = part.name.isEmpty() ? '$' + toText(part.column.value_or(0)) : part.name;
        const bool isRow = part.toEnd && part.column.value_or(0) == 0;
        parts << (isRow        ? "the whole row"
                  : part.toEnd ? name + " .."
                               : name) +
                     (part.descending ? " DESC" : "");
    }
    return oneLine(parts.join(", "), 60);
}

QStringList nestedTexts(const Operator& op) {
    const auto* forEach = op.as<ops::ForEach>();
    QStringList texts;
    for (const Operator& nested : op.nested) {
        const auto* file = rootOf(nested).as<ops::Load>();
        const QString text = file ? "opens " + file->path : expressionText(nested);
        texts << (forEach && forEach->flattens.value(texts.size()) ? "FLATTEN(" + text + ')' : text);
    }
    return texts;
}

} // namespace pigscope
