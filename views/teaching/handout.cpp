#include "views/teaching/handout.h"

#include "core/base/credentials.h"
#include "core/base/output_guard.h"
#include "core/base/wording.h"
#include "core/film/filming.h"
#include "core/inspect/sharing.h"
#include "core/learn/glossary.h"
#include "core/learn/lesson_page.h"
#include "core/learn/markdown.h"
#include "views/results/run_figures.h"
#include "views/teaching/film_illustration.h"
#include "views/teaching/plan_illustration.h"

#include <QFileInfo>
#include <QLocale>

namespace pigscope {
namespace handout {
namespace {

/// The first rows that the plan after stores, as a Markdown table for each store.
QString rowsText(const RunResult& run) {
    constexpr qsizetype mostRows = 12;
    const auto lineOf = [](QStringList cells, qsizetype columns) {
        cells.resize(columns);
        for (QString& cell : cells)
            cell = markdown::escaped(oneLine(withoutCredentials(cell)));
        return "| " + cells.join(" | ") + " |\n";
    };
    QString text;
    for (const RunOutput& output : run.outputs) {
        const qsizetype columns = std::max(output.columns.size(), output.rows.value(0).size());
        text += phrase("%1 gets %2%3:\n\n", markdown::escaped(inQuotes(output.name)),
                       counted(output.rowCount, "row"), output.rowCount > mostRows ? ", which begin" : "");
        text += lineOf(output.columns, columns) + QString("|---").repeated(columns) + "|\n";
        for (const QStringList& row : output.rows.mid(0, mostRows))
            text += lineOf(row, columns);
        text += '\n';
    }
    return text;
}

QString problemsText(const QList<advice::Finding>& problems) {
    QString text;
    for (const advice::Finding& problem : problems)
        text += phrase("- **%1.** %2\n", markdown::escaped(problem.title), markdown::escaped(problem.reason));
    return text;
}

/// Deals the steps of a lesson to the parts of its handout.
class Composer {
public:
    Composer(const Lesson& lesson, const LayoutHelper& helper, const std::atomic<bool>* cancel)
        : m_steps(lesson.steps), m_cancel(cancel),
          m_layout(helper, [this] { return goOn(); }), m_lesson{lesson.title, lesson.summary} {
        for (LessonStep& step : m_steps)
            step.scene.sample = maskedSource(step.scene.sample);
    }

    Result<Handout> compose() {
        for (const LessonStep& step : std::as_const(m_steps)) {
            const Result<LessonPage> page = pageOf(step, m_cancel);
            if (!page)
                return tl::make_unexpected(page.error());
            if (const Result<void> added = goOn().and_then([&] { return add(step, *page); }); !added)
                return failure(step.source, added.error().toString());
        }
        addTerms();
        return numbered({m_lesson, m_hints, m_answers, m_solutions});
    }

private:
    [[nodiscard]] Result<void> goOn() const {
        return m_cancel && *m_cancel ? Result<void>(failure({}, "the handout was cancelled")) : Result<void>();
    }

    static Handout numbered(QList<Part> parts) {
        parts.removeIf([](const Part& part) { return part.blocks.isEmpty(); });
        int figures = 0;
        for (Part& part : parts) {
            for (Block& block : part.blocks) {
                if (auto* figure = std::get_if<Illustration>(&block))
                    figure->label = phrase("Figure %1.", ++figures);
            }
        }
        return {parts};
    }

    Result<void> add(const LessonStep& step, const LessonPage& page) {
        m_heading = {m_heading.number + 1, step.heading};
        m_words +=
            QStringList{page.text, page.afterwards, page.hint, page.question ? page.question->text : "", ""}
                .join('\n');
        const bool isNewSample = std::exchange(m_sample, step.scene.sample.text) != step.scene.sample.text;
        // What goes on about the sample of a question would give its answer away.
        m_followsQuestion = step.prediction || (m_followsQuestion && !isNewSample);
        const bool isHeldBack = m_followsQuestion && !step.prediction && !step.challenge;
        m_lesson.blocks << m_heading;
        if (isHeldBack) {
            m_lesson.blocks << Text{"*This step would give an answer away, so it is among the answers.*"};
            m_answers.blocks << m_heading;
        }
        Part& part = isHeldBack ? m_answers : m_lesson;
        part.blocks << Text{page.text};
        if (page.staging.inspection.isScript && (isNewSample || step.challenge))
            part.blocks << Script{QFileInfo(step.scene.sample.name).fileName(), m_sample.trimmed()};
        if (step.challenge)
            addHelp(*step.challenge, page);
        if (step.challenge && m_followsQuestion)
            return {};
        return step.prediction ? addQuestion(step, page)
                               : addScene(part, step.scene, page.staging, lastPhaseOf(step));
    }

    /// A strip of stills goes on in the next step, if that opens the same film at a later phase.
    [[nodiscard]] ShufflePhase lastPhaseOf(const LessonStep& step) const {
        const Scene next = m_steps.value(m_heading.number).scene;
        const bool goesOn = next.tab == SceneTab::Shuffle && next.sample.text == m_sample &&
                            next.cue.phase > step.scene.cue.phase;
        return goesOn ? static_cast<ShufflePhase>(static_cast<int>(next.cue.phase) - 1) : ShufflePhase::Reduce;
    }

    void addHelp(const Challenge& challenge, const LessonPage& page) {
        if (!page.hint.trimmed().isEmpty())
            m_hints.blocks << m_heading << Text{page.hint};
        if (!(challenge.solution + page.afterwards).trimmed().isEmpty())
            m_solutions.blocks << m_heading << Text{page.afterwards};
        if (!challenge.solution.isEmpty())
            m_solutions.blocks << Script{"One solution",
                                         maskedSource({"solution.pig", challenge.solution}).text.trimmed()};
    }

    Result<void> addQuestion(const LessonStep& step, const LessonPage& page) {
        const Question& question = page.question.value();
        const Plan& before = page.staging.comparison.before;
        Scene sound = step.scene;
        const bool asksAboutFault = std::exchange(sound.cue.fault, ShuffleFault::None) != ShuffleFault::None;
        const Result<void> shown =
            step.prediction.value().showsScene
                ? addScene(m_lesson, sound, page.staging,
                           asksAboutFault ? lastPhaseOf(step)
                                          : std::min(lastPhaseOf(step), ShufflePhase::Group))
                : addPlans(m_lesson, {nullptr, before, before}, page.staging);
        m_lesson.blocks << Callout{Callout::Kind::Question, "Question", markdown::escaped(question.text),
                                   question.choices, question.choices.isEmpty()};
        m_answers.blocks << m_heading
                         << Callout{Callout::Kind::Answer, question.text,
                                    phrase("**%1**\n\n%2",
                                           markdown::escaped(listed(question.rightAnswers, "or")),
                                           question.reason)}
                         << Text{page.afterwards};
        return shown.and_then([&] {
            return addScene(m_answers, step.scene, page.staging,
                            asksAboutFault ? ShufflePhase::Reduce : lastPhaseOf(step));
        });
    }

    Result<void> addScene(Part& part, const Scene& scene, const Staging& staging, ShufflePhase last) {
        if (scene.tab == SceneTab::Shuffle)
            return addStills(part, scene, staging, last);
        return addPlans(part, staging.comparison, staging).map([&] {
            const QString problems = problemsText(staging.problems);
            if (scene.tab == SceneTab::Problems && std::exchange(m_problems, problems) != problems)
                part.blocks << Callout{Callout::Kind::Finding, "Problems", problems};
            if (scene.tab == SceneTab::Results && staging.run)
                part.blocks << Text{rowsText(staging.run->after)};
        });
    }

    Result<void> addStills(Part& part, const Scene& scene, const Staging& staging, ShufflePhase last) {
        const std::optional<FilmSubject> subject = subjectOf(subjectsOf(staging.trace()), staging.comparison);
        if (!subject)
            return addPlans(part, staging.comparison, staging);
        const RunOptions run{.data = {QFileInfo(scene.sample.name).path()}, .cancel = m_cancel};
        return filmOf(staging.trace(), *subject, {scene.cue.fault}, scene.options.passes, run)
            .map([&](const Film& film) {
                const bool rewrites = staging.comparison.verdict && staging.comparison.verdict->rewrites();
                const FilmMode mode = scene.cue.mode.value_or(rewrites ? FilmMode::Both : film.modeOfPlan);
                for (const Illustration& still : stillsOf(film, mode, std::min(scene.cue.phase, last), last))
                    place(part, still);
            });
    }

    Result<void> addPlans(Part& part, const Comparison& comparison, const Staging& staging) {
        PictureOptions options;
        if (const std::optional<RecordedRun>& log = staging.inspection.run)
            options.figures = {figuresOf(*log, comparison.before), figuresOf(*log, comparison.after)};
        return illustrationOf(comparison, options, m_layout).map([&](const Illustration& figure) {
            place(part, figure);
        });
    }

    /// Each picture is printed once. One among the answers does not count for the lesson, which may come alone.
    void place(Part& part, const Illustration& figure) {
        const auto isSame = [&](const Block& block) {
            const auto* other = std::get_if<Illustration>(&block);
            const auto words = [](const Plate& plate) { return plate.drawing.description; };
            return other && std::ranges::equal(other->plates, figure.plates, {}, words, words);
        };
        if (std::ranges::none_of(m_lesson.blocks, isSame) && std::ranges::none_of(part.blocks, isSame))
            part.blocks << figure;
    }

    void addTerms() {
        const QList<TermUse> uses = termsIn(m_words);
        QString text;
        for (const Term& term : glossary()) {
            if (std::ranges::count(uses, &term, &TermUse::term) > 0)
                text += phrase("**%1** · %2\n\n", markdown::escaped(term.name), term.meaning);
        }
        if (!text.isEmpty())
            m_lesson.blocks << Heading{0, "Terms"} << Text{text, true};
    }

    QList<LessonStep> m_steps;
    const std::atomic<bool>* m_cancel;
    WaitingLayout m_layout;
    Part m_lesson;
    Part m_hints{"Hints"};
    Part m_answers{"Answers"};
    Part m_solutions{"Solutions"};
    Heading m_heading;
    QString m_sample;
    /// All that the lesson says, for its terms.
    QString m_words;
    bool m_followsQuestion = false;
    /// The last that were printed.
    QString m_problems;
};

QStringList filesOf(const Lesson& lesson) {
    QStringList files = {lesson.path};
    for (const LessonStep& step : lesson.steps) {
        const Scene& scene = step.scene;
        if (files.contains(scene.sample.name))
            continue;
        const Result<Inspection> inspection = inspect(scene.sample, scene.options);
        files << (inspection ? inputsOf(*inspection, scene.options) : QStringList{scene.sample.name});
    }
    return files;
}

} // namespace

Paper localPaper() {
    const QList users = {QLocale::UnitedStates, QLocale::Canada,    QLocale::Mexico,     QLocale::Chile,
                         QLocale::Colombia,     QLocale::Venezuela, QLocale::Philippines};
    return users.contains(QLocale::system().territory()) ? Paper::Letter : Paper::A4;
}

} // namespace handout

Result<void> writeHandout(const Lesson& lesson, const QString& path, const LayoutHelper& helper,
                          const std::atomic<bool>* cancel, handout::Paper paper) {
    const QString ending = QFileInfo(path).suffix().toLower();
    if (ending != "html" && ending != "pdf")
        return failure({path}, "the name of a handout must end in .html or .pdf");
    if (const Result<void> spared = checkSparesInputs(path, handout::filesOf(lesson)); !spared)
        return spared;
    return handout::Composer(lesson, helper, cancel).compose().and_then([&](const handout::Handout& whole) {
        return writeFile(path, ending == "pdf" ? pdfOf(whole, paper) : htmlOf(whole, paper).toUtf8());
    });
}

} // namespace pigscope
