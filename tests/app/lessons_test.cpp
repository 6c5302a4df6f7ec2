#include "core/learn/judge.h"
#include "core/learn/rule_reference.h"
#include "core/passes/pipeline.h"
#include "tests/driver/window_driver.h"
#include "tests/support/program.h"
#include "tests/support/test_registry.h"

#include <QAbstractButton>
#include <QAction>
#include <QDir>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QRegularExpression>

namespace pigscope::test {

class LessonsTest : public QObject {
    Q_OBJECT

    /// What to retype in each lesson's challenge.
    static QList<std::pair<QString, QString>> solutionOf(const QString& lesson) {
        const QMap<QString, QList<std::pair<QString, QString>>> solutions = {
            {"01", {{"ORDER web BY secs", "FILTER web BY true"}}},
            {"02", {{"FOREACH web GENERATE uid", "DISTINCT (FOREACH web GENERATE uid)"}}},
            {"03", {{"FOREACH active", "FOREACH both"}}},
            {"04",
             {{"joined = JOIN users BY uid, web",
               "w = FOREACH web GENERATE uid, (url == '/cart' ? 1 : 0) AS c;\njoined = JOIN users BY uid, w"},
              {"(url == '/cart' ? 1 : 0) AS inCart", "c"}}},
            {"05", {{"web BY uid, users", "users BY uid, web"}}},
            {"06",
             {{"both = COGROUP users BY uid, web BY uid INNER",
               "n = FOREACH (GROUP web BY uid) GENERATE group, COUNT(web) AS visits;\nboth = JOIN users BY "
               "uid, n BY group"},
              {"FLATTEN(users.name), COUNT(web)", "name, visits"}}},
            {"07", {{"STORE", "byUser = ORDER web BY uid;\nSTORE"}}},
            {"08", {{"webOnce, mobileOnce", "web, mobile"}}},
            {"09", {{" PARALLEL 3", ""}}},
            {"10", {{" USING 'replicated'", ""}}},
        };
        return solutions.value(lesson.left(2));
    }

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

    static void playChallenge(const WindowDriver& user, const QString& name) {
        user.click("checkScript");
        QVERIFY(user.find("unmet"));
        for (const auto& [old, text] : solutionOf(name))
            user.retype(old, text);
        user.click("checkScript");
        VERIFY_CONTAINS(user.textOf("lessonReply"), "Solved");

        user.retype("'out'", "'elsewhere'");
        user.click("checkScript");
        VERIFY_CONTAINS(user.textOf("unmet"), "Different rows");
    }

    /// Set PIGSCOPE_LESSON_PICTURES to a folder to follow the lessons by eye.
    static void photograph(const WindowDriver& user, const QString& name) {
        if (const QString folder = qEnvironmentVariable("PIGSCOPE_LESSON_PICTURES"); !folder.isEmpty())
            user.window().grab().save(QDir(folder).filePath(name + ".png"));
    }

    static QString faultOf(const QString& text) {
        return errorOf(readLesson({sourcePath("resources/lessons/x.md"), text}));
    }

private slots:
    void everyLessonPlaysToItsEnd_data() {
        QTest::addColumn<Lesson>("lesson");
        const LessonFolder folder = readLessons(builtInLessons);
        QVERIFY2(folder.errors.isEmpty(), qPrintable(folder.errors.value(0).toString()));
        QCOMPARE(folder.lessons.size(), 10);
        for (const Lesson& lesson : folder.lessons)
            QTest::newRow(qPrintable(QFileInfo(lesson.path).baseName())) << lesson;
    }

    void everyLessonPlaysToItsEnd() {
        QFETCH(Lesson, lesson);
        const QString name = QTest::currentDataTag();
        QVERIFY(lesson.steps.last().challenge);
        QVERIFY(std::ranges::any_of(lesson.steps,
                                    [](const LessonStep& step) { return step.prediction.has_value(); }));
        const WindowDriver user;
        user.choose("lesson-" + name);
        for (qsizetype index = 0; index < lesson.steps.size(); ++index) {
            const LessonStep& step = lesson.steps[index];
            QVERIFY2(user.textOf("lesson").contains(step.heading), qPrintable(user.textOf("message")));
            QVERIFY(!user.canvas().picture.panes.before.boxes.isEmpty());
            photograph(user, name.left(2) + '-' + QString::number(index) + 'a');
            if (step.prediction) {
                const Question question = must(questionFor(*step.prediction, must(stage(step.scene))));
                QVERIFY(!user.find("after") && !user.find("why") && !user.find("lessonNext"));
                predict(user, question.rightAnswers.first());
                QVERIFY(user.find("met"));
            } else if (step.challenge) {
                playChallenge(user, name);
            }
            QVERIFY(!user.textOf("lesson").contains("{{"));
            QVERIFY2(!user.find("runMessage") && !user.find("shuffleMessage"),
                     qPrintable(user.textOf("texts")));
            photograph(user, name.left(2) + '-' + QString::number(index) + 'b');
            user.click("lessonNext");
        }
    }

    void wrongPredictionIsToldSoAndProgressIsRemembered() {
        WindowDriver user;
        user.choose("lesson-09-vertex-groups");
        predict(user, "two");
        QVERIFY(!user.find("unmet"));
        predict(user, "3");
        QCOMPARE(user.textOf("unmet"), "You said “3”. The answer is “2”.");
        user.click("lessonNext");
        user.click("lessonNext");
        predict(user, "No");
        user.click("lessonNext");
        user.retype("PARALLEL 3", "PARALLEL 4");
        user.restart();
        user.choose("lesson-09-vertex-groups");
        user.retype(" PARALLEL 4", "");
        user.click("checkScript");
        user.restart();
        VERIFY_CONTAINS(user.window().findChild<QAction*>("lesson-09-vertex-groups")->text(), "✓");
    }

    void noLessonStatesANumberOfItsOwn() {
        static const QRegularExpression digit(R"(\d)");
        static const QRegularExpression code("`[^`]*`");
        for (const Lesson& lesson : readLessons(builtInLessons).lessons) {
            for (const LessonStep& step : lesson.steps)
                QVERIFY2(!QString(step.text + step.afterwards).remove(code).contains(digit),
                         qPrintable(step.heading));
        }
    }

    void faultyLessonGetsItsLineAndTheOthersLoad() {
        const WindowDriver user;
        user.file("class/a.pig", "a = LOAD 'a.tsv';\nSTORE a INTO 'out';");
        user.file("class/1.md", "# Broken\n\n## Step\n```scene\nsample: a.pig\nengine: spark\n```\n");
        user.file("class/2.md", "# Sound\r\n\r\n## Step <b>one</b>\r\n```Scene\r\nSample: "
                                "a.pig\r\n```\r\nJobs: {{stages}}. <img src=x>");
        user.answerFileDialog(user.file("class"));
        user.choose("openLessons");
        VERIFY_CONTAINS(user.textOf("message"), "1.md:6:1: engine takes mr or tez");
        VERIFY_CONTAINS(user.textOf("lesson"), "Jobs: 1. <img src=x>");
    }

    void eachFaultOfALessonNamesItsLine() {
        const QString start = "# T\n## S\n```scene\nsample: join.pig\n```\n";
        VERIFY_CONTAINS(faultOf("no title"), ":1:1: there is no title");
        VERIFY_CONTAINS(faultOf("# T\n## S\ntext"), ":2:1: the first step needs a scene");
        VERIFY_CONTAINS(faultOf("# T\n## S\n```scene\nsample: gone.pig\n```"), ":4:1: ");
        VERIFY_CONTAINS(faultOf(start + "\nA {{after.bananas}}"), ":7:1: there is no measure");
        VERIFY_CONTAINS(faultOf(start + "```predict\nask: fires\n```"),
                        ":7:1: this question needs a scene whose step is a pass");
        VERIFY_CONTAINS(faultOf(start + "text\n```predcit\nask: fires\n```"),
                        ":7:1: a block of settings is named");
        Scene unlit = must(readLesson({sourcePath("resources/lessons/x.md"), start})).steps.first().scene;
        unlit.light = "no-limt";
        VERIFY_CONTAINS(errorOf(stage(unlit)), "nothing to light");
        VERIFY_CONTAINS(faultOf(start + "```challenge\napplies: join-streaming\n"),
                        ":6:1: this block is never closed");
    }

    void headingMayHaveAPastedHardSpace() {
        const QString text = "#\u00a0T\n##\u00a0S\n```scene\nsample: join.pig\n```\n";
        QCOMPARE(must(readLesson({sourcePath("resources/lessons/x.md"), text})).steps.first().heading, "S");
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
