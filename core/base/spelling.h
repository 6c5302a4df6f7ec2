#pragma once

#include <QStringList>

namespace pigscope {

/// "; did you mean “x”?" if one of the names is close to `wrong`, and otherwise nothing.
QString suggestion(const QString& wrong, const QStringList& names);

} // namespace pigscope
