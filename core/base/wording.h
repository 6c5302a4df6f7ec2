#pragma once

#include <QStringList>

#include <concepts>
#include <string_view>

namespace pigscope {

inline QString toText(const QString& text) {
    return text;
}

template <std::same_as<std::string_view> Utf8>
QString toText(Utf8 text) {
    return QString::fromUtf8(text.data(), std::ssize(text));
}

template <std::integral Number>
QString toText(Number number) {
    return QString::number(number);
}

/// Fills `%1`, `%2`… in one step, so that a `%1` in a user's alias or path stays text.
template <typename... Values>
QString phrase(const char* pattern, const Values&... values) {
    return QString::fromUtf8(pattern).arg(toText(values)...);
}

template <typename Range>
QStringList toTexts(const Range& values) {
    QStringList texts;
    for (const auto& value : values)
        texts << toText(value);
    return texts;
}

/// The values as a set: the same text whatever their order and however often each comes.
template <typename Range>
QString setText(const Range& values) {
    QStringList texts = toTexts(values);
    texts.removeDuplicates();
    texts.sort();
    return texts.join('\n');
}

/// "1 input", "2 inputs". The plural defaults to the noun and an s.
QString counted(qsizetype count, const QString& noun, const QString& plural = {});

/// "a, b and c". A long list ends in "and 12 more".
QString listed(const QStringList& items, const QString& conjunction = "and");

QString inQuotes(const QString& text);

/// The text on one line, with control characters spelled out, cut to `limit` characters with an ellipsis.
QString oneLine(const QString& text, qsizetype limit = 80);

} // namespace pigscope
