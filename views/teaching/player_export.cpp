#include "views/teaching/player_export.h"

#include "core/base/credentials.h"
#include "core/base/wording.h"
#include "core/inspect/engines.h"
#include "core/inspect/sharing.h"

namespace pigscope {
namespace {

/// A constant of the script may end up in any row, whole or in part, so the masked script is run anew.
Result<Film> maskedFilm(const PlayerExport& request) {
    return sharedInspection(request.inspection, request.options)
        .and_then([&](const Inspection& shared) -> Result<Film> {
            const Trace& trace = *traceFor(shared, request.engine);
            const QList<FilmSubject> subjects = subjectsOf(trace);
            const qsizetype place =
                subjectsOf(*traceFor(request.inspection, request.engine)).indexOf(request.subject);
            if (place < 0 || place >= subjects.size())
                return failure({}, "with its credentials masked, the plan no longer has this shuffle");
            const QStringList credentials = credentialsOf(request.inspection.source, request.options);
            RunOptions run = request.run;
            for (const auto& [path, local] : request.run.data.replacements.asKeyValueRange())
                run.data.replacements.insert(maskedMessage(path, credentials), local);
            return filmOf(trace, subjects[place], request.wishes, request.options.passes, run)
                .map([](Film film) {
                    film.notes << phrase("The script was run with %1 in place of its credentials.",
                                         credentialMask);
                    return film;
                });
        });
}

Result<Film> filmToShare(const PlayerExport& request) {
    if (sharedInput(request.inspection, request.options).isMasked)
        return maskedFilm(request);
    if (request.film)
        return *request.film;
    return filmOf(*traceFor(request.inspection, request.engine), request.subject, request.wishes,
                  request.options.passes, request.run);
}

} // namespace

Result<QByteArray> exportPlayer(const PlayerExport& request) {
    return filmToShare(request).and_then([&](Film film) -> Result<QByteArray> {
        if (request.wishes.fault != ShuffleFault::None && !film.canBreak)
            return failure(
                {}, phrase("%1 cannot be broken: only a shuffle of several inputs has an index to misread",
                           inQuotes(film.title)));
        for (const QString& option : sharedInput(request.inspection, request.options).optionTexts())
            film.notes << phrase("What if: %1.", option);
        return playerPage(film, {request.inspection.source.name, request.mode, request.dark}).toUtf8();
    });
}

} // namespace pigscope
