#include "views/learn/handout.h"

#include "core/base/output_guard.h"
#include "core/base/wording.h"
#include "core/inspect/sharing.h"
#include "core/learn/judge.h"
#include "core/learn/markdown.h"
#include "views/handout/plan_illustration.h"

#include <QFileInfo>
#include <QLocale>

namespace pigscope {
namespace handout {
namespace {

/// Deals the steps of a lesson to the parts of its handout.
class Composer {
public:
    Composer(const Lesson& lesson, const LayoutHelper& helper, const std::atomic<bool>* cancel)
        : m_cancel(cancel),
          m_layout(helper, [this] { return goOn(); }), m_lesson{lesson.title, lesson.summary} {}

    Result<void> add(const LessonStep& step) {
        return goOn()
            .and_then([&] { return stage(step.scene, m_cancel); })
            .and_then([&](const Staging& staging) {
                m_heading = {m_heading.number + 1, step.heading};
                const bool isNewSample =
                    std::exchange(m_sample, step.scene.sample.text) != step.scene.sample.text;
                // What goes on about the sample of a question would give its answer away.
                m_followsQuestion = step.prediction || (m_followsQuestion && !isNewSample);
                const bool isHeldBack = m_followsQuestion && !step.prediction && !step.challenge;
                m_lesson.blocks << m_heading;
                if (isHeldBack) {
                    m_lesson.blocks << Text{
                        "*This step would give an answer away, so it is among the answers.*"};
                    m_answers.blocks << m_heading;
                }
                Part& part = isHeldBack ? m_answers : m_lesson;
                if (staging.inspection.isScript && (isNewSample || step.challenge))
                    part.blocks << Script{QFileInfo(step.scene.sample.name).fileName(), m_sample.trimmed()};
                return addText(part, step.text, staging).and_then([&] {
                    return step.prediction  ? addQuestion(step, staging)
                           : step.challenge ? addChallenge(step, staging)
                                            : addScene(part, step.scene, staging);
                });
            });
    }

    [[nodiscard]] Handout finish() const {
        Handout handout{{m_lesson}};
        for (const Part& part : {m_hints, m_answers, m_solutions}) {
            if (!part.blocks.isEmpty())
                handout.parts << part;
        }
        int figures = 0;
        for (Part& part : handout.parts) {
            for (Block& block : part.blocks) {
                if (auto* figure = std::get_if<Illustration>(&block))
                    figure->label = phrase("Figure %1.", ++figures);
            }
        }
        return handout;
    }

private:
    [[nodiscard]] Result<void> goOn() const {
        return m_cancel && *m_cancel ? Result<void>(failure({}, "the handout was cancelled")) : Result<void>();
    }

    static Result<void> addText(Part& part, const QString& text, const Staging& staging) {
        return staging.filledIn(text).map([&](const QString& filled) { part.blocks << Text{filled}; });
    }

    Result<void> addQuestion(const LessonStep& step, const Staging& staging) {
        const Plan& before = staging.comparison.before;
        return questionFor(step.prediction.value(), staging).and_then([&](const Question& question) {
            const QString asked = markdown::escaped(question.text);
            return addPlans(m_lesson, {nullptr, before, before})
                .and_then([&] {
                    m_lesson.blocks << Callout{Callout::Kind::Question, "Question", asked, question.choices,
                                               question.choices.isEmpty()};
                    m_answers.blocks << m_heading
                                     << Callout{Callout::Kind::Answer, question.text,
                                                phrase("**%1**",
                                                       markdown::escaped(listed(question.rightAnswers, "or")))};
                    return addText(m_answers, step.afterwards, staging);
                })
                .and_then([&] { return addScene(m_answers, step.scene, staging); });
        });
    }

    Result<void> addChallenge(const LessonStep& step, const Staging& staging) {
        m_solutions.blocks << m_heading;
        return addScene(m_lesson, step.scene, staging).and_then([&] {
            return addText(m_solutions, step.afterwards, staging);
        });
    }

    Result<void> addScene(Part& part, const Scene&, const Staging& staging) {
        return addPlans(part, staging.comparison);
    }

    Result<void> addPlans(Part& part, const Comparison& comparison) {
        return illustrationOf(comparison, m_layout).map([&](const Illustration& figure) {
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

    const std::atomic<bool>* m_cancel;
    WaitingLayout m_layout;
    Part m_lesson;
    Part m_hints{"Hints"};
    Part m_answers{"Answers"};
    Part m_solutions{"Solutions"};
    Heading m_heading;
    QString m_sample;
    bool m_followsQuestion = false;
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
    handout::Composer composer(lesson, helper, cancel);
    for (LessonStep step : lesson.steps) {
        step.scene.sample = maskedSource(step.scene.sample);
        if (const Result<void> added = composer.add(step); !added)
            return failure(step.source, added.error().toString());
    }
    const handout::Handout whole = composer.finish();
    return writeFile(path, ending == "pdf" ? pdfOf(whole, paper) : htmlOf(whole, paper).toUtf8());
}

} // namespace pigscope
