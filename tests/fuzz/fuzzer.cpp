// libFuzzer's entry points. PIGSCOPE_FUZZ_TARGET names the target; `./dev fuzz` sets it.

#include "tests/fuzz/mutator.h"
#include "tests/fuzz/targets.h"

#include <QCoreApplication>
#include <QCryptographicHash>
#include <QDir>

#include <algorithm>

extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t room); // NOLINT(*-identifier-naming)

namespace {

using pigscope::fuzz::Mutator;
using pigscope::fuzz::Target;

const Target& chosenTarget() {
    static const QList<Target> targets = pigscope::fuzz::allTargets();
    static const auto found =
        std::ranges::find(targets, qEnvironmentVariable("PIGSCOPE_FUZZ_TARGET"), &Target::name);
    if (found == targets.end())
        qFatal("PIGSCOPE_FUZZ_TARGET names no target");
    return *found;
}

const QList<QByteArray>& chosenSeeds() {
    static const QList<QByteArray> seeds = chosenTarget().seeds();
    return seeds;
}

QByteArray bytesOf(const uint8_t* data, size_t size) {
    return {reinterpret_cast<const char*>(data), static_cast<qsizetype>(size)};
}

/// Nothing where it is the turn of libFuzzer's own edits of bytes.
std::optional<QByteArray> changedInput(const QByteArray& latest, Mutator& mutator) {
    const auto someSeed = [&] { return chosenSeeds()[mutator.below(chosenSeeds().size())]; };
    // libFuzzer favours what it found last, and would leave the other forms of input alone.
    const QByteArray bytes = mutator.below(5) == 0 ? someSeed() : latest;
    const QByteArray donor = mutator.below(2) == 0 ? bytes : someSeed();
    if (std::optional<QByteArray> json =
            mutator.below(20) > 0 ? mutator.changeJson(bytes, donor) : std::nullopt)
        return json;
    if (mutator.below(chosenTarget().name == "data" ? 2 : 4) == 0)
        return std::nullopt;
    return mutator.changeText(QString::fromLatin1(bytes), QString::fromLatin1(donor)).toLatin1();
}

} // namespace

// NOLINTBEGIN(*-identifier-naming)

/// Puts the seeds into the corpus, if the last argument is one.
extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
    static const QCoreApplication application(*argc, *argv);
    const QDir corpus(QCoreApplication::arguments().constLast());
    if (!corpus.exists())
        return 0;
    for (const QByteArray& seed : chosenSeeds() + pigscope::fuzz::foundInputs(chosenTarget().name)) {
        QFile file(corpus.filePath(QCryptographicHash::hash(seed, QCryptographicHash::Sha1).toHex()));
        if (file.open(QIODevice::WriteOnly))
            file.write(seed);
    }
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    const QByteArray bytes = bytesOf(data, size);
    chosenTarget().uses[bytes.size() % chosenTarget().uses.size()](bytes);
    return 0;
}

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t room, unsigned seed) {
    Mutator mutator(seed);
    const std::optional<QByteArray> changed = changedInput(bytesOf(data, size), mutator);
    if (!changed || changed->size() > static_cast<qsizetype>(room))
        return LLVMFuzzerMutate(data, size, room);
    std::ranges::copy(*changed, data);
    return static_cast<size_t>(changed->size());
}

// NOLINTEND(*-identifier-naming)
