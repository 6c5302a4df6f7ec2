#include "tests/agreement/case_checks.h"
#include "tests/support/fixtures.h"
#include "tests/support/test_registry.h"

namespace pigscope::test {

/// `PIGSCOPE_CASES` keeps only the checks whose names hold its text.
class RecordedCasesTest : public QObject {
    Q_OBJECT

    QList<CaseCheck> m_checks;

private slots:
    void initTestCase() {
        const QDir root(sourcePath("tests/cases"));
        for (const PigCase& pigCase : casesUnder(root.path())) {
            for (CaseCheck check : checksOf(pigCase)) {
                check.name.prepend(root.relativeFilePath(pigCase.folder().path()) + ": ");
                if (check.name.contains(qEnvironmentVariable("PIGSCOPE_CASES")))
                    m_checks << check;
            }
        }
        QVERIFY2(!m_checks.isEmpty(), "no case or check has such a name");
    }

    void agreesWithPig_data() {
        QTest::addColumn<qsizetype>("index");
        for (qsizetype index = 0; index < m_checks.size(); ++index)
            QTest::newRow(qPrintable(m_checks[index].name)) << index;
    }

    void agreesWithPig() {
        QFETCH(qsizetype, index);
        if (const Result<void> agreed = m_checks[index].run(); !agreed)
            QFAIL(qPrintable(errorOf(agreed)));
    }
};

PIGSCOPE_TEST(RecordedCasesTest)

} // namespace pigscope::test

#include "recorded_cases_test.moc"
