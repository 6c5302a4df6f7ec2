#include "tests/support/fixtures.h"
#include "tests/support/program.h"
#include "tests/support/test_registry.h"

#include <QDir>
#include <QProcess>
#include <QRegularExpression>

namespace pigscope::test {

class ManualTest : public QObject {
    Q_OBJECT

    static QStringList pages() {
        QStringList paths = {"README.md", "CHANGELOG.md"};
        for (const QString& name : QDir(sourcePath("docs")).entryList({"*.md"}))
            paths << "docs/" + name;
        return paths;
    }

    static QString proseOf(const QString& page) {
        static const QRegularExpression code(R"((?ms)^(```+).*?^\1$)");
        return sourceText(page).remove(code);
    }

    static QStringList anchorsOf(const QString& page) {
        static const QRegularExpression heading("(?m)^#+ (.*)$");
        static const QRegularExpression punctuation(R"([^\w\- ])");
        QStringList anchors;
        for (const QRegularExpressionMatch& match : heading.globalMatch(proseOf(page)))
            anchors << match.captured(1).toLower().remove(punctuation).replace(' ', '-');
        return anchors;
    }

private slots:
    void examplesAreWhatIsPrinted_data() {
        static const QRegularExpression session("(?ms)^```console\n(.*?)^```$");
        static const QRegularExpression command(R"((?m)^\$ pigscope (.*)\n((?:(?!\$ ).*\n)*))");
        QTest::addColumn<QString>("arguments");
        QTest::addColumn<QString>("shown");
        for (const QString& page : pages()) {
            for (const QRegularExpressionMatch& block : session.globalMatch(sourceText(page))) {
                for (const QRegularExpressionMatch& example : command.globalMatch(block.captured(1)))
                    QTest::newRow(qUtf8Printable(page + ": " + example.captured(1)))
                        << example.captured(1) << example.captured(2);
            }
        }
    }

    void examplesAreWhatIsPrinted() {
        QFETCH(QString, arguments);
        QFETCH(QString, shown);
        QStringList parts;
        for (const QString& part : shown.split("…\n"))
            parts << QRegularExpression::escape(part);
        const QRegularExpression expected(QRegularExpression::anchoredPattern(parts.join("(?:.*\n)*")));
        const ProgramRun run = runProgram(QProcess::splitCommand(arguments));
        QVERIFY2(expected.match(run.errors + run.output).hasMatch(), qUtf8Printable(run.errors + run.output));
    }

    void linksLeadSomewhere() {
        static const QRegularExpression link(R"(\]\(([^):#]*)(?:#([^)]*))?\))");
        QStringList broken;
        for (const QString& page : pages()) {
            for (const QRegularExpressionMatch& match : link.globalMatch(proseOf(page))) {
                const QString target =
                    match.captured(1).isEmpty() ? page : QFileInfo(page).path() + '/' + match.captured(1);
                if (!QFileInfo::exists(sourcePath(target)) ||
                    (match.hasCaptured(2) && !anchorsOf(target).contains(match.captured(2))))
                    broken << page + ": " + match.captured();
            }
        }
        QVERIFY2(broken.isEmpty(), qUtf8Printable(broken.join('\n')));
    }

    void readmeListsEveryPage() {
        for (const QString& page : pages().mid(1))
            VERIFY_CONTAINS(sourceText("README.md"), "](" + page + ')');
    }
};

PIGSCOPE_TEST(ManualTest)

} // namespace pigscope::test

#include "manual_test.moc"
