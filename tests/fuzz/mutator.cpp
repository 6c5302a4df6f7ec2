#include "tests/fuzz/mutator.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

namespace pigscope::fuzz {

/// A value in a document.
struct Mutator::Place {
    QJsonValue value;
    /// Its member's name. The items of an array have that of the array.
    QString key;
    /// Among all the places, of which the root is the first.
    qsizetype parent = 0;
    /// In the parent, if that is an array.
    qsizetype index = 0;

    static QList<Place> allIn(const QJsonObject& root) {
        QList<Place> places = {{root}};
        for (qsizetype at = 0; at < places.size(); ++at) {
            const Place place = places[at];
            const QJsonArray items = place.value.toArray();
            for (qsizetype item = 0; item < items.size(); ++item)
                places.append({items[item], place.key, at, item});
            const QJsonObject members = place.value.toObject();
            for (auto member = members.begin(); member != members.end(); ++member)
                places.append({member.value(), member.key(), at});
        }
        return places;
    }

    /// The root, with another value at one place.
    static QJsonObject rootWith(const QList<Place>& places, qsizetype at, QJsonValue value) {
        for (; at > 0; at = places[at].parent) {
            const QJsonValue& parent = places[places[at].parent].value;
            if (parent.isArray()) {
                QJsonArray items = parent.toArray();
                items[places[at].index] = value;
                value = items;
            } else {
                QJsonObject members = parent.toObject();
                members[places[at].key] = value;
                value = members;
            }
        }
        return value.toObject();
    }
};

qsizetype Mutator::below(qsizetype count) {
    return std::uniform_int_distribution<qsizetype>(0, count - 1)(m_random);
}

QString Mutator::changeText(const QString& text, const QString& donor) {
    return below(3) == 0 ? changeLines(text, donor) : changePiece(text, donor);
}

/// Drops, moves or copies a run of lines.
QString Mutator::changeLines(const QString& text, const QString& donor) {
    constexpr qsizetype longestRun = 12;
    QStringList lines = text.split('\n');
    const qsizetype count = below(2) == 0 ? 1 : 1 + below(longestRun);
    const qsizetype choice = below(4);
    const QStringList source = choice == 0 ? donor.split('\n') : lines;
    const qsizetype at = below(source.size());
    const QStringList run = source.mid(at, count);
    if (choice > 1)
        lines.remove(at, run.size());
    if (choice < 3)
        lines.insert(below(lines.size() + 1), run.join('\n'));
    return lines.join('\n');
}

/// Puts in place of one piece another of its kind.
QString Mutator::changePiece(QString text, const QString& donor) {
    static const QList<QRegularExpression> kinds = {
        QRegularExpression(R"(scope[-_]\d+|\b[a-z]\w*)"),
        QRegularExpression(R"(\b[A-Z]\w*)"),
        QRegularExpression(R"(\b[A-Za-z][^|\n]*(?= - )|(?<== )[^;\n]+|(?<=: )[^\n]+)"),
        QRegularExpression(R"(\([^()\n]*\))"),
        QRegularExpression(R"((?<=[\t,])[^\t,\n]*|'[^'\n]*')"),
        QRegularExpression(R"(\b\d+\b)"),
    };
    static const QStringList edges = {
        "0", "-1", "128", "65536", "2147483647", "2147483648", "9223372036854775807"};
    const qsizetype kind = below(kinds.size());
    const QRegularExpressionMatch other = kinds[kind].match(donor, below(donor.size() + 1));
    const QRegularExpressionMatch piece = kinds[kind].match(text, below(text.size() + 1));
    if (!piece.hasMatch() || !other.hasMatch())
        return changeLines(text, donor);
    const bool takesEdge = kind == kinds.size() - 1 && below(2) == 0;
    return text.replace(piece.capturedStart(), piece.capturedLength(),
                        takesEdge ? edges[below(edges.size())] : other.captured());
}

std::optional<QByteArray> Mutator::changeJson(const QByteArray& bytes, const QByteArray& donor) {
    const auto objectIn = [](const QByteArray& text) {
        return QJsonDocument::fromJson(text.mid(text.indexOf('{'))).object();
    };
    const QList<Place> places = Place::allIn(objectIn(bytes));
    if (places.size() == 1)
        return std::nullopt;
    const qsizetype at = below(places.size());
    const QJsonValue value = changed(places[at], donor == bytes ? places : Place::allIn(objectIn(donor)));
    return bytes.left(bytes.indexOf('{')) +
           QJsonDocument(Place::rootWith(places, at, value)).toJson(QJsonDocument::Compact);
}

/// Mostly by what another place of the same name has, so that an id stays an id and a kind a kind.
QJsonValue Mutator::changed(const Place& place, const QList<Place>& others) {
    static const QJsonArray odd = {
        QJsonValue(), true, false, 0, 1, 2, -1, 127, 2147483647, 1e18, 0.5, "", QJsonArray(), QJsonObject()};
    const bool goesByName = below(4) > 0;
    QList<QJsonValue> alike;
    for (const Place& other : others) {
        if (other.value.type() == place.value.type() && (!goesByName || other.key == place.key))
            alike << other.value;
    }
    if (alike.isEmpty() || below(12) == 0)
        return odd[below(odd.size())];
    QJsonValue like = alike[below(alike.size())];
    if (below(3) == 0)
        return like;
    if (place.value.isArray())
        return changedArray(place.value.toArray(), like);
    if (place.value.isObject())
        return changedObject(place.value.toObject(), like);
    if (place.value.isBool())
        return !place.value.toBool();
    if (place.value.isDouble())
        return place.value.toDouble() + static_cast<double>(below(5) - 2);
    constexpr qsizetype longestName = 20;
    return place.value.toString().size() > longestName ? changeText(place.value.toString(), like.toString())
                                                       : like;
}

QJsonValue Mutator::changedArray(QJsonArray items, const QJsonValue& like) {
    const QJsonArray source = below(2) == 0 ? items : like.toArray();
    if (!source.isEmpty() && below(3) == 0) {
        items.insert(below(items.size() + 1), source[below(source.size())]);
    } else if (!items.isEmpty()) {
        const QJsonValue taken = items.takeAt(below(items.size()));
        if (below(2) == 0)
            items.insert(below(items.size() + 1), taken);
    }
    return items;
}

QJsonValue Mutator::changedObject(QJsonObject members, const QJsonValue& like) {
    const QJsonObject other = like.toObject();
    const qsizetype choice = below(3);
    if (choice == 0 && !members.isEmpty()) {
        members.remove(members.keys().at(below(members.size())));
    } else if (choice == 1 && !other.isEmpty()) {
        const QString key = other.keys().at(below(other.size()));
        members[key] = other[key];
    } else {
        // Another kind of operator or stage, where this one stood.
        QJsonObject standIn = other;
        for (const QString key : {"id", "inputs"})
            standIn[key] = std::as_const(members)[key];
        return standIn;
    }
    return members;
}

} // namespace pigscope::fuzz
