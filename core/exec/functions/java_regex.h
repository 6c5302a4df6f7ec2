#pragma once

#include "core/exec/values.h"
#include "core/plan/operator.h"
#include "core/values/memory/buffer.h"

#include <QRegularExpression>

#include <string>

namespace pigscope::exec {

/// Java's pattern in the dialect of QRegularExpression, or what it uses that has no equal there.
Result<QString> translateJavaRegex(const QString& pattern);

/// The regular expression of one operator. It is compiled again only when the pattern changes.
class JavaRegex {
public:
    enum class Anchoring { Anywhere, WholeText };

    JavaRegex(const Operator& op, Anchoring anchoring) : m_op(&op), m_anchoring(anchoring) {}

    /// Refuses a bad pattern before the run, where it is a constant.
    void checkConstant(const Operator& pattern);
    QRegularExpressionMatch match(Bytes pattern, const QString& subject);
    QList<QRegularExpressionMatch> matchAll(Bytes pattern, const QString& subject);

private:
    const QRegularExpression& compiled(Bytes pattern);

    const Operator* m_op;
    Anchoring m_anchoring;
    std::optional<std::string> m_pattern;
    QRegularExpression m_compiled;
};

} // namespace pigscope::exec
