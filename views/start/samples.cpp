#include "views/start/samples.h"

#include "core/base/text_file.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace pigscope {

QList<SampleGroup> sampleGroups() {
    const QString catalog = readTextFile(":/samples/catalog.json").value().text;
    QList<SampleGroup> groups;
    for (const auto entry : QJsonDocument::fromJson(catalog.toUtf8()).array()) {
        const QJsonObject group = entry.toObject();
        groups << SampleGroup{group["title"].toString(), {}};
        for (const auto item : group["samples"].toArray()) {
            const QJsonObject sample = item.toObject();
            const QString verdict = sample["verdict"].toString();
            groups.last().samples << Sample{":/samples/" + sample["file"].toString(),
                                            sample["title"].toString(), sample["shows"].toString(),
                                            verdict == "applied"   ? Tone::Holds
                                            : verdict == "blocked" ? Tone::Blocking
                                                                   : Tone::Unknown};
        }
    }
    return groups;
}

} // namespace pigscope
