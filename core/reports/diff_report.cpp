#include "core/reports/diff_report.h"

#include "core/base/wording.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace pigscope {
namespace {

QString signOf(Change change) {
    return change == Change::Added ? "+" : change == Change::Removed ? "-" : "~";
}

/// One text where the sides agree or only one is there, and both where they differ.
QString eitherOrBoth(const QString& first, const QString& second, const char* pattern) {
    return first.isEmpty()                       ? second
           : second.isEmpty() || first == second ? first
                                                 : phrase(pattern, first, second);
}

QString lineNote(const Difference& difference) {
    const auto lineOf = [](const DiffSide& side) {
        return side.source.line > 0 ? toText(side.source.line) : "";
    };
    const QString lines = eitherOrBoth(lineOf(difference.first), lineOf(difference.second), "%1, now %2");
    return lines.isEmpty() ? lines : phrase("  (line %1)", lines);
}

QString indented(const QStringList& lines, int depth) {
    QString text;
    for (const QString& line : lines)
        text += QString(depth, ' ') + line + '\n';
    return text;
}

QString stageText(const StageDifference& stage) {
    QString text =
        phrase("%1 %2: %3\n", signOf(stage.change), eitherOrBoth(stage.first.id, stage.second.id, "%1, now %2"),
               stage.first.id.isEmpty() ? stage.second.label : stage.first.label);
    text += indented(stage.details, 4);
    for (const Difference& op : stage.operators) {
        text += phrase("    %1 %2%3\n", signOf(op.change),
                       eitherOrBoth(op.first.label, op.second.label, "%1 → %2"), lineNote(op));
        text += indented(op.details, 8);
    }
    return text;
}

QJsonValue sideJson(const DiffSide& side) {
    if (side.id.isEmpty())
        return {};
    return QJsonObject{{"id", side.id},
                       {"label", side.label},
                       {"line", side.source.line > 0 ? QJsonValue(side.source.line) : QJsonValue()}};
}

QJsonObject differenceJson(const Difference& difference) {
    return {{"change", toText(difference.change)},
            {"first", sideJson(difference.first)},
            {"second", sideJson(difference.second)},
            {"details", QJsonArray::fromStringList(difference.details)}};
}

QJsonObject edgeJson(const Difference& edge, const TwoPlans& two) {
    const auto ends = [](const StageId& from, const StageId& to) {
        return QJsonObject{{"from", from.text()}, {"to", to.text()}};
    };
    QJsonObject json = differenceJson(edge);
    if (edge.change != Change::Added)
        json["first"] = ends(edge.stage, edge.edgeTo);
    if (edge.change != Change::Removed)
        json["second"] = ends(two.secondNames.value(edge.stage, edge.stage),
                              two.secondNames.value(edge.edgeTo, edge.edgeTo));
    return json;
}

} // namespace

QString diffText(const Comparison& comparison, const PlanDifferences& differences) {
    const TwoPlans& two = comparison.twoPlans.value();
    const auto heading = [](const char* mark, const QString& title, const Plan& plan) {
        return phrase("%1 %2 (%3, %4%5)\n", mark, title, plan.engine(), sizeText(plan),
                      QString(plan.context().forcedCriteria.isEmpty() ? "" : ", forced"));
    };
    QString text =
        heading("---", two.firstTitle, comparison.before) + heading("+++", two.secondTitle, two.second);
    for (const StageDifference& stage : differences.stages)
        text += '\n' + stageText(stage);
    if (!differences.edges.isEmpty())
        text += '\n';
    for (const Difference& edge : differences.edges) {
        text += phrase("%1 edge %2\n", signOf(edge.change),
                       eitherOrBoth(edge.first.id, edge.second.id, "%1, now %2"));
        text += indented(edge.details, 4);
    }
    return text + '\n' + differences.summary() + ".\n";
}

QByteArray diffJson(const Comparison& comparison, const PlanDifferences& differences) {
    const TwoPlans& two = comparison.twoPlans.value();
    const auto planJson = [](const QString& title, const Plan& plan) {
        return QJsonObject{{"file", title},
                           {"engine", engineId(plan.engine())},
                           {"stages", plan.stages().size()},
                           {"forced", QJsonArray::fromStringList(plan.context().forcedCriteria)}};
    };
    QJsonArray stages;
    for (const StageDifference& stage : differences.stages) {
        QJsonArray operators;
        for (const Difference& op : stage.operators)
            operators << differenceJson(op);
        QJsonObject json = differenceJson(stage);
        json["operators"] = operators;
        stages << json;
    }
    QJsonArray edges;
    for (const Difference& edge : differences.edges)
        edges << edgeJson(edge, two);
    const QJsonObject report = {{"version", 1},
                                {"same", differences.isEmpty()},
                                {"first", planJson(two.firstTitle, comparison.before)},
                                {"second", planJson(two.secondTitle, two.second)},
                                {"unchangedStages", differences.unchangedStages},
                                {"stages", stages},
                                {"edges", edges}};
    return QJsonDocument(report).toJson();
}

} // namespace pigscope
