#include "core/reports/run_report.h"

#include "core/base/wording.h"

#include <QJsonArray>
#include <QLocale>

namespace pigscope {
namespace {

QString figureText(std::optional<qint64> figure) {
    return figure ? QLocale(QLocale::English).toString(*figure) : "?";
}

QJsonValue figureJson(std::optional<qint64> figure) {
    return figure ? QJsonValue(*figure) : QJsonValue();
}

QString remarksOn(const VertexRun& run) {
    QStringList remarks = {run.failure, run.features.join(", "), run.aliases.join(", "),
                           run.outputs.isEmpty() ? QString() : "stores " + run.outputs.join(", ")};
    remarks.removeAll(QString());
    return oneLine(remarks.join("; "), 200);
}

/// The first column is set to the left, the last is left as it is, and those between hold numbers.
QString tableText(const QList<QStringList>& rows) {
    QList<qsizetype> widths(rows.first().size());
    for (const QStringList& row : rows) {
        for (qsizetype column = 0; column < row.size(); ++column)
            widths[column] = std::max(widths[column], row[column].size());
    }
    QString text;
    for (const QStringList& row : rows) {
        QString line = row.first().leftJustified(widths.first());
        for (qsizetype column = 1; column + 1 < row.size(); ++column)
            line += "  " + row[column].rightJustified(widths[column]);
        text += "  " + (line + "  " + row.last()).trimmed() + '\n';
    }
    return text;
}

} // namespace

QString runFiguresText(const RunFigures& figures, const Plan& plan) {
    QList<QStringList> vertices = {{"vertex", "tasks", "read", "shuffled in", "written", "features; aliases"}};
    for (const Stage* stage : plan.stages()) {
        const VertexRun run = figures.stages.value(stage->id);
        if (!stage->isGroup())
            vertices << QStringList{stage->id.text(),
                                    figureText(run.tasks),
                                    figureText(run.inputRecords),
                                    figureText(run.reduceInputRecords),
                                    figureText(run.outputRecords),
                                    remarksOn(run)};
    }
    QList<QStringList> edges = {{"edge", "sent", "received", ""}};
    for (const Edge& edge : plan.edges()) {
        if (const auto run = figures.edges.find({edge.from, edge.to}); run != figures.edges.end())
            edges << QStringList{phrase("%1 → %2", edge.from, edge.to), figureText(run->sent),
                                 figureText(run->received), ""};
    }
    QString text =
        phrase("Rows and tasks of the run%1:\n",
               figures.match == RunMatch::ByStructure ? ", whose ids differ, matched by structure" : "");
    text += tableText(vertices);
    if (edges.size() > 1)
        text += '\n' + tableText(edges);
    if (!figures.alike.isEmpty())
        text += phrase("  %1 are so alike that it is unknown which ran as which.\n",
                       listed(toTexts(figures.alike)));
    return text;
}

QJsonObject runFiguresJson(const RunFigures& figures, const Plan& plan) {
    QJsonArray vertices;
    for (const Stage* stage : plan.stages()) {
        const auto run = figures.stages.find(stage->id);
        if (run == figures.stages.end())
            continue;
        vertices << QJsonObject{{"id", stage->id.text()},
                                {"plannedTasks", figureJson(run->plannedTasks)},
                                {"tasks", figureJson(run->tasks)},
                                {"inputRecords", figureJson(run->inputRecords)},
                                {"reduceInputRecords", figureJson(run->reduceInputRecords)},
                                {"outputRecords", figureJson(run->outputRecords)},
                                {"fileBytesRead", figureJson(run->fileBytesRead)},
                                {"fileBytesWritten", figureJson(run->fileBytesWritten)},
                                {"hdfsBytesRead", figureJson(run->hdfsBytesRead)},
                                {"hdfsBytesWritten", figureJson(run->hdfsBytesWritten)},
                                {"aliases", QJsonArray::fromStringList(run->aliases)},
                                {"features", QJsonArray::fromStringList(run->features)},
                                {"outputs", QJsonArray::fromStringList(run->outputs)},
                                {"failure", run->failure}};
    }
    QJsonArray edges;
    for (const Edge& edge : plan.edges()) {
        if (const auto run = figures.edges.find({edge.from, edge.to}); run != figures.edges.end())
            edges << QJsonObject{{"from", edge.from.text()},
                                 {"to", edge.to.text()},
                                 {"sent", figureJson(run->sent)},
                                 {"received", figureJson(run->received)}};
    }
    return {{"match", figures.match == RunMatch::ByVertexId ? "vertex-id" : "structure"},
            {"vertices", vertices},
            {"edges", edges},
            {"alike", QJsonArray::fromStringList(toTexts(figures.alike))}};
}

} // namespace pigscope
