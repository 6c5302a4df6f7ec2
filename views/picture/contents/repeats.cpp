#include "views/picture/contents/repeats.h"

#include "core/base/wording.h"
#include "core/exec/counters.h"

#include <QRegularExpression>

namespace pigscope {
namespace {

/// Two of a kind are read more easily than a fold.
constexpr qsizetype fewestFolded = 3;

using Neighbours = QList<QList<qsizetype>>;

/// Feeders first. Boxes on or below a cycle are left out.
QList<qsizetype> inFlowOrder(const Neighbours& feeders, const Neighbours& readers) {
    QList<qsizetype> waiting;
    QList<qsizetype> order;
    for (const QList<qsizetype>& own : feeders) {
        if (own.isEmpty())
            order << waiting.size();
        waiting << own.size();
    }
    for (qsizetype next = 0; next < order.size(); ++next) {
        for (const qsizetype reader : readers[order[next]]) {
            if (--waiting[reader] == 0)
                order << reader;
        }
    }
    return order;
}

/// Splits each class by the classes of its members' neighbours. A class goes by one of its members.
void refine(QList<qsizetype>& classes, const QList<qsizetype>& order, const Neighbours& neighbours) {
    QHash<QList<qsizetype>, qsizetype> known;
    for (const qsizetype box : order) {
        QList<qsizetype> key;
        for (const qsizetype neighbour : neighbours[box])
            key << classes[neighbour];
        std::ranges::sort(key);
        key << classes[box];
        classes[box] = known.value(key, box);
        known[key] = classes[box];
    }
}

struct Branch {
    QString shape;
    QList<OperatorId> operators;
};

Branch branchOf(Outline& column) {
    Branch branch;
    forEachRow(column, [&](const Row& row) {
        branch.shape +=
            phrase("%1 %2 %3 %4 %5;", static_cast<int>(row.icon), static_cast<int>(row.tone),
                   static_cast<int>(row.alert), row.isOpen ? row.key : QString(), setText(row.feeds));
        branch.operators << row.covers;
    });
    return branch;
}

void foldColumns(QList<Outline>& columns, const QSet<OperatorId>& kept) {
    QList<Branch> branches;
    QHash<QString, QList<qsizetype>> alike;
    for (Outline& column : columns) {
        Branch branch = branchOf(column);
        if (std::ranges::any_of(branch.operators, [&](const OperatorId& op) { return kept.contains(op); }))
            branch.shape = toText(branches.size());
        alike[branch.shape] << branches.size();
        branches << branch;
    }
    QList<Outline> shown;
    for (qsizetype index = 0; index < columns.size(); ++index) {
        const QList<qsizetype>& group = alike[branches[index].shape];
        if (group.size() < fewestFolded) {
            shown << columns[index];
        } else if (group.first() == index) {
            Row fold{RowStyle::Fold, "fold " + branches[index].operators.value(0).text(),
                     "First of " + quantityText(group.size()) + " alike"};
            for (const qsizetype other : group.sliced(1))
                fold.covers << branches[other].operators;
            fold.op = fold.covers.value(0);
            fold.icon = Icon::Repeat;
            fold.tip = "Click to show the others.";
            shown << Outline{{fold}} + columns[index];
        }
    }
    columns = shown;
}

/// For each box, the first of those that repeat it side by side.
QList<qsizetype> firstsAbreast(const QStringList& shapes, const Neighbours& feeders,
                               const Neighbours& readers) {
    const QList<qsizetype> downwards = inFlowOrder(feeders, readers);
    const QList<qsizetype> upwards(downwards.rbegin(), downwards.rend());

    QList<qsizetype> classes(shapes.size());
    std::iota(classes.begin(), classes.end(), 0);
    QHash<QString, qsizetype> known;
    for (const qsizetype box : downwards) {
        if (!shapes[box].isEmpty())
            classes[box] = known[shapes[box]] = known.value(shapes[box], box);
    }
    // Boxes that are fed alike are equally far down, so folding them makes no cycle.
    for (int round = 0; round < 2; ++round) {
        refine(classes, upwards, readers);
        refine(classes, downwards, feeders);
    }

    QList<QList<qsizetype>> members(shapes.size());
    for (qsizetype box = 0; box < shapes.size(); ++box)
        members[classes[box]] << box;
    QList<qsizetype> firsts;
    for (const qsizetype own : std::as_const(classes))
        firsts << (members[own].size() < fewestFolded ? firsts.size() : members[own].first());
    return firsts;
}

} // namespace

QList<ChainPlace> repeatsOf(const QStringList& shapes, const QList<std::pair<qsizetype, qsizetype>>& arrows) {
    Neighbours feeders;
    Neighbours readers;
    const auto connect = [&](const QList<qsizetype>& shownAs) {
        feeders = readers = Neighbours(shapes.size());
        QSet<std::pair<qsizetype, qsizetype>> seen;
        for (const auto& [from, to] : arrows) {
            const std::pair ends(shownAs.value(from, from), shownAs.value(to, to));
            if (!seen.contains(ends)) {
                feeders[ends.second] << ends.first;
                readers[ends.first] << ends.second;
            }
            seen << ends;
        }
    };
    connect({});
    const QList<qsizetype> abreast = firstsAbreast(shapes, feeders, readers);

    // Chains are looked for among what those folds leave.
    connect(abreast);
    QStringList folded = shapes;
    for (const qsizetype first : abreast)
        folded[first] += shapes[first].isEmpty() ? "" : "+";
    const QList<ChainPlace> chains = chainsOf(folded, feeders, readers, inFlowOrder(feeders, readers));

    QList<ChainPlace> places;
    QHash<qsizetype, qsizetype> earliest;
    for (const qsizetype first : abreast) {
        ChainPlace place = chains[first];
        place.first = earliest[place.first] = earliest.value(place.first, places.size());
        places << place;
    }
    return places;
}

QString foldTitle(const QStringList& titles) {
    const QString times = quantityText(titles.size()) + " × ";
    QStringList words = titles.first().split(' ');
    QSet<qsizetype> differing;
    for (const QString& title : titles) {
        const QStringList other = title.split(' ');
        if (other.size() != words.size() || other.first() != words.first())
            return times + titles.first() + " and the like";
        for (qsizetype index = 0; index < words.size(); ++index) {
            if (other[index] != words[index])
                differing << index;
        }
    }
    // Names that only count up keep their stem.
    static const QRegularExpression digits(R"(\d+)");
    for (const qsizetype index : std::as_const(differing)) {
        QStringList stems;
        for (const QString& title : titles)
            stems << title.section(' ', index, index).replace(digits, "*");
        stems.removeDuplicates();
        words[index] = stems.size() <= 2 ? stems.join('/') : stems.first() + "/…";
    }
    return times + words.join(' ');
}

void foldBranches(Outline& outline, const QSet<OperatorId>& kept) {
    constexpr qsizetype mostUnfolded = 4;
    for (OutlineItem& item : outline) {
        if (item.hasCards && item.columns.size() > mostUnfolded)
            foldColumns(item.columns, kept);
        for (Outline& column : item.columns)
            foldBranches(column, kept);
    }
}

} // namespace pigscope
