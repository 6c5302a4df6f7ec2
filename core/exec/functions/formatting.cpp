#include "core/exec/functions/formatting.h"

#include "core/base/wording.h"
#include "core/exec/functions/decimal_rounding.h"
#include "core/values/value_text.h"

#include <cmath>

namespace pigscope::exec {
namespace {

/// One `%…` of a format.
struct Conversion {
    QString flags;
    qsizetype width = 0;
    std::optional<int> precision;
    char letter = 's';
};

QString withThousands(QString digits) {
    for (qsizetype at = digits.section('.', 0, 0).size() - 3; at > 0; at -= 3)
        digits.insert(at, ',');
    return digits;
}

/// `text` is a number, with a minus if it needs one.
QString signedAndFilled(QString text, const Conversion& conversion) {
    const QString& flags = conversion.flags;
    const QString sign = text.startsWith('-')  ? "-"
                         : flags.contains('+') ? "+"
                         : flags.contains(' ') ? " "
                                               : "";
    text.remove(0, sign == "-" ? 1 : 0);
    text = flags.contains(',') ? withThousands(text) : text;
    return sign + (flags.contains('0') ? text.rightJustified(conversion.width - sign.size(), '0') : text);
}

std::optional<QString> convertedNumber(Value number, const Conversion& conversion) {
    if (number.isWhole() && conversion.letter == 'd')
        return signedAndFilled(textOf(number), conversion);
    if (number.isWhole() && conversion.letter == 'x') {
        const auto bits = static_cast<quint64>(number.whole());
        return signedAndFilled(QString::number(number.is(Kind::Int) ? bits & 0xffffffff : bits, 16),
                               conversion);
    }
    if (!number.isNumber() || number.isWhole() || (conversion.letter != 'f' && conversion.letter != 'e'))
        return std::nullopt;
    if (!std::isfinite(number.real()))
        return textOf(number);
    const int digits = conversion.precision.value_or(6);
    const double size = std::abs(number.real());
    const QString text = conversion.letter == 'e'
                             ? QString::number(size, 'e', digits)
                             : QString::fromStdString(roundedDecimal(size, digits, Rounding::HalfUp));
    return signedAndFilled(std::signbit(number.real()) ? '-' + text : text, conversion);
}

std::optional<QString> convertedValue(Value value, const Conversion& conversion) {
    if (conversion.letter == 's')
        return textOf(value).left(conversion.precision.value_or(-1));
    if (conversion.letter == 'b')
        return value.is(Kind::Boolean) ? textOf(value) : "true";
    return convertedNumber(value, conversion);
}

QString formattedArgument(const Call& call, const QRegularExpressionMatch& found, size_t& nextArgument) {
    const QChar letter = found.captured("letter").at(0);
    if (letter == '%' || letter == 'n')
        return letter == 'n' ? "\n" : "%";
    const size_t index = found.capturedLength("index") > 0 ? found.captured("index").toUInt() : nextArgument++;
    Conversion conversion{
        found.captured("flags"), found.captured("width").toInt(), {}, letter.toLower().toLatin1()};
    if (found.capturedLength("precision") > 0)
        conversion.precision = found.captured("precision").toInt();
    const std::optional<QString> text =
        index < call.arguments.size() ? convertedValue(call[index], conversion) : std::nullopt;
    if (!text)
        abortAt(call.op, phrase("SPRINTF has no fitting argument for %1, or does not know it",
                                inQuotes(found.captured())));
    const QString cased = letter.isUpper() ? text->toUpper() : *text;
    return conversion.flags.contains('-') ? cased.leftJustified(conversion.width)
                                          : cased.rightJustified(conversion.width);
}

} // namespace

Value formatArguments(Call& call) {
    static const QRegularExpression conversions(
        R"(%(?:(?<index>[1-9]\d{0,3})\$)?(?<flags>[-+ 0,]*)(?<width>\d{0,4})(?:\.(?<precision>\d{1,2}))?(?<letter>.))");
    const QString format = call.string(0);
    QString text;
    qsizetype done = 0;
    size_t nextArgument = 1;
    for (const QRegularExpressionMatch& found : conversions.globalMatch(format)) {
        text +=
            format.sliced(done, found.capturedStart() - done) + formattedArgument(call, found, nextArgument);
        done = found.capturedEnd();
    }
    return call.result(text + format.sliced(done));
}

} // namespace pigscope::exec
