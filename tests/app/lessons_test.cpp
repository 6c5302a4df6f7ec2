#include "app/learn/lesson_player.h"
#include "core/learn/rule_reference.h"
#include "core/passes/pipeline.h"
#include "tests/driver/window_driver.h"
#include "tests/support/program.h"
#include "tests/support/test_registry.h"
#include "views/learn/prose_view.h"
#include "views/shuffle/shuffle_player.h"

#include <QAbstractButton>
#include <QAction>
#include <QDir>

namespace pigscope::test {

class LessonsTest : public QObject {
    Q_OBJECT

    static void predict(const WindowDriver& user, const QString& answer) {
        if (user.find("number"))
            return user.type(answer + '\n');
        for (QAbstractButton* choice : user.get("lesson").findChildren<QAbstractButton*>("choice")) {
            if (choice->isVisible() && choice->accessibleName() == answer) {
                QTest::mouseClick(choice, Qt::LeftButton);
                return user.settle();
            }
        }
    }

    /// Answers each question on the way with its first choice.
    static void goOnTo(const WindowDriver& user, const QString& heading) {
        while (!user.textOf("lessonHeading").startsWith(heading)) {
            if (user.find("choice"))
                user.click("choice");
            user.click("lessonNext");
        }
    }

    static QString scriptOf(const WindowDriver& user) {
        return user.window().current()->document().source().text;
    }

    static QString menuText(const WindowDriver& user, const QString& lesson) {
        return user.window().findChild<QAction*>(lesson)->text();
    }

    static const ShufflePlayer& playerIn(const WindowDriver& user) { return user.get<ShufflePlayer>(); }

    static void playQuestion(const WindowDriver& user, const LessonStep& step) {
        const Question question = must(pageOf(step)).question.value();
        QVERIFY(!user.find("why") && !user.get("lessonNext").isEnabled());
        QVERIFY(step.prediction.value().showsScene || !user.find("after"));
        predict(user, question.rightAnswers.first());
        QVERIFY(user.find("met"));
        VERIFY_CONTAINS(user.textOf("question"), question.text);
    }

    static void playChallenge(const WindowDriver& user) {
        user.click("checkScript");
        QVERIFY(user.find("unmet"));
        user.click("hint");
        user.click("solution");
        user.click("useSolution");
        user.click("checkScript");
        VERIFY_CONTAINS(user.textOf("afterwards"), "Solved");
    }

    /// Set PIGSCOPE_LESSON_PICTURES to a folder to follow the lessons by eye.
    static void photograph(const WindowDriver& user, const QString& name) {
        if (const QString folder = qEnvironmentVariable("PIGSCOPE_LESSON_PICTURES"); !folder.isEmpty())
            user.window().grab().save(QDir(folder).filePath(name + ".png"));
    }

private slots:
    void everyLessonPlaysToItsEnd_data() {
        QTest::addColumn<Lesson>("lesson");
        for (const Lesson& lesson : readLessons(builtInLessons).lessons)
            QTest::newRow(qPrintable(QFileInfo(lesson.path).baseName())) << lesson;
    }

    void everyLessonPlaysToItsEnd() {
        QFETCH(Lesson, lesson);
        const QString name = QTest::currentDataTag();
        const WindowDriver user;
        user.choose("lesson-" + name);
        for (qsizetype index = 0; index < lesson.steps.size(); ++index) {
            const LessonStep& step = lesson.steps[index];
            QVERIFY2(user.textOf("lesson").contains(step.heading), qPrintable(user.textOf("message")));
            QVERIFY(user.find<ShufflePlayer>() || !user.canvas().picture.panes.before.boxes.isEmpty());
            photograph(user, name.left(2) + '-' + QString::number(index) + 'a');
            if (step.prediction)
                playQuestion(user, step);
            else if (step.challenge)
                playChallenge(user);
            QVERIFY(step.scene.tab != SceneTab::Shuffle || playerIn(user).film());
            QVERIFY(!user.textOf("lesson").contains("{{"));
            QVERIFY2(!user.find("runMessage") && !user.find("shuffleMessage"),
                     qPrintable(user.textOf("texts")));
            photograph(user, name.left(2) + '-' + QString::number(index) + 'b');
            user.click("lessonNext");
        }
    }

    void answeredQuestionStaysWithItsVerdict() {
        const WindowDriver user;
        user.choose("lesson-09-vertex-groups");
        predict(user, "3 vertices");
        VERIFY_CONTAINS(user.textOf("unmet"), "Not quite. Of 3, only the members are left.");
        predict(user, "2 vertices");
        QVERIFY(!user.find("met"));
        user.click("lessonNext");
        user.click("lessonBack");
        VERIFY_CONTAINS(user.textOf("question"), "How many vertices are left?");
        QVERIFY(user.find("unmet") && user.get("lessonNext").isEnabled());
    }

    void questionIsAnsweredFromTheKeyboard() {
        const WindowDriver user;
        user.choose("lesson-03-the-streaming-join");
        user.press(Qt::Key_Tab);
        user.press(Qt::Key_Return);
        QVERIFY(user.find("met"));
        user.press(Qt::Key_Return);
        VERIFY_CONTAINS(user.textOf("lessonPlace"), "LESSON 3 · STEP 2 OF 4");
    }

    void progressIsRememberedOnceTheLearnerWorks() {
        const QString lesson = "lesson-09-vertex-groups";
        WindowDriver user;
        user.choose(lesson);
        user.restart(false);
        VERIFY_CONTAINS(user.textOf("course"), "14 short lessons. Next: Reading a plan");
        user.choose(lesson);
        goOnTo(user, "Union, then group");
        user.restart(false);
        VERIFY_CONTAINS(menuText(user, lesson), "step 3 of 4");
        VERIFY_CONTAINS(user.textOf("course"), "Next: Vertex groups, step 3 of 4");
        user.click("learn");
        goOnTo(user, "Challenge");
        user.retype("PARALLEL 3", "PARALLEL 4");
        user.restart(false);
        user.choose(lesson);
        user.retype(" PARALLEL 4", "");
        user.click("checkScript");
        user.restart(false);
        VERIFY_CONTAINS(menuText(user, lesson), "✓");
        VERIFY_CONTAINS(user.textOf("course"), "1 of 14 lessons solved");
    }

    void failedChallengeShowsItsRowsUntilTheNextEdit() {
        const WindowDriver user;
        user.choose("lesson-10-what-blocks-the-union-rule");
        goOnTo(user, "Challenge");
        const QString sample = scriptOf(user);
        user.retype(" USING 'replicated'", "");
        user.click("checkScript");
        QVERIFY(user.find("afterwards"));
        user.retype("data/mobile", "data/web");
        QVERIFY(!user.find("goals") && !user.find("afterwards"));
        user.click("checkScript");
        VERIFY_CONTAINS(user.textOf("goals"), "− (2, /home, 7, 2, bo)");
        VERIFY_CONTAINS(user.textOf("goals"), "Yours should not store, among others:\n+ (1, ");
        for (const QWidget* row : user.get("goals").findChildren<QWidget*>("differingRow"))
            QVERIFY(row->property("tone") != "green");
        user.retype("JOIN visits", "JOIN nothing");
        user.click("checkScript");
        VERIFY_CONTAINS(user.textOf("unmet"), "It does not run at line 5");
        user.click("resetScript");
        QVERIFY(!user.find("goals"));
        QCOMPARE(scriptOf(user), sample);
    }

    void brokenShuffleIsPlayedOnlyWhenAskedFor() {
        const WindowDriver user;
        user.choose("lesson-04-the-key-and-the-comparators");
        goOnTo(user, "Three readers");
        QVERIFY(!user.find("step"));
        goOnTo(user, "The grouping comparator");
        QVERIFY(!user.find("watchBroken"));
        predict(user, "No rows");
        QVERIFY(!playerIn(user).reel()->isWrong);
        user.click("watchBroken");
        QCOMPARE(playerIn(user).film()->wishes.fault, ShuffleFault::GroupingReadsIndex);
        QVERIFY(playerIn(user).reel()->isWrong);
    }

    void inputsKeepTheirNumbersWhicheverStreams() {
        const WindowDriver user;
        user.choose("lesson-05-choosing-the-streamed-input");
        for (const auto& [heading, streamed] : {std::pair("The wrong one", 1), {"The original design", 0}}) {
            goOnTo(user, heading);
            QCOMPARE(playerIn(user).reel()->sources, (QStringList{"web", "users"}));
            QCOMPARE(playerIn(user).reel()->streamedInput, streamed);
        }
    }

    void problemsFixSolvesTheLastChallenge() {
        const WindowDriver user;
        user.choose("lesson-14-from-a-slow-run-to-a-fix");
        goOnTo(user, "Challenge");
        user.click("lessonProblems");
        VERIFY_CONTAINS(user.textOf("sidebar"), "spilled 232,340 rows");
        user.click("applyFix");
        QVERIFY(!user.textOf("sidebar").contains("spilled"));
        user.click("backToLesson");
        user.click("checkScript");
        VERIFY_CONTAINS(user.textOf("afterwards"), "Solved");
    }

    void fixThatIsAppliedAStepEarlyGoesAlong() {
        const WindowDriver user;
        user.choose("lesson-14-from-a-slow-run-to-a-fix");
        goOnTo(user, "Pigscope's finding");
        user.click("lessonProblems");
        user.click("applyFix");
        QVERIFY(!user.textOf("sidebar").contains("spilled"));
        user.click("backToLesson");
        user.click("lessonNext");
        user.click("checkScript");
        VERIFY_CONTAINS(user.textOf("afterwards"), "Solved");
    }

    void standingQuestionSaysThatItsPlanIsTheOneBefore() {
        const WindowDriver user;
        user.choose("lesson-05-choosing-the-streamed-input");
        QVERIFY(user.find("beforeTheRule"));
        predict(user, "users");
        QVERIFY(!user.find("beforeTheRule"));
    }

    void explanationLeavesTheLessonAsItWas() {
        const WindowDriver user;
        user.choose("lesson-09-vertex-groups");
        goOnTo(user, "Challenge");
        user.retype("PARALLEL 3", "PARALLEL 4");
        user.click("lessonPasses");
        QVERIFY(user.find("step"));
        user.click("explain");
        VERIFY_CONTAINS(user.textOf("lessonPlace"), "CRITERION · STEP 1");
        user.click("lessonClose");
        user.click("backToLesson");
        VERIFY_CONTAINS(user.textOf("lessonPlace"), "LESSON 9 · STEP 4 OF 4");
        VERIFY_CONTAINS(scriptOf(user), "PARALLEL 4");
    }

    void termLinksToItsMeaning() {
        const WindowDriver user;
        user.choose("lesson-09-vertex-groups");
        const auto& text = user.get<ProseView>();
        QTextCursor word = text.document()->find("vertex group");
        word.setPosition(word.position() - 2);
        QTest::mouseClick(text.viewport(), Qt::LeftButton, {}, text.cursorRect(word).center());
        user.settle();
        VERIFY_CONTAINS(user.textOf("term"), "several vertices that share one output");
        user.click("allTerms");
        VERIFY_CONTAINS(user.textOf("glossaryText"), "accumulator");
    }

    void presentersRemoteShowsTheAnswerAndThenGoesOn() {
        const WindowDriver user;
        user.choose("lesson-09-vertex-groups");
        auto* lessons = user.window().findChild<LessonPlayer*>();
        lessons->page(1);
        user.settle();
        QVERIFY(user.find("told") && !user.find("unmet"));
        for (int presses = 0; presses < 8; ++presses) {
            lessons->page(1);
            user.settle();
        }
        VERIFY_CONTAINS(user.textOf("lessonPlace"), "LESSON 9 · STEP 4 OF 4");
    }

    void lessonWithNoneOfTheOptionalKeysPlays() {
        const WindowDriver user;
        user.file("class/a.tsv", "1\n2\n");
        user.file("class/a.pig", "a = LOAD 'a.tsv';\nb = DISTINCT a;\nSTORE b INTO 'out';");
        user.file("class/1.md", "# T\n## S\n```scene\nsample: a.pig\n```\n```predict\nask: number keys\n```\n"
                                "## C\n```challenge\nlowers: rowsShuffled\n```\n");
        user.answerFileDialog(user.file("class"));
        user.choose("openLessons");
        predict(user, "two");
        QVERIFY(!user.find("unmet"));
        predict(user, "3");
        QCOMPARE(user.textOf("unmet"), "Not quite. The answer is “2”.");
        user.click("lessonNext");
        QVERIFY(user.find("checkScript") && !user.find("hint") && !user.find("solution"));
    }

    void faultsOfAFolderAreAllFoundAndKept() {
        const WindowDriver user;
        user.file("class/a.pig", "a = LOAD 'a.tsv';\nSTORE a INTO 'out';");
        user.file("class/1.md", "# Broken\n\n## Step\n```scene\nsample: a.pig\nengine: spark\n```\n");
        user.file("class/2.md", "# Sound\r\n\r\n## Step <b>one</b>\r\n```Scene\r\nSample: "
                                "a.pig\r\n```\r\nJobs: {{stages}}. <img src=x>");
        user.file("class/3.md", "# Late\n## A\n```scene\nsample: a.pig\n```\n## B\n{{rowsLoaded}}\n");
        user.answerFileDialog(user.file("class"));
        user.choose("openLessons");
        VERIFY_CONTAINS(user.textOf("lesson"), "Jobs: 1. <img src=x>");
        const QString faults = user.textOf("message");
        VERIFY_CONTAINS(faults, "1.md:6:1: engine takes mr or tez");
        VERIFY_CONTAINS(faults, "3.md:6:1: ");
        user.choose("lesson-3");
        QCOMPARE(user.textOf("message"), faults);
        user.click("dismiss");
        user.choose("lessonFaults");
        QCOMPARE(user.textOf("message"), faults);
    }

    void criterionLinksToItsExplanationAndItsWrongRows() {
        const WindowDriver user;
        user.open("samples/union-limit.txt");
        user.click("explain");
        VERIFY_CONTAINS(user.textOf("lesson"), "keeps its vertex");
        user.click("lessonNext");
        VERIFY_CONTAINS(user.textOf("lesson"), "needs no vertex");
        user.click("lessonNext");
        VERIFY_CONTAINS(user.textOf("rowsVerdict"), "3 rows extra");
        user.click("lessonNext");
        VERIFY_CONTAINS(user.window().windowTitle(), "union-limit.txt");
        QVERIFY(!user.find("lesson"));
    }

    void everyExampleOfTheRuleBookDoesWhatItSays() {
        for (const Pass* pass : allPasses()) {
            for (const CriterionEntry& entry : must(ruleEntryFor(*pass)).criteria) {
                const auto statusIn = [&](const Scene& scene) {
                    const std::optional<Decision> verdict = must(stage(scene)).comparison.verdict;
                    return entry.criterion->id + ' ' +
                           (verdict ? toText(verdict->finding(entry.criterion->id)->status) : "is not decided");
                };
                QCOMPARE(statusIn(entry.passing.value()), entry.criterion->id + " pass");
                if (entry.failing)
                    QCOMPARE(statusIn(*entry.failing), entry.criterion->id + " fail");
            }
        }
    }

    void docsPageIsWhatTheCommandPrints() {
        QVERIFY2(runProgram({"rules"}).output == sourceText("docs/rules.md"),
                 "run: build/pigscope rules > docs/rules.md");
        VERIFY_CONTAINS(runProgram({"rules", "no-rank"}).output, "Forced, it goes wrong");
        QVERIFY2(runProgram({"rules", "findings"}).output == sourceText("docs/findings.md"),
                 "run: build/pigscope rules findings > docs/findings.md");
        VERIFY_CONTAINS(runProgram({"rules", "hot-key"}).output, "USING 'skewed'");
        QCOMPARE(runProgram({"rules", "no-such"}).status, 2);
    }

    void hoveringAnOperatorSaysWhatItDoes() {
        const WindowDriver user;
        user.open("samples/join-streams.txt");
        VERIFY_CONTAINS(
            user.canvas().picture.panes.after.rowOf(user.rowNamed(Side::After, "Join package"))->tip,
            "holds all inputs but one");
    }
};

PIGSCOPE_TEST(LessonsTest)

} // namespace pigscope::test

#include "lessons_test.moc"
