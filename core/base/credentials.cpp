#include "core/base/credentials.h"

#include <QRegularExpression>

#include <algorithm>

namespace pigscope {
namespace {

/// `db_apiKey2` gives `.db.api.key.`
QString wordsOfName(const QString& name) {
    static const QRegularExpression gap(R"([^A-Za-z]+|(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]))");
    return '.' + name.split(gap, Qt::SkipEmptyParts).join('.').toLower() + '.';
}

} // namespace

bool isCredentialName(const QString& name) {
    static const QRegularExpression credential(
        R"(pass\.?(?:word|wd|phrase|code)|secret(?!ar|ion)|credential|pwd\.|token\.|\.(?:db|pg|sql|ftp|user|key|store)?(?:pass|pw)\.)"
        R"(|\.(?:creds?|sas|auth|authorization|bearer)\.$)"
        R"(|(?:api|access|account|private|auth|encryption|encrypt|crypto|aes|hmac|signing|license|sas|shared|ssh|aws|encryption\.master)\.?key(?:id)?\.)");
    // These say something about a credential, and are none.
    static const QRegularExpression about(
        R"(\.(?:file|path|dir|folder|provider|enabled|count|limit|length|len|size|column|col|field|index|type|table)\.$)"
        R"(|^\.(?:min|max|num|first|second|last)\.(?:token|pass)\.$)");
    const QString words = wordsOfName(name);
    return words.contains(credential) && !words.contains(about);
}

QList<TextSpan> credentialsIn(const QString& text) {
    // A password may hold a slash or an @, so it runs to the last @ before the host. Digits and a slash are a
    // port.
    static const QRegularExpression userInfo(
        R"((?:://[^\s/:'"]*+:(?!\d*+[/,;?](?![^\s'"@]{20,}@))|\bjdbc:oracle:\w+:[\w$]++/))"
        R"(((?:[^\s'"@:]|:(?!//))++(?:@[^\s'"@/,]*+(?=@))*+)@)");
    // `#SecretKeys=0` is Hadoop's count of them, in any log of Tez.
    static const QRegularExpression setting(R"((?<![\w.%-])(?!(?<=#)SecretKeys=\d+\b)([\w.-]{2,200}+)=(?!=))");
    static const QRegularExpression value(
        R"(\\'[^'\n]*?\\'|"(?![,:}\] ])[^"\n]*+"|\{[^}\n]*+\}|(?:[^\s&;'"\\]|\\[^\n])++)");
    QList<TextSpan> spans;
    if (text.contains('@')) {
        for (const QRegularExpressionMatch& match : userInfo.globalMatch(text))
            spans << TextSpan{match.capturedStart(1), match.capturedEnd(1)};
    }
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : setting.globalMatch(text)) {
        const QString name = match.captured(1);
        const bool isSignature = name == "sig" || name.endsWith("signature", Qt::CaseInsensitive);
        if (match.capturedStart() < done || !(isSignature || isCredentialName(name)))
            continue;
        const QRegularExpressionMatch found =
            value.match(text, match.capturedEnd(), QRegularExpression::NormalMatch,
                        QRegularExpression::AnchorAtOffsetMatchOption |
                            QRegularExpression::DontCheckSubjectStringMatchOption);
        if (found.hasMatch()) {
            done = found.capturedEnd();
            spans << TextSpan{found.capturedStart(), done};
        }
    }
    std::ranges::sort(spans, {}, &TextSpan::start);
    return spans;
}

QString withMasks(const QString& text, QList<TextSpan> spans) {
    std::ranges::sort(spans, {}, &TextSpan::start);
    QString masked;
    qsizetype done = 0;
    for (const TextSpan& span : std::as_const(spans)) {
        if (span.end <= std::max(done, span.start))
            continue;
        if (span.start > done || done == 0)
            masked.append(QStringView(text).sliced(done, span.start - done)).append(span.mask);
        const qsizetype start = std::max(done, span.start);
        masked += QString(QStringView(text).sliced(start, span.end - start).count('\n'), '\n');
        done = span.end;
    }
    return masked.append(QStringView(text).sliced(done));
}

QString withoutCredentials(const QString& text) {
    return withMasks(text, credentialsIn(text));
}

} // namespace pigscope
