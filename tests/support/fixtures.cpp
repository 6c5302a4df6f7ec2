#include "tests/support/fixtures.h"

#include "core/formats/text/plan_text_reader.h"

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

QString programPath() {
    return PIGSCOPE_PROGRAM;
}

} // namespace pigscope::test
