// A union on Tez: rows dealt to a vertex of its own, or written by the members through a vertex group.

#include "core/base/wording.h"
#include "core/film/reels.h"
#include "core/plan/inputs.h"
#include "core/plan/vertex_groups.h"

namespace pigscope::film {
namespace {

/// Of the relation that the member sends, or else of its first LOAD.
QString memberName(const Plan& plan, const StageId& member, const StageId& receiver) {
    for (const Sender& sender : sendersTo(plan, receiver)) {
        if (sender.stage == member)
            return oneLine(aliasesOf(plan, sender).first(), 24);
    }
    return member.text();
}

/// Whether the rows that the vertex gets are the very rows that it stores or sends.
bool onlyPassesOn(const Stage& vertex) {
    const QList<const Operator*> operators = operatorsOf(vertex);
    return operators.size() == 2 && !operators.last()->hasBranches();
}

Reel castUnion(const Footage& footage, const Take& plain) {
    const ShuffleTrace& trace = footage.trace();
    const bool isStored = trace.route == ShuffleTrace::Route::Stored;
    Reel reel{.title = footage.take.title, .handling = footage.take.handling};
    const QList<StageId> members =
        verticesOf(plain.plan, unionInputOf(plain.plan.stage(plain.stage))->readsFrom).mid(0, mostMembers);
    for (const StageId& member : members)
        reel.sources << memberName(plain.plan, member, plain.stage);
    for (int lane = 0; !isStored && lane < trace.partitions; ++lane)
        reel.lanes << phrase(reel.handling == Handling::UnionVertex ? "Task %1" : "Next vertex, task %1", lane);
    for (const TracedRow& row : trace.rows) {
        if (!members.contains(row.from))
            continue;
        if (isStored && !reel.lanes.contains(row.partFile))
            reel.lanes << row.partFile;
        reel.chips << Chip{.input = static_cast<int>(members.indexOf(row.from)),
                           .lane = isStored ? static_cast<int>(reel.lanes.indexOf(row.partFile))
                                            : row.partition.value_or(0),
                           .value = fieldsText(row.cells),
                           .cells = row.cells};
    }
    return reel;
}

QString sendingSentence(const Reel& reel, const Chip& chip, ShuffleTrace::Route route) {
    const QString& member = reel.sources[chip.input];
    if (reel.handling == Handling::UnionVertex)
        return phrase("With no key and no sort, %1 deals its rows out in turn: %2 goes to task %3.", member,
                      nameOf(chip), chip.lane);
    if (route == ShuffleTrace::Route::Stored)
        return phrase("%1 goes straight into a part file that %2 writes, in the folder that the members share.",
                      capitalized(nameOf(chip)), member);
    return phrase("%1 goes straight to task %2 of the next vertex, which sees the members as one input.",
                  capitalized(nameOf(chip)), chip.lane);
}

void tellWriting(Reel& reel, const Stage& vertex) {
    BeatWriter beats(reel);
    if (!onlyPassesOn(vertex)) {
        beats.add(
            ShufflePhase::Reduce, FirstCall,
            "Each task reads its rows back, runs the steps that follow the union, and passes the result on.");
        return;
    }
    const QString verb =
        vertex.body.first().is<ops::Store>() ? "writes them to its part file" : "sends them on";
    for (int lane = 0; lane < reel.lanes.size(); ++lane) {
        Beat& beat = beats.add(ShufflePhase::Reduce, FirstCall,
                               phrase("Task %1 reads its rows back, and %2 unchanged.", lane, verb));
        for (const int chip : std::as_const(beat.lanes[lane]))
            reel.rows << OutRow{.lane = lane, .cells = reel.chips[chip].cells, .madeFrom = {chip}};
        beat.taken << beat.lanes[lane];
        beat.freshRows = static_cast<int>(reel.rows.size()) - beat.rowsOut;
        beat.rowsOut = static_cast<int>(reel.rows.size());
    }
}

} // namespace

Reel unionReel(const Footage& footage, const Take& plain) {
    Reel reel = castUnion(footage, plain);
    const bool hasVertex = reel.handling == Handling::UnionVertex;
    BeatWriter beats(reel);
    Beat& first =
        beats.add(ShufflePhase::Map, Reading,
                  phrase(hasVertex || onlyPassesOn(plain.plan.stage(plain.stage))
                             ? "The rows of %1 begin in the vertices that read them."
                             : "The vertices of %1 have run the steps that follow the union themselves.",
                         listed(reel.sources)));
    first.lanes.resize(reel.lanes.size());
    for (int chip = 0; chip < reel.chips.size(); ++chip)
        first.lanes[reel.chips[chip].lane] << chip;
    for (int chip = 0; chip < reel.chips.size(); ++chip) {
        Beat& beat = beats.add(ShufflePhase::Partition, Sending,
                               sendingSentence(reel, reel.chips[chip], footage.trace().route));
        beat.arrived << chip;
        beat.lit = {chip};
        beat.gauge += hasVertex ? 1 : 0;
    }
    if (hasVertex) {
        tellWriting(reel, footage.stage());
        reel.peak = footage.run.counters.operators.value(unionInputOf(footage.stage())->id).rows;
    } else {
        beats.add(ShufflePhase::Reduce, FirstCall,
                  "Nothing is left to do: the rows are already where they belong.");
    }
    return reel;
}

} // namespace pigscope::film
