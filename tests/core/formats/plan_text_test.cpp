#include "core/compare/structure.h"
#include "core/formats/plan_text_writer.h"
#include "core/plan/inputs.h"
#include "tests/core/formats/pasted.h"
#include "tests/support/test_registry.h"

#include <QBuffer>
#include <QDir>

namespace pigscope::test {

class PlanTextTest : public QObject {
    Q_OBJECT

    static Result<ReadPlan> read(const QString& text) { return readPasted(text); }

    static Result<SourceText> decode(QByteArray bytes) {
        QBuffer buffer(&bytes);
        buffer.open(QIODevice::ReadOnly);
        return readText(buffer, "plan.txt");
    }

    /// The lines that print an operator, whatever their order.
    static QStringList operatorLines(const QString& text) {
        QStringList lines = text.split('\n').filter(" - scope-");
        for (QString& line : lines)
            line = line.simplified();
        lines.sort();
        return lines;
    }

    static QString withEachLine(const QString& text, const QString& before, const QString& after) {
        return before + QString(text).replace('\n', after + '\n' + before);
    }

    const QString m_join = sourceText("samples/join-streams.txt");
    const QString m_union = sourceText("samples/union-group.txt");

private slots:
    void printsAgainWhatItRead_data() {
        QTest::addColumn<QString>("path");
        for (const QString& folder : {QString("samples/"), QString("tests/cases/plans/")}) {
            for (const QString& name : QDir(sourcePath(folder)).entryList({"*.txt"}))
                QTest::newRow(qPrintable(name)) << folder + name;
        }
    }

    void printsAgainWhatItRead() {
        QFETCH(QString, path);
        const ReadPlan first = must(read(sourceText(path)));
        QVERIFY(first.warnings.isEmpty());
        const QString printed = writePlanText(first.plan);
        QCOMPARE(operatorLines(printed), operatorLines(sourceText(path)));
        QCOMPARE(writePlanText(must(read(printed)).plan), printed);
    }

    void operatorsAreTypedAndKnowTheirLine() {
        const Plan plan = must(read(m_join)).plan;
        const Stage& job = *plan.stages().first();
        const Operator& package = *packageOf(job);
        QCOMPARE(package.as<ops::Package>()->flattens, (QList{true, true}));
        VERIFY_CONTAINS(m_join.split('\n').at(package.source.line - 1), "JoinPackager");
        QCOMPARE(shuffleInputs(plan, job).size(), 2);
        QCOMPARE(operatorsOfKind<ops::Load>(job).first()->as<ops::Load>()->function.shortName(), "PigStorage");
    }

    void whatTheTextOmitsStaysUnknown() {
        const Plan plan = readPlan("samples/union-limit.txt");
        qsizetype limits = 0;
        for (const Stage* stage : plan.stages()) {
            QCOMPARE(stage->parallelism.kind, Parallelism::Kind::Unknown);
            for (const Operator* limit : operatorsOfKind<ops::Limit>(*stage)) {
                QVERIFY(!limit->as<ops::Limit>()->count);
                ++limits;
            }
        }
        QVERIFY(limits > 0);
    }

    void jobsAreJoinedByTheirTemporaryFiles() {
        const Plan plan = readPlan("samples/order-streams.txt");
        QVERIFY(!plan.predecessors(plan.stages().last()->id).isEmpty());
    }

    void readsSeveralDags() {
        const Plan plan = readPlan("tests/cases/plans/two-dags.txt");
        QCOMPARE(plan.context().dags.size(), 2);
        QCOMPARE(plan.stages().last()->dag, 1);
    }

    void keepsAnOperatorThatItDoesNotKnow() {
        const ReadPlan result = must(read(QString(m_join).replace("Union[tuple]", "POShinyNew(3)[tuple]")));
        QCOMPARE(result.warnings.size(), 1);
        VERIFY_CONTAINS(result.warnings.first().message, "POShinyNew");
        VERIFY_CONTAINS(writePlanText(result.plan), "POShinyNew(3)[tuple] - scope-");
    }

    void pastedTextReadsLikeCleanText_data() {
        QTest::addColumn<QString>("pasted");
        QTest::newRow("Windows line ends") << withEachLine(m_union, "", "\r");
        QTest::newRow("old Mac line ends") << QString(m_union).replace('\n', '\r');
        QTest::newRow("trailing spaces") << withEachLine(m_union, "", "  ");
        QTest::newRow("double spaced") << withEachLine(m_union, "", "\n");
        QTest::newRow("quoted in a mail") << withEachLine(m_union, "> ", "");
        QTest::newRow("indented") << withEachLine(m_union, "    ", "");
        QTest::newRow("tabs as spaces") << QString(m_union).replace('\t', "    ");
        QTest::newRow("no-break spaces") << QString(m_union).replace(' ', QChar::Nbsp);
        QTest::newRow("in a message") << "Why is this slow?\n```\n" + m_union + "```\nThanks!";
        QTest::newRow("log lines") << withEachLine(m_union, "", "\n2024-01-02 03:04:05,678 [main] INFO  x - y");
    }

    void pastedTextReadsLikeCleanText() {
        QFETCH(QString, pasted);
        QVERIFY(sameStructure(must(read(pasted)).plan, must(read(m_union)).plan));
    }

    void refusesWithFileLineAndCause_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("cause");
        QTest::newRow("empty") << ""
                               << "empty";
        QTest::newRow("prose") << "Dear diary,\n"
                               << "not a Pig plan";
        QTest::newRow("no stages") << m_join.left(m_join.indexOf("MapReduce node")) << "cut short";
        QTest::newRow("last vertex gone")
            << m_union.left(m_union.lastIndexOf("Tez vertex scope")) << "cut short";
        QTest::newRow("two explains") << m_join + m_join << "2 plans; choose one";
    }

    void refusesWithFileLineAndCause() {
        QFETCH(QString, text);
        QFETCH(QString, cause);
        const Result<ReadPlan> result = read(text);
        VERIFY_CONTAINS(errorOf(result), cause);
        QCOMPARE(result.error().location.file, "plan.txt");
        QVERIFY(result.error().location.line > 0);
    }

    void textCutAtAnyLineIsRefusedOrWhole() {
        for (const QString& text : {m_join, m_union}) {
            const Plan whole = must(read(text)).plan;
            for (qsizetype end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', end + 1)) {
                const Result<ReadPlan> cut = read(text.left(end));
                QVERIFY2(!cut || sameStructure(cut->plan, whole), qPrintable(text.left(end).right(300)));
            }
        }
    }

    void binaryIsRefusedAndByteOrderMarksAreRead() {
        QCOMPARE(errorOf(decode(QByteArray("a\nb\0c", 5))),
                 "plan.txt:2:1: this is a binary file, not text: it holds a zero byte");
        QCOMPARE(must(decode("\xef\xbb\xbfhi")).text, "hi");
        QCOMPARE(must(decode(QByteArray("\xff\xfeh\0i\0", 6))).text, "hi");
    }
};

PIGSCOPE_TEST(PlanTextTest)

} // namespace pigscope::test

#include "plan_text_test.moc"
