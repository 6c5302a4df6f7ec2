#pragma once

#include "core/plan/plan.h"

/// The one answer to "what does this Package hold in memory?", for every report and picture.
namespace pigscope {

enum class Holding {
    /// Partial results in place of rows.
    Combined,
    /// One row at a time.
    Streamed,
    InBatches,
    /// All the rows of a key at once.
    Whole,
    /// Whole or in batches: the input does not say.
    Unknown,
};

/// `combined`, `streamed`, `in batches`, `whole` or `unknown`.
QString toText(Holding holding);

struct HeldInput {
    QString name;
    Holding holding = Holding::Whole;

    /// "streams web", "holds users whole".
    [[nodiscard]] QString text() const;
};

struct Holdings {
    /// It lives as long as the stage.
    const Operator* package = nullptr;
    /// The statement, as the user knows it.
    QString subject;
    /// In the order of the bags.
    QList<HeldInput> inputs;
    /// Why, in a sentence or two.
    QString reason;
};

/// Nothing for a stage without a Package.
std::optional<Holdings> holdingsOf(const Plan& plan, const Stage& stage);

} // namespace pigscope
