#pragma once

#include <QString>

namespace pigscope {

/// The theme's colours as CSS variables. Pictures are painted in the light theme, and this turns them dark.
QString paletteStyle(bool alwaysDark);

/// The style sheet of the HTML report.
QString reportStyle(bool alwaysDark);

/// A style sheet or a script of `resources/web`.
QString webResource(const QString& name);

} // namespace pigscope
