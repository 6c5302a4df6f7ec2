#include "tests/bench/workloads.h"

#include "core/base/text_file.h"
#include "core/base/wording.h"
#include "core/storage/compression.h"
#include "core/values/value_text.h"

#include <QRandomGenerator>

#include <array>

namespace pigscope::bench {
namespace {

QString loadClicks(const QString& alias, const QString& table) {
    return phrase("%1 = LOAD '%2.tsv' AS (uid:int, url:chararray, secs:int);\n", alias, table);
}

/// The types are given and sniffing is off, so that DuckDB does no work that Pig would not.
QString readTable(const QString& table, const QString& columns = "uid: 'int', url: 'text', secs: 'int'") {
    return phrase("read_csv('%1.tsv', delim = '\t', header = false, auto_detect = false, columns = {%2})",
                  table, columns);
}

Workload joinWith(const QString& name, const QString& clicks) {
    return {name,
            loadClicks("clicks", clicks) + "users = LOAD 'users.tsv' AS (uid:int, name:chararray);\n"
                                           "j = JOIN users BY uid, clicks BY uid;\nSTORE j INTO 'out';\n",
            phrase("SELECT * FROM %1 u JOIN %2 c ON u.uid = c.uid",
                   readTable("users", "uid: 'int', name: 'text'"), readTable(clicks)),
            phrase("export LC_ALL=C; sort -t '\t' -k1,1 users.tsv > users.sorted; "
                   "sort -t '\t' -k1,1 %1.tsv | join -t '\t' -o 1.1,1.2,2.1,2.2,2.3 users.sorted -",
                   clicks)};
}

/// The statements make `r` of the table `clicks`.
Workload onClicks(const QString& name, const QString& table, const QString& statements,
                  const QString& query = {}) {
    return {name, loadClicks("clicks", table) + statements + "\nSTORE r INTO 'out';\n", query};
}

Workload onHotBag(const QString& name, const QString& block) {
    return onClicks(name, "hot", phrase("g = GROUP clicks BY uid; r = FOREACH g { %1 };", block));
}

/// Each with the name of its table, its storer and its loader.
QList<std::array<QString, 3>> otherFormats() {
    const QString csv = "org.apache.pig.piggybank.storage.CSVExcelStorage()";
    return {{"text.bz2", "PigStorage()", "PigStorage()"},
            {"csv", csv, csv},
            {"json", "JsonStorage()", "JsonLoader('uid:int, url:chararray, secs:int')"},
            {"binary", "BinStorage()", "BinStorage()"}};
}

Result<void> writeTable(const QString& path, int rows, const std::function<QByteArray(int)>& line) {
    QFile file(path);
    bool written = file.open(QIODevice::WriteOnly);
    for (int row = 0; written && row < rows; ++row)
        written = file.write(line(row)) > 0;
    return written && file.flush() ? Result<void>() : failure({path}, file.errorString());
}

/// A copy of a table, with quotes around its second column.
Result<void> writeGzipCsv(const QDir& folder, const QString& table) {
    QFile rows(folder.filePath(table + ".tsv"));
    if (!rows.open(QIODevice::ReadOnly))
        return failure({rows.fileName()}, rows.errorString());
    storage::Packer packer(storage::Compression::Gzip);
    values::Buffer packed;
    while (!rows.atEnd()) {
        QByteArrayList fields = rows.readLine().chopped(1).split('\t');
        fields[1] = '"' + fields[1] + '"';
        packer.pack(values::bytesOf(fields.join(',') + '\n'), packed);
    }
    packer.finish(packed);
    return writeFile(folder.filePath(table + ".csv.gz"), {packed.data(), std::ssize(packed.view())});
}

} // namespace

Workload gzipCsvJoinWorkload() {
    Workload join = joinWorkload();
    return {"gzip-csv-join",
            join.script.replace(".tsv'", ".csv.gz' USING org.apache.pig.piggybank.storage.CSVExcelStorage()"),
            join.query.replace(".tsv', delim = '\t'", ".csv.gz', delim = ',', quote = '\"'")};
}

Workload joinWorkload() {
    return joinWith("join", "web");
}

Workload hotKeyJoinWorkload() {
    return joinWith("hot-key-join", "hot");
}

Workload unionGroupWorkload() {
    return {"union-group",
            loadClicks("web", "web") + loadClicks("mobile", "mobile") +
                "u = UNION web, mobile;\ng = GROUP u BY url;\n"
                "c = FOREACH g GENERATE group, COUNT(u), SUM(u.secs);\nSTORE c INTO 'out';\n",
            phrase("SELECT url, count(uid), sum(secs) FROM (FROM %1 UNION ALL FROM %2) GROUP BY url",
                   readTable("web"), readTable("mobile"))};
}

Workload orderWorkload() {
    return onClicks("order", "web", "r = ORDER clicks BY uid;",
                    phrase("FROM %1 ORDER BY uid", readTable("web")));
}

Workload distinctWorkload() {
    return onClicks("distinct", "web", "r = DISTINCT clicks;", "SELECT DISTINCT * FROM " + readTable("web"));
}

Workload distinctUsersWorkload() {
    return onClicks("distinct-users", "web", "ids = FOREACH clicks GENERATE uid; r = DISTINCT ids;",
                    "SELECT DISTINCT uid FROM " + readTable("web"));
}

QList<Workload> growthWorkloads() {
    const QString piggybank = "org.apache.pig.piggybank.evaluation.";
    QList<Workload> workloads = {
        onClicks("hot-key-rank", "hot", "r = RANK clicks BY uid;"),
        onClicks("hot-key-stored-group", "hot", "r = GROUP clicks BY uid;"),
        onHotBag("hot-key-nested",
                 "o = ORDER clicks BY secs; d = DISTINCT clicks; GENERATE FLATTEN(o), SIZE(d);"),
        onHotBag("hot-key-over",
                 phrase("GENERATE FLATTEN(%1Stitch(clicks, %1Over(clicks.secs, 'sum(int)')));", piggybank)),
        onHotBag("hot-key-datafu",
                 "GENERATE FLATTEN(datafu.pig.bags.Enumerate(datafu.pig.bags.CountEach(clicks)));"),
        onClicks("cross", "hot",
                 "few = LOAD 'few.tsv' AS (n:int); two = FILTER few BY n < 2; r = CROSS clicks, two;"),
    };
    for (const auto& [table, storer, loader] : otherFormats()) {
        workloads << Workload{
            "order-" + table,
            phrase("clicks = LOAD 'formats/%1' USING %2 AS (uid:int, url:chararray, secs:int);\n"
                   "r = ORDER clicks BY uid;\nSTORE r INTO 'out' USING %3;\n",
                   table, loader, storer)};
    }
    return workloads;
}

Workload formatsWorkload() {
    QString script = loadClicks("clicks", "web");
    for (const auto& [table, storer, loader] : otherFormats())
        script += phrase("STORE clicks INTO '%1' USING %2;\n", table, storer);
    return {"formats", script};
}

Workload joinChainWorkload(int joins) {
    QString script = "a0 = LOAD 'few.tsv' AS (k:int);\n";
    for (int join = 1; join <= joins; ++join) {
        script += phrase("b%1 = LOAD 'few.tsv' AS (k:int); j%1 = JOIN a%2 BY k, b%1 BY k; a%1 = FOREACH j%1 "
                         "GENERATE $0 AS k;\n",
                         join, join - 1);
    }
    return {phrase("%1-joins", joins), script + phrase("STORE a%1 INTO 'out';\n", joins)};
}

Result<void> writeTables(const QDir& folder, double scale) {
    const int clicks = qRound(1'000'000 * scale);
    const int users = std::max(qRound(100'000 * scale), 2);
    QRandomGenerator random(7);
    const auto clickTable = [&](const char* name, double shareOfHotUser) {
        return writeTable(folder.filePath(name), clicks, [&](int) {
            const int user = random.generateDouble() < shareOfHotUser ? 1 : random.bounded(users);
            const int page = random.bounded(5000);
            return QByteArray::number(user) + "\t/page/" + QByteArray::number(page) + '\t' +
                   QByteArray::number(random.bounded(600)) + '\n';
        });
    };
    return writeTable(folder.filePath("users.tsv"), users,
                      [](int user) { return phrase("%1\tuser%1\n", user).toUtf8(); })
        .and_then([&] {
            return writeTable(folder.filePath("few.tsv"), 20,
                              [](int row) { return QByteArray::number(row) + '\n'; });
        })
        .and_then([&] { return clickTable("web.tsv", 0); })
        .and_then([&] { return clickTable("mobile.tsv", 0); })
        .and_then([&] { return clickTable("hot.tsv", 0.9); })
        .and_then([&] { return writeGzipCsv(folder, "users"); })
        .and_then([&] { return writeGzipCsv(folder, "web"); });
}

} // namespace pigscope::bench
