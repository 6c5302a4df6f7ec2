#pragma once

#include "core/latin/script.h"
#include "core/latin/source/import_finder.h"
#include "core/latin/source/parameter_table.h"

namespace pigscope::latin {

/// Turns a script into the tokens of plain statements: it puts in parameters, expands macros, follows imports
/// and leaves out Grunt's commands.
class Preprocessor {
public:
    /// Gets each statement without its semicolon, and with an End token after it.
    using Sink = std::function<void(const QList<Token>&)>;

    Preprocessor(Sources& sources, const ScriptOptions& options, Sink sink);

    void run(const SourceText& script);

    /// What it has met so far.
    [[nodiscard]] ScriptOutline outline() const;

private:
    /// A file or a macro's body, being read.
    struct Frame {
        Scanner scanner;
        int file = 0;
        int expansion = 0;
        int depth = 0;
        MacroArguments arguments;

        [[nodiscard]] Place placeOf(const Lexeme& lexeme) const {
            return {file, static_cast<int>(lexeme.start), expansion};
        }
    };
    struct Macro {
        QStringList parameters;
        QStringList results;
        int file = 0;
        qsizetype start = 0;
        qsizetype end = 0;
        int calls = 0;
    };

    void readFile(const SourceText& source, int depth);
    void readStatements(Frame& frame);
    bool readLineCommand(Frame& frame, const Lexeme& first);
    void readDirective(Frame& frame, const Lexeme& percent);
    void readSet(Frame& frame, const Place& place);
    void checkDecoded(const Frame& frame, QStringView part) const;
    QList<Token> readStatement(Frame& frame, Lexeme lexeme);
    Substituted expandText(const QString& text, const Place& place, const Frame& frame);
    void append(QList<Token>& tokens, const Frame& frame, const Lexeme& lexeme);
    void deliver(const QList<Token>& tokens);
    void import(const Frame& frame, const Token& path);

    // In macros.cpp
    void defineMacro(Frame& frame);
    bool expandIfMacroCall(const Frame& frame, const QList<Token>& tokens);
    Macro& macroNamed(const Token& name);

    Sources& m_sources;
    const ScriptOptions& m_options;
    Sink m_sink;
    ParameterTable m_parameters;
    Properties m_properties;
    QHash<QString, Macro> m_macros;
    ImportFinder m_imports;
    bool m_hasReadAll = false;
    qsizetype m_characters = 0;
    qsizetype m_tokens = 0;
};

} // namespace pigscope::latin
