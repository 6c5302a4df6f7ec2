#pragma once

#include "core/advice/script_text.h"
#include "core/values/schema.h"

namespace pigscope {

/// `alias = JOIN a BY x, b BY y` or the same with COGROUP, as it is written.
class WrittenJoin {
public:
    /// Nothing for any other statement, and for a join whose method gives the order a meaning.
    static std::optional<WrittenJoin> in(QStringView text, const WrittenStatement& statement);

    [[nodiscard]] QString alias() const { return m_statement.lexemes.first().text.toString(); }
    [[nodiscard]] QString verb() const { return m_statement.lexemes[2].text.toString().toUpper(); }
    [[nodiscard]] qsizetype inputCount() const { return m_inputs.size(); }
    [[nodiscard]] qsizetype end() const { return m_statement.end; }

    /// The other inputs keep their order, and comments and line breaks their places.
    [[nodiscard]] QList<Replacement> movingLast(qsizetype input) const;

    /// Whether every later use is a FOREACH that picks columns by name, to which their order is nothing.
    [[nodiscard]] bool isReadByNameOnly() const;

    /// A FOREACH after the statement that turns its new columns back into the old. Nothing if it cannot tell
    /// which is which.
    [[nodiscard]] std::optional<Replacement> restoring(const Schema& old, const Schema& reordered) const;

private:
    WrittenJoin(QStringView text, WrittenStatement statement)
        : m_text(text), m_statement(std::move(statement)) {}

    QStringView m_text;
    WrittenStatement m_statement;
    /// Each with its own text.
    QList<Replacement> m_inputs;
};

} // namespace pigscope
