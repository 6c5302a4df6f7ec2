#include "app/cli/what_if_options.h"

#include "app/cli/shared_options.h"
#include "core/base/wording.h"

namespace pigscope::cli {

QList<QCommandLineOption> whatIfOptions() {
    return {
        {"skip", "Switch these passes off.", "LIST"},
        {{"t", "optimizer_off"},
         "Switch a logical rule off, by Pig's name for it or a pass's id, or all of them with all.",
         "RULE"},
        {"stream-in", "The input that one join streams, both by alias.", "JOIN=INPUT"},
        {"fact",
         "Supply what plan text omits, as KIND:SUBJECT=VALUE, such as limit:top=10. The kinds are " +
             factKindNames().join(", ") + '.',
         "FACT"},
    };
}

Result<void> readWhatIf(const QCommandLineParser& parser, InspectOptions& options) {
    for (const QString& id : parser.values("skip").join(',').split(',', Qt::SkipEmptyParts)) {
        const Result<const Pass*> pass = readPassId(id.trimmed());
        if (!pass)
            return tl::make_unexpected(pass.error());
        if (!options.passes.switchedOff.contains(*pass))
            options.passes.switchedOff << *pass;
    }
    options.passes.rulesOff << parser.values("t");
    options.passes.rulesOff.removeDuplicates();
    for (const QString& choice : parser.values("stream-in")) {
        const QStringList aliases = choice.split('=', Qt::SkipEmptyParts);
        if (aliases.size() != 2)
            return failure({}, phrase("--stream-in takes JOIN=INPUT, not %1", inQuotes(choice)));
        options.passes.streamedInputs[aliases.first().trimmed()] = aliases.last().trimmed();
    }
    for (const QString& text : parser.values("fact")) {
        const Result<Fact> fact = parseFact(text);
        if (!fact)
            return tl::make_unexpected(fact.error());
        supply(options.passes.facts, *fact);
    }
    return {};
}

} // namespace pigscope::cli
