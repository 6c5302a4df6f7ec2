#pragma once

#include <QMap>
#include <QString>

namespace pigscope {

/// Pig's properties by name, as `-D` and SET give them.
using Properties = QMap<QString, QString>;

/// Only these reach the passes from a SET, and only these are saved or exported.
bool changesPlan(const QString& property);

/// Those that change the plan, less any that holds a credential.
Properties propertiesToKeep(const Properties& properties);

/// As in Pig, what a script sets wins over what `-D` gives.
Properties propertiesInForce(Properties given, const Properties& set);

} // namespace pigscope
