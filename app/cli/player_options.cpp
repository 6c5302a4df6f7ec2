#include "app/cli/player_options.h"

#include "app/cli/interruption.h"
#include "core/base/text_file.h"
#include "core/base/wording.h"
#include "core/inspect/engines.h"
#include "core/inspect/sharing.h"
#include "views/teaching/player_export.h"

#include <QFileInfo>

namespace pigscope::cli {
namespace {

/// The position of the option's value among `words`. Nothing if it is not set.
Result<std::optional<int>> wordOf(const QCommandLineParser& parser, const QString& option,
                                  const QStringList& words) {
    const qsizetype index = words.indexOf(parser.value(option).toLower());
    if (parser.isSet(option) && index < 0)
        return failure(
            {}, phrase("--%1 takes %2, not %3", option, listed(words, "or"), inQuotes(parser.value(option))));
    return parser.isSet(option) ? std::optional(static_cast<int>(index)) : std::nullopt;
}

Result<FilmSubject> chosenShuffle(const Trace& trace, const Comparison& step,
                                  const QCommandLineParser& parser) {
    const QList<FilmSubject> subjects = subjectsOf(trace);
    const std::optional<FilmSubject> usual = subjectOf(subjects, step);
    if (!usual)
        return failure({}, "there is nothing to play: the plan has no join, group, sort or union");
    if (!parser.isSet("shuffle"))
        return *usual;
    const QString wanted = parser.value("shuffle");
    bool isNumber = false;
    const int number = wanted.toInt(&isNumber);
    QList<FilmSubject> found;
    QStringList choices;
    for (const FilmSubject& subject : subjects) {
        choices << phrase("%1 %2", choices.size() + 1, inQuotes(subject.title));
        if (isNumber ? number == choices.size() : subject.title.contains(wanted, Qt::CaseInsensitive))
            found << subject;
    }
    if (found.size() != 1) {
        return failure({}, phrase("--shuffle %1 fits %2 of the plan's shuffles, which are %3", inQuotes(wanted),
                                  found.isEmpty() ? "none" : "several", listed(choices)));
    }
    return found.first();
}

} // namespace

QList<QCommandLineOption> playerOptions() {
    return {
        {"player", "Write the shuffle player as one HTML file. It holds a few rows of your data."},
        {"shuffle",
         "With --player: the join, group, sort or union to play, by its number or words of its title.",
         "WHICH"},
        {"mode", "With --player: open in plain, optimized or both. The default is what the plan does.", "MODE"},
        {"break", "With --player: break the partitioner, the sort or the grouping of a join.", "PART"}};
}

Result<void> checkPlayerOptions(const QCommandLineParser& parser) {
    const bool plays = parser.isSet("player");
    for (const QString& option : plays ? QStringList{"side", "scale", "ids", "unfold", "against"}
                                       : QStringList{"shuffle", "mode", "break"}) {
        if (parser.isSet(option))
            return failure(
                {}, phrase(plays ? "--%1 is for pictures of plans, not for --player" : "--%1 needs --player",
                           option));
    }
    if (plays && parser.value("step") == "all")
        return failure({}, "--player plays one shuffle, so it takes no --step all");
    if (plays && QFileInfo(parser.value("output")).suffix().toLower() != "html")
        return failure({}, "--player needs -o with a name that ends in .html, such as -o join.html");
    return {};
}

Result<void> writePlayer(const OpenedFile& opened, const Comparison& step, const QCommandLineParser& parser) {
    // In the order of FilmMode, and of ShuffleFault after None.
    const Result<std::optional<int>> mode = wordOf(parser, "mode", {"plain", "optimized", "both"});
    const Result<std::optional<int>> fault = wordOf(parser, "break", {"partitioner", "sort", "grouping"});
    if (!mode || !fault)
        return tl::make_unexpected(mode ? fault.error() : mode.error());
    const Trace& trace = *traceFor(opened.inspection, step.before.engine());
    const InspectOptions& options = opened.setup.options;
    cancelOnSignals();
    return checkCredentialsGiven(trace.opened, options)
        .and_then([&] { return chosenShuffle(trace, step, parser); })
        .and_then([&](const FilmSubject& subject) {
            return exportPlayer(
                {.inspection = opened.inspection,
                 .options = options,
                 .engine = trace.opened.engine(),
                 .subject = subject,
                 .wishes = {static_cast<ShuffleFault>(fault->value_or(-1) + 1)},
                 .run = {.data = dataSourceOf(opened.setup.source, options), .cancel = &interrupted},
                 .mode = *mode ? std::optional(static_cast<FilmMode>(mode->value_or(0))) : std::nullopt,
                 .dark = parser.isSet("dark")});
        })
        .and_then([&](const QByteArray& page) { return writeFile(parser.value("output"), page); });
}

} // namespace pigscope::cli
