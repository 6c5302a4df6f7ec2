#include "views/finding_words.h"

#include <QRegularExpression>

namespace pigscope {

FindingWords wordsFor(const Finding& finding) {
    if (finding.status != Status::Fail && finding.status != Status::Unknown)
        return {finding.criterion->title, finding.reason};
    static const QRegularExpression sentenceEnd(R"((?<=\.) (?=\p{Lu}))");
    const QStringList sentences = finding.reason.split(sentenceEnd);
    return {sentences.first(), sentences.mid(1).join(' ')};
}

} // namespace pigscope
