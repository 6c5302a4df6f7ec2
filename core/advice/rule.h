#pragma once

#include "core/advice/finding.h"

namespace pigscope::advice {

struct Workload;

/// An edit that a rule expects to be a fix. It is tried before anyone sees it.
struct Proposal {
    QString summary;
    /// In any order.
    QList<Replacement> edits;
    /// The figure that it should lower.
    qint64 Work::*improves = nullptr;
    QString caution;
    /// The old script fails, so it has no rows to compare with.
    bool mendsFailure = false;
    /// It puts a join's columns in another order, and is a fix only if nothing depends on that.
    bool movesColumns = false;
    /// It is right unless its `caution` applies, which only the author knows. It never counts as verified.
    bool needsConsent = false;
    /// With `mendsFailure`: its edits and those of the other failures, without which the script cannot be run.
    QList<Replacement> allMends;

    void askConsent(const QString& risk) {
        needsConsent = true;
        caution = (caution + ' ' + risk).trimmed();
    }
};

/// A finding before its fix has been tried. The caller fills in its `rule`.
struct Suspicion {
    Finding finding;
    /// The best first. The first that stands the trial becomes the fix.
    QList<Proposal> proposals;
    /// It is only a note unless one does.
    bool needsFix = false;
};

/// One kind of finding. Each has a file in `findings`, with its check, its words, its fix and its page.
struct Rule {
    const char* id;
    /// "A join holds its large input".
    const char* title;
    /// The worst that it gives.
    Severity severity;
    /// Its page of the rule book, in Markdown.
    const char* page;
    /// It must be quick, and runs nothing.
    QList<Suspicion> (*check)(const Workload&);
    /// The ids of the rules whose finding on the same statement has the same cause, and says it better.
    QStringList yieldsTo;
};

/// A cause comes before its consequences. Findings that weigh the same are reported in this order.
const QList<const Rule*>& allRules();
const Rule* findRule(const QString& id);

// One for each file of `findings`.
const Rule& bigReplica();
const Rule& crossThenFilter();
const Rule& failsOnData();
const Rule& heldInput();
const Rule& hotKey();
const Rule& keptUnion();
const Rule& needlessOrder();
const Rule& noCombiner();
const Rule& notAScalar();
const Rule& nullKeys();
const Rule& pigFails();
const Rule& readTwice();
const Rule& rowExplosion();
const Rule& runFailed();
const Rule& shuffledTwice();
const Rule& slowReducer();
const Rule& smallTable();
const Rule& spilled();
const Rule& wholeBag();
const Rule& wrongRows();

} // namespace pigscope::advice
