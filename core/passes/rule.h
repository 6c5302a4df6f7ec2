#pragma once

#include "core/passes/pass.h"

/// What a rule is written with: a table of checks, and words for what each finds.
namespace pigscope {

template <typename Subject>
struct Check {
    Criterion criterion;
    Finding (*test)(const Subject&);
};

/// A table must outlive the decisions that point into it, so a rule keeps it in a static.
template <typename Subject>
using Checks = QList<Check<Subject>>;

template <typename Subject>
QList<const Criterion*> criteriaOf(const Checks<Subject>& checks) {
    QList<const Criterion*> criteria;
    for (const Check<Subject>& check : checks)
        criteria << &check.criterion;
    return criteria;
}

/// Runs every check: one failure does not hide the next.
template <typename Subject>
QList<Finding> evaluate(const Checks<Subject>& checks, const Subject& subject) {
    QList<Finding> findings;
    for (const Check<Subject>& check : checks) {
        findings << check.test(subject);
        findings.last().criterion = &check.criterion;
    }
    return findings;
}

Finding holds(QString reason, QList<Evidence> evidence = {});
Finding fails(QString reason, QString fix, QList<Evidence> evidence);
Finding isUnknown(QString reason, QString fix, QList<Evidence> evidence);
Finding doesNotApply(QString reason);

QList<Evidence> evidenceIn(const StageId& stage, const QList<const Operator*>& operators);

/// "pig.x is false", if the property has that value.
std::optional<QString> switchedOffBy(const PassOptions& options, const QString& property, bool value);

/// The same for "true", which Pig's MapReduce engine takes only in lower case for some properties.
std::optional<QString> switchedOffByTrue(const PassOptions& options, const QString& property, Engine engine);
/// Whether the options leave a later pass in the pipeline, and on.
bool isGoingToRun(const Pass& pass, const PassOptions& options, Engine engine);

/// Lets `change` edit one of the operators that rows flow through, and gives ids to what it adds.
void editOperator(Plan& plan, const StageId& stage, const OperatorId& id,
                  const std::function<void(Operator&)>& change);

/// A decision on the stage, with the outcome that its findings lead to.
Decision judge(const Pass& pass, const Plan& plan, const Stage& target, QList<Finding> findings,
               const PassOptions& options);

/// For a vertex that the input shows too little of, or too little of its neighbours: every criterion is
/// unknown, and the vertex stays as it is.
std::optional<Decision> undecidable(const Pass& pass, const Plan& plan, const Stage& target);

} // namespace pigscope
