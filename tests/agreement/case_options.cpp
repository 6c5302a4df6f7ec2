#include "tests/agreement/case_options.h"

#include "core/base/wording.h"
#include "core/passes/pipeline.h"

#include <QCommandLineParser>
#include <QProcess>

namespace pigscope::test {
namespace {

Result<void> readPassOptions(const QCommandLineParser& parser, PassOptions& options) {
    options.reconstruct = parser.isSet("reconstruct");
    if (const QString input = parser.value("stream"); input == "first" || input == "last")
        options.stream = {input == "first" ? StreamChoice::Kind::First : StreamChoice::Kind::Last};
    else if (!input.isEmpty())
        options.stream = {StreamChoice::Kind::Alias, input};
    for (const QString& property : parser.values("D"))
        options.properties[property.section('=', 0, 0)] = property.section('=', 1);
    options.rulesOff = parser.values("t");
    if (!parser.isSet("passes"))
        return {};
    QList<const Pass*>& passes = options.passes.emplace();
    for (const QString& id : parser.value("passes").split(',')) {
        if (const Pass* pass = findPass(id))
            passes << pass;
        else if (id != "none")
            return failure({}, "there is no pass " + id);
    }
    return {};
}

Result<void> readParameterOptions(const QCommandLineParser& parser, ParameterValues& values) {
    Result<void> done;
    for (const QString& path : parser.values("m")) {
        done = done.and_then([&] { return readTextFile(path); }).and_then([&](const SourceText& file) {
            return addParameterFile(values, file);
        });
    }
    for (const QString& assignment : parser.values("p"))
        done = done.and_then([&] { return addParameter(values, assignment); });
    return done;
}

} // namespace

Result<CaseArguments> readCaseArguments(const QString& line) {
    QCommandLineParser parser;
    parser.addOption(QCommandLineOption("reconstruct"));
    for (const char* name : {"engine", "stream", "passes", "D", "p", "m", "t"})
        parser.addOption({QString(name), QString(), "VALUE"});
    if (!parser.parse(QStringList{"case"} + QProcess::splitCommand(line)))
        return failure({}, parser.errorText());

    CaseArguments arguments{parser.positionalArguments()};
    for (const Engine engine : {Engine::MapReduce, Engine::Tez}) {
        if (parser.value("engine") == engineId(engine))
            arguments.options.engine = engine;
    }
    if (parser.isSet("engine") && !arguments.options.engine)
        return failure({}, "there is no engine " + parser.value("engine"));
    return readPassOptions(parser, arguments.options.passes)
        .and_then([&] { return readParameterOptions(parser, arguments.options.parameters); })
        .map([&] { return arguments; });
}

} // namespace pigscope::test
