#include "core/functions/resolution.h"

#include "core/base/wording.h"
#include "core/functions/function.h"

#include <algorithm>

namespace pigscope::functions {
namespace {

/// A null constant is untyped bytes to Pig.
DataType typeAsChecked(const Field& argument) {
    return argument.type == DataType::Null ? DataType::ByteArray : argument.type;
}

DataType parameterOf(const Signature& signature, qsizetype index) {
    return signature.parameters.value(std::min(index, signature.parameters.size() - 1));
}

/// The one column of a bag. `Null` if it has several, or no schema.
DataType elementOf(const Field& bag) {
    return bag.fields.size() == 1 ? typeAsChecked(bag.fields.first()) : DataType::Null;
}

bool isFullyKnown(const Field& argument) {
    return argument.type != DataType::Unknown &&
           (argument.type != DataType::Bag || elementOf(argument) != DataType::Unknown);
}

/// How many steps a cast climbs on the ladder from boolean to bigdecimal. Nothing if Pig does not cast so.
std::optional<int> stepsBetween(DataType from, DataType to) {
    if (!isNumeric(to) || from > to || !(isNumeric(from) || from == DataType::Boolean))
        return std::nullopt;
    return static_cast<int>(to) - static_cast<int>(std::max(from, DataType::Byte));
}

/// How well arguments fit a signature.
struct Fit {
    const Signature* signature = nullptr;
    /// Of widening the numbers. More casts cost more than longer ones.
    int cost = 0;
    bool castsBytes = false;
};

std::optional<Fit> fitOf(const Function& function, const Signature& signature, const Schema& arguments) {
    const qsizetype count = signature.parameters.size();
    if (arguments.size() < count || (arguments.size() > count && !function.repeatsLastParameter))
        return std::nullopt;
    Fit fit{&signature};
    int casts = 0;
    for (qsizetype at = 0; at < arguments.size(); ++at) {
        const DataType given = typeAsChecked(arguments[at]);
        const DataType wanted = parameterOf(signature, at);
        if (given == DataType::Bag && signature.element != DataType::Unknown && isFullyKnown(arguments[at]) &&
            elementOf(arguments[at]) != signature.element)
            return std::nullopt;
        if (given == wanted || isUntyped(given)) {
            fit.castsBytes = fit.castsBytes || (given == DataType::ByteArray && given != wanted);
        } else if (const std::optional<int> steps = stepsBetween(given, wanted)) {
            fit.cost += *steps;
            ++casts;
        } else {
            return std::nullopt;
        }
    }
    fit.cost *= casts;
    return fit;
}

/// The signatures among which Pig chooses for this class.
QList<const Signature*> offeredBy(const Callee& callee) {
    const Function& function = *callee.function;
    const bool isVariant = callee.className != classOf(function, {});
    QList<const Signature*> offered;
    for (const Signature& signature : function.signatures) {
        if (signature.isOffered && (!isVariant || classOf(function, signature) == callee.className))
            offered << &signature;
    }
    return offered;
}

/// Those that Pig cannot choose between. One is left where it takes the call.
QList<Fit> bestFits(const Callee& callee, const Schema& arguments) {
    QList<Fit> fits;
    for (const Signature* signature : offeredBy(callee)) {
        if (const std::optional<Fit> fit = fitOf(*callee.function, *signature, arguments))
            fits << *fit;
    }
    if (fits.isEmpty() || !std::ranges::all_of(arguments, isFullyKnown))
        return fits;
    const auto rank = [](const Fit& fit) { return std::pair(fit.cost, fit.castsBytes); };
    const Fit best = std::ranges::min(fits, {}, rank);
    // Where it must widen a number, Pig still does not guess what untyped bytes are.
    const auto readsBytesOtherwise = [&](const Fit& fit) {
        for (qsizetype at = 0; best.cost > 0 && at < arguments.size(); ++at) {
            if (isUntyped(arguments[at].type) &&
                parameterOf(*fit.signature, at) != parameterOf(*best.signature, at))
                return true;
        }
        return false;
    };
    fits.removeIf([&](const Fit& fit) { return rank(fit) != rank(best) && !readsBytesOtherwise(fit); });
    return fits;
}

QString signatureText(const Function& function, const Signature& signature) {
    if (signature.element != DataType::Unknown)
        return phrase("a bag of %1", signature.element);
    return phrase("(%1%2)", toTexts(signature.parameters).join(", "), function.repeatsLastParameter ? "…" : "");
}

QString whyNoSignatureFits(const Callee& callee, const Schema& arguments) {
    const QString name = callee.className.section('.', -1);
    const QList<const Signature*> offered = offeredBy(callee);
    if (offered.first()->parameters == QList{DataType::Bag}) {
        const Field bag = arguments.value(0);
        if (arguments.size() != 1)
            return phrase("%1 takes one bag, not %2%3", name, counted(arguments.size(), "argument"),
                          QString(name == "COUNT" ? "; SQL's COUNT(*) is COUNT_STAR(bag), after a GROUP" : ""));
        if (bag.type != DataType::Bag)
            return phrase("%1 takes a bag, not a value of type %2; GROUP the rows first", name, bag.type);
        if (bag.fields.isEmpty())
            return phrase("%1 takes a bag of one column, and this has no schema; pick one, as in %1(rows.$0)",
                          name);
        if (bag.fields.size() > 1)
            return phrase("%1 takes a bag of one column, as in %1(rows.column)", name);
        return phrase("%1 cannot take values of type %2; cast them to a number first", name, elementOf(bag));
    }
    QStringList wanted;
    for (const Signature* signature : offered)
        wanted << signatureText(*callee.function, *signature);
    QStringList given;
    for (const Field& argument : arguments)
        given << (argument.type == DataType::Unknown ? "?" : toText(typeAsChecked(argument)));
    return phrase("%1 takes %2, not (%3)", name, listed(wanted, "or"), given.join(", "));
}

QString whySeveralFit(const Callee& callee, const QList<Fit>& fits) {
    if (fits.first().signature->element != DataType::Unknown)
        return phrase(
            "%1 takes a bag, not a value of type bytearray; GROUP the rows first, or cast it to a bag",
            callee.name());
    QStringList texts;
    for (const Fit& fit : fits)
        texts << signatureText(*callee.function, *fit.signature);
    return phrase("Pig cannot tell whether %1 is to take %2; cast its arguments", callee.name(),
                  listed(texts, "or"));
}

Schema withUnknownRows(Schema arguments) {
    for (Field& argument : arguments) {
        if (argument.type == DataType::Bag && argument.fields.isEmpty())
            argument.fields = {Field()};
    }
    return arguments;
}

/// Fills in what all the fits agree on.
void adopt(const QList<Fit>& fits, const Function& function, qsizetype arguments, Resolution& call) {
    const auto common = [&](const auto& property) {
        const auto first = property(*fits.first().signature);
        const bool agree =
            std::ranges::all_of(fits, [&](const Fit& fit) { return property(*fit.signature) == first; });
        return agree ? std::optional(first) : std::nullopt;
    };
    call.function.className = common([&](const Signature& each) {
                                  return classOf(function, each);
                              }).value_or(call.function.className);
    call.result.type = common([&](const Signature& each) {
                           return each.variant ? each.result : function.result;
                       }).value_or(DataType::Unknown);
    for (qsizetype at = 0; at < arguments; ++at)
        call.casts << common([&](const Signature& each) {
                          return parameterOf(each, at);
                      }).value_or(DataType::Unknown);
}

} // namespace

Result<Resolution> resolve(const FunctionSpec& function, const std::optional<Schema>& arguments,
                           bool mayHideSchemas) {
    const Callee* callee = findCallee(function.className);
    if (!callee && function.className.startsWith(builtinPackage))
        return failure({}, phrase("Pig has no function %1", function.className));
    if (!callee || !callee->function->isForScripts || callee->part != Part::Whole)
        return Resolution{function};

    const Function& entry = *callee->function;
    if (function.arguments.size() > entry.mostSettings)
        return failure({}, phrase("%1 cannot be defined with %2", callee->name(),
                                  counted(function.arguments.size(), "argument")));
    Resolution call{
        {callee->className, function.arguments}, {}, {.type = callee->result}, entry.partClass != nullptr};
    if (!arguments && callee->isChecked && !mayHideSchemas)
        return failure({},
                       phrase("Pig cannot check the arguments of %1 without a schema; name them, as in %1($0)",
                              callee->name()));
    if (!arguments)
        return call;
    const Schema checked = mayHideSchemas ? withUnknownRows(*arguments) : *arguments;
    if (callee->isChecked) {
        const QList<Fit> fits = bestFits(*callee, checked);
        if (fits.isEmpty())
            return failure({}, whyNoSignatureFits(*callee, checked));
        if (fits.size() > 1 && std::ranges::all_of(checked, isFullyKnown))
            return failure({}, whySeveralFit(*callee, fits));
        adopt(fits, entry, checked.size(), call);
    }
    if (entry.needsBagSchema && checked.value(0).type == DataType::Bag && checked.first().fields.isEmpty())
        return failure({}, phrase("%1 takes a bag that has a schema; pick its columns, as in %1(rows.$0)",
                                  callee->name()));
    if (entry.shape) {
        const Result<Field> shape = entry.shape(*arguments, function.arguments);
        if (!shape)
            return failure({}, callee->name() + ' ' + shape.error().message);
        call.result = {shape->name, call.result.type == DataType::Unknown ? shape->type : call.result.type,
                       shape->fields};
    }
    return call;
}

} // namespace pigscope::functions
