#pragma once

#include "core/facts/fact.h"
#include "core/passes/decision.h"

#include <QMap>

namespace pigscope {

/// Which input a join streams.
struct StreamChoice {
    enum class Kind {
        /// The last, as in Pig. A plan that was saved streaming another keeps to that one.
        Default,
        /// The rule's original design.
        First,
        Last,
        Alias,
        /// The input that leaves the least to hold, by the keys in a sample of the data.
        Auto,
    };
    Kind kind = Kind::Default;
    QString alias;

    friend bool operator==(const StreamChoice&, const StreamChoice&) = default;
};

/// Counts the keys that reach a stage's Package. The executor provides one, as passes read no data.
using KeySampler = std::function<Result<KeyHistogram>(const Plan&, const StageId&)>;

struct PassOptions {
    /// Exactly these stage passes, in pipeline order. Unset, it is the passes that suit the plan.
    std::optional<QList<const Pass*>> passes;
    /// Extensions to run as well as the usual passes.
    QList<const Pass*> switchedOn;
    /// These stay in the trace, as skipped.
    QList<const Pass*> switchedOff;
    StreamChoice stream;
    /// The input that a join streams in spite of `stream`, by the aliases of both: ids change with each
    /// compile.
    QMap<QString, QString> streamedInputs;
    /// What the user knows and the input omits.
    QList<Fact> facts;
    /// Start from the plan as it was before the rewrites that Pig already made.
    bool reconstruct = false;
    /// Criteria whose failure is ignored.
    QList<const Criterion*> forced;
    /// Pig's properties, as `-D` and SET give them.
    QMap<QString, QString> properties;
    /// Logical rules that are off, as `-t` names them.
    QStringList rulesOff;
    /// For `StreamChoice::Kind::Auto`.
    KeySampler sampleKeys;
};

enum class Availability {
    Never,
    Default,
    /// An extension: Pig does not do it, and Pigscope only when asked by name.
    OnRequest,
};

enum class OnPlanText {
    /// Plan text does not say enough for it.
    Skipped,
    /// Pig runs it as a rewrite, so `--reconstruct` always takes it back.
    Rewrite,
    /// Pig compiles straight to its result, so it is taken back only in order to be shown.
    BuiltIn,
};

struct PassInfo {
    QString id;
    QString title;
    /// What it does, in a sentence.
    QString summary;
    Availability onMapReduce = Availability::Never;
    Availability onTez = Availability::Never;
    OnPlanText onPlanText = OnPlanText::Skipped;
    /// It rewrites a script's logical plan, before there are stages.
    bool isLogical = false;

    [[nodiscard]] Availability on(Engine engine) const { return engine == Engine::Tez ? onTez : onMapReduce; }
};

/// One part of a rewrite, for showing it slowly.
struct Move {
    /// "Clone".
    QString name;
    /// A line about this plan.
    QString caption;
    /// The plan after the move. It can be drawn and printed, but only the last move's is sure to verify.
    Plan plan;
    QList<Evidence> evidence;
};

/// A rewrite rule. Deciding changes nothing, and applying decides nothing.
class Pass {
public:
    explicit Pass(PassInfo info) : m_info(std::move(info)) {}
    Q_DISABLE_COPY_MOVE(Pass)
    virtual ~Pass() = default;

    [[nodiscard]] const PassInfo& info() const { return m_info; }
    [[nodiscard]] virtual QList<const Criterion*> criteria() const = 0;

    /// The stages to decide on, in order. Each is decided in the plan that the one before left.
    [[nodiscard]] virtual QList<StageId> targets(const Plan& plan) const = 0;
    [[nodiscard]] virtual Decision decide(const Plan& plan, const StageId& target,
                                          const PassOptions& options) const = 0;
    [[nodiscard]] virtual Plan apply(Plan plan, const Decision& decision) const = 0;
    /// How many operators `apply` would add by copying, so that the driver can refuse before it does.
    [[nodiscard]] virtual qsizetype growth(const Plan&, const Decision&) const { return 0; }
    /// The same rewrite in its parts, if it has any. The last leaves the very plan that `apply` gives.
    [[nodiscard]] virtual QList<Move> moves(const Plan&, const Decision&) const { return {}; }

    /// Rewrites that the plan shows to have been made, and that left no target behind.
    [[nodiscard]] virtual QList<Decision> pastDecisions(const Plan&) const { return {}; }
    /// The plan before this rule's rewrites, or why it cannot be rebuilt.
    [[nodiscard]] virtual Result<Plan> undo(Plan plan) const { return plan; }
    /// Why the options turn the pass off, if they do.
    [[nodiscard]] virtual std::optional<QString> switchedOff(const PassOptions&, Engine) const {
        return std::nullopt;
    }
    /// Refuses an option that cannot mean anything for this plan.
    [[nodiscard]] virtual Result<void> checkOptions(const Plan&, const PassOptions&) const { return {}; }

private:
    PassInfo m_info;
};

} // namespace pigscope
