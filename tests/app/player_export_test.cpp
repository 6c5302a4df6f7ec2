#include "tests/driver/window_driver.h"
#include "tests/support/program.h"
#include "tests/support/test_registry.h"
#include "views/shuffle/shuffle_player.h"
#include "views/shuffle/storyboard.h"

#include <QCryptographicHash>
#include <QDialog>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QRegularExpression>

namespace pigscope::test {

class PlayerExportTest : public QObject {
    Q_OBJECT

    static QString between(const QString& text, const QString& start, const QString& end) {
        return text.section(start, 1).section(end, 0, 0);
    }

    static QJsonObject filmIn(const QString& page) {
        return QJsonDocument::fromJson(between(page, "application/json\">", "</script>").toUtf8()).object();
    }

    static QStringList textsIn(const QJsonObject& film) {
        QStringList texts;
        for (const auto& shape : film["shapes"].toArray())
            texts << shape.toObject()["text"].toString();
        return texts;
    }

    /// The page, or else the error.
    static QString pageOf(const QString& input, const QStringList& options = {}) {
        const QTemporaryDir folder;
        const ProgramRun run =
            runProgram(QStringList{"export", input, "--player", "-o", folder.filePath("a.html")} + options);
        return run.status == 0 ? fileText(folder.filePath("a.html")) : run.errors;
    }

    const QString m_sample = "samples/scripts/join-streams.pig";

private slots:
    void windowExportsTheKeyframesThatItPlays() {
        const WindowDriver user;
        user.open(m_sample);
        user.showTab("Shuffle");
        QString included;
        user.whenAsked([&](QDialog& dialog) {
            included = dialog.findChild<QPlainTextEdit*>("included")->toPlainText();
            user.answerFileDialog(user.file("join.html"));
            QTest::mouseClick(dialog.findChild<QPushButton*>("saveExport"), Qt::LeftButton);
        });
        user.click("exportButton");
        VERIFY_CONTAINS(included, "Rows of your data");

        const QJsonObject film = filmIn(fileText(user.file("join.html")));
        QCOMPARE(film["opensAt"].toInt(), static_cast<int>(user.get<ShufflePlayer>().mode()));
        for (const FilmMode mode : {FilmMode::Plain, FilmMode::Optimized, FilmMode::Both}) {
            const QList<Keyframe> played = storyboardOf(*user.get<ShufflePlayer>().film(), {mode}).frames;
            const QJsonArray written = film["boards"][static_cast<int>(mode)]["frames"].toArray();
            QCOMPARE(written.size(), played.size());
            for (qsizetype index = 0; index < played.size(); ++index) {
                QCOMPARE(written[index]["sentences"].toVariant().toStringList(), played[index].sentences);
                QCOMPARE(written[index]["shapes"].toArray().size(), played[index].shapes.size());
            }
        }
    }

    void pageNeedsNothingElseAndRunsOnlyItsOwnScript() {
        const QString page = pageOf(m_sample);
        QVERIFY(!page.contains(QRegularExpression("https?:|src=|href=|url[(]|@import")));
        QVERIFY(!page.contains("samples/"));
        const QByteArray script = between(page, "<script>", "</script>").toUtf8();
        QCOMPARE(script, sourceText("resources/web/player.js").toUtf8());
        VERIFY_CONTAINS(page, "script-src 'sha256-" +
                                  QCryptographicHash::hash(script, QCryptographicHash::Sha256).toBase64());
    }

    void usersTextStaysText() {
        const QTemporaryDir folder;
        writeText(folder.filePath("a.tsv"), "</script>\t<b>%1\n<!--\t&lt;\"\\\n");
        writeText(folder.filePath("<i>.pig"), "a = LOAD 'a.tsv' AS (k:chararray, v:chararray);\n"
                                              "b = LOAD 'a.tsv' AS (k:chararray, v:chararray);\n"
                                              "j = JOIN a BY k, b BY k;\nSTORE j INTO 'out';");
        const QString page = pageOf(folder.filePath("<i>.pig"));
        QCOMPARE(page.count("</script>"), 2);
        QVERIFY(!page.contains("<!--") && !page.contains("<i>") && !page.contains("<b>%1"));
        for (const char* text : {"</script>", "<!--", "<b>%1", "&lt;\"\\"})
            QVERIFY2(textsIn(filmIn(page)).contains(text), text);
    }

    void credentialsAreMasked() {
        const QTemporaryDir folder;
        writeText(folder.filePath("a.tsv"), "1\tftp://u:hunter2@h\n");
        writeText(folder.filePath("a.pig"), "a = LOAD 'a.tsv' AS (k:int, url:chararray);\n"
                                            "b = FOREACH a GENERATE UPPER('$API_TOKEN') AS t, url;\n"
                                            "g = GROUP b BY t;\nSTORE g INTO 'out';");
        const QString page = pageOf(folder.filePath("a.pig"), {"-p", "API_TOKEN=sesame"});
        VERIFY_CONTAINS(page, "run with **** in place of its credentials");
        QVERIFY(textsIn(filmIn(page)).contains("****"));
        QVERIFY(!page.contains("sesame", Qt::CaseInsensitive) && !page.contains("hunt"));
    }

    void optionsChooseWhatPlays() {
        const QTemporaryDir folder;
        writeText(folder.filePath("a.pig"), "a = LOAD 'a' AS (k:int, v:int);\nb = LOAD 'b' AS (k:int);\n"
                                            "j = JOIN a BY k, b BY k;\no = ORDER j BY v;\nSTORE o INTO 'out';");
        const QString script = folder.filePath("a.pig");
        VERIFY_CONTAINS(pageOf(script), "<h1>Join a and b");
        QVERIFY(pageOf(script).contains("made up", Qt::CaseInsensitive) ||
                pageOf(script).contains("made-up", Qt::CaseInsensitive));
        VERIFY_CONTAINS(pageOf(script, {"--shuffle", "2"}), "<h1>Sort");
        VERIFY_CONTAINS(pageOf(script, {"--shuffle", "rank"}),
                        "fits none of the plan's shuffles, which are 1 “Join a and b”");
        VERIFY_CONTAINS(pageOf(script, {"--shuffle", "sort", "--break", "sort"}), "cannot be broken");
        QCOMPARE(filmIn(pageOf(m_sample, {"--mode", "both"}))["opensAt"].toInt(), 2);
        QVERIFY(textsIn(filmIn(pageOf(m_sample, {"--break", "grouping"}))) !=
                textsIn(filmIn(pageOf(m_sample))));
        VERIFY_CONTAINS(pageOf(m_sample, {"--mode", "fast"}), "--mode takes plain, optimized or both");
        VERIFY_CONTAINS(pageOf(m_sample, {"--ids"}), "--ids is for pictures of plans");
        VERIFY_CONTAINS(runProgram({"export", m_sample, "--player", "-o", folder.filePath("a.svg")}).errors,
                        "ends in .html");
        VERIFY_CONTAINS(
            runProgram({"export", m_sample, "--mode", "both", "-o", folder.filePath("a.html")}).errors,
            "--mode needs --player");
    }
};

PIGSCOPE_TEST(PlayerExportTest)

} // namespace pigscope::test

#include "player_export_test.moc"
