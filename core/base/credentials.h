#pragma once

#include <QList>
#include <QString>

/// What is plainly a credential. docs/sharing.md says where they are kept out.
namespace pigscope {

/// What stands in a credential's place, whatever its length.
inline const QString credentialMask = "****";

struct TextSpan {
    qsizetype start = 0;
    qsizetype end = 0;
    /// What `withMasks` puts in its place.
    QString mask = credentialMask;

    [[nodiscard]] bool overlaps(const TextSpan& other) const { return start < other.end && other.start < end; }
};

/// Of a parameter or a property: `DB_PASSWORD`, `apiKey`, `fs.s3a.secret.key`.
bool isCredentialName(const QString& name);

/// The password of each `user:password@`, and the value of each `password=` and its like, in order.
QList<TextSpan> credentialsIn(const QString& text);

/// With the mask in place of each span. Lines keep their numbers.
QString withMasks(const QString& text, QList<TextSpan> spans);
QString withoutCredentials(const QString& text);

} // namespace pigscope
