#include "tests/support/ratio_table.h"

#include "core/base/wording.h"

#include <QTextStream>

namespace pigscope::test {

void printRatioHead() {
    QTextStream(stdout) << "| Measured | | Against | | Ratio |\n| --- | --- | --- | --- | --- |\n";
}

void printRatio(const Figure& measured, const Figure& against, Metric::Unit unit) {
    const double ratio = static_cast<double>(measured.value) / static_cast<double>(against.value);
    QTextStream(stdout) << phrase("| %1 | %2 | %3 | %4 | %5 |\n", measured.name,
                                  quantityText(measured.value, unit), against.name,
                                  quantityText(against.value, unit), QString::number(ratio, 'f', 2));
}

} // namespace pigscope::test
