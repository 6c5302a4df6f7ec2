#include "core/learn/glossary.h"
#include "core/learn/lesson_page.h"
#include "core/learn/rule_book.h"
#include "core/passes/holdings.h"
#include "tests/support/program.h"
#include "tests/support/test_registry.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace pigscope::test {

/// What the built-in lessons say, and the format that they say it in.
class CourseTest : public QObject {
    Q_OBJECT

    static QList<LessonStep> allSteps() {
        QList<LessonStep> steps;
        for (const Lesson& lesson : readLessons(builtInLessons).lessons)
            steps << lesson.steps;
        return steps;
    }

    static QString withoutCode(QString text) {
        static const QRegularExpression code("```[^`]*```|`[^`]*`");
        return text.replace(code, "…");
    }

    static QSet<QString> termsOf(const QString& text) {
        QSet<QString> names;
        for (const TermUse& use : termsIn(withoutCode(text)))
            names << use.term->name;
        return names;
    }

    /// A text introduces a term by setting it in bold.
    static QSet<QString> termsIntroducedBy(const QString& text) {
        static const QRegularExpression bold(R"(\*\*(.+?)\*\*)");
        QSet<QString> names;
        for (const QRegularExpressionMatch& match : bold.globalMatch(text))
            names += termsOf(match.captured(1));
        return names;
    }

    /// Each term that the steps use before they have introduced it, with its step.
    static QStringList unfairTermsIn(const QList<LessonStep>& steps) {
        QSet<QString> known;
        QStringList unfair;
        for (const LessonStep& step : steps) {
            const auto read = [&](const QString& text, bool mayIntroduce) {
                known += mayIntroduce ? termsIntroducedBy(text) : QSet<QString>();
                for (const QString& term : termsOf(text) - known)
                    unfair << step.heading + ": " + term;
            };
            const LessonPage page = must(pageOf(step));
            const Question question = page.question.value_or(Question());
            read(page.text, true);
            read((QStringList{question.text, page.hint} + question.choices).join(" / "), false);
            read(question.reason + " / " + page.afterwards, true);
        }
        return unfair;
    }

    static Result<Lesson> lessonOf(const QString& text) {
        return readLesson({sourcePath("resources/lessons/x.md"), text});
    }

    static QString sceneOf(const QString& settings) { return "# T\n## S\n```scene\n" + settings + "\n```\n"; }

    static QString faultInPlaying(const QString& text) {
        return faultsInPlaying(must(lessonOf(text))).value(0).toString();
    }

private slots:
    void everyLessonAsksAndEndsInAChallengeWithHelp() {
        const LessonFolder folder = readLessons(builtInLessons);
        QVERIFY2(folder.errors.isEmpty(), qPrintable(folder.errors.value(0).toString()));
        QCOMPARE(folder.lessons.size(), 14);
        for (const Lesson& lesson : folder.lessons) {
            const Challenge challenge = lesson.steps.last().challenge.value();
            QVERIFY2(!challenge.hint.isEmpty() && !challenge.solution.isEmpty(), qPrintable(lesson.title));
            QVERIFY(std::ranges::any_of(lesson.steps,
                                        [](const LessonStep& step) { return step.prediction.has_value(); }));
        }
    }

    void everyAnswerIsTheOneThatItsTextWasWrittenFor() {
        QStringList faults;
        for (const Lesson& lesson : readLessons(builtInLessons).lessons) {
            for (const Diagnostic& fault : faultsInPlaying(lesson))
                faults << fault.toString();
        }
        QVERIFY2(faults.isEmpty(), qPrintable(faults.join('\n')));
        for (const LessonStep& step : allSteps()) {
            QVERIFY2(!step.prediction ||
                         (!step.prediction->answer.isEmpty() && !step.prediction->reason.isEmpty()),
                     qPrintable(step.heading));
        }
    }

    void noTermIsUsedBeforeItIsIntroduced() {
        const QStringList unfair = unfairTermsIn(allSteps());
        QVERIFY2(unfair.isEmpty(), qPrintable(unfair.join('\n')));
    }

    void unfairQuestionIsNoticed() {
        const QString text =
            sceneOf("sample: union-limit.pig\nengine: tez\nstep: union-elimination") +
            "A **criterion** of a **rule**.\n```predict\nask: criterion\n```\nA **side input**.";
        QVERIFY(unfairTermsIn(must(lessonOf(text)).steps).contains("S: side input"));
    }

    void noLessonStatesANumberOfItsOwn() {
        static const QRegularExpression digit(R"(\d)");
        for (const LessonStep& step : allSteps()) {
            const QString text = step.text + step.afterwards + step.prediction.value_or(Prediction()).reason;
            QVERIFY2(!withoutCode(text).contains(digit), qPrintable(step.heading));
        }
    }

    void quotedLinesAreThoseOfTheLog() {
        const QStringList log = sourceText("resources/lessons/slow-report.log").split('\n');
        QStringList lines;
        const Lesson last = readLessons(builtInLessons).lessons.constLast();
        for (const LessonStep& step : last.steps)
            lines << step.text.section("```", 1, 1).split('\n', Qt::SkipEmptyParts);
        QCOMPARE(lines.size(), 7);
        for (const QString& line : lines)
            QVERIFY2(!log.filter(line).isEmpty(), qPrintable(line));
    }

    void peakIsThatOfTheStageThatTheRuleIsAbout() {
        // The job that samples for the sort holds more than the sort does, with the rule or without it.
        const QString text =
            sceneOf("sample: order.pig\nstep: order-streaming") +
            "```predict\nask: trend peakRowsHeld\n```\n{{before.peakRowsHeld}} to {{peakRowsHeld}}\n"
            "## C\n{{peakRowsHeld}}\n```challenge\nlowers: peakRowsHeld\n```";
        const Lesson lesson = must(lessonOf(text));
        const LessonPage page = must(pageOf(lesson.steps.first()));
        QCOMPARE(page.question.value().rightAnswers, QStringList{"It goes down"});
        QCOMPARE(page.afterwards, "5 to 1");
        QCOMPARE(must(pageOf(lesson.steps.last())).text, "8");
    }

    void shuffleOfAUnionHoldsAllItsMembers() {
        const Lesson lesson = must(lessonOf(sceneOf("sample: union-parallel.pig\nengine: tez")));
        const Plan plan = must(stage(lesson.steps.first().scene)).comparison.before;
        QStringList held;
        for (const Stage* each : plan.stages()) {
            if (const std::optional<Holdings> holdings = holdingsOf(plan, *each))
                held << holdings->inputs.first().text();
        }
        QCOMPARE(held, QStringList{"holds the union whole"});
    }

    void eachFaultOfALessonNamesItsLine() {
        const QString start = sceneOf("sample: join.pig");
        const auto faultOf = [](const QString& text) { return errorOf(lessonOf(text)); };
        VERIFY_CONTAINS(faultOf("no title"), ":1:1: there is no title");
        VERIFY_CONTAINS(faultOf("# T\n## S\ntext"), ":2:1: the first step needs a scene");
        VERIFY_CONTAINS(faultOf(sceneOf("sample: gone.pig")), ":4:1: ");
        VERIFY_CONTAINS(faultOf(sceneOf("sample: join.pig\nlog: gone.log")), ":5:1: ");
        VERIFY_CONTAINS(faultOf(sceneOf("sample: join.pig\nphase: merge")), ":5:1: phase takes map, ");
        VERIFY_CONTAINS(faultOf(start + "\nA {{after.bananas}}"), ":7:1: there is no measure");
        VERIFY_CONTAINS(faultOf(start + "```predict\nask: fires\n```"),
                        ":7:1: this question needs a scene whose step is a pass");
        VERIFY_CONTAINS(faultOf(start + "```predict\nanswer: 1\n```"), ":7:1: a prediction begins with");
        VERIFY_CONTAINS(faultOf(start + "```predict\nask: trend keys\nchoice: 1\n```"),
                        ":8:1: choice goes with");
        VERIFY_CONTAINS(faultOf(start + "```predict\nask: trend keys\nbecause: {{x}}\n```"),
                        ":8:1: there is no measure");
        VERIFY_CONTAINS(faultOf(start + "text\n```predcit\nask: fires\n```"),
                        ":7:1: a block of settings is named");
        VERIFY_CONTAINS(faultOf(start + "```challenge\nsolution: gone.pig\n```"), ":7:1: ");
        VERIFY_CONTAINS(faultOf(start + "```challenge\nsolution: ../../LICENSE\n```"),
                        "in the lesson's folder");
        VERIFY_CONTAINS(faultOf(start + "```challenge\napplies: join-streaming\n"),
                        ":6:1: this block is never closed");
    }

    void faultsThatOnlyPlayingShowsAreFound() {
        const QString join = sceneOf("sample: join.pig\nstep: join-streaming");
        VERIFY_CONTAINS(faultInPlaying(sceneOf("sample: join.pig\nlight: no-limt")), "nothing to light");
        VERIFY_CONTAINS(faultInPlaying(sceneOf("sample: order.pig\nbreak: sort")),
                        "no shuffle of several inputs");
        VERIFY_CONTAINS(faultInPlaying(join + "```predict\nask: fires\nanswer: No\n```"),
                        "written for the answer “No”, but it is “Yes”");
        VERIFY_CONTAINS(faultInPlaying(join + "```predict\nask: number stages\nchoice: 2\nchoice: None\n```"),
                        "exactly one choice must have the answer, which is 1");
        VERIFY_CONTAINS(faultInPlaying(join + "```predict\nask: holding orders\n```"),
                        "what is held of “orders”");
        VERIFY_CONTAINS(faultInPlaying(join + "```challenge\nlowers: stages\nsolution: join.pig\n```"),
                        "the solution does not solve the challenge");
        VERIFY_CONTAINS(faultInPlaying(sceneOf("sample: outer-join.pig\nstep: join-streaming") +
                                       "```predict\nask: criterion\namong: no-combiner\n```"),
                        "not among the choices");
    }

    void headingMayHaveAPastedHardSpace() {
        QCOMPARE(must(lessonOf("#\u00a0T\n##\u00a0S\n```scene\nsample: join.pig\n```\n")).steps.first().heading,
                 "S");
    }

    void longerTermWinsAndOtherWordsAreLeft() {
        QStringList found;
        for (const TermUse& use : termsIn("Two Vertex\ngroups pass rows to vertices in a keyed baggage."))
            found << use.term->name;
        QCOMPARE(found, (QStringList{"vertex group", "vertex"}));
    }

    void glossaryPageIsWhatTheCommandPrints() {
        QVERIFY2(runProgram({"rules", "glossary"}).output == sourceText("docs/glossary.md"),
                 "run: build/pigscope rules glossary > docs/glossary.md");
    }
};

PIGSCOPE_TEST(CourseTest)

} // namespace pigscope::test

#include "core/passes/holdings.h"
#include "course_test.moc"
