#pragma once

#include "core/base/diagnostic.h"
#include "core/base/spelling.h"
#include "core/base/text_file.h"
#include "core/latin/source/scanner.h"

#include <QStringList>

namespace pigscope::latin {

/// Where a token was written.
struct Place {
    int file = 0;
    int offset = 0;
    /// The macro call that brought it in. 0 outside any.
    int expansion = 0;
};

/// What the preprocessor hands to the parser. A string has lost its quotes, and kept its escapes.
struct Token {
    TokenKind kind = TokenKind::End;
    QString text;
    Place place;
    /// The macro call whose aliases it sees. An argument keeps its caller's.
    int scope = 0;

    /// Whether it is this symbol, or this word in any letter case.
    [[nodiscard]] bool is(QStringView spelling) const {
        return (kind == TokenKind::Word || kind == TokenKind::Symbol) && text.size() == spelling.size() &&
               spelling.compare(text, Qt::CaseInsensitive) == 0;
    }
};

/// Unwinds the front end to `readScript`, which turns it into a Diagnostic. It never leaves this folder.
struct ScriptError {
    Place place;
    QString message;
    /// Pig finds it while it parses. It looks for the binder's other faults only in what is stored or shown.
    bool isOutright = false;
};

[[noreturn]] void refuse(const Place& place, QString message);
[[noreturn]] void refuseOutright(const Place& place, QString message);

/// A script, the files that it imports and the macro calls that were expanded.
class Sources {
public:
    struct Expansion {
        QString macro;
        Place call;
        /// How often the macro had been called before.
        int serial = 0;
    };

    int addFile(const SourceText& file);
    int addExpansion(Expansion expansion);
    void warn(const Place& place, const QString& message);

    [[nodiscard]] QString name(int file) const { return m_files[file].name; }
    /// With `\n` for every line end, and without a terminal's colour codes.
    [[nodiscard]] QString text(int file) const { return m_files[file].text; }
    [[nodiscard]] const TextEncoding& encoding(int file) const { return m_files[file].encoding; }
    [[nodiscard]] const Expansion& expansion(int index) const { return m_expansions[index]; }
    [[nodiscard]] const QList<Diagnostic>& warnings() const { return m_warnings; }

    [[nodiscard]] SourceLocation locate(const Place& place) const;
    /// The place in the script itself: what an imported macro does is laid at its call.
    [[nodiscard]] SourceLocation locateInScript(Place first, Place last) const;
    /// With the source line, a caret and the macro calls that led there.
    [[nodiscard]] Diagnostic diagnose(const Place& place, const QString& message) const;

private:
    struct File {
        QString name;
        QString text;
        QList<int> lineStarts;
        TextEncoding encoding;
    };

    QList<File> m_files;
    QList<Expansion> m_expansions = {{}};
    QList<Diagnostic> m_warnings;
};

} // namespace pigscope::latin
