// The first line of an input names its format, and the rest is the file. So an edit stays with its reader.

#include "core/base/text_file.h"
#include "core/formats/plan_text_writer.h"
#include "core/storage/schema_file.h"
#include "tests/fuzz/inputs.h"
#include "tests/fuzz/targets.h"
#include "tests/fuzz/uses.h"

#include <QDir>
#include <QRegularExpression>

#include <map>

namespace pigscope::fuzz {
namespace {

struct DataFormat {
    QByteArray name;
    /// It loads `data`.
    QString script;
    /// The seeds among the files of tests/cases.
    QStringList patterns;
    /// A side file lies beside rows that never change.
    QString fileName = "rows";

    [[nodiscard]] bool takesColumnsFromFile() const {
        return fileName == storage::schemaFileName || script.contains("LOAD 'data' USING BinStorage();");
    }
};

QString copying(const QString& loader, const QString& storer) {
    return QString("a = LOAD 'data' USING %1; STORE a INTO 'out' USING %2;")
        .arg(loader, storer)
        .replace("piggybank.", "org.apache.pig.piggybank.storage.");
}

QList<DataFormat> makeFormats() {
    const QString columns = " AS (id:int, name:chararray, price:double, note)";
    const QString json = "JsonLoader('id:int, name:chararray, on:boolean, watts:double, seen:long, spot:(room, "
                         "floor:float), tags:{(tag:chararray)}, extra:map[], at:datetime, whole:biginteger, "
                         "exact:bigdecimal')";
    const QString nestedJson =
        "JsonLoader('id:long, b:{(t:(x:int, m:map[int]), c:{(y:float)})}, m:map[(p:int)]')";
    QList<DataFormat> formats = {
        {"tabs",
         copying("PigStorage('\\t', '-tagFile')" + columns, "PigStorage(',', '-schema')"),
         {"dirty.tsv", "ragged.csv"}},
        {"lines", copying("TextLoader()", "PigStorage()"), {"mixed-lines.txt"}},
        {"csv", copying("piggybank.CSVExcelStorage()" + columns, "JsonStorage()"), {"*.csv"}},
        {"csv-header",
         copying("piggybank.CSVExcelStorage(',', 'NO_MULTILINE', 'UNIX', 'SKIP_INPUT_HEADER')" + columns,
                 "piggybank.CSVExcelStorage(',', 'NO_MULTILINE', 'UNIX', 'WRITE_OUTPUT_HEADER')"),
         {"*.csv"}},
        {"csv-multiline",
         copying("piggybank.CSVExcelStorage(',', 'YES_MULTILINE', 'UNIX', 'SKIP_INPUT_HEADER')",
                 "piggybank.CSVExcelStorage(';', 'YES_MULTILINE', 'WINDOWS')"),
         {"*.csv"}},
        {"csv-simple", copying("piggybank.CSVLoader()", "piggybank.MultiStorage('out', '0')"), {"*.csv"}},
        {"json", copying(json, "JsonStorage()"), {"devices.json", "readings.json", "odd.json"}},
        {"json-nested", copying(nestedJson, "BinStorage()"), {"nest.json", "readings.json"}},
        {"binary", copying("BinStorage()", "BinStorage()"), {"*.bin"}},
        {"binary-as-text", copying("BinStorage()", "PigStorage()"), {"*.bin"}},
        {"gzip", copying("PigStorage()", "PigStorage()"), {"*.gz"}, "rows.gz"},
        {"bzip2", copying("TextLoader()", "PigStorage()"), {"*.bz2"}, "rows.bz2"},
        {"deflate", copying("piggybank.CSVLoader()", "PigStorage()"), {}, "rows.deflate"},
        {"schema",
         copying("PigStorage()", "JsonStorage()"),
         {storage::schemaFileName},
         storage::schemaFileName},
        {"schema-of-json",
         copying("JsonLoader()", "PigStorage(',', '-schema')"),
         {storage::schemaFileName},
         storage::schemaFileName},
    };
    for (const QByteArray& script : slicesOf(filesIn({"tests/fuzz"}, {"values.pig"}).first()))
        formats.append({"values-" + QByteArray::number(formats.size()), script, {"values.tsv"}});
    return formats;
}

const QList<DataFormat>& dataFormats() {
    static const QList<DataFormat> formats = makeFormats();
    return formats;
}

/// Only a format that takes its columns from the file is compiled for each input.
std::optional<Plan> planOf(const DataFormat& format, Engine engine, const QString& file) {
    static std::map<std::pair<QByteArray, Engine>, Plan> plans;
    const std::pair key(format.name, engine);
    if (plans.contains(key))
        return plans.at(key);
    const Result<Inspection> inspection =
        inspect({"data.pig", format.script}, {.engine = engine, .data = {.replacements = {{"data", file}}}});
    if (format.takesColumnsFromFile())
        return inspection ? std::optional(inspection->traces.first().result()) : std::nullopt;
    if (!inspection)
        qFatal("%s", qPrintable(inspection.error().toString()));
    return plans[key] = inspection->traces.first().result();
}

using DataUse = void (*)(const Plan& plan, const QString& file);

Use loaded(DataUse use, Engine engine) {
    return [use, engine](const QByteArray& bytes) {
        const qsizetype end = bytes.indexOf('\n');
        const auto format = std::ranges::find(dataFormats(), bytes.left(end), &DataFormat::name);
        if (format == dataFormats().end())
            return;
        QString file = scratchFile(format->name + '/' + format->fileName, bytes.mid(end + 1));
        if (format->fileName == storage::schemaFileName) {
            file =
                scratchFile(format->name + "/rows",
                            format->name == "schema" ? "1\t(2,b)\t{(0.5)}\t[k#v]\ttrue\n"
                                                     : R"({"a":1,"t":{"x":2},"b":[{"y":0.5}],"m":{"k":"v"}})");
        }
        if (const std::optional<Plan> plan = planOf(*format, engine, file))
            use(*plan, file);
    };
}

void readWhole(const Plan& plan, const QString& file) {
    std::ignore = runOnFile(plan, file);
}

void readSample(const Plan& plan, const QString& file) {
    std::ignore = runOnFile(plan, file, {.sampleBytes = 100, .countsKeys = true});
}

void store(const Plan& plan, const QString& file) {
    const QString folder = scratchPath("stored");
    std::ignore = runOnFile(plan, file, {.outputFolder = folder});
    QDir(folder).removeRecursively();
}

/// Of two repeats of a header in a row, Pig skips only the first. So its own rows then depend on the splits.
bool repeatsHeaderTwice(const Plan& plan, const QString& file) {
    static const QRegularExpression lineEnd("\r\n|\r|\n");
    const QStringList lines = readTextFile(file).value_or(SourceText()).text.split(lineEnd);
    const auto areHeaders = [&](const QString& one, const QString& next) {
        return one == lines.first() && next == one;
    };
    return std::adjacent_find(lines.begin() + 1, lines.end(), areHeaders) != lines.end() &&
           writePlanText(plan).contains("SKIP_INPUT_HEADER");
}

/// Wherever a file is cut into splits, and however little memory there is, each row comes once.
void readInSplits(const Plan& plan, const QString& file) {
    const Result<RunResult> whole = runOnFile(plan, file);
    const Result<RunResult> cut =
        runOnFile(plan, file, {.memoryBytes = 1024, .splitBytes = QFileInfo(file).size() / 3 + 1});
    if (whole && cut && whole->outputs.first().rowCount != cut->outputs.first().rowCount &&
        !repeatsHeaderTwice(plan, file))
        qFatal("%lld rows, but %lld in splits", whole->outputs.first().rowCount, cut->outputs.first().rowCount);
}

QList<QByteArray> dataSeeds() {
    constexpr qsizetype longest = 1'500;
    // What `qCompress` gives is zlib's own stream, after four bytes of length.
    QList<QByteArray> seeds = {"deflate\n" + qCompress(QByteArray("1,\"a\"\n2,b\n").repeated(9)).mid(4)};
    for (const DataFormat& format : dataFormats()) {
        if (format.patterns.isEmpty())
            continue;
        for (const QByteArray& file : spreadOver(filesIn({"tests/cases", "tests/fuzz"}, format.patterns), 3))
            seeds << format.name + '\n' + file.left(longest);
    }
    return seeds;
}

} // namespace

Target dataTarget() {
    return {"data",
            {loaded(readWhole, Engine::MapReduce), loaded(readWhole, Engine::Tez),
             loaded(readSample, Engine::Tez), loaded(store, Engine::MapReduce),
             loaded(readInSplits, Engine::MapReduce)},
            dataSeeds};
}

} // namespace pigscope::fuzz
