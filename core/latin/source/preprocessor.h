#pragma once

#include "core/latin/script.h"
#include "core/latin/source/grunt_command.h"
#include "core/latin/source/import_finder.h"
#include "core/latin/source/parameter_table.h"
#include "core/latin/source/passage.h"

namespace pigscope::latin {

/// Turns a script into the tokens of plain statements: it puts in parameters, expands macros, follows imports
/// and sets Grunt's commands apart.
class Preprocessor {
public:
    /// Gets each statement without its semicolon, and with an End token after it.
    using Sink = std::function<void(const QList<Token>&)>;

    using CommandSink = std::function<void(const GruntCommand&)>;

    Preprocessor(Sources& sources, const ScriptOptions& options, Sink sink, CommandSink commands = {});

    void run(const SourceText& script);

    /// What it has met so far.
    [[nodiscard]] ScriptOutline outline() const;

private:
    /// A file or a macro's body, being read.
    struct Frame {
        const Passage& passage;
        int depth = 0;
        /// The aliases that a macro's call names, with the scope that each has there.
        QHash<QString, int> passedAliases;
        Scanner scanner{passage.text()};

        [[nodiscard]] Place placeOf(const Lexeme& lexeme) const { return passage.placeAt(lexeme.start); }
        [[nodiscard]] int scopeOf(const Lexeme& lexeme) const;
    };

    struct Macro {
        QStringList parameters;
        QStringList results;
        Place start;
        qsizetype end = 0;
        int calls = 0;
    };

    void readFile(const SourceText& source, int depth);
    void readStatements(Frame& frame);
    bool readLineCommand(Frame& frame, const Lexeme& first);
    void readGruntCommand(Frame& frame, const Lexeme& first);
    void readSet(Frame& frame, const Place& place);
    void checkDecoded(const Frame& frame, const Lexeme& lexeme) const;
    QList<Token> readStatement(Frame& frame, Lexeme lexeme);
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
    CommandSink m_commands;
    ParameterTable m_parameters;
    Properties m_properties;
    QHash<QString, Macro> m_macros;
    ImportFinder m_imports;
    bool m_hasQuit = false;
    bool m_hasReadAll = false;
    qsizetype m_characters = 0;
    qsizetype m_tokens = 0;
};

} // namespace pigscope::latin
