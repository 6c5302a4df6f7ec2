// Functions of text. Positions and lengths count UTF-16 units, as in Java.

#include "core/base/wording.h"
#include "core/exec/functions/formatting.h"
#include "core/values/parsing.h"
#include "core/values/value_text.h"

namespace pigscope::exec {
namespace {

Value concatenate(Call& call) {
    Buffer joined;
    for (const Value argument : call.arguments)
        appendText(argument, joined);
    const Bytes text = call.arena.copy(joined.view());
    return call[0].is(Kind::ByteArray) && call.namedKind == Kind::Null ? Value::byteArray(text)
                                                                       : parseCharArray(text, call.arena);
}

template <bool Upper>
Value changeFirstLetter(Call& call) {
    QString text = call.string(0);
    if (!text.isEmpty())
        text.front() = Upper ? text.at(0).toUpper() : text.at(0).toLower();
    return text.isEmpty() ? Value() : call.result(text);
}

Value trimLeft(Call& call) {
    const Bytes text = call.text(0);
    return Value::charArray(text.substr(std::min(text.find_first_not_of(' '), text.size())));
}

Value trimRight(Call& call) {
    const Bytes text = call.text(0);
    return Value::charArray(text.substr(0, text.find_last_not_of(' ') + 1));
}

Value substring(Call& call) {
    const QString text = call.string(0);
    const int64_t start = call.whole(1);
    const int64_t end = std::min<int64_t>(call.whole(2), text.size());
    return start < 0 || start > end ? Value() : call.result(text.sliced(start, end - start));
}

Value firstIndex(Call& call) {
    const QString text = call.string(0);
    return Value::int32(
        static_cast<int32_t>(text.indexOf(call.string(1), std::clamp<int64_t>(call.whole(2), 0, text.size()))));
}

Value lastIndex(Call& call) {
    return Value::int32(static_cast<int32_t>(call.string(0).lastIndexOf(call.string(1))));
}

/// `$1` is a group, and a backslash quotes the next character.
QString expandedReplacement(Call& call, const QString& replacement, const QRegularExpressionMatch& match) {
    const int groups = match.regularExpression().captureCount();
    const auto digitAt = [&](qsizetype at) {
        return at < replacement.size() ? replacement[at].digitValue() : -1;
    };
    QString text;
    for (qsizetype at = 0; at < replacement.size(); ++at) {
        if (replacement[at] != '$') {
            text +=
                replacement[at] == '\\' && at + 1 < replacement.size() ? replacement[++at] : replacement[at];
            continue;
        }
        int group = digitAt(++at);
        if (group < 0 || group > groups)
            abortAt(call.op,
                    phrase("the $ in the replacement %1 names no group of the pattern", inQuotes(replacement)));
        while (digitAt(at + 1) >= 0 && group * 10 + digitAt(at + 1) <= groups)
            group = group * 10 + digitAt(++at);
        text += match.capturedView(group);
    }
    return text;
}

Value replaceAll(Call& call) {
    const QString text = call.string(0);
    const QString replacement = call.string(2);
    QString replaced;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : call.search.matchAll(call.text(1), text)) {
        replaced +=
            text.sliced(done, match.capturedStart() - done) + expandedReplacement(call, replacement, match);
        done = match.capturedEnd();
    }
    return call.result(replaced + text.sliced(done));
}

Value capturedGroup(Call& call, const QRegularExpressionMatch& match, int64_t group) {
    const bool captured =
        group >= 0 && group <= match.lastCapturedIndex() && match.capturedStart(static_cast<int>(group)) >= 0;
    return captured ? call.result(match.captured(static_cast<int>(group))) : Value();
}

/// The constructor's argument says whether the pattern must match the whole text.
QRegularExpressionMatch configuredMatch(Call& call, bool wholeByDefault) {
    const bool whole = call.setting().isEmpty() ? wholeByDefault : call.setting().toLower() == "true";
    return (whole ? call.wholeMatch : call.search).match(call.text(1), call.string(0));
}

Value extractGroup(Call& call) {
    return capturedGroup(call, configuredMatch(call, false), call.whole(2));
}

Value extractAllGroups(Call& call) {
    const QRegularExpressionMatch match = configuredMatch(call, true);
    std::vector<Value> groups;
    for (int group = 1; group <= match.regularExpression().captureCount(); ++group)
        groups.push_back(capturedGroup(call, match, group));
    return match.hasMatch() ? call.tupleOf(groups) : Value();
}

Value searchAll(Call& call) {
    std::vector<Value> found;
    for (const QRegularExpressionMatch& match : call.search.matchAll(call.text(1), call.string(0)))
        found.push_back(capturedGroup(call, match, 1));
    return found.empty() ? Value() : call.bagOfSingles(found);
}

/// Java's split: a limit of 0 drops the empty pieces at the end, and a positive one caps the pieces.
std::vector<Value> splitPieces(Call& call) {
    const QString text = call.string(0);
    const int64_t limit = call.whole(2);
    std::vector<Value> pieces;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match :
         call.search.matchAll(call.arguments.size() > 1 ? call.text(1) : "\\s", text)) {
        if (match.capturedEnd() == 0 || (limit > 0 && std::ssize(pieces) == limit - 1))
            continue;
        pieces.push_back(call.result(text.sliced(done, match.capturedStart() - done)));
        done = match.capturedEnd();
    }
    const bool wasSplit = !pieces.empty();
    pieces.push_back(call.result(text.sliced(done)));
    while (wasSplit && limit == 0 && !pieces.empty() && pieces.back().text().empty())
        pieces.pop_back();
    return pieces;
}

Value tokenize(Call& call) {
    const Bytes text = call.text(0);
    const Bytes delimiters = call.arguments.size() > 1 ? call.text(1) : " \",()*";
    const auto isContinuation = [&](size_t at) { return at < text.size() && (text[at] & 0xc0) == 0x80; };
    std::vector<Value> tokens;
    size_t start = 0;
    for (size_t at = 0, next = 1; at <= text.size(); at = next++) {
        while (isContinuation(next))
            ++next;
        if (at < text.size() && delimiters.find(text.substr(at, next - at)) == Bytes::npos)
            continue;
        if (at > start)
            tokens.push_back(Value::charArray(text.substr(start, at - start)));
        start = next;
    }
    return call.bagOfSingles(tokens);
}

} // namespace

std::vector<Builtin> stringFunctions() {
    constexpr auto strict = Builtin::Nulls::Propagate;
    return {
        {"CONCAT", concatenate, 1, Builtin::anyNumber},
        {"UPPER", [](Call& call) { return call.result(call.string(0).toUpper()); }},
        {"LOWER", [](Call& call) { return call.result(call.string(0).toLower()); }},
        {"UCFIRST", changeFirstLetter<true>},
        {"LCFIRST", changeFirstLetter<false>},
        {"TRIM", [](Call& call) { return Value::charArray(trimmed(call.text(0))); }},
        {"LTRIM", trimLeft},
        {"RTRIM", trimRight},
        {"SUBSTRING", substring, 3, 3},
        {"INDEXOF", firstIndex, 2, 3},
        {"LAST_INDEX_OF", lastIndex, 2, 2},
        {"STARTSWITH", [](Call& call) { return Value::boolean(call.text(0).starts_with(call.text(1))); }, 2, 2},
        {"ENDSWITH", [](Call& call) { return Value::boolean(call.text(0).ends_with(call.text(1))); }, 2, 2},
        {"EqualsIgnoreCase",
         [](Call& call) {
             return Value::boolean(call.string(0).compare(call.string(1), Qt::CaseInsensitive) == 0);
         },
         2, 2},
        {"REPLACE", replaceAll, 3, 3, strict, 1},
        {"REGEX_EXTRACT", extractGroup, 3, 3, strict, 1},
        {"REGEX_EXTRACT_ALL", extractAllGroups, 2, 2, strict, 1},
        {"REGEX_SEARCH", searchAll, 2, 2, strict, 1},
        {"STRSPLIT", [](Call& call) { return call.tupleOf(splitPieces(call)); }, 1, 3, strict, 1},
        {"STRSPLITTOBAG", [](Call& call) { return call.bagOfSingles(splitPieces(call)); }, 1, 3, strict, 1},
        {"SPRINTF", formatArguments, 1, Builtin::anyNumber},
        {"TOKENIZE", tokenize, 1, 2},
    };
}

} // namespace pigscope::exec
