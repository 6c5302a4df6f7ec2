#pragma once

#include "core/facts/omissions.h"

#include <QSet>

namespace pigscope {

/// An omission as it is found, before it is put into words.
struct Gap {
    Omission omission;
    /// Every name that a fact may call it by.
    QStringList names;
    /// The operator that it is chiefly about, less its inputs.
    Operator subject;
    /// Of the operators in its evidence, as indexes of `OperatorKind`. Pig may print one id for two operators.
    QSet<size_t> kinds;
    /// Of an order of inputs: which of the parts each piece of evidence belongs to.
    QList<int> partOfEvidence;
    /// Of a replicated join: how many columns its table has, where that is known.
    int tableWidth = 0;
};

/// The plan has been through `completePlan`.
QList<Gap> gapsIn(const Plan& complete, const QMap<QString, QString>& properties = {},
                  const QList<Fact>& facts = {});

/// With its question and its likely answers.
Omission worded(const Gap& gap);

} // namespace pigscope
