#pragma once

#include "core/latin/script.h"
#include "core/latin/source/sources.h"

#include <QHash>
#include <QSet>

namespace pigscope::latin {

/// Finds the file that each IMPORT means, and records where it looked. docs/pig-latin.md gives the order.
class ImportFinder {
public:
    ImportFinder(Sources& sources, const ScriptOptions& options) : m_sources(sources), m_options(options) {}

    /// Nothing for a file that was imported before, or that is not found.
    std::optional<SourceText> find(const Token& path, const QString& searchPath);

    [[nodiscard]] const ScriptImports& record() const { return m_record; }

private:
    enum class Way { AsPigDoes, Nearby, ByTail };

    /// The first IMPORT that led to a file.
    struct Claim {
        QString path;
        Way way = Way::AsPigDoes;
    };

    [[nodiscard]] QStringList candidates(const Token& path, const QString& searchPath, Way way) const;
    std::optional<SourceText> take(const Token& path, const SourceText& file, Way way);
    [[nodiscard]] bool isTheScript(const QString& file) const;

    Sources& m_sources;
    const ScriptOptions& m_options;
    ScriptImports m_record;
    QSet<QString> m_seen;
    QSet<QString> m_keptTexts;
    QHash<QString, Claim> m_claims;
};

} // namespace pigscope::latin
