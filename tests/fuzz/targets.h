#pragma once

#include <QList>
#include <QString>

#include <functional>

namespace pigscope::fuzz {

/// Takes the bytes some way through the product. A refusal is a good answer. A fault stops the program: a
/// crash, a sanitizer's report, a failed assertion, or two results that must agree and do not.
using Use = std::function<void(const QByteArray& bytes)>;

struct Target {
    QString name;
    /// The fuzzer gives an input only one, chosen by its length, so a use that is listed twice comes twice as
    /// often. The tests give it all.
    QList<Use> uses;
    /// Good inputs to start from. They are small, since the time for an input grows with its size.
    QList<QByteArray> (*seeds)();
};

Target planTarget();
Target scriptTarget();
Target savedTarget();
Target dataTarget();
Target logTarget();
Target lessonTarget();

inline QList<Target> allTargets() {
    return {planTarget(), scriptTarget(), savedTarget(), dataTarget(), logTarget(), lessonTarget()};
}

/// The inputs that the fuzzer once found for a target, from tests/fuzz/found.
QList<QByteArray> foundInputs(const QString& target);

} // namespace pigscope::fuzz
