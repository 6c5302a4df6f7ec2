#include "app/window/folder_check.h"

#include "app/cli/script_files.h"
#include "core/advice/incomplete_scripts.h"
#include "core/base/wording.h"
#include "core/inspect/engines.h"
#include "views/panels/banner.h"
#include "views/sidebar/problem_card.h"

#include <QDir>

namespace pigscope {

namespace {

/// On the engine that the script's own tab would open on.
AdvisedFile checkScript(const SourceText& source, InspectOptions options, const std::atomic<bool>* cancel) {
    const ScriptOutline outline = outlineOf(source, options);
    options.parameters.insert(advice::placeholdersFor(source.text, outline));
    const Result<advice::Advice> advised = inspect(source, options).and_then([&](const Inspection& inspection) {
        options.engine = options.engine.value_or(mostTellingTrace(inspection).opened.engine());
        return advice::advise(source,
                              {.inspect = options, .usesData = false, .triesFixes = false, .cancel = cancel});
    });
    if (advised)
        return advisedFile(*advised, options);
    using State = AdvisedFile::State;
    return {.path = source.name,
            .state = advice::isWithoutJob(advised.error())                ? State::Library
                     : advice::asksForParameter(advised.error(), outline) ? State::LacksParameters
                                                                          : State::Unreadable,
            .error = maskedError(advised.error(), source, options)};
}

/// Greater is worse.
auto badnessOf(const AdvisedFile& file) {
    const int worst = file.findings.isEmpty() ? -1 : static_cast<int>(file.findings.first().severity);
    return std::tuple(worst == static_cast<int>(advice::Severity::Error),
                      file.state == AdvisedFile::State::Unreadable, worst, file.findings.size(),
                      file.state == AdvisedFile::State::Advised);
}

ListRow rowOfScript(const AdvisedFile& file, const QString& name) {
    const auto atLine = [](const SourceLocation& place, const QString& text) {
        return oneLine(place.line > 0 ? phrase("Line %1: %2", place.line, text) : text, 300);
    };
    if (file.state == AdvisedFile::State::Library)
        return {.title = name, .note = "no job of its own"};
    if (file.state == AdvisedFile::State::LacksParameters)
        return {.title = name, .note = "needs parameters", .tone = Tone::Unknown};
    if (file.error)
        return {name, "does not open", atLine(file.error->location, inWindowWords(file.error->message)),
                Tone::Error, ListRow::Sign::Badge};
    if (file.findings.isEmpty())
        return {.title = name, .note = "no problems", .tone = Tone::Holds};
    const advice::Finding& worst = file.findings.first();
    return {name, tallyOf({file}), atLine(worst.source, worst.title), toneOf(worst.severity),
            ListRow::Sign::Badge};
}

} // namespace

FolderCheck::FolderCheck(const QString& folder, InspectOptions options)
    : FolderPage(folder), m_folder(folder), m_options(std::move(options)) {
    connect(this, &FolderPage::checkRequested, this, &FolderCheck::start);
}

void FolderCheck::start() {
    setScripts({}, "Checking…");
    m_job.start(
        [folder = m_folder, options = m_options](JobControl& control) {
            const QList<cli::FoundFile> found = cli::findScripts({folder});
            QList<AdvisedFile> files;
            for (qsizetype index = 0; index < found.size() && !control.cancelled; ++index) {
                const Result<SourceText> source = readTextFile(found[index].path);
                files << (source ? checkScript(*source, options, &control.cancelled)
                                 : AdvisedFile{.path = found[index].path,
                                               .state = AdvisedFile::State::Unreadable,
                                               .error = source.error()});
                control.progress = static_cast<double>(index + 1) / static_cast<double>(found.size());
            }
            std::ranges::stable_sort(files, std::greater(), badnessOf);
            Outcome outcome{.summary =
                                files.isEmpty()
                                    ? "There is no .pig file in this folder or below it."
                                    : phrase("%1 in %2. Open a script and run it to measure it on its data.",
                                             tallyOf(files), counted(files.size(), "script"))};
            for (const AdvisedFile& file : std::as_const(files))
                outcome.scripts << CheckedScript{
                    file.path, rowOfScript(file, oneLine(QDir(folder).relativeFilePath(file.path), 200))};
            return outcome;
        },
        [this](const Outcome& outcome) {
            setScripts(outcome.scripts, outcome.summary);
            emit checked(outcome.scripts.size());
            emit busyChanged();
        });
    emit busyChanged();
}

void FolderCheck::cancel() {
    if (m_job.isBusy())
        setScripts({}, "The check was cancelled.");
    m_job.cancel();
    emit busyChanged();
}

} // namespace pigscope
