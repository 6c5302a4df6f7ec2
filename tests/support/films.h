#pragma once

#include "core/base/wording.h"
#include "core/film/filming.h"
#include "core/inspect/inspection.h"
#include "tests/support/fixtures.h"

#include <QRandomGenerator>
#include <QTemporaryDir>

namespace pigscope::test {

/// Three small tables, `users`, `clicks` and `orders`, and the films of scripts over them.
class FilmStudio {
public:
    FilmStudio() {
        write("users", "4\tBo\n7\tAnn\n9\tCy\n");
        write("clicks", "7\t/home\n4\t/cart\n7\t/help\n9\t/home\n7\t/cart\n4\t/home\n");
        write("orders", "7\tpen\n4\tink\n7\tmap\n");
    }

    void write(const QString& table, const QString& rows) const { writeText(m_folder.filePath(table), rows); }

    /// Up to `most` rows in each table, with few keys, some of them null.
    void fillAtRandom(quint32 seed, int most) const {
        QRandomGenerator random(seed);
        for (const char* table : {"users", "clicks", "orders"}) {
            QString rows;
            for (int left = random.bounded(most) + 1; left > 0; --left) {
                const int key = random.bounded(random.bounded(6) + 1);
                rows += phrase("%1\t%2%3\n", key == 3 ? QString() : toText(key), QString(table[0]),
                               random.bounded(8));
            }
            write(table, rows);
        }
    }

    /// `statements` end in the relation `r`.
    [[nodiscard]] Trace traceOf(const QString& statements, Engine engine = Engine::MapReduce) const {
        const QString script = "users = LOAD 'users' AS (uid:int, name:chararray);\n"
                               "clicks = LOAD 'clicks' AS (uid:int, url:chararray);\n"
                               "orders = LOAD 'orders' AS (uid:int, item:chararray);\n" +
                               statements + "\nSTORE r INTO 'out';\n";
        return must(inspect({m_folder.filePath("script.pig"), script}, {.engine = engine, .passes = passes}))
            .traces.first();
    }

    [[nodiscard]] RunOptions options() const { return {.data = {m_folder.path()}}; }

    /// Of the script's first subject.
    [[nodiscard]] Result<Film> shoot(const QString& statements, const FilmWishes& wishes = {},
                                     Engine engine = Engine::MapReduce) const {
        const Trace trace = traceOf(statements, engine);
        return filmOf(trace, subjectsOf(trace).first(), wishes, passes, options());
    }

    /// A script for each way in which a stage handles rows.
    static QStringList scripts() {
        const QString grouped = "g = GROUP clicks BY uid PARALLEL 2; ";
        const QString inBatches =
            "SET pig.accumulative.batchsize 2; g = COGROUP users BY uid, clicks BY uid PARALLEL 2; ";
        return {"r = JOIN users BY uid, clicks BY uid PARALLEL 2;",
                "r = JOIN users BY uid, orders BY uid, clicks BY uid PARALLEL 3;",
                "r = JOIN users BY uid FULL, clicks BY uid PARALLEL 2;",
                "r = JOIN clicks BY uid, users BY uid USING 'skewed' PARALLEL 2;",
                "r = COGROUP users BY uid, clicks BY uid PARALLEL 2;",
                grouped + "r = FOREACH g GENERATE group, COUNT(clicks);",
                grouped + "r = FOREACH g { s = ORDER clicks BY url; GENERATE group, s.url; };",
                inBatches + "r = FOREACH g GENERATE group, COUNT(users), COUNT(clicks);",
                "r = ORDER clicks BY url DESC, uid PARALLEL 2;",
                "r = DISTINCT clicks PARALLEL 2;"};
    }

    PassOptions passes;

private:
    QTemporaryDir m_folder;
};

} // namespace pigscope::test
