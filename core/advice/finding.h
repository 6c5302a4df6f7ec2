#pragma once

#include "core/advice/edits/written_statement.h"
#include "core/exec/counters.h"
#include "core/plan/evidence.h"

/// What is wrong with a job, and what to type. `pigscope::Finding` is another thing: one criterion's result.
namespace pigscope::advice {

/// From the least to the worst.
enum class Severity { Note, Warning, Error };
/// What a finding rests on: the plan alone, a run on the user's files, or the counters of a real run.
enum class Basis { Script, Data, Log };
/// The rows on which both scripts were run and compared.
enum class Verified { No, Example, Data };

using pigscope::toText;
/// The ids that reports use: `warning`, `script`, `example`.
QString toText(Severity severity);
QString toText(Basis basis);
QString toText(Verified verified);

/// An edit that compiles, removes its finding, and keeps the rows on any data.
struct Fix {
    /// "Put clicks last".
    QString summary;
    /// What else changes, if anything does.
    QString caution;
    QList<Replacement> edits;
    /// The whole new script.
    QString script;
    Verified verified = Verified::No;
    /// "Same 412 rows on ./sample.", or why the scripts could not be compared.
    QString verdict;

    /// The totals of both runs. Made-up rows give none.
    struct Effect {
        Work before;
        Work after;
        /// The figure that the fix is about, if it fell. A peak is that of the statement's own stage.
        const Metric* metric = nullptr;
        qint64 from = 0;
        qint64 to = 0;
    };
    std::optional<Effect> effect;

    /// It raises the figure that it is about, as a skewed join holds the rows that a plain one streamed.
    [[nodiscard]] bool isTrade() const { return effect && effect->to > effect->from; }
};

struct Rule;

/// One problem, at one line.
struct Finding {
    const Rule* rule = nullptr;
    Severity severity = Severity::Warning;
    Basis basis = Basis::Script;
    /// The statement, or where there is no script the line of the log or the plan.
    SourceLocation source;
    QString alias;
    /// "Join j holds 899,791 rows of clicks for uid 1".
    QString title;
    /// Why that is so, and why it matters.
    QString reason;
    /// What to change, in words. A report shows it where there is no `fix`.
    QString remedy;
    std::optional<Fix> fix;
    /// Where to point in the final plan.
    QList<Evidence> evidence;
    /// The keys that it is about, with their rows in each of the `inputs`.
    QList<HotKey> keys;
    QStringList inputs;

    /// An error or a warning with a verified fix, which a repair makes.
    [[nodiscard]] bool canBeMended() const {
        return severity != Severity::Note && fix && fix->verified != Verified::No && !fix->isTrade();
    }
};

} // namespace pigscope::advice
