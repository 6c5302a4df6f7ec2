#pragma once

#include <QStringList>

namespace pigscope {

/// A Java class and the arguments of its constructor: `PigStorage(',')`.
struct FunctionSpec {
    QString className;
    /// Without their quotes, and with their escapes as they were written.
    QStringList arguments;

    /// The class without its package, and without an `$Initial` after it.
    [[nodiscard]] QString shortName() const;
    [[nodiscard]] QString toString() const;
    static FunctionSpec parse(const QString& text);
};

/// What the text of a quoted string stands for.
QString unescaped(QStringView text);

} // namespace pigscope
