#include "core/exec/shuffle/odd_keys.h"

#include "core/base/wording.h"
#include "core/values/codecs/key_codec.h"
#include "core/values/codecs/key_scales.h"
#include "core/values/value_text.h"

#include <cmath>

namespace pigscope::exec {
namespace {

bool joinsBigDecimals(const Shuffle& shuffle) {
    const Pipeline& parts = shuffle.senders.constBegin()->keyParts;
    return shuffle.sortOrder.size() > 1 && std::ranges::count(parts, DataType::BigDecimal, &Operator::type) > 0;
}

bool hasOneDouble(const ShuffleSender& sender) {
    return sender.keyParts.size() == 1 && sender.keyParts.first().type == DataType::Double;
}

class ScaleWatcher final : public SortedRecords {
public:
    ScaleWatcher(SortedRecords& records, const Operator& package, Context& context)
        : m_records(records), m_package(package), m_context(context) {}

    bool next(Bytes& record) override {
        const bool hasRecord = m_records.next(record);
        if (hasRecord && !m_hasWarned)
            compareWithPrevious(ShuffleRecord::parse(record));
        return hasRecord;
    }

private:
    void compareWithPrevious(ShuffleRecord record) {
        m_arena.clear();
        if (const Value plain = decodeKey(record.key, m_arena); !hasSpelling(plain) || holdsNull(plain))
            return;
        const Value key = SpelledKey::in(record.value, m_arena);
        const Value previous = fieldOf(m_previous.row(), 0);
        m_hasWarned = compareValues(key, previous) == 0 && scalesOf(key) != scalesOf(previous);
        if (m_hasWarned) {
            m_context.noteCaution(
                m_package,
                phrase("the keys %1 and %2 are equal, but whether they meet in Pig depends on its engine, its "
                       "reducers and the other keys. Here they meet on Tez and not on MapReduce; give all keys "
                       "one scale",
                       oneLine(textOf(previous), 40), oneLine(textOf(key), 40)));
        }
        m_previous.keep({&key, 1});
    }

    static std::string scalesOf(Value key) {
        Buffer scales;
        appendAllScales(key, scales);
        return std::string(scales.view());
    }

    SortedRecords& m_records;
    const Operator& m_package;
    Context& m_context;
    Arena m_arena;
    KeptRow m_previous;
    bool m_hasWarned = false;
};

} // namespace

std::optional<OddKeys> OddKeys::of(const Operator& sender, const Shuffle& shuffle, Task& task) {
    const ShuffleSender& described = *shuffle.senders.constFind(&sender);
    // A secondary key, or merged jobs with other types of key, make it a tuple, where doubles are sound.
    const bool isOneDouble = hasOneDouble(described) && !shuffle.hasSecondaryPart &&
                             std::ranges::all_of(shuffle.senders, hasOneDouble);
    if (!isOneDouble && !joinsBigDecimals(shuffle))
        return std::nullopt;
    const bool isMapReduce = task.flow.plan.engine() == Engine::MapReduce;
    OddKeys keys(sender, task);
    keys.m_sorts = !described.directions.span().empty();
    keys.m_partsNaNs = isMapReduce && !keys.m_sorts && !described.sendsPartials;
    keys.m_partsScales = isMapReduce && !isOneDouble;
    return keys;
}

void OddKeys::setApart(Value key, Buffer& bytes) {
    static const QString ofNaN =
        "a key is NaN, so Pig's rows depend on its engine: on MapReduce NaN meets no other NaN "
        "unless a combiner joins them, and on Tez it does. FILTER such rows out";
    static const QString ofSortedNaN = "an ORDER BY has the key NaN, which comes last here. Pig may put it "
                                       "anywhere, and other rows out of order; FILTER such rows out";
    static const QString ofZero =
        "a key is -0.0, which here meets -0.0 and not 0.0. In Pig that depends on its engine and the "
        "other keys; add 0.0 to the key";
    if (m_partsScales)
        appendScales(key, bytes);
    if (!key.is(Kind::Double))
        return;
    if (key.real() == 0 && std::signbit(key.real()) && !m_sorts)
        m_task->context.noteCaution(*m_sender, ofZero);
    if (!std::isnan(key.real()))
        return;
    m_task->context.noteCaution(*m_sender, m_sorts ? ofSortedNaN : ofNaN);
    if (m_partsNaNs)
        bytes.commit(putNumber(putNumber(bytes.room(sizeof(TaskId) + sizeof m_nans), m_task->id), m_nans++));
}

std::unique_ptr<SortedRecords> watchScales(SortedRecords& records, const Shuffle& shuffle, Context& context) {
    return joinsBigDecimals(shuffle) ? std::make_unique<ScaleWatcher>(records, shuffle.package, context)
                                     : nullptr;
}

} // namespace pigscope::exec
