#include "core/values/function_spec.h"

namespace pigscope {

QString FunctionSpec::shortName() const {
    QString name = className.section('.', -1);
    for (const char* stage : {"$Initial", "$Intermediate", "$Final"}) {
        if (name.endsWith(stage))
            return name.section('$', 0, -2);
    }
    return name;
}

QString FunctionSpec::toString() const {
    return arguments.isEmpty() ? className : className + "('" + arguments.join("','") + "')";
}

FunctionSpec FunctionSpec::parse(const QString& text) {
    const qsizetype open = text.indexOf("('");
    if (open < 0 || !text.endsWith("')") || text.size() < open + 4)
        return {text, {}};
    return {text.first(open), text.sliced(open + 2).chopped(2).split("','")};
}

} // namespace pigscope
