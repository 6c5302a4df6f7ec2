#pragma once

#include "core/example/step_examples.h"
#include "core/exec/data_source.h"
#include "core/inspect/inspection.h"
#include "core/inspect/saved_inspection.h"
#include "views/latest_job.h"

#include <QTimer>

namespace pigscope {

/// An input that has been read, and what came of the first look at it.
struct OpenedInput {
    SourceText source;
    /// Empty for text that was pasted.
    QString path;
    InspectOptions options;
    Result<Inspection> inspection;
    bool isScript = false;
    /// Where to begin, if not at the most telling step.
    std::optional<Bookmark> bookmark;
    /// What is on disk, where that is not the source: the source is then edits that were never saved.
    std::optional<SourceText> savedText;
    /// The file has changed since those edits were made.
    bool isInConflict = false;
    /// The saved inspection that it came from, if any.
    QString savedIn;
};

/// What a tab has open: a text, the options in force, and the last plan that they gave.
/// It inspects in the background, and a text that fails leaves that plan as it is.
class Document : public QObject {
    Q_OBJECT

public:
    explicit Document(const OpenedInput& input, QObject* parent = nullptr);

    [[nodiscard]] const SourceText& source() const { return m_source; }
    [[nodiscard]] const QString& path() const { return m_path; }
    /// Whether the path is one of the user's files, and not a sample.
    [[nodiscard]] bool isOnDisk() const { return !m_path.isEmpty() && !m_path.startsWith(':'); }
    /// The file's name, on one line.
    [[nodiscard]] QString title() const;
    [[nodiscard]] const InspectOptions& options() const { return m_options; }
    /// Null until a text has given a plan, and again once a script is blank.
    [[nodiscard]] const Inspection* inspection() const { return m_inspection ? &*m_inspection : nullptr; }
    /// Those that gave that plan, which are not the present ones while there is an error.
    [[nodiscard]] const InspectOptions& optionsOfPlan() const { return m_optionsOfPlan; }
    /// The files that go into it, but for its own and the saved inspection that it came from.
    [[nodiscard]] QStringList otherInputs() const;
    [[nodiscard]] const QString& savedIn() const { return m_savedIn; }
    /// What is wrong with the present text and options.
    [[nodiscard]] const std::optional<Diagnostic>& error() const { return m_error; }
    /// Of a script, even one that does not compile.
    [[nodiscard]] const ScriptOutline& outline() const { return m_outline; }

    [[nodiscard]] bool isScript() const { return m_isScript; }
    /// A script without a relation yet. That is its `error`, but no fault of its author's.
    [[nodiscard]] bool isBlank() const;
    /// The text as it was opened or last saved. Every text here has its lines end in a line feed alone.
    [[nodiscard]] const QString& savedText() const { return m_savedText; }
    [[nodiscard]] bool isModified() const {
        return m_isScript && (m_source.text != m_savedText || m_hasLostFile);
    }
    /// Writes the text with the line ends and the encoding that it came with. The document is that file from
    /// then on.
    Result<void> saveAs(const QString& path);
    /// Whether the file has changed under edits that are still not saved.
    [[nodiscard]] bool isInConflict() const { return m_isInConflict && isModified(); }
    void setInConflict();
    /// Takes note of what the file now holds, or that it is gone, and leaves the text as it is.
    void setFileText(const std::optional<SourceText>& file);
    /// Whether the text still stands in for bytes that only the file has.
    [[nodiscard]] bool wouldLoseBytes() const { return badByteIn(m_source.text, m_file.encoding) >= 0; }

    /// LOADs are looked for beside the text, unless the user has pointed them elsewhere.
    [[nodiscard]] DataSource data() const;

    [[nodiscard]] RunMode runMode() const { return m_runMode; }
    void setRunMode(RunMode mode);

    void setText(const QString& text);
    void changeOptions(const std::function<void(InspectOptions&)>& change);
    /// Takes options that were worked out earlier, and keeps the data files that have been chosen since.
    void adoptOptions(InspectOptions options);
    /// For when a file that it imports has changed.
    void inspectAgain();

    [[nodiscard]] bool isBusy() const { return m_job.isBusy() || m_pause.isActive(); }
    void cancel();

signals:
    void textChanged();
    /// The path, or what is saved there.
    void fileChanged();
    /// There is a new inspection, or none any more.
    void planChanged();
    /// The text and the options have been looked at, with or without an error.
    void settled();
    void busyChanged();
    void runModeChanged();

private:
    void accept(const Result<Inspection>& inspection, const InspectOptions& options);

    SourceText m_source;
    QString m_path;
    bool m_isScript;
    QString m_savedText;
    /// As it is on disk.
    SourceText m_file;
    QString m_savedIn;
    bool m_hasLostFile = false;
    bool m_isInConflict = false;
    InspectOptions m_options;
    InspectOptions m_optionsOfPlan;
    RunMode m_runMode = RunMode::Whole;

    std::optional<Inspection> m_inspection;
    std::optional<Diagnostic> m_error;
    /// Lets a burst of typing end.
    QTimer m_pause;
    ScriptOutline m_outline;
    StoppableJob<std::pair<Result<Inspection>, ScriptOutline>> m_job;
};

} // namespace pigscope
