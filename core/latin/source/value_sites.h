#pragma once

#include "core/base/credentials.h"

#include <QHash>
#include <QSet>
#include <QStringList>

namespace pigscope::latin {

/// A stretch of text that spells a value, and may hold `$parameters`.
struct ValueSite {
    /// Which of the texts it is in.
    qsizetype text = 0;
    TextSpan span;
    /// The parameter or the property that gets the value, if any. A macro's own parameter is `macro/name`.
    QString receiver;
    /// The macro in whose body it stands, if any.
    QString macro;
};

/// Where a script and its imports spell values. Nothing is expanded or compiled, so this also sees comments,
/// macros that are never called, and what follows an error.
struct ValueSites {
    QList<ValueSite> sites;
    /// The parameters that stand for Pig Latin somewhere, and not for a part of a string.
    QSet<QString> usedAsCode;
    /// Those that are a macro's argument with no quotes around them, and so must stay a word.
    QSet<QString> usedAsWord;
    QHash<QString, QStringList> macroParameters;

    /// What `$name` means in the body of this macro.
    [[nodiscard]] QString meaningOf(const QString& name, const QString& macro) const {
        return macroParameters.value(macro).contains(name) ? macro + '/' + name : name;
    }
};

ValueSites findValueSites(const QStringList& texts);

struct ParameterUse {
    QString name;
    TextSpan span;
};

/// Each `$name` and `${name}`.
QList<ParameterUse> parameterUsesIn(QStringView text);

} // namespace pigscope::latin
