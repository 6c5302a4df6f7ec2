#include "app/cli/command.h"
#include "core/base/wording.h"
#include "core/learn/rule_reference.h"
#include "views/teaching/handout.h"

#include <QCoreApplication>

namespace pigscope::cli {
namespace {

Result<ExitStatus> runRules(const QCommandLineParser& parser) {
    return ruleReference(parser.positionalArguments().value(0).toLower())
        .and_then([](const QString& text) { return printOutput(text.toUtf8()); })
        .map([] { return ExitStatus::Done; });
}

/// A file, or else the built-in lesson of that number.
Result<Lesson> lessonNamed(const QString& argument) {
    bool isNumber = false;
    const int number = argument.toInt(&isNumber);
    if (!isNumber)
        return readTextFile(argument).and_then(readLesson);
    const QList<Lesson> lessons = readLessons(builtInLessons).lessons;
    if (number < 1 || number > lessons.size())
        return failure({}, phrase("there is no lesson %1; they go from 1 to %2", number, lessons.size()));
    return lessons[number - 1];
}

Result<ExitStatus> runHandout(const QCommandLineParser& parser) {
    if (!parser.isSet("output"))
        return failure({}, "handout needs -o with the file to write, such as -o lesson.pdf");
    const QMap<QString, handout::Paper> papers = {{"a4", handout::Paper::A4},
                                                  {"letter", handout::Paper::Letter}};
    const QString paper = parser.value("paper").toLower();
    if (parser.isSet("paper") && !papers.contains(paper))
        return failure({}, phrase("--paper takes a4 or letter, not %1", inQuotes(parser.value("paper"))));
    return lessonNamed(parser.positionalArguments().constFirst())
        .and_then([&](const Lesson& lesson) {
            return writeHandout(lesson, parser.value("output"),
                                LayoutHelper::of(QCoreApplication::applicationFilePath()), nullptr,
                                papers.value(paper, handout::localPaper()));
        })
        .map([] { return ExitStatus::Done; });
}

} // namespace

Command rulesCommand() {
    return {.name = "rules",
            .summary = "Explain the rules, or the one pass, criterion or finding that ID names",
            .run = runRules,
            .files = {"[ID]"},
            .inspects = false};
}

Command handoutCommand() {
    return {.name = "handout",
            .summary = "Write a lesson, given by its file or its number, as HTML or PDF",
            .options = {{{"o", "output"}, "The file to write: a name that ends in .html or .pdf.", "OUT"},
                        {"paper", "a4 or letter. The default is that of the locale's country.", "SIZE"}},
            .draws = true,
            .run = runHandout,
            .files = {"LESSON"},
            .inspects = false};
}

} // namespace pigscope::cli
