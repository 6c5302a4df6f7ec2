#include "core/base/diagnostic.h"

#include "core/base/wording.h"

namespace pigscope {

QString Diagnostic::toString() const {
    if (location.file.isEmpty())
        return message;
    if (location.line == 0)
        return phrase("%1: %2", location.file, message);
    return phrase("%1:%2:%3: %4", location.file, location.line, std::max(location.column, 1), message);
}

tl::unexpected<Diagnostic> failure(SourceLocation location, QString message) {
    return tl::make_unexpected(Diagnostic{std::move(location), std::move(message)});
}

} // namespace pigscope
