#include "app/document/document.h"

#include "core/advice/incomplete_scripts.h"
#include "core/base/line_ends.h"
#include "core/base/wording.h"
#include "core/exec/sampling/key_sampling.h"
#include "views/panels/banner.h"

#include <QFileInfo>

namespace pigscope {

Document::Document(const OpenedInput& input, QObject* parent)
    : QObject(parent), m_source(input.source), m_path(input.path), m_isScript(input.isScript),
      m_savedIn(input.savedIn), m_isInConflict(input.isInConflict), m_options(input.options) {
    setFileText(input.savedText.value_or(input.source));
    m_source.text = withLineFeeds(input.source.text);
    // A tab has the plan of every engine at hand, and shows one.
    m_options.engine.reset();
    m_pause.setSingleShot(true);

    connect(&m_pause, &QTimer::timeout, this, &Document::inspectAgain);
    // Lines and columns stay as they were, and edits count in the text that is shown.
    accept(input.inspection.map([this](Inspection first) {
        first.source = m_source;
        return first;
    }),
           m_options);
    if (input.inspection)
        m_outline = input.inspection->outline;
    // The first look ended before the parameters were known.
    if (m_isScript && !input.inspection)
        inspectAgain();
}

QString Document::title() const {
    return oneLine(QFileInfo(m_source.name).fileName());
}

bool Document::isBlank() const {
    return m_isScript && m_error && advice::isWithoutJob(*m_error);
}

QStringList Document::otherInputs() const {
    QStringList files = m_options.readFrom + m_outline.imports.files;
    if (m_inspection)
        files << inputsOf(*m_inspection, m_options);
    files.removeAll(m_source.name);
    if (m_inspection)
        files.removeAll(m_inspection->source.name);
    return files;
}

DataSource Document::data() const {
    return dataSourceOf(m_source, m_options);
}

void Document::setRunMode(RunMode mode) {
    m_runMode = mode;
    emit runModeChanged();
}

void Document::setText(const QString& text) {
    if (m_source.text == text)
        return;
    m_source.text = text;
    m_isInConflict = isInConflict();
    m_job.cancel();
    // A short script compiles between two keys; for a long one, a burst of them is waited out.
    constexpr qsizetype charactersPerMillisecond = 2'000;
    constexpr qsizetype longestPause = 40;
    constexpr qsizetype shortestPause = 4;
    const qsizetype pause = std::min(text.size() / charactersPerMillisecond, longestPause);
    // What follows the text on this thread then goes on beside the compiler, and not before it.
    if (pause < shortestPause)
        inspectAgain();
    else
        m_pause.start(static_cast<int>(pause));
    emit textChanged();
    emit busyChanged();
}

Result<void> Document::saveAs(const QString& path) {
    SourceText file{path, withLineEndsOf(m_file.text, m_source.text), m_file.encoding};
    file.encoding.hasBadBytes = wouldLoseBytes();
    return writeFile(path, encoded(file.text, file.encoding)).map([&] {
        // Imports and data are looked for beside the file.
        const bool moved = m_path != path;
        m_path = path;
        m_source.name = path;
        m_isInConflict = false;
        setFileText(file);
        if (moved)
            inspectAgain();
    });
}

void Document::setFileText(const std::optional<SourceText>& file) {
    m_hasLostFile = !file;
    if (file) {
        m_file = *file;
        m_savedText = withLineFeeds(file->text);
        // What stands in for a bad byte may still be in the text, or come back with Undo.
        m_source.encoding.hasBadBytes = m_source.encoding.hasBadBytes || file->encoding.hasBadBytes;
    }
    emit fileChanged();
}

void Document::setInConflict() {
    m_isInConflict = true;
    emit fileChanged();
}

void Document::changeOptions(const std::function<void(InspectOptions&)>& change) {
    change(m_options);
    inspectAgain();
}

void Document::adoptOptions(InspectOptions options) {
    options.data = m_options.data;
    m_options = std::move(options);
    inspectAgain();
}

void Document::cancel() {
    if (!isBusy())
        return;
    m_pause.stop();
    m_job.cancel();
    accept(failure({}, "cancelled: the plan shown is from before the last change"), m_options);
}

void Document::inspectAgain() {
    m_pause.stop();
    m_job.start(
        [source = m_source, options = m_options, files = data(),
         hasParameters = m_isScript](JobControl& control) mutable {
            options.passes.sampleKeys =
                keySamplerFor({.data = files, .keepRows = false, .cancel = &control.cancelled});
            Result<Inspection> inspection = inspect(source, options);
            return std::pair(inspection, inspection      ? inspection->outline
                                         : hasParameters ? outlineOf(source, options)
                                                         : ScriptOutline());
        },
        [this, options = m_options](const auto& outcome) {
            m_outline = outcome.second;
            accept(outcome.first, options);
        });
    emit busyChanged();
}

void Document::accept(const Result<Inspection>& inspection, const InspectOptions& options) {
    m_error = inspection ? std::nullopt : std::optional(inspection.error());
    if (m_error)
        m_error->message = inWindowWords(m_error->message);
    if (inspection) {
        std::optional<Inspection> last = std::exchange(m_inspection, *inspection);
        m_optionsOfPlan = options;
        emit planChanged();
        // The panels have let go of it by now, and freeing a large plan takes several frames.
        jobThreads().start([freed = std::move(last)] {});
    } else if (isBlank() && std::exchange(m_inspection, std::nullopt)) {
        emit planChanged();
    }
    emit settled();
    emit busyChanged();
}

} // namespace pigscope
