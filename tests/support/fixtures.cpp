#include "tests/support/fixtures.h"

#include "core/formats/text/plan_text_reader.h"

#include <QDir>

namespace pigscope::test {

QString sourcePath(const QString& relative) {
    return PIGSCOPE_SOURCE_DIR "/" + relative;
}

QString sourceText(const QString& relative) {
    return must(readTextFile(sourcePath(relative))).text;
}

Plan readPlan(const QString& relative) {
    return must(readTextFile(sourcePath(relative)).and_then(readPlanText)).plan;
}

QString fileText(const QString& path) {
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        qFatal("cannot read %s", qPrintable(path));
    return QString::fromUtf8(file.readAll());
}

void writeText(const QString& path, const QString& text) {
    QDir().mkpath(QFileInfo(path).path());
    must(writeFile(path, text.toUtf8()));
}

int seedCount(int usual) {
    const int asked = qEnvironmentVariableIntValue("PIGSCOPE_SEEDS");
    return asked > 0 ? asked : std::max(usual / PIGSCOPE_SLOWDOWN, 1);
}

QString programPath() {
    return PIGSCOPE_PROGRAM;
}

} // namespace pigscope::test
