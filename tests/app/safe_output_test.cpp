#include "tests/driver/scripts.h"
#include "tests/support/program.h"
#include "tests/support/test_registry.h"

#include <QAction>
#include <QClipboard>
#include <QDialog>
#include <QDir>
#include <QGuiApplication>
#include <QLineEdit>
#include <QMimeData>
#include <QPlainTextEdit>

#include <fcntl.h>
#include <filesystem>
#include <sys/stat.h>
#include <unistd.h>

namespace pigscope::test {

/// What is written loses nothing, leaks nothing, and is what was on show.
class SafeOutputTest : public QObject {
    Q_OBJECT

    static QByteArray bytesOf(const QString& path) {
        QFile file(path);
        return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    }

    static void exportTo(const WindowDriver& user, const QString& path) {
        user.answerWith("saveExport");
        user.answerFileDialog(path);
        user.click("exportButton");
    }

    static void saveInspectionAs(const WindowDriver& user, const QString& path) {
        user.answerFileDialog(path);
        user.choose("saveInspection");
    }

    const QString m_secretScript =
        "%default password 'x'\n" + QString(limitScript).replace("'web.tsv'", "'ftp://u:$password@h/web.tsv'");

private slots:
    void noOutputReplacesAnInput() {
        const WindowDriver user;
        const QString script = user.file("s.pig", "IMPORT 'm.pig'; a = LOAD '$in'; DUMP a;");
        const QStringList inputs = {script,
                                    user.file("m.pig", "-- none"),
                                    user.file("site", "in=rows"),
                                    user.file("rows/part-0", "1\n"),
                                    user.file("other.pig", "a = LOAD 'more'; DUMP a;"),
                                    user.file("more", "1\n")};
        for (const QString& input : inputs) {
            const QByteArray before = bytesOf(input);
            const QString soft = user.file("soft.svg");
            const QString hard = user.file("hard.pigscope");
            QVERIFY(QFile::link(input, soft));
            std::filesystem::create_hard_link(input.toStdString(), hard.toStdString());
            QList<QStringList> commands = {{"run", "--stats", input, "--against", inputs[4]},
                                           {"export", "-o", soft, "--against", inputs[4]}};
            if (inputs.indexOf(input) < 4)
                commands << QStringList{"save", "-o", hard};
            for (const QStringList& command : std::as_const(commands))
                VERIFY_CONTAINS(runProgram(command + QStringList{script, "-m", inputs[2]}).errors,
                                "would overwrite it");
            QCOMPARE(bytesOf(input), before);
            QVERIFY(QFile::remove(soft) && QFile::remove(hard));
        }
    }

    void handoutSparesTheLessonsFiles() {
        const WindowDriver user;
        const QString lesson =
            user.file("l.md", "# T\n\nS\n\n## One\n\n```scene\nsample: s.pig\n```\n\nText\n");
        for (const QString& input :
             {lesson, user.file("s.pig", "a = LOAD 'rows'; DUMP a;"), user.file("rows", "1\n")}) {
            QVERIFY(QFile::link(input, user.file("out.html")));
            VERIFY_CONTAINS(runProgram({"handout", lesson, "-o", user.file("out.html")}).errors,
                            "would overwrite it");
            QVERIFY(QFile::remove(user.file("out.html")));
        }
    }

    void windowSparesItsInputs() {
        const WindowDriver user;
        openScript(user, joinScript);
        const QByteArray data = bytesOf(user.file("web.tsv"));
        for (const QString& name : QStringList{"link.svg", "link.pigscope", "script-link.pig"}) {
            QVERIFY(QFile::link(user.file("web.tsv"), user.file(name)));
            if (name == "link.svg")
                user.answerWith("saveExport");
            user.whenAsked([&](QDialog& dialog) {
                user.answerWith("Yes");
                dialog.findChild<QAbstractItemView*>("listView")->clearSelection();
                dialog.findChild<QLineEdit*>("fileNameEdit")->setText(user.file(name));
                QMetaObject::invokeMethod(&dialog, "accept", Qt::QueuedConnection);
            });
            user.choose(name == "link.svg"          ? "export"
                        : name == "script-link.pig" ? "saveAs"
                                                    : "saveInspection");
            VERIFY_CONTAINS(user.textOf("message"), name + ": this is the input");
            QCOMPARE(bytesOf(user.file("web.tsv")), data);
        }
    }

    void pipeIsWrittenTo() {
        const QTemporaryDir folder;
        const QByteArray pipe = folder.filePath("pipe.dot").toUtf8();
        QCOMPARE(mkfifo(pipe.constData(), S_IRUSR | S_IWUSR), 0);
        const int reader = ::open(pipe.constData(), O_RDONLY | O_NONBLOCK);
        QCOMPARE(runProgram({"export", "samples/union-kept.txt", "-o", pipe}).errors, "");
        QByteArray start(7, ' ');
        QCOMPARE(::read(reader, start.data(), start.size()), start.size());
        ::close(reader);
        QCOMPARE(start, "digraph");
        QVERIFY(std::filesystem::is_fifo(pipe.constData()));
    }

    void savingKeepsLineEndsAndEncoding_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<int>("encoding");
        QTest::newRow("CR") << QString(joinScript).replace('\n', '\r') << int{QStringConverter::Utf8};
        QTest::newRow("mixed") << "-- a\r\n\r-- b\n" + QString(joinScript).replace("'out';\n", "'out';\r\n")
                               << int{QStringConverter::Utf8};
        QTest::newRow("UTF-8 with a mark") << joinScript << int{QStringConverter::Utf8};
        QTest::newRow("UTF-16") << "-- ü \ufffd\n" + joinScript << int{QStringConverter::Utf16BE};
    }

    void savingKeepsLineEndsAndEncoding() {
        QFETCH(QString, text);
        QFETCH(int, encoding);
        const TextEncoding form{static_cast<QStringConverter::Encoding>(encoding),
                                QByteArray(QTest::currentDataTag()).startsWith("UTF")};
        const WindowDriver user;
        const QString path = user.file("s.pig");
        must(writeFile(path, encoded(text, form)));
        QCOMPARE(QStringConverter::encodingForData(bytesOf(path)).has_value(), form.hasByteOrderMark);
        user.open(path);
        user.retype("'out'", "'mine'");
        user.press(QKeySequence::Save);
        QCOMPARE(bytesOf(path), encoded(text.replace("'out'", "'mine'"), form));
    }

    void recoveredDraftAsksBeforeItReplacesANewerFile() {
        WindowDriver user;
        const QString path = openScript(user, joinScript);
        const QDir drafts(user.file("drafts"));
        user.retype("'out'", "'mine'");
        // A second crash must not make it forget.
        for (int crash = 0; crash < 2; ++crash) {
            QTRY_COMPARE(drafts.entryList({"*.json"}).size(), 1);
            const QByteArray left = bytesOf(drafts.entryInfoList({"*.json"}).constFirst().filePath());
            user.restart(false);
            user.file("drafts/left.json", left);
            user.file("script.pig", limitScript);
            user.restart();
            QVERIFY(user.find("reload"));
            user.answerWith("Cancel");
            user.press(QKeySequence::Save);
            QCOMPARE(bytesOf(path), limitScript.toUtf8());
        }
    }

    void commandLineSharesNoCredential() {
        const WindowDriver user;
        user.file("users.tsv", "1\tada\n");
        user.file("web.tsv", "1\t/a\n");
        const QStringList input = {user.file("s.pig", m_secretScript),
                                   "-p",
                                   "password=hunter2",
                                   "-p",
                                   "unused=hunter3",
                                   "-D",
                                   "a.b=hunter4"};
        const QString other =
            user.file("t.pig", QString(joinScript).replace("'web.tsv'", "'ftp://u:hunter5@h/web.tsv'"));
        for (const QStringList& output :
             QList<QStringList>{{"export", "-o", user.file("a.html")},
                                {"export", "-o", user.file("a.dot")},
                                {"export", "-o", user.file("a.svg"), "--against", other},
                                {"save", "-o", user.file("a.pigscope")}}) {
            QCOMPARE(runProgram(output + input).status, 0);
            QVERIFY2(!bytesOf(output[2]).contains("hunter"), qPrintable(output[2]));
        }
        const ProgramRun refused = runProgram({"run", user.file("a.pigscope")});
        QCOMPARE(refused.status, 2);
        VERIFY_CONTAINS(refused.errors, "-p password=VALUE");
        QCOMPARE(runProgram({"pig-command", user.file("a.pigscope")}).status, 2);
        QCOMPARE(runProgram({"run", user.file("a.pigscope"), "-p", "password=a"}).status, 0);
    }

    void windowSharesNoCredential() {
        const WindowDriver user;
        openScript(user, m_secretScript);
        user.click("parameter-password");
        user.type("hunter2");
        QCOMPARE(user.get<QLineEdit>("parameter-password").echoMode(), QLineEdit::Password);
        VERIFY_CONTAINS(user.textOf("optionsInForce"), "$password = ****");
        QString included;
        user.whenAsked([&](QDialog& dialog) {
            included = dialog.findChild<QPlainTextEdit*>("included")->toPlainText();
            QTest::mouseClick(dialog.findChild<QWidget*>("copyExport"), Qt::LeftButton);
        });
        user.click("exportButton");
        VERIFY_CONTAINS(included, "$password = ****");
        VERIFY_CONTAINS(QGuiApplication::clipboard()->text(), "$password = ****");
        QVERIFY(!QGuiApplication::clipboard()->text().contains("hunt"));

        saveInspectionAs(user, user.file("a.pigscope"));
        QVERIFY(!bytesOf(user.file("a.pigscope")).contains("hunt"));
        user.open(user.file("a.pigscope"));
        VERIFY_CONTAINS(user.textOf("message"), "give it again");
        QCOMPARE(user.get<QLineEdit>("parameter-password").placeholderText(), "needs a value");
        user.press(Qt::CTRL | Qt::Key_R);
        VERIFY_CONTAINS(user.textOf("results"), "give it again");
    }

    void exportHasTheOptionsOfItsPlan() {
        const WindowDriver user;
        openScript(user, QString(limitScript).replace("u 2", "u $n"));
        user.click("parameter-n");
        user.type("17");
        user.type(",");
        exportTo(user, user.file("a.svg"));
        VERIFY_CONTAINS(bytesOf(user.file("a.svg")), "$n = 17<");
    }

    void copyingLeavesAnExportRunning() {
        const WindowDriver user;
        openScript(user, joinScript);
        QGuiApplication::clipboard()->clear();
        user.answerWith("saveExport");
        user.answerFileDialog(user.file("a.svg"));
        for (const char* action : {"export", "copyPicture"})
            user.window().findChild<QAction*>(action)->trigger();
        user.settle();
        QVERIFY(QFile::exists(user.file("a.svg")));
        QVERIFY(QGuiApplication::clipboard()->mimeData()->hasImage());
    }

    void comparingKeepsTheChosenStep() {
        const WindowDriver user;
        openScript(user, joinScript);
        user.choose("previousStep");
        const QString chosen = user.textOf("step");
        user.choose("compareWithSaved");
        user.showTab("Script");
        user.retype("'out'", "'mine'");
        saveInspectionAs(user, user.file("a.pigscope"));
        user.click("stopComparing");
        QCOMPARE(user.textOf("step"), chosen);
        user.open(user.file("a.pigscope"));
        QCOMPARE(user.textOf("step"), chosen);
    }

    void comparingKeepsTheOtherFilesDataFolder() {
        const WindowDriver user;
        const QString script = openScript(user, joinScript);
        QCOMPARE(runProgram({"save", script, "--stream", "auto", "-o", user.file("a.pigscope")}).status, 0);
        user.showTab("What if");
        user.pick("stream", "Stream: by the data");
        user.answerFileDialog(user.file("a.pigscope"));
        user.choose("compareWithFile");
        QCOMPARE(user.textOf("headline"), "The plans are the same");
        QVERIFY(user.window().current()->stepper().comparedInputs().contains(user.file("web.tsv")));
    }
};

PIGSCOPE_TEST(SafeOutputTest)

} // namespace pigscope::test

#include "safe_output_test.moc"
