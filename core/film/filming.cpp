#include "core/film/filming.h"

#include "core/base/wording.h"
#include "core/describe/stage_title.h"
#include "core/example/example_data.h"
#include "core/exec/blockers.h"
#include "core/exec/run_comparison.h"
#include "core/film/key_choice.h"
#include "core/film/reels.h"
#include "core/inspect/history.h"
#include "core/plan/graph.h"
#include "core/plan/inputs.h"
#include "core/plan/vertex_groups.h"

#include <QRegularExpression>

namespace pigscope {
namespace film {
namespace {

QString keyNameOf(const Take& take) {
    static const QRegularExpression shortName(R"(^[A-Za-z]\w{0,13}$)");
    const QString text = shuffleKeyText(shuffleInputs(take.plan, take.plan.stage(take.stage)));
    return shortName.match(text).hasMatch() ? text : "key";
}

/// Whether the stage's rows reach one of these outputs. If they can run, all of its inputs can.
bool feedsAnyOf(const Take& take, const QStringList& outputs) {
    const auto isWanted = [&](const Operator* op) {
        const auto* store = op->as<ops::Store>();
        return store && outputs.contains(store->shown ? op->alias : store->path);
    };
    return std::ranges::any_of(take.plan.stages(), [&](const Stage* stage) {
        return std::ranges::any_of(stage->id == take.stage ? operatorsOf(stage->body) : operatorsOf(*stage),
                                   isWanted) &&
               descendsFrom(take.plan, stage->id, take.stage);
    });
}

void notePlainPeaks(Reel& reel, const Reel& plain) {
    const auto placeOf = [](const Reel& in, const ReducerCall& call) {
        const Chip& first = in.chips[call.chips.first()];
        // A key has a call for each input where the grouping comparator reads that.
        const bool isApart = first.keyHoldsNull || in.useBy(KeyReader::GroupingComparator).readsIndex;
        return std::tuple(call.lane, first.key, isApart ? first.input : 0);
    };
    for (ReducerCall& call : reel.calls) {
        for (const ReducerCall& other : plain.calls) {
            if (placeOf(reel, call) == placeOf(plain, other))
                call.plainPeak = other.peakRowsHeld;
        }
    }
}

/// Runs the takes of one subject, and makes their reels.
class Crew {
public:
    Crew(const Trace& trace, const FilmSubject& subject, const Takes& takes, const FilmWishes& wishes,
         RunOptions options)
        : m_trace(trace), m_subject(subject), m_takes(takes), m_plain(takes.all.first()),
          m_options(std::move(options)), m_film{.title = subject.title,
                                                .kind = subject.kind,
                                                .modeOfPlan = takes.modeOfPlan,
                                                .wishes = wishes} {
        const Take& last = takes.all.last();
        m_film.canBreak = (subject.kind == FilmKind::Join || subject.kind == FilmKind::Group) &&
                          secondaryKeyOf(last.plan, last.plan.stage(last.stage)).isEmpty() &&
                          shuffleInputs(m_plain.plan, m_plain.plan.stage(m_plain.stage)).size() > 1;
        if (!m_film.canBreak)
            m_film.wishes.fault = ShuffleFault::None;
        m_options.keepRows = isSuspect();
        m_options.maxTextRows = 0;
        m_options.outputFolder.clear();
    }

    Result<Film> shoot() {
        const Result<void> shot = m_film.kind == FilmKind::MapJoin ? shootMapJoin()
                                  : m_film.kind == FilmKind::Union ? shootUnion()
                                                                   : shootShuffle();
        if (!shot)
            return tl::make_unexpected(shot.error());
        if (m_film.isMadeUp)
            m_film.notes.prepend("Made-up rows, as the script's data or code is not here.");
        m_film.notes << m_takes.notes;
        return m_film;
    }

private:
    [[nodiscard]] bool isSuspect() const {
        return m_takes.isForced || m_film.wishes.fault != ShuffleFault::None;
    }

    Result<RunResult> run(const Take& take, std::optional<ShuffleTraceRequest> request,
                          ShuffleFault fault = ShuffleFault::None) {
        RunOptions options = m_options;
        options.trace = std::move(request);
        if (options.trace)
            options.trace->stage = take.stage;
        options.broken = {take.stage, fault};
        if (options.progress) {
            const auto most = static_cast<double>(m_takes.all.size() + (isSuspect() ? 2 : 1));
            options.progress = [report = m_options.progress, done = m_runs++,
                                most](const RunProgress& progress) {
                report({std::min((done + progress.fraction) / most, 1.0), progress.stage});
            };
        }
        return runPlan(take.plan, options);
    }

    /// It settles where the rows come from: the user's files wherever those reach the stage.
    Result<RunResult> firstRun(const std::optional<ShuffleTraceRequest>& request) {
        const Readiness readiness = readinessOf(m_plain.plan, m_options.data);
        m_options.skipsBlockedStores = !readiness.blockers.isEmpty() && feedsAnyOf(m_plain, readiness.runnable);
        if (!m_options.skipsBlockedStores && std::ranges::any_of(readiness.blockers, &Blocker::hasStandIn))
            m_options = makeExampleData(m_trace, {.size = 2, .data = m_options.data}).servedTo(m_options);
        Result<RunResult> whole = run(m_plain, request);
        m_film.isMadeUp = whole && whole->counters.isMadeUp;
        if (whole && whole->trace && whole->trace->rows.isEmpty())
            return failure({}, phrase("no rows reach %1, so there is nothing to play", inQuotes(m_film.title)));
        return whole;
    }

    /// `shown` is what the rows on the screen have shown.
    [[nodiscard]] Result<Damage> damageOf(const RunResult& sound, const RunResult& suspect,
                                          const Damage& shown) const {
        return compareRuns(sound, suspect, m_options).map([&](const RunComparison& comparison) {
            Damage damage{.isOfOutputs = true};
            for (const OutputComparison& output : comparison.outputs) {
                damage.lost += output.missing;
                damage.extra += output.extra;
            }
            // Two sound runs may differ by chance, but not in how many rows they give.
            const bool isByChance = !sound.chanceElements.isEmpty() && damage.lost == damage.extra &&
                                    m_film.wishes.fault != ShuffleFault::None;
            return damage.any() && !isByChance ? damage : shown;
        });
    }

    [[nodiscard]] Reel shuffleReel(const Footage& footage) const {
        Reel reel = castShuffle(footage);
        tellShuffle(reel, footage);
        tellCalls(reel, footage);
        return reel;
    }

    Result<Damage> judge(Reel& reel, const Footage& footage, const RunResult& sound) const {
        const auto mark = [&] { return markRows(reel, shuffleReel({m_film, m_plain, sound})); };
        if (m_film.joins())
            return footage.trace().complete && sound.trace.value().complete
                       ? mark()
                       : damageOf(sound, footage.run, mark());
        // The texts of two right rows may differ, by the order in a bag.
        Result<Damage> damage = damageOf(sound, footage.run, {});
        if (damage && damage->any())
            mark();
        return damage;
    }

    Result<void> addShuffleReel(const Footage& footage, const RunResult& sound) {
        if (footage.trace().rows.isEmpty() || sound.trace.value().rows.isEmpty())
            return failure({}, "its rows differ from one run to the next");
        Reel reel = shuffleReel(footage);
        const Result<Damage> damage = isSuspect() ? judge(reel, footage, sound) : Damage();
        if (!damage)
            return tl::make_unexpected(damage.error());
        const bool isPlain = m_film.reels.isEmpty();
        if (!isPlain)
            notePlainPeaks(reel, m_film.reels.first());
        tellEnding(reel, footage, *damage, isPlain ? std::nullopt : std::optional(m_film.reels.first().peak));
        m_film.reels << reel;
        return {};
    }

    Result<void> shootShuffle() {
        m_film.keyName = keyNameOf(m_plain);
        ShuffleTraceRequest request = surveyOf(m_plain.stage);
        Result<RunResult> sound = firstRun(request);
        if (!sound)
            return tl::make_unexpected(sound.error());
        const StageCounters counters = sound->counters.stages.value(m_plain.stage);
        if (const std::optional<ShuffleTraceRequest> few = fewKeysOf(sound->trace.value(), counters)) {
            request = *few;
            sound = run(m_plain, request);
            m_film.notes << phrase("Of %1 it plays a few of %2.", rowsText(counters.rowsShuffled),
                                   request.keys.size() > 1
                                       ? counted(request.keys.size(), "key") + ", the hottest among them"
                                       : "the hottest key");
        }
        const ShuffleFault fault = m_film.wishes.fault;
        for (const Take& take : m_takes.all) {
            const Result<RunResult> result = !sound || (&take == &m_plain && fault == ShuffleFault::None)
                                                 ? sound
                                                 : run(take, request, fault);
            if (!result && sound && fault != ShuffleFault::None)
                return failure({}, "with this fault the job fails: " + result.error().message);
            if (Result<void> added = result.and_then([&](const RunResult& ran) {
                    return addShuffleReel({m_film, take, ran}, *sound);
                });
                !added)
                return added;
        }
        return {};
    }

    Result<void> shootUnion() {
        const qsizetype members =
            verticesOf(m_plain.plan, unionInputOf(m_plain.plan.stage(m_plain.stage))->readsFrom).size();
        const ShuffleTraceRequest request{.stage = m_plain.stage,
                                          .maxRows = 3 * static_cast<int>(std::max(members, mostMembers))};
        if (members > mostMembers)
            m_film.notes << phrase("It shows %1 of %2.", mostMembers, counted(members, "member"));
        const Result<RunResult> sound = firstRun(request);
        for (const Take& take : m_takes.all) {
            const bool isPlain = &take == &m_plain;
            const Result<RunResult> result = !sound || isPlain ? sound : run(take, request);
            const Result<Damage> damage = result.and_then([&](const RunResult& ran) {
                return isSuspect() && !isPlain ? damageOf(*sound, ran, {}) : Damage();
            });
            if (!damage)
                return tl::make_unexpected(damage.error());
            const Footage footage{m_film, take, *result};
            Reel reel = unionReel(footage, m_plain);
            tellEnding(reel, footage, *damage, {});
            m_film.reels << reel;
        }
        if (!sound->trace.value().complete)
            m_film.notes << phrase("Of %1 it plays the first few.", rowsText(m_film.reels.first().peak));
        return {};
    }

    Result<void> shootMapJoin() {
        const Operator& join = *findOperator(m_plain.plan.find(m_plain.stage), m_subject.join);
        if (join.as<ops::Join>()->method != ops::JoinMethod::Replicated)
            return failure(
                {}, "a merge join has no shuffle to play: its inputs are sorted already, so each task of the "
                    "first seeks its place in the others by an index, and reads them side by side");
        m_options.sampleRows = 200;
        return firstRun({}).and_then([&](const RunResult& result) {
            const Footage footage{m_film, m_plain, result};
            return mapJoinReel(footage, join).map([&](Reel reel) {
                tellEnding(reel, footage, {}, {});
                m_film.reels << reel;
                m_film.notes << "It plays the first few rows.";
            });
        });
    }

    const Trace& m_trace;
    const FilmSubject& m_subject;
    const Takes& m_takes;
    const Take& m_plain;
    RunOptions m_options;
    Film m_film;
    int m_runs = 0;
};

} // namespace
} // namespace film

Result<Film> filmOf(const Trace& trace, const FilmSubject& subject, const FilmWishes& wishes,
                    const PassOptions& passes, const RunOptions& run) {
    return film::takesOf(trace, subject, wishes, passes).and_then([&](const film::Takes& takes) {
        return film::Crew(trace, subject, takes, wishes, run).shoot();
    });
}

} // namespace pigscope
