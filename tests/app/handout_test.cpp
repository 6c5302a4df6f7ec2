#include "core/learn/rule_book.h"
#include "tests/driver/window_driver.h"
#include "tests/support/program.h"
#include "tests/support/test_registry.h"
#include "views/teaching/slices.h"

#include <QFileInfo>
#include <QRandomGenerator>
#include <QRegularExpression>

namespace pigscope::test {

class HandoutTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;

    QString handoutOf(const QString& lesson, const QString& name, const QStringList& options = {}) {
        const ProgramRun run =
            runProgram(QStringList{"handout", lesson, "-o", m_folder.filePath(name)} + options);
        return run.status == 0 ? fileText(m_folder.filePath(name)) : run.errors;
    }

    static QStringList allOf(const QString& pattern, const QString& text) {
        QStringList found;
        for (const QRegularExpressionMatch& match : QRegularExpression(pattern).globalMatch(text))
            found << match.captured(1);
        return found;
    }

private slots:
    void answersHintsAndSolutionsHavePagesOfTheirOwn() {
        const WindowDriver user;
        const Lesson lesson = readLessons(builtInLessons).lessons[2];
        user.choose("lesson-" + QFileInfo(lesson.path).completeBaseName());
        user.answerFileDialog(user.file("handout.html"));
        user.choose("handout");
        const QString page = fileText(user.file("handout.html"));
        QCOMPARE(allOf("<section><header><h1>(.*?)<", page),
                 QStringList({lesson.title, "Hints", "Answers", "Solutions"}));
        const QString handedOut = page.section("</section>", 0, 0);
        VERIFY_CONTAINS(handedOut, "<h2>Terms</h2>");
        VERIFY_CONTAINS(handedOut, "box question");
        QVERIFY(!handedOut.contains("box answer") && !handedOut.contains("One solution"));
    }

    void everyPictureIsVectorsAndSaysWhatItShows() {
        const QString page = handoutOf("4", "a.html");
        const QStringList alternatives = allOf("aria-label=\"([^\"]{60,})", page);
        QCOMPARE(alternatives.size(), page.count("<svg"));
        QVERIFY(!page.contains("<img") && !page.contains("<image"));
        VERIFY_CONTAINS(alternatives.join(' '), "Load users.tsv");
        VERIFY_CONTAINS(alternatives.join(' '), "Held: ");
        for (const char* phase : {"Map", "Partition", "Sort", "Group", "Join"})
            QVERIFY2(allOf("phase . of 5: (\\w+)", page).contains(phase), phase);
    }

    void pagesHaveOneSize() {
        for (const auto& [paper, size] : {std::pair("A4", "595 842"), std::pair("letter", "612 792")}) {
            const QString pdf = handoutOf("4", "a.pdf", {"--paper", paper});
            const QStringList sizes = allOf("/MediaBox .0 0 ([0-9. ]+)", pdf).replaceInStrings(".000000", "");
            QVERIFY(sizes.size() >= 4);
            QCOMPARE(sizes.count(size), sizes.size());
            QVERIFY(!pdf.contains("/Subtype /Image"));
        }
        VERIFY_CONTAINS(handoutOf("4", "a.pdf", {"--paper", "a3"}), "--paper takes a4 or letter");
    }

    void noPageBreakCutsOrLosesAnything() {
        using namespace handout;
        QRandomGenerator random(17);
        const QSizeF page(650, 900);
        const auto words = [&](int most) { return QString("word ").repeated(1 + random.bounded(most)); };
        Part part{"Title"};
        for (int step = 1; step <= 20; ++step) {
            const Plate plate{"Plan", {QSizeF(50 + random.bounded(3000), 50 + random.bounded(3000))}};
            part.blocks << Heading{step, words(30)} << Text{words(900)}
                        << handout::Script{"a.pig", (words(30) + '\n').repeated(random.bounded(70))}
                        << Illustration{QList<Plate>(1 + step % 2, plate), "Figure.", words(200)};
        }
        const QList<Slice> slices = slicesOf(part, page);
        qsizetype placed = 0;
        for (const QList<Slice>& sheet : pagesOf(slices, page.height())) {
            qreal bottom = 0;
            for (const Slice& slice : sheet)
                bottom += slice.spaceAbove + slice.height;
            QVERIFY(bottom > 0 && bottom <= page.height() + 0.01);
            placed += sheet.size();
        }
        QCOMPARE(placed, slices.size());
    }

    void headingGoesToThePageOfItsText() {
        using namespace handout;
        const QList<QList<Slice>> pages =
            pagesOf({{.height = 70}, {.height = 20, .keepsWithNext = true}, {.height = 20}}, 100);
        QCOMPARE(pages.size(), 2);
        QCOMPARE(pages.last().size(), 2);
    }

    void authorsTextStaysTextAndCredentialsAreMasked() {
        writeText(m_folder.filePath("a.pig"),
                  "a = LOAD 'ftp://me:hunter2@host/<b>';\nSTORE a INTO '</svg>\"';");
        writeText(m_folder.filePath("a.md"),
                  "# <u>T\n\n## <u>S\n```scene\nsample: a.pig\n```\n<script>x</script> [a](javascript:b)\n\n"
                  "1. `<u>`\n2. two\n\n| a | b |\n|---|---|\n| <u> | 2 |\n");
        const QString page = handoutOf(m_folder.filePath("a.md"), "a.html");
        for (const char* part :
             {"&lt;script&gt;x", "<ol>", "<code>&lt;u&gt;</code>", "<td>&lt;u&gt;</td>", "me:****@host"})
            VERIFY_CONTAINS(page, part);
        QVERIFY(!page.contains(QRegularExpression("<u>|<script|javascript:|hunter2")));
    }
};

PIGSCOPE_TEST(HandoutTest)

} // namespace pigscope::test

#include "handout_test.moc"
