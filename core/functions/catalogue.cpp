#include "core/functions/catalogue.h"

#include <QRegularExpression>

namespace pigscope::functions {
namespace {

std::optional<QString> builtinName(const FunctionSpec& function) {
    static const QRegularExpression builtin(R"(^org\.apache\.pig\.(?:impl\.)?builtin\.([\w$]+)$)");
    const QRegularExpressionMatch match = builtin.match(function.className);
    return match.hasMatch() ? std::optional(match.captured(1)) : std::nullopt;
}

bool isAggregate(const QString& name) {
    static const QRegularExpression aggregate("^(COUNT|COUNT_STAR|SUM|AVG|MIN|MAX|TOP|\\w+(Sum|Avg|Min|Max))$");
    return name.contains(aggregate);
}

} // namespace

std::optional<bool> isAlgebraic(const FunctionSpec& function) {
    const std::optional<QString> name = builtinName(function);
    return name ? std::optional(isAggregate(*name) || *name == "Distinct") : std::nullopt;
}

std::optional<bool> isAccumulative(const FunctionSpec& function) {
    const std::optional<QString> name = builtinName(function);
    return name ? std::optional(isAggregate(*name)) : std::nullopt;
}

} // namespace pigscope::functions
