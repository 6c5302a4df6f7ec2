#include "core/layout/dot_helper.h"

#include "core/layout/layout_client.h"

#include <QFile>
#include <QProcess>

namespace pigscope {
namespace {

QString& dotHelperProgram() {
    static QString program;
    return program;
}

} // namespace

void serveDotGraph() {
    QFile input;
    QFile output;
    if (!input.open(stdin, QIODevice::ReadOnly) || !output.open(stdout, QIODevice::WriteOnly))
        return;
    const Result<DotGraph> graph = parseWithCgraph(QString::fromUtf8(input.readAll()));
    const Diagnostic error = graph ? Diagnostic() : graph.error();
    QDataStream answer(&output);
    answer << error.message << error.location.line << graph.value_or(DotGraph());
}

void parseDotIn(const QString& pigscope) {
    dotHelperProgram() = pigscope;
}

Result<DotGraph> parseDot(const QString& text) {
    if (dotHelperProgram().isEmpty())
        return parseWithCgraph(text);
    QProcess helper;
    helper.setStandardErrorFile(QProcess::nullDevice());
    helper.start(dotHelperProgram(), {dotHelperArgument});
    helper.write(text.toUtf8());
    helper.closeWriteChannel();
    helper.waitForFinished(static_cast<int>(graphvizTimeLimit.count()));

    QDataStream answer(helper.readAllStandardOutput());
    Diagnostic error;
    DotGraph graph;
    if ((answer >> error.message >> error.location.line >> graph).status() != QDataStream::Ok)
        return failure({.line = 1}, "Graphviz stopped before it had read the graph");
    return error.message.isEmpty() ? Result<DotGraph>(graph) : tl::make_unexpected(error);
}

} // namespace pigscope
