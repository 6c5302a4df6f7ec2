#include "core/values/function_spec.h"

namespace pigscope {

QString FunctionSpec::shortName() const {
    QString name = className.sliced(className.lastIndexOf('.') + 1);
    for (const QStringView stage : {u"$Initial", u"$Intermediate", u"$Final"}) {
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

QString unescaped(QStringView text) {
    constexpr QStringView letters = u"tnrbf\\'";
    constexpr QStringView meanings = u"\t\n\r\b\f\\'";
    QString result;
    for (qsizetype at = 0; at < text.size(); ++at) {
        const QStringView escape = text[at] == u'\\' ? text.mid(at + 1, 5) : QStringView();
        bool isCode = escape.size() == 5 && escape[0] == u'u';
        const ushort code = isCode ? escape.sliced(1).toUShort(&isCode, 16) : 0;
        const qsizetype letter = escape.isEmpty() ? -1 : letters.indexOf(escape[0]);
        result += isCode ? QChar(code) : letter >= 0 ? meanings[letter] : text[at];
        at += isCode ? 5 : letter >= 0 ? 1 : 0;
    }
    return result;
}

} // namespace pigscope
