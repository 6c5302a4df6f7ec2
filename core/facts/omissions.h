#pragma once

#include "core/facts/fact.h"
#include "core/plan/evidence.h"
#include "core/plan/plan.h"

#include <QMap>

/// What plan text omits, put as questions that a `Fact` answers.
namespace pigscope {

enum class Need {
    /// A criterion is unknown without it.
    Verdict,
    /// No run starts without it.
    Run,
    /// A run asks for it at the first row that it would make a difference to.
    SomeData,
    /// The text points to one answer, which a run takes and reports.
    Confirmation,
};

struct Answer {
    /// "All are INNER".
    QString text;
    FactValue value;
};

/// A fact that a plan omits, and on which a verdict or the rows of a run depend.
struct Omission {
    FactKind kind = FactKind::Parallel;
    Need need = Need::Run;
    /// What a `Fact` that answers it names.
    QString subject;
    /// "How many rows does the LIMIT “top” keep?"
    QString question;
    /// The sort keys or the inputs, where the answer has a part for each.
    QStringList parts;
    /// The likeliest answers, if it has any.
    QList<Answer> answers;
    /// The operators that the answer is for.
    QList<Evidence> evidence;

    /// What depends on the answer.
    [[nodiscard]] QString why() const;
    /// `--fact limit:top=…`, with what may follow.
    [[nodiscard]] QString option() const;
};

/// What the plan omits and the facts do not supply: first what decides verdicts, then what decides rows.
QList<Omission> omissionsOf(const Plan& plan, const QList<Fact>& facts = {},
                            const QMap<QString, QString>& properties = {});

struct InformedPlan {
    Plan plan;
    /// One for each fact that has no place in the plan.
    QList<Diagnostic> warnings;
};

/// The plan with the supplied facts filled in. A fact never overrides what the plan says.
InformedPlan withFacts(const Plan& plan, const QList<Fact>& facts);

} // namespace pigscope
