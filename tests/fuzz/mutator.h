#pragma once

#include <QJsonValue>
#include <QList>

#include <random>

namespace pigscope::fuzz {

/// Nearly any changed byte is a syntax error. These edits keep the form of an input, and so get past its
/// parser.
class Mutator {
public:
    explicit Mutator(unsigned seed) : m_random(seed) {}

    qsizetype below(qsizetype count);

    /// `donor` is another input, which new parts are taken from.
    QString changeText(const QString& text, const QString& donor);
    /// The JSON stays well-formed. Nothing if the input does not end in an object.
    std::optional<QByteArray> changeJson(const QByteArray& bytes, const QByteArray& donor);

private:
    struct Place;

    QString changeLines(const QString& text, const QString& donor);
    QString changePiece(QString text, const QString& donor);
    QJsonValue changed(const Place& place, const QList<Place>& others);
    QJsonValue changedArray(QJsonArray items, const QJsonValue& like);
    QJsonValue changedObject(QJsonObject members, const QJsonValue& like);

    std::minstd_rand m_random;
};

} // namespace pigscope::fuzz
