#include "core/exec/counters.h"

#include <QLocale>

namespace pigscope {

const QList<Metric>& allMetrics() {
    using enum Metric::Unit;
    static const QList<Metric> metrics = {
        {"tasks", "Tasks", Count, &Work::tasks},
        {"rowsLoaded", "Rows loaded", Count, &Work::rowsLoaded},
        {"rowsMoved", "Rows moved", Count, &Work::rowsMoved},
        {"bytesMoved", "Bytes moved", Bytes, &Work::bytesMoved},
        {"rowsShuffled", "Rows sorted", Count, &Work::rowsShuffled},
        {"bytesShuffled", "Bytes sorted", Bytes, &Work::bytesShuffled},
        {"peakRowsHeld", "Peak rows held for one key", Count, &Work::peakRowsHeld, true},
        {"peakBytesHeld", "Peak bytes for one key", Bytes, &Work::peakBytesHeld, true},
        {"spills", "Spills", Count, &Work::spills},
        {"bytesSpilled", "Bytes spilled", Bytes, &Work::bytesSpilled},
        {"rowsStored", "Rows stored", Count, &Work::rowsStored},
        {"taskMicroseconds", "Time in tasks", Microseconds, &Work::taskMicroseconds},
    };
    return metrics;
}

void Work::add(const Work& other) {
    for (const Metric& metric : allMetrics()) {
        qint64& own = this->*metric.value;
        own = metric.isPeak ? std::max(own, other.*metric.value) : own + other.*metric.value;
    }
}

QString quantityText(qint64 value, Metric::Unit unit) {
    static const QLocale english(QLocale::English);
    switch (unit) {
    case Metric::Unit::Count: return english.toString(value);
    case Metric::Unit::Bytes: return english.formattedDataSize(value, 1, QLocale::DataSizeSIFormat);
    case Metric::Unit::Microseconds:
        return value < 100'000 ? english.toString(static_cast<double>(value) / 1e3, 'f', 1) + " ms"
                               : english.toString(static_cast<double>(value) / 1e6, 'f', 2) + " s";
    }
    Q_UNREACHABLE();
}

} // namespace pigscope
