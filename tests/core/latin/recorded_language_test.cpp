#include "core/latin/script.h"
#include "tests/support/fixtures.h"
#include "tests/support/test_registry.h"

namespace pigscope::test {

/// Which small scripts Pig took, from tests/cases/language.txt.
class RecordedLanguageTest : public QObject {
    Q_OBJECT

private slots:
    void opensWhatPigOpens_data() {
        QTest::addColumn<QString>("script");
        QTest::addColumn<bool>("opens");
        QString loads;
        QString frame;
        for (const QString& line : sourceText("tests/cases/language.txt").split('\n', Qt::SkipEmptyParts)) {
            if (line.startsWith("=== ")) {
                frame = line.sliced(4);
            } else if (frame.isEmpty()) {
                loads += line + '\n';
            } else {
                const QString statements = QString(frame).replace("…", line.sliced(2));
                QTest::newRow(qPrintable(statements))
                    << loads + statements + "\nSTORE b INTO 'o';" << line.startsWith('+');
            }
        }
    }

    void opensWhatPigOpens() {
        QFETCH(QString, script);
        QFETCH(bool, opens);
        const Result<Script> read = readScript({"s.pig", script});
        QVERIFY2(read.has_value() == opens, qPrintable(errorOf(read)));
        QVERIFY2(opens || read.error().location.line == 3, qPrintable(errorOf(read)));
    }
};

PIGSCOPE_TEST(RecordedLanguageTest)

} // namespace pigscope::test

#include "recorded_language_test.moc"
