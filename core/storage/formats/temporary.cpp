// Pig's formats for the files between two stages. A run keeps those rows itself, and only writes what DUMP
// prints.

#include "core/storage/delimited.h"

namespace pigscope::storage {
namespace {

Result<Format> configureTemporary(const QStringList&) {
    return Format{
        .write = [](Destination& destination, const Schema&) { return delimitedWriter(destination, '\t'); },
        .isTemporary = true};
}

} // namespace

QList<StorageFunction> temporaryStorage() {
    return {
        {"org.apache.pig.impl.io.InterStorage", {}, configureTemporary, {Ability::OrdersSplits}},
        {"org.apache.pig.impl.io.SequenceFileInterStorage", {}, configureTemporary, {Ability::OrdersSplits}},
        {"org.apache.pig.impl.io.TFileStorage", {}, configureTemporary, {Ability::OrdersSplits}},
    };
}

} // namespace pigscope::storage
