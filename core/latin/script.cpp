#include "core/latin/script.h"

#include "core/latin/binding/binder.h"
#include "core/latin/source/preprocessor.h"
#include "core/latin/syntax/parser.h"

#include <QRegularExpression>

namespace pigscope {

Result<Script> readScript(const SourceText& source, const ScriptOptions& options) {
    latin::Sources sources;
    try {
        latin::Binder binder(sources, options);
        latin::Preprocessor preprocessor(
            sources, options,
            [&](const QList<latin::Token>& tokens) { binder.bind(latin::parseStatement(tokens)); },
            [&](const latin::GruntCommand& command) { binder.note(command); });
        preprocessor.run(source);
        Script script{binder.finish(), preprocessor.outline(), sources.warnings()};
        if (const int tasks = script.outline.properties.value("default_parallel").toInt(); tasks > 0)
            script.plan.defaultParallel = tasks;
        script.plan.bloomsInReducer =
            propertiesInForce(options.properties, script.outline.properties).value("pig.bloomjoin.strategy") ==
            "reduce";
        return script;
    } catch (const latin::ScriptError& error) {
        return tl::make_unexpected(sources.diagnose(error.place, error.message));
    }
}

ScriptOutline outlineScript(const SourceText& source, const ScriptOptions& options) {
    latin::Sources sources;
    latin::Preprocessor preprocessor(sources, options, [](const QList<latin::Token>&) {});
    try {
        preprocessor.run(source);
    } catch (const latin::ScriptError&) {
        // What came before the error is still worth showing, and readScript reports it.
        return preprocessor.outline();
    }
    return preprocessor.outline();
}

bool looksLikeScript(const QString& text) {
    static const QRegularExpression statement(
        R"((?:^|[\r;]|\*/|\x1b\[[0-9;]*m)[ \t\x{a0}\x{feff}]*+(?:grunt>\h*)?(?:)"
        R"([\w${}]++\s*=\s*(?:\w+\s+'|(?:load|filter|foreach|group|cogroup|join|union|distinct|order|limit|cross|)"
        R"(sample|rank|stream|cube)\b|\w+\s*\([^()\n]*+\)\s*;))"
        R"(|%(?:default|declare)\s|(?:import|load)\s+'|register\s+\S+\.(?:jar|py)|define\s+\w+\s*\([^()]*+\)\s*returns\b)"
        R"(|store\s+\S+\s+into\s|split\s+\S+\s+into\s|dump\s+\w+\s*;|set\s+[\w.]+\s+\S+\s*;))",
        QRegularExpression::CaseInsensitiveOption | QRegularExpression::MultilineOption);
    return text.contains(statement);
}

} // namespace pigscope
