#include "tests/driver/scripts.h"
#include "tests/support/test_registry.h"

#include <QClipboard>
#include <QComboBox>
#include <QDialog>
#include <QGuiApplication>
#include <QLabel>
#include <QLineEdit>
#include <QMimeData>

namespace pigscope::test {

class WhatIfWindowTest : public QObject {
    Q_OBJECT

private slots:
    void unionPlaysAsFourMoves() {
        const WindowDriver user;
        user.open("samples/union-group.txt");
        QStringList captions;
        for (int move = 1; move <= 4; ++move) {
            user.press(Qt::ALT | Qt::Key_Down);
            VERIFY_CONTAINS(user.canvas().picture.panes.after.title, QString("Move %1 of 4").arg(move));
            captions << user.textOf("caption");
        }
        QCOMPARE(captions.removeDuplicates(), 0);
        QCOMPARE(user.canvas().picture.panes.after.boxes.size(), 4);
        user.click("move2");
        QCOMPARE(user.canvas().picture.panes.after.boxes.size(), 5);
        user.click("move0");
        QCOMPARE(user.canvas().picture.panes.after.title, "After");
    }

    void otherInputIsOfferedOnlyWhereItCouldHelp() {
        const WindowDriver user;
        user.open("samples/scripts/join-keeps-bag.pig");
        VERIFY_CONTAINS(user.textOf("why"), "Try streaming");
        user.open("samples/scripts/join-outer.pig");
        QVERIFY(!user.textOf("why").contains("Try streaming"));
    }

    void passIsSwitchedOffAndTheOptionStaysInSight() {
        const WindowDriver user;
        openScript(user, joinScript);
        user.press(Qt::CTRL | Qt::Key_I);
        user.click("runs-join-streaming");
        VERIFY_CONTAINS(user.textOf("why"), "switched off");
        VERIFY_CONTAINS(user.textOf("optionsInForce"), "Streaming join off");
        user.click("option");
        QVERIFY(!user.find("optionsInForce"));
        user.pick("streams-j", "web");
        QCOMPARE(user.textOf("headline"), "Join “j” streams web");
    }

    void joinStreamsOnTezWhenAsked() {
        const WindowDriver user;
        openScript(user, joinScript);
        user.click("tezButton");
        user.press(Qt::CTRL | Qt::Key_I);
        user.click("runs-join-streaming");
        QVERIFY(user.find("streams-j"));
    }

    void suppliedFactDecidesTheVerdict() {
        const WindowDriver user;
        user.open("samples/union-kept.txt");
        user.click("supplyFact");
        user.type("7\n");
        QCOMPARE(user.textOf("headline"), "Union “u” keeps its vertex");
        VERIFY_CONTAINS(user.textOf("optionsInForce"), "PARALLEL 7");
    }

    void fixIsPreviewedMadeAndUndone() {
        const WindowDriver user;
        const QString script = loads + "u = UNION users, web PARALLEL 3;\nSTORE u INTO 'out';\n";
        openScript(user, script);
        user.showTab("Passes");
        QStringList preview;
        user.whenAsked([&](QDialog& dialog) {
            for (const QLabel* label : dialog.findChild<QWidget*>("fixDiff")->findChildren<QLabel*>())
                preview << label->text();
            QTest::keyClick(&dialog, Qt::Key_Return);
        });
        user.click("fix");
        QCOMPARE(preview.join(' '), "3 − u = UNION users, web PARALLEL 3; 3 + u = UNION users, web;");
        QCOMPARE(user.textOf("source"), QString(script).remove(" PARALLEL 3"));
        QCOMPARE(user.textOf("headline"), "Union “u” needs no vertex");
        user.press(QKeySequence::Undo);
        QCOMPARE(user.textOf("source"), script);
    }

    void comparesWithAFileUntilAStepIsChosen() {
        const WindowDriver user;
        user.open("samples/join-streams.txt");
        user.answerFileDialog(sourcePath("samples/join-outer.txt"));
        user.press(Qt::CTRL | Qt::Key_D);
        QCOMPARE(user.textOf("headline"), "The plans differ");
        VERIFY_CONTAINS(user.canvas().picture.panes.before.title, "join-outer.txt");
        user.click("stopComparing");
        VERIFY_CONTAINS(user.textOf("headline"), "streams");
    }

    void comparisonWithTheSavedScriptFollowsEdits() {
        const WindowDriver user;
        openScript(user, joinScript);
        user.choose("compareWithSaved");
        QCOMPARE(user.textOf("headline"), "The plans are the same");
        user.showTab("Script");
        user.retype("STORE j", "f = FILTER j BY name < url;\nSTORE f");
        QCOMPARE(user.textOf("headline"), "The plans differ");
        VERIFY_CONTAINS(user.rowsWith(Side::After, Tone::Added).join('|'), "Filter");
    }

    void inspectionIsSavedAndOpensAsItWas() {
        const WindowDriver user;
        openScript(user, joinScript);
        user.click("stream-users");
        user.click("move2");
        user.answerFileDialog(user.file("look.pigscope"));
        user.choose("saveInspection");
        user.press(Qt::CTRL | Qt::Key_W);

        user.click("recent");
        QCOMPARE(user.textOf("source"), joinScript);
        QCOMPARE(user.textOf("headline"), "Join “j” streams users");
        VERIFY_CONTAINS(user.canvas().picture.panes.after.title, "Move 2");
        user.click("runButton");
        QCOMPARE(user.textOf("rowsVerdict"), "Same 4 rows");
    }

    void exportsEachFormatFromTheDialog_data() {
        QTest::addColumn<int>("format");
        QTest::addColumn<QString>("name");
        QTest::addColumn<QByteArray>("mark");
        QTest::newRow("svg") << 0 << "a.svg" << QByteArray("Load web.tsv");
        QTest::newRow("png") << 1 << "a.png" << QByteArray("PNG");
        QTest::newRow("pdf") << 2 << "a.pdf" << QByteArray("%PDF");
        QTest::newRow("dot") << 3 << "a.dot" << QByteArray("digraph");
        QTest::newRow("html") << 4 << "a.html" << QByteArray("Streaming sort");
    }

    void exportsEachFormatFromTheDialog() {
        QFETCH(int, format);
        QFETCH(QString, name);
        QFETCH(QByteArray, mark);
        const WindowDriver user;
        openScript(user,
                   loads + "j = JOIN users BY uid, web BY uid;\no = ORDER j BY name;\nSTORE o INTO 'out';");
        user.whenAsked([format](QDialog& dialog) {
            for (int down = 0; down < format; ++down)
                QTest::keyClick(dialog.findChild<QComboBox*>("format"), Qt::Key_Down);
            QTest::mouseClick(dialog.findChild<QWidget*>("saveExport"), Qt::LeftButton);
        });
        user.answerFileDialog(user.file(name));
        user.click("exportButton");
        QFile file(user.file(name));
        QVERIFY(file.open(QIODevice::ReadOnly));
        QVERIFY(file.readAll().contains(mark));
    }

    void copiesThePicture() {
        const WindowDriver user;
        user.open("samples/union-store.txt");
        user.press(Qt::CTRL | Qt::SHIFT | Qt::Key_C);
        QVERIFY(QGuiApplication::clipboard()->image().width() > 700);
    }

    void usersTextStaysText() {
        const QString odd = "<b>a&b\"\\N<\\script>表";
        const WindowDriver user;
        user.open(
            user.file("<b>&x.txt",
                      sourceText("samples/union-store.txt").replace("web.tsv", odd).replace("u: ", "<i>u: ")));
        VERIFY_CONTAINS(user.window().windowTitle(), "<b>&x.txt");
        user.clickOn(Side::Before, user.rowNamed(Side::Before, "Load " + odd));
        VERIFY_CONTAINS(user.textOf("details"), odd);
        for (const QLabel* label : user.window().findChildren<QLabel*>())
            QVERIFY2(label->textFormat() == Qt::PlainText || label->text().isEmpty(),
                     qPrintable(label->text()));
    }
};

PIGSCOPE_TEST(WhatIfWindowTest)

} // namespace pigscope::test

#include "what_if_window_test.moc"
