#pragma once

#include <QHashFunctions>
#include <QString>

namespace pigscope {

/// A name such as `scope-42`. The tag keeps the ids of stages and of operators apart.
template <typename Tag>
class Id {
public:
    Id() = default;
    explicit Id(QString text) : m_hash(text.isEmpty() ? 0 : qHash(text)), m_text(std::move(text)) {}

    [[nodiscard]] const QString& text() const { return m_text; }
    [[nodiscard]] bool isEmpty() const { return m_text.isEmpty(); }

    /// Pig draws these from one counter, so they tell what was made before what. 0 if there is none.
    [[nodiscard]] qint64 number() const {
        return QStringView(m_text).sliced(m_text.lastIndexOf('-') + 1).toUInt();
    }

    friend bool operator==(const Id&, const Id&) = default;
    friend size_t qHash(const Id& id, size_t seed = 0) { return qHash(id.m_hash, seed); }
    friend QString toText(const Id& id) { return id.m_text; }

private:
    /// Kept, since plans look ids up all the time. Being first, it also settles most comparisons.
    size_t m_hash = 0;
    QString m_text;
};

using StageId = Id<struct StageTag>;
using OperatorId = Id<struct OperatorTag>;

/// Hands out ids that are new to a plan.
class IdSource {
public:
    StageId nextStage() { return StageId(next()); }
    OperatorId nextOperator() { return OperatorId(next()); }

    template <typename Tag>
    void skipPast(const Id<Tag>& id) {
        m_next = std::max(m_next, id.number() + 1);
    }

private:
    QString next() { return "scope-" + QString::number(m_next++); }

    qint64 m_next = 0;
};

} // namespace pigscope
