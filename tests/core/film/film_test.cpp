#include "tests/support/films.h"
#include "tests/support/test_registry.h"

namespace pigscope::test {

class FilmTest : public QObject {
    Q_OBJECT

    using Standing = OutRow::Standing;

    const QString m_join = FilmStudio::scripts().first();

    static QStringList sortedLines(const TextRows& rows) {
        QStringList lines;
        for (const QStringList& cells : rows)
            lines << fieldsText(cells);
        lines.sort();
        return lines;
    }

    static QStringList rowsOf(const Reel& reel, const QList<Standing>& standings) {
        TextRows rows;
        for (const OutRow& row : reel.rows.first(reel.beats.last().rowsOut)) {
            if (standings.contains(row.standing))
                rows << row.cells;
        }
        return sortedLines(rows);
    }

    static QString storyOf(const Reel& reel) {
        QStringList sentences;
        for (const Beat& beat : reel.beats)
            sentences << beat.sentence;
        return sentences.join('\n');
    }

    /// The values in each call, as `Ann /home | Cy`.
    static QString callsOf(const Reel& reel) {
        QStringList calls;
        for (const ReducerCall& call : reel.calls) {
            QStringList values;
            for (const int chip : call.chips)
                values << reel.chips[chip].value;
            calls << values.join(' ');
        }
        calls.sort();
        return calls.join(" | ");
    }

    static qint64 highestGauge(const Reel& reel) {
        return std::ranges::max(reel.beats.first(reel.beats.size() - 1), {}, &Beat::gauge).gauge;
    }

    static void checkBeats(const Reel& reel) {
        QVERIFY(std::ranges::is_sorted(reel.beats, {}, &Beat::phase));
        QVERIFY(std::ranges::is_sorted(reel.beats, {}, &Beat::act));
        for (const Beat& beat : reel.beats) {
            QVERIFY2(beat.sentence.endsWith('.'), qPrintable(beat.sentence));
            QVERIFY(beat.isEnd || beat.held.size() + (beat.streamed ? 1 : 0) <= beat.gauge);
            QVERIFY(std::ranges::all_of(beat.taken, [&](int chip) { return beat.arrived.contains(chip); }));
        }
        const Beat& last = reel.beats.last();
        QCOMPARE(last.arrived.size(), std::ranges::count(reel.chips, std::optional<int>(), &Chip::foldsInto));
        QCOMPARE(last.taken.size(), last.arrived.size());
    }

private slots:
    void aJoinHoldsOneInputAndStreamsTheOther() {
        const Film film = must(FilmStudio().shoot(m_join));
        QCOMPARE(film.modeOfPlan, FilmMode::Optimized);
        QCOMPARE(film.notes, QStringList());
        const Reel& streaming = film.reels.last();
        QCOMPARE(callsOf(streaming), "Ann /home /help /cart | Bo /cart /home | Cy /home");
        QCOMPARE(std::pair(film.reels.first().peak, streaming.peak), std::pair(qint64{4}, qint64{2}));
        QVERIFY(streaming.useBy(KeyReader::SortComparator).readsIndex);
        QVERIFY(!streaming.useBy(KeyReader::Partitioner).readsIndex &&
                !streaming.useBy(KeyReader::GroupingComparator).readsIndex);
        VERIFY_CONTAINS(storyOf(streaming),
                        "The next row still has uid 7, so it belongs to the same call. It meets “Ann”");
        VERIFY_CONTAINS(storyOf(film.reels.first()), "1 × 3 = 3 rows go out");
        QVERIFY(
            std::ranges::all_of(streaming.rows, [](const OutRow& row) { return row.madeFrom.size() == 2; }));
    }

    void streamingTheFirstInputReversesTheOrderAndKeepsTheNumbers() {
        FilmStudio studio;
        const Reel wished = must(studio.shoot(m_join, {.streamedInput = 0})).reels.last();
        studio.passes.stream = {StreamChoice::Kind::First};
        for (const Reel& reel : {wished, must(studio.shoot(m_join)).reels.last()}) {
            QCOMPARE(callsOf(reel), "/cart /home Bo | /home /help /cart Ann | /home Cy");
            QCOMPARE(reel.sources, QStringList({"users", "clicks"}));
            QCOMPARE(reel.peak, 4);
        }
    }

    void nullKeysMeetOnlyWithinAnInput() {
        const FilmStudio studio;
        studio.write("users", "\tNo\n7\tAnn\n");
        studio.write("clicks", "\t/a\n7\t/b\n\t/c\n");
        const Reel reel = must(studio.shoot(m_join)).reels.last();
        QCOMPARE(callsOf(reel), "/a /c | Ann /b | No");
        QCOMPARE(rowsOf(reel, {Standing::Right}), QStringList{"7 Ann 7 /b"});
        VERIFY_CONTAINS(storyOf(reel), "A null matches nothing");
    }

    void theLastBeatHasTheRunsRowsAndTheGaugeItsPeak() {
        const FilmStudio studio;
        for (int seed = 0; seed < seedCount(6); ++seed) {
            studio.fillAtRandom(seed, 5);
            for (const QString& script : FilmStudio::scripts()) {
                const Engine engine = seed % 2 == 0 ? Engine::MapReduce : Engine::Tez;
                const Trace trace = studio.traceOf(script, engine);
                const RunResult run = must(runPlan(trace.result(), studio.options()));
                const Film film = must(studio.shoot(script, {}, engine));
                for (const Reel& reel : film.reels) {
                    checkBeats(reel);
                    QCOMPARE(rowsOf(reel, {Standing::Right}), sortedLines(run.outputs.first().rows));
                    QCOMPARE(highestGauge(reel), reel.peak);
                }
                QCOMPARE(film.reels[film.reelsIn(film.modeOfPlan).first()].peak,
                         run.counters.stages[subjectsOf(trace).first().stage].peakRowsHeld);
            }
        }
    }

    void aBrokenFilmHasTheBrokenRunsRowsAndNamesTheDifference() {
        using enum ShuffleFault;
        const FilmStudio studio;
        int wrongFilms = 0;
        for (int seed = 0; seed < 8; ++seed) {
            studio.fillAtRandom(seed, 5);
            const QString script = FilmStudio::scripts().at(seed % 3);
            const Trace trace = studio.traceOf(script);
            RunOptions options = studio.options();
            const QStringList right = sortedLines(must(runPlan(trace.result(), options)).outputs.first().rows);
            for (const ShuffleFault fault : {PartitionerReadsIndex, SortIgnoresIndex, GroupingReadsIndex}) {
                options.broken = {subjectsOf(trace).first().stage, fault};
                const QStringList given =
                    sortedLines(must(runPlan(trace.result(), options)).outputs.first().rows);
                const Reel reel = must(studio.shoot(script, {fault})).reels.last();
                checkBeats(reel);
                QCOMPARE(rowsOf(reel, {Standing::Right, Standing::Wrong}), given);
                QCOMPARE(rowsOf(reel, {Standing::Right, Standing::Lost}), right);
                QCOMPARE(reel.isWrong, given != right);
                wrongFilms += reel.isWrong ? 1 : 0;
            }
        }
        QVERIFY(wrongFilms > 0);
    }

    void eachFaultDoesItsOwnHarm() {
        const FilmStudio studio;
        const Film grouped = must(studio.shoot(m_join, {ShuffleFault::GroupingReadsIndex}));
        QCOMPARE(callsOf(grouped.reels.last()), "/cart /home | /home | /home /help /cart | Ann | Bo | Cy");
        VERIFY_CONTAINS(grouped.reels.last().beats.last().sentence, "6 rows are lost");

        const Film mixed = must(studio.shoot(m_join, {ShuffleFault::SortIgnoresIndex}));
        QCOMPARE(callsOf(mixed.reels.last()), "/home Ann /help /cart | Bo /cart /home | Cy /home");
        QVERIFY(mixed.reels.last().isWrong && !mixed.reels.first().isWrong);

        QVERIFY(must(studio.shoot("r = JOIN users BY uid, clicks BY uid PARALLEL 3;",
                                  {ShuffleFault::PartitionerReadsIndex}))
                    .reels.last()
                    .isWrong);
        const Film alone = must(studio.shoot("r = JOIN users BY uid, clicks BY uid PARALLEL 1;",
                                             {ShuffleFault::PartitionerReadsIndex}));
        VERIFY_CONTAINS(alone.reels.last().beats.last().sentence, "only one reducer");
    }

    void ofManyRowsItPlaysAFewKeysWithTheHottest() {
        const FilmStudio studio;
        QString users;
        QString clicks;
        for (int number = 0; number < 1000; ++number) {
            users += phrase("%1\tu%1\n", number);
            clicks += phrase("%1\t/%2\n", number < 400 ? number : 777, number);
        }
        studio.write("users", users);
        studio.write("clicks", clicks);
        const Film film = must(studio.shoot(m_join));
        VERIFY_CONTAINS(film.notes.join(' '), "Of 2,000 rows");
        for (const Reel& reel : film.reels) {
            checkBeats(reel);
            QVERIFY(reel.chips.size() <= 16 && reel.calls.size() > 2);
            QCOMPARE(highestGauge(reel), reel.handling == Handling::Whole ? 601 : 2);
            VERIFY_CONTAINS(storyOf(reel), "597 more rows with uid 777");
        }
        VERIFY_CONTAINS(
            must(studio.shoot(m_join, {ShuffleFault::GroupingReadsIndex})).reels.last().beats.last().sentence,
            "1,000 rows are lost");
        for (const QString& script : FilmStudio::scripts())
            checkBeats(must(studio.shoot(script)).reels.last());
    }

    void eachOptimizationHasItsReel_data() {
        QTest::addColumn<int>("script");
        QTest::addColumn<QString>("title");
        QTest::addColumn<QString>("words");
        QTest::newRow("outer") << 2 << "Plain"
                               << "goes into the bag of users";
        QTest::newRow("combiner") << 5 << "Combiner"
                                  << "6 rows become 3";
        QTest::newRow("secondary key") << 6 << "Secondary key"
                                       << "it goes on to url";
        QTest::newRow("accumulator") << 7 << "Accumulator"
                                     << "have taken the full batch";
        QTest::newRow("sort") << 8 << "Streaming"
                              << "passes straight through";
    }

    void eachOptimizationHasItsReel() {
        QFETCH(int, script);
        QFETCH(QString, words);
        const Reel reel = must(FilmStudio().shoot(FilmStudio::scripts().at(script))).reels.last();
        QTEST(reel.title, "title");
        VERIFY_CONTAINS(storyOf(reel), words);
    }

    void aSkewedJoinSpreadsItsHotKey() {
        const FilmStudio studio;
        studio.write("clicks", QString("7\t/a\n").repeated(6) + "4\t/b\n");
        const Reel reel = must(studio.shoot(FilmStudio::scripts().at(3))).reels.first();
        QCOMPARE(std::ranges::count_if(reel.chips, [](const Chip& chip) { return chip.copyOf.has_value(); }),
                 1);
        VERIFY_CONTAINS(storyOf(reel), "The sample found uid 7 hot");
    }

    void aReplicatedJoinHoldsItsTable() {
        const FilmStudio studio;
        for (const Engine engine : {Engine::MapReduce, Engine::Tez}) {
            const Reel reel =
                must(studio.shoot("r = JOIN clicks BY uid, users BY uid USING 'replicated';", {}, engine))
                    .reels.first();
            QCOMPARE(reel.sources, QStringList({"clicks", "users"}));
            QCOMPARE(reel.peak, 3);
            QCOMPARE(reel.rows.size(), 6);
            VERIFY_CONTAINS(storyOf(reel), "no shuffle");
        }
    }

    void aUnionIsDealtOutOrWrittenThroughAGroup() {
        const FilmStudio studio;
        const Film film = must(studio.shoot("r = UNION users, clicks;", {}, Engine::Tez));
        const Reel& dealt = film.reels.first();
        const Reel& direct = film.reels.last();
        QCOMPARE(std::pair(dealt.peak, direct.peak), std::pair(qint64{9}, qint64{0}));
        QVERIFY(dealt.chips[0].lane != dealt.chips[1].lane && dealt.chips[0].lane == dealt.chips[2].lane);
        QCOMPARE(direct.sources, QStringList({"users", "clicks"}));
        QVERIFY(std::ranges::all_of(direct.chips, [](const Chip& chip) { return chip.lane == chip.input; }));
        VERIFY_CONTAINS(
            must(studio.shoot("r = UNION users, clicks PARALLEL 2;", {}, Engine::Tez)).notes.join(' '),
            "keeps its vertex");
    }

    void bothReelsPlayEveryBeatOnOneClock() {
        const FilmStudio studio;
        for (const QString& script : FilmStudio::scripts()) {
            const Film film = must(studio.shoot(script));
            const QList<FilmMoment> moments = momentsOf(film, FilmMode::Both);
            for (qsizetype side = 0; side < film.reels.size(); ++side) {
                QSet<int> played;
                for (const FilmMoment& moment : moments) {
                    played << moment.beats[side];
                    QCOMPARE(film.reels[side].beats[moment.beats[side]].call,
                             film.reels[0].beats[moment.beats[0]].call);
                }
                QCOMPARE(played.size(), film.reels[side].beats.size());
            }
        }
    }

    void missingDataIsMadeUpAndSaidToBe() {
        const Film film = must(
            FilmStudio().shoot("far = LOAD 'nowhere' AS (uid:int, x:int); r = JOIN users BY uid, far BY uid;"));
        QVERIFY(film.isMadeUp && !film.reels.last().rows.isEmpty());
        VERIFY_CONTAINS(film.notes.first(), "Made-up rows");
    }

    void realRowsArePlayedOnlyIfAllTheStagesInputsAreHere() {
        const FilmStudio studio;
        const QString far = "far = LOAD 'nowhere' AS (uid:int, x:int);";
        QVERIFY(must(studio.shoot(far + "STORE users INTO 'u'; r = JOIN users BY uid, far BY uid;")).isMadeUp);
        const Film real = must(studio.shoot(far + "STORE far INTO 'f';" + m_join));
        QVERIFY(!real.isMadeUp);
        QCOMPARE(real.reels.last().rows.size(), 6);
    }

    void mergedJobsKeepTheirSubjects() {
        const FilmStudio studio;
        const Trace trace =
            studio.traceOf("a = GROUP clicks BY url; STORE a INTO 'a';\nr = GROUP clicks BY uid;");
        QCOMPARE(trace.result().stages().size(), 1);
        const QList<FilmSubject> subjects = subjectsIn(subjectsOf(trace), *trace.result().stages().first());
        QCOMPARE(subjects.size(), 2);
        for (const FilmSubject& subject : subjects)
            QCOMPARE(must(filmOf(trace, subject, {}, {}, studio.options())).reels.first().calls.size(), 3);
    }
};

PIGSCOPE_TEST(FilmTest)

} // namespace pigscope::test

#include "film_test.moc"
