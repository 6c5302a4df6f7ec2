#pragma once

#include "tests/agreement/pig_case.h"

#include <functional>

namespace pigscope::test {

/// One way in which Pigscope must do what Pig did.
struct CaseCheck {
    /// "stages tez", "rows mr --passes none".
    QString name;
    /// Its error says what differs.
    std::function<Result<void>()> run;
};

/// What the files of the case ask for. A check that its `differs.txt` names passes only while it does differ.
QList<CaseCheck> checksOf(const PigCase& pigCase);

} // namespace pigscope::test
