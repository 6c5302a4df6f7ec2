#pragma once

#include "tests/support/test_registry.h"

#include <QTest>

#include <functional>

/// Table tests of both sides of the limits in docs/limits.md. The numbers are written out, and not taken from
/// the code, so that a changed limit fails until the page says so too.
namespace pigscope::test {

/// Tries an input of this size, and gives its error or an empty text.
using SizedTrial = std::function<QString(qsizetype size)>;

/// Under a sanitizer, an input of many megabytes would take a minute.
constexpr bool triesHugeInputs = PIGSCOPE_SLOWDOWN == 1;

inline void addLimitColumns() {
    QTest::addColumn<SizedTrial>("trial");
    QTest::addColumn<qsizetype>("size");
    QTest::addColumn<QString>("refusal");
}

/// For a limit at which an input would take many seconds.
inline void addPastLimit(const char* name, qsizetype limit, const QString& refusal, const SizedTrial& trial) {
    QTest::addRow("%s, past", name) << trial << limit + 1 << refusal;
}

inline void addLimit(const char* name, qsizetype limit, const QString& refusal, const SizedTrial& trial) {
    QTest::addRow("%s, at", name) << trial << limit << QString();
    addPastLimit(name, limit, refusal, trial);
}

inline void checkLimit() {
    QFETCH(SizedTrial, trial);
    QFETCH(qsizetype, size);
    QFETCH(QString, refusal);
    const QString error = trial(size).left(500);
    if (refusal.isEmpty())
        QCOMPARE(error, QString());
    else
        VERIFY_CONTAINS(error, refusal);
}

/// The pattern for each number from 1 to `count`, with `#` for the number and `@` for the one before.
inline QString numbered(const QString& pattern, qsizetype count, const QString& between = {}) {
    QStringList parts;
    for (qsizetype number = 1; number <= count; ++number)
        parts
            << QString(pattern).replace('#', QString::number(number)).replace('@', QString::number(number - 1));
    return parts.join(between);
}

inline QString nested(const QString& opening, const QString& core, const QString& closing, qsizetype depth) {
    return opening.repeated(depth) + core + closing.repeated(depth);
}

} // namespace pigscope::test
