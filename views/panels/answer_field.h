#pragma once

#include "core/facts/omissions.h"

class QWidget;

namespace pigscope {

/// A field to type the fact that an omission asks for. It says in place what is wrong with a value.
QWidget* answerField(const Omission& omission, const std::function<void(const Fact&)>& supply);

} // namespace pigscope
