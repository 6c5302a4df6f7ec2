#include "app/document/document.h"

#include "core/base/wording.h"
#include "core/exec/key_sampling.h"

#include <QFileInfo>

namespace pigscope {
namespace {

QString withLineFeeds(QString text) {
    return text.replace("\r\n", "\n").replace('\r', '\n');
}

} // namespace

Document::Document(const OpenedInput& input, QObject* parent)
    : QObject(parent), m_source(input.source), m_path(input.path), m_isScript(input.isScript),
      m_options(input.options) {
    setFileText(input.savedText.value_or(input.source.text));
    m_source.text = withLineFeeds(input.source.text);
    // A tab has the plan of every engine at hand, and shows one.
    m_options.engine.reset();
    m_pause.setSingleShot(true);

    connect(&m_pause, &QTimer::timeout, this, &Document::inspectAgain);
    // Lines and columns stay as they were, and edits count in the text that is shown.
    accept(input.inspection.map([this](Inspection first) {
        first.source = m_source;
        return first;
    }));
    if (input.inspection)
        m_outline = input.inspection->outline;
    // The first look ended before the parameters were known.
    if (m_isScript && !input.inspection)
        inspectAgain();
}

QString Document::title() const {
    return oneLine(QFileInfo(m_source.name).fileName());
}

DataSource Document::data() const {
    return dataSourceOf(m_source, m_options);
}

void Document::setLocalFiles(const QHash<QString, QString>& files) {
    m_options.data.replacements = files;
    if (m_options.passes.stream.kind == StreamChoice::Kind::Auto)
        inspectAgain();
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
    m_pause.start(static_cast<int>(std::min(text.size() / charactersPerMillisecond, longestPause)));
    emit textChanged();
    emit busyChanged();
}

Result<void> Document::saveAs(const QString& path) {
    const QString text = m_usesCarriageReturns ? QString(m_source.text).replace('\n', "\r\n") : m_source.text;
    return writeFile(path, text.toUtf8()).map([&] {
        // Imports and data are looked for beside the file.
        const bool moved = m_path != path;
        m_path = path;
        m_source.name = path;
        m_isInConflict = false;
        setFileText(text);
        if (moved)
            inspectAgain();
    });
}

void Document::setFileText(const std::optional<QString>& text) {
    m_hasLostFile = !text;
    if (text) {
        m_usesCarriageReturns = text->contains("\r\n");
        m_savedText = withLineFeeds(*text);
    }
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
    accept(failure({}, "cancelled: the plan shown is from before the last change"));
}

void Document::inspectAgain() {
    m_pause.stop();
    m_job.start(
        [source = m_source, options = m_options, files = data(),
         hasParameters = m_isScript](JobControl& control) mutable {
            options.passes.sampleKeys = [&](const Plan& plan, const StageId& stage) {
                return sampleKeys(plan, stage,
                                  {.data = files, .keepRows = false, .cancel = &control.cancelled});
            };
            Result<Inspection> inspection = inspect(source, options);
            return std::pair(inspection, inspection      ? inspection->outline
                                         : hasParameters ? outlineOf(source, options)
                                                         : ScriptOutline());
        },
        [this](const auto& outcome) {
            m_outline = outcome.second;
            accept(outcome.first);
        });
    emit busyChanged();
}

void Document::accept(const Result<Inspection>& inspection) {
    m_error = inspection ? std::nullopt : std::optional(inspection.error());
    if (inspection) {
        m_inspection = *inspection;
        emit planChanged();
    }
    emit settled();
    emit busyChanged();
}

} // namespace pigscope
