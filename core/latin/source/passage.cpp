#include "core/latin/source/passage.h"

#include <algorithm>

namespace pigscope::latin {

void Passage::copy(QStringView text, qsizetype origin) {
    m_pieces << Piece{m_text.size(), origin};
    m_text += text;
}

void Passage::replace(QStringView text, qsizetype origin, const QStringList& missing) {
    m_pieces << Piece{m_text.size(), origin, true, missing};
    m_text += text;
}

const Passage::Piece& Passage::pieceAt(qsizetype offset) const {
    return *(std::ranges::upper_bound(m_pieces, offset, {}, &Piece::start) - 1);
}

Place Passage::placeAt(qsizetype offset) const {
    const Piece& piece = pieceAt(offset);
    const qsizetype origin = piece.origin + (piece.isReplacement ? 0 : offset - piece.start);
    return {m_start.file, static_cast<int>(origin), m_start.expansion};
}

} // namespace pigscope::latin
