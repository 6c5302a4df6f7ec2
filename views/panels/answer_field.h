#pragma once

#include "core/facts/omissions.h"

class QLineEdit;

namespace pigscope {

/// A field to type the fact that an omission asks for. It says in place what is wrong with a value.
QLineEdit* answerField(const Omission& omission, const std::function<void(const Fact&)>& supply);

} // namespace pigscope
