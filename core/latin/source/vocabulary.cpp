#include "core/latin/source/vocabulary.h"

#include <QMap>
#include <QSet>

namespace pigscope::latin {
namespace {

const QMap<QString, Verb>& verbs() {
    static const QMap<QString, Verb> table = {
        {"LOAD", Verb::Load},     {"STORE", Verb::Store},       {"DUMP", Verb::Dump},
        {"FILTER", Verb::Filter}, {"FOREACH", Verb::ForEach},   {"GROUP", Verb::Group},
        {"COGROUP", Verb::Group}, {"JOIN", Verb::Join},         {"CROSS", Verb::Cross},
        {"UNION", Verb::Union},   {"SPLIT", Verb::Split},       {"DISTINCT", Verb::Distinct},
        {"ORDER", Verb::Order},   {"LIMIT", Verb::Limit},       {"SAMPLE", Verb::Sample},
        {"RANK", Verb::Rank},     {"STREAM", Verb::Stream},     {"CUBE", Verb::Cube},
        {"ASSERT", Verb::Assert}, {"NATIVE", Verb::Native},     {"MAPREDUCE", Verb::Native},
        {"DEFINE", Verb::Define}, {"DESCRIBE", Verb::Describe},
    };
    return table;
}

/// Pig's words are the same in any letter case.
class Words {
public:
    explicit Words(const QString& spaced) {
        for (const QString& word : spaced.toLower().split(' '))
            m_words << word;
    }
    [[nodiscard]] bool contains(QStringView word) const { return m_words.contains(word.toString().toLower()); }

private:
    QSet<QString> m_words;
};

} // namespace

std::optional<Verb> verbNamed(QStringView word) {
    const auto found = verbs().find(word.toString().toUpper());
    return found == verbs().end() ? std::nullopt : std::optional(*found);
}

bool isVerb(QStringView word) {
    return verbNamed(word).has_value();
}

QStringList verbNames() {
    return verbs().keys();
}

bool isGruntCommand(QStringView word) {
    static const Words commands(
        "aliases cat cd clear copyFromLocal copyToLocal cp describe exec explain fs help "
        "history illustrate kill ls mkdir mv pwd quit register rm rmf run sh sql");
    return commands.contains(word);
}

bool isKeyword(QStringView word) {
    static const Words keywords(
        verbNames().join(' ') +
        " all and as asc by cache case dense desc else end explain false flatten full generate if illustrate "
        "import "
        "in inner input into is left matches not null onschema or otherwise outer output parallel partition "
        "register "
        "returns right rollup set ship stderr stdin stdout then through true using void when");
    return keywords.contains(word);
}

bool isReserved(QStringView word) {
    static const Words free("cube describe dump else end explain illustrate in rank set then when");
    static const Words operators("eq gt gte invoke lt lte neq");
    return (isKeyword(word) || typeKeyword(word) || operators.contains(word)) && !free.contains(word);
}

std::optional<DataType> typeKeyword(QStringView word) {
    const std::optional<DataType> type = dataTypeNamed(word);
    return type == DataType::Unknown || type == DataType::Null || type == DataType::Byte ? std::nullopt : type;
}

} // namespace pigscope::latin
