#pragma once

#include <QStringList>

namespace pigscope {

/// The most frequent keys of a join's inputs, counted in a sample of the data.
struct KeyHistogram {
    struct Input {
        qint64 rowsRead = 0;
        /// How much of the files behind it was read, from 0 to 1.
        double share = 1;
    };
    struct Key {
        QString text;
        /// For each input. Scaled up to the whole file where only a share was read.
        QList<qint64> rows;

        /// What a join holds for this key while it streams one input.
        [[nodiscard]] qint64 rowsHeld(int streamed) const;
    };

    QList<Input> inputs;
    /// Whichever input streams, the keys for which the most is held are among these.
    QList<Key> keys;

    [[nodiscard]] qint64 mostRowsHeld(int streamed) const;
    /// One line for each input, with its hottest keys and what streaming it would hold.
    [[nodiscard]] QStringList describe(const QStringList& inputNames) const;
};

} // namespace pigscope
