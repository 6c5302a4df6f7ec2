#pragma once

#include "core/values/schema.h"

#include <QStringList>

/// The words of Pig Latin. Each is known in any letter case.
namespace pigscope::latin {

enum class Verb {
    Load,
    Store,
    Dump,
    Filter,
    ForEach,
    Group,
    Join,
    Cross,
    Union,
    Split,
    Distinct,
    Order,
    Limit,
    Sample,
    Rank,
    Stream,
    Cube,
    Assert,
    Native,
    Define,
    /// It changes no plan, but Pig checks its alias.
    Describe,
    /// `b = a;`, or an expression that a FOREACH block names.
    Copy,
};

std::optional<Verb> verbNamed(QStringView word);
bool isVerb(QStringView word);
QStringList verbNames();

/// A command of Pig's shell. Pigscope reads past it.
bool isGruntCommand(QStringView word);
bool isKeyword(QStringView word);
/// A word that cannot be an alias or the name of a field.
bool isReserved(QStringView word);
std::optional<DataType> typeKeyword(QStringView word);

} // namespace pigscope::latin
