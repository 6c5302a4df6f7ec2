#pragma once

#include "core/latin/source/sources.h"

namespace pigscope::latin {

/// A file or a macro's body with its parameters put in, and the way back to where each part was written.
class Passage {
public:
    struct Piece {
        /// Where it begins in the passage, and in the file.
        qsizetype start = 0;
        qsizetype origin = 0;
        /// It stands for other text, so all of it is laid at its origin.
        bool isReplacement = false;
        /// The parameters in it that had no value, and stayed as they were written.
        QStringList missing;
    };

    explicit Passage(const Place& start) : m_start(start) {}

    void copy(QStringView text, qsizetype origin);
    void replace(QStringView text, qsizetype origin, const QStringList& missing);

    [[nodiscard]] const QString& text() const { return m_text; }
    [[nodiscard]] const Piece& pieceAt(qsizetype offset) const;
    [[nodiscard]] Place placeAt(qsizetype offset) const;

private:
    Place m_start;
    QString m_text;
    QList<Piece> m_pieces;
};

} // namespace pigscope::latin
