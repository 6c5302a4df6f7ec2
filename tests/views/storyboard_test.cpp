#include "tests/support/films.h"
#include "tests/support/test_registry.h"
#include "views/shuffle/storyboard.h"
#include "views/style/text_wrap.h"

namespace pigscope::test {

class StoryboardTest : public QObject {
    Q_OBJECT

    /// Where its letters are.
    static QRectF inkOf(const SceneShape& text) {
        const QSizeF size(textWidth(text.text, text.font()), text.pixels);
        return {{text.isCentred ? text.rect.center().x() - size.width() / 2 : text.rect.left(),
                 text.rect.center().y() - size.height() / 2},
                size};
    }

    /// Empty if all shapes are in the picture and have ids of their own, and no text lies on another.
    static QString flawOf(const Keyframe& frame, QSizeF size) {
        QSet<QString> ids;
        QList<std::pair<QString, QRectF>> texts;
        for (const SceneShape& shape : frame.shapes) {
            if (ids.contains(shape.id))
                return "two shapes are " + shape.id;
            ids << shape.id;
            if (!QRectF({}, size)
                     .adjusted(-1, -1, 1, 1)
                     .contains(shape.rect.normalized().adjusted(0, 0, 0.1, 0.1)))
                return shape.id + " is outside";
            if (shape.kind != SceneShape::Kind::Text || shape.opacity == 0 || shape.text.isEmpty())
                continue;
            // A row of bags may be of any length.
            if (!shape.wholeText.isEmpty() && !shape.wholeText.contains('{'))
                return shape.id + " is cut: " + shape.text;
            const QRectF ink = inkOf(shape);
            if (const auto under = std::ranges::find_if(
                    texts, [&](const auto& other) { return other.second.intersects(ink); });
                under != texts.end())
                return shape.id + " lies on " + under->first;
            texts.emplace_back(shape.id, ink);
        }
        return {};
    }

    static void checkFilm(const Film& film, QSizeF room) {
        for (const FilmMode mode : film.reels.size() == 1
                                       ? QList{FilmMode::Plain}
                                       : QList{FilmMode::Plain, FilmMode::Optimized, FilmMode::Both}) {
            const Storyboard board = storyboardOf(film, {mode, room});
            QCOMPARE(std::ranges::count(board.frames, true, &Keyframe::isTelling), film.phases().size());
            for (const Keyframe& frame : board.frames) {
                const QString flaw = flawOf(frame, board.size);
                QVERIFY2(flaw.isEmpty(),
                         qPrintable(phrase("%1, mode %2: %3", film.title, static_cast<int>(mode), flaw)));
            }
        }
    }

    static SceneShape shapeNamed(const QList<SceneShape>& shapes, const QString& id) {
        const auto found = std::ranges::find(shapes, id, &SceneShape::id);
        return found == shapes.end() ? SceneShape() : *found;
    }

    const QSizeF m_smallRoom{900, 440};

private slots:
    void nothingIsCutOrOverlaps() {
        const FilmStudio studio;
        for (const QString& script : FilmStudio::scripts())
            checkFilm(must(studio.shoot(script)), m_smallRoom);
        checkFilm(must(studio.shoot("r = UNION users, clicks, orders;", {}, Engine::Tez)), m_smallRoom);
        checkFilm(must(studio.shoot("r = JOIN clicks BY uid, users BY uid USING 'replicated';")), m_smallRoom);
        for (int seed = 0; seed < seedCount(3); ++seed) {
            studio.fillAtRandom(seed, 40);
            checkFilm(must(studio.shoot(FilmStudio::scripts().at(seed % 3),
                                        {static_cast<ShuffleFault>(1 + seed % 3)})),
                      {1400, 900});
        }
    }

    void aSmallJoinKeepsItsSizeOnASmallScreen() {
        const Film film = must(FilmStudio().shoot(FilmStudio::scripts().first()));
        for (const FilmMode mode : {FilmMode::Plain, FilmMode::Optimized, FilmMode::Both})
            QVERIFY(m_smallRoom.width() / storyboardOf(film, {mode, m_smallRoom}).size.width() > 0.9);
    }

    void aChipFliesFromItsSourceToItsLane() {
        const Storyboard board = storyboardOf(must(FilmStudio().shoot(FilmStudio::scripts().first())), {});
        const auto sending = std::ranges::find(board.frames, ShufflePhase::Partition, &Keyframe::phase);
        const auto placeAt = [&](qreal time) {
            return shapeNamed(shapesBetween(sending[-1], *sending, time), "1/queued0").rect;
        };
        const QRectF source = shapeNamed(sending->shapes, "1/sent0").rect;
        QVERIFY(placeAt(0).isNull());
        QVERIFY((placeAt(0.01).topLeft() - source.topLeft()).manhattanLength() < 1);
        QVERIFY(qFuzzyCompare(placeAt(0.5).left(), (source.left() + placeAt(1).left()) / 2));
        QVERIFY(placeAt(1).left() > source.right());
    }

    void nothingOfAWrongRunIsGreen() {
        const FilmStudio studio;
        const auto isEverGreen = [&](ShuffleFault fault) {
            return std::ranges::any_of(
                storyboardOf(must(studio.shoot("r = JOIN users BY uid, clicks BY uid PARALLEL 3;", {fault})),
                             {})
                    .frames,
                [](const Keyframe& frame) {
                    return std::ranges::count(frame.shapes, Ink::Good, &SceneShape::ink) > 0;
                });
        };
        QVERIFY(isEverGreen(ShuffleFault::None));
        for (const ShuffleFault fault : {ShuffleFault::PartitionerReadsIndex, ShuffleFault::SortIgnoresIndex,
                                         ShuffleFault::GroupingReadsIndex})
            QVERIFY(!isEverGreen(fault));
    }
};

PIGSCOPE_TEST(StoryboardTest)

} // namespace pigscope::test

#include "storyboard_test.moc"
