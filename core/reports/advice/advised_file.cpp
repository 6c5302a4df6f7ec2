#include "core/reports/advice/advised_file.h"

#include "core/base/credentials.h"
#include "core/base/line_ends.h"
#include "core/base/wording.h"
#include "core/inspect/sharing.h"
#include "core/latin/masking.h"

namespace pigscope {
namespace {

/// Keeps one input's credentials out of what is said of it.
class Censor {
public:
    Censor(const Inspection& inspection, const InspectOptions& options)
        : m_outline(inspection.outline), m_options(options),
          m_credentials(inspection.source.credentials +
                        credentialsOf(inspection.isScript ? inspection.source : SourceText(), options)) {}

    [[nodiscard]] QString script(const QString& text) const {
        return maskScript(text, m_outline, m_options.parameters, m_options.writtenParameters).text;
    }

    [[nodiscard]] Diagnostic warning(const Diagnostic& warning) const {
        return {warning.location, maskedMessage(warning.message, m_credentials)};
    }

    [[nodiscard]] advice::Finding finding(advice::Finding finding) const {
        QList<QString*> texts = {&finding.title, &finding.reason, &finding.remedy};
        if (finding.fix)
            texts << &finding.fix->summary << &finding.fix->caution << &finding.fix->verdict;
        for (QString* text : std::as_const(texts))
            *text = maskedMessage(*text, m_credentials);
        return finding;
    }

private:
    const ScriptOutline& m_outline;
    const InspectOptions& m_options;
    QStringList m_credentials;
};

ReportedFinding reported(const advice::Finding& finding, const QString& script, const Censor& censor) {
    ReportedFinding shown{censor.finding(finding)};
    if (!shown.fix)
        return shown;
    QString& fixed = shown.fix->script;
    fixed = withLineEndsOf(script, withLineFeeds(fixed));
    const QString maskedBefore = censor.script(script);
    const QString maskedAfter = censor.script(fixed);
    shown.hunks = hunksBetween(maskedBefore, maskedAfter, finding.source.line);
    shown.changes = textChangesBetween(script, fixed);
    if (maskedAfter != fixed &&
        !std::ranges::equal(shown.changes, textChangesBetween(maskedBefore, maskedAfter), {}, &TextChange::text,
                            &TextChange::text))
        shown.changes.clear();
    return shown;
}

} // namespace

AdvisedFile advisedFile(const advice::Advice& advice, const InspectOptions& options) {
    const Inspection& inspection = advice.inspection;
    AdvisedFile file{.path = inspection.source.name,
                     .isScript = inspection.isScript,
                     .engine = advice.engine,
                     .data = advice.data,
                     .ignored = advice.ignored};
    if (inspection.run)
        file.run = totalsOf(inspection.run->summary);
    const Censor censor(inspection, options);
    for (const Diagnostic& warning : inspection.warnings)
        file.readerWarnings << censor.warning(warning);
    for (const Diagnostic& warning : advice.warnings)
        file.warnings << censor.warning(warning);
    for (const advice::Finding& finding : advice.findings)
        file.findings << reported(finding, inspection.source.text, censor);
    return file;
}

AdvisedFile repairedFile(const SourceText& original, const advice::Repair& repair,
                         const InspectOptions& options) {
    AdvisedFile file = advisedFile(repair.remaining, options);
    const Inspection& inspection = repair.remaining.inspection;
    const Censor censor(inspection, options);
    for (const advice::Finding& finding : repair.mended)
        file.mended << censor.finding(finding);
    file.diff = unifiedDiff(censor.script(original.text), censor.script(inspection.source.text));
    return file;
}

Diagnostic maskedError(Diagnostic error, const SourceText& source, const InspectOptions& options) {
    const QStringList credentials = credentialsOf(source, options);
    error.message = maskedMessage(error.message, credentials);
    // An excerpt may be cut in the middle of one, where it cannot be recognized.
    if (!credentials.isEmpty() || withoutCredentials(source.text) != source.text)
        error.excerpt.clear();
    return error;
}

bool isFixable(const advice::Finding& finding, const AdvisedFile& file) {
    return finding.canBeMended() && file.placeholders.isEmpty();
}

QString proofText(const advice::Fix& fix) {
    const Metric* metric = fix.effect ? fix.effect->metric : nullptr;
    if (!fix.effect || !metric)
        return fix.verdict;
    return phrase("%1 %2: %3 → %4.", fix.verdict, QString(metric->title),
                  quantityText(fix.effect->from, metric->unit), quantityText(fix.effect->to, metric->unit));
}

QString tallyOf(const QList<AdvisedFile>& files) {
    QStringList parts;
    for (const advice::Severity severity :
         {advice::Severity::Error, advice::Severity::Warning, advice::Severity::Note}) {
        qsizetype count = 0;
        for (const AdvisedFile& file : files)
            count += std::ranges::count(file.findings, severity, &advice::Finding::severity);
        if (count > 0)
            parts << counted(count, toText(severity));
    }
    return parts.isEmpty() ? "No findings" : listed(parts);
}

QString whatMoreWouldTell(const QList<AdvisedFile>& files) {
    const auto hasAny = [&](auto test) { return std::ranges::any_of(files, test); };
    if (hasAny([](const AdvisedFile& file) { return file.isScript && !file.run; }) &&
        hasAny([](const AdvisedFile& file) { return !file.isScript && file.run; }))
        return "Each file was read by itself. To read a script with its log: pigscope advise SCRIPT --summary "
               "LOG.";
    if (hasAny([](const AdvisedFile& file) { return file.data.has_value(); }) ||
        !hasAny([](const AdvisedFile& file) { return file.state == AdvisedFile::State::Advised; }))
        return {};
    const bool hasLog = hasAny([](const AdvisedFile& file) { return file.run.has_value(); });
    if (!hasAny(&AdvisedFile::isScript)) {
        return hasLog ? "The script would add lines and fixes: pigscope advise SCRIPT --summary LOG."
                      : "The script would add lines and fixes, and its data or a log would add sizes and hot "
                        "keys.";
    }
    return hasLog ? "Data (--data-dir) would name the hot keys, and measure each fix."
                  : "Data (--data-dir) would add hot keys and join sizes; a log (--summary), spills and slow "
                    "reducers.";
}

QString placeholderNote(const AdvisedFile& file) {
    QStringList names;
    for (const QString& name : file.placeholders)
        names << '$' + name;
    return names.isEmpty() ? QString() : phrase("A placeholder stood for %1, which -p gives.", listed(names));
}

} // namespace pigscope
