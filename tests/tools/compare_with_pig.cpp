// The program behind `./dev compare-with-pig`. See docs/benchmarks.md.
#include "tests/agreement/random/compare_with_pig.h"

#include "tests/support/fixtures.h"

#include <QCommandLineParser>
#include <QFileInfo>
#include <QStandardPaths>

namespace pigscope::test {
namespace {

Result<PigComparison> readComparison(const QCommandLineParser& parser) {
    const QStringList words = parser.positionalArguments();
    bool isSeed = false;
    const PigComparison comparison{
        .pig = QStandardPaths::findExecutable(
            words.value(0).contains('/') ? QFileInfo(words[0]).absoluteFilePath() : words.value(0)),
        .seed = words.value(1, "1").toUInt(&isSeed),
        .count = words.value(2, "100").toInt(),
        .answersFolder = parser.value("answers"),
        .casesFolder = parser.value("cases"),
        .shrinks = !parser.isSet("no-shrink")};
    if (words.isEmpty() || words.size() > 3 || !isSeed || comparison.count < 1)
        return failure({}, "it takes PIG [SEED] [COUNT]: Pig's launcher, a whole number, and a number from 1");
    if (comparison.pig.isEmpty())
        return failure({}, "there is no program " + words.first());
    return comparison;
}

} // namespace
} // namespace pigscope::test

int main(int argc, char** argv) {
    using namespace pigscope::test;
    const QCoreApplication application(argc, argv);
    QCommandLineParser parser;
    parser.addHelpOption();
    parser.addPositionalArgument("PIG", "Pig's launcher, by its path or on the PATH.");
    parser.addPositionalArgument("SEED", "Decides the scripts. The default is 1.", "[SEED]");
    parser.addPositionalArgument("COUNT", "How many scripts. The default is 100.", "[COUNT]");
    parser.addOptions(
        {{"no-shrink", "Write each difference with its whole script."},
         {"answers", "Where Pig's answers are kept.", "DIR", sourcePath("build/pig-answers")},
         {"cases", "Where differences are written.", "DIR", sourcePath("build/pig-differences")}});
    parser.process(application);

    QTextStream report(stdout);
    const auto differences = readComparison(parser).and_then(
        [&](const PigComparison& comparison) { return compareWithPig(comparison, report); });
    if (!differences) {
        QTextStream(stderr) << "compare-with-pig: " << errorOf(differences) << '\n';
        return 2;
    }
    return *differences == 0 ? 0 : 1;
}
