#include "core/latin/masking.h"

#include "core/latin/source/script_limits.h"
#include "core/latin/source/value_sites.h"

#include <QRegularExpression>

namespace pigscope::latin {
namespace {

/// What is left of a span without the parameters in it, which are masked where they get their values.
QList<TextSpan> literalParts(TextSpan span, const QList<ParameterUse>& uses) {
    QList<TextSpan> parts;
    for (const ParameterUse& use : uses) {
        if (use.span.overlaps(span)) {
            parts << TextSpan{span.start, use.span.start};
            span.start = use.span.end;
        }
    }
    parts << span;
    parts.removeIf([](const TextSpan& part) { return part.end <= part.start; });
    return parts;
}

class Masker {
public:
    Masker(const QString& text, const ScriptOutline& outline, const ParameterValues& given,
           const ParameterValues& written)
        : m_texts(QStringList{text} + outline.imports.texts.values()),
          m_importPaths(outline.imports.texts.keys()), m_given(given), m_values(given),
          m_found(findValueSites(m_texts)) {
        for (const auto& [name, value] : given.asKeyValueRange()) {
            m_textOfGiven.insert(name, m_texts.size());
            m_texts << written.value(name, value);
            m_found.sites << ValueSite{m_texts.size() - 1, {0, m_texts.last().size()}, name};
        }
        for (const ScriptParameter& parameter : outline.parameters) {
            if (parameter.hasValue())
                m_values.insert(parameter.name, parameter.value);
        }
        m_spans.resize(m_texts.size());
    }

    MaskedScript run() {
        for (const ValueSite& site : std::as_const(m_found.sites)) {
            if (!site.receiver.isEmpty())
                m_sources[site.receiver] << namesIn(site);
            if (isCredentialName(site.receiver.section('/', -1)))
                m_credentials << site.receiver;
            maskUris(site);
        }
        spreadToSources(m_credentials);
        spreadToSources(m_found.usedAsCode);
        spreadToSources(m_found.usedAsWord);
        for (const ValueSite& site : std::as_const(m_found.sites)) {
            if (m_credentials.contains(site.receiver))
                maskWhole(site);
        }

        MaskedScript masked{withMasks(m_texts.first(), m_spans.first())};
        for (qsizetype index = 1; index <= m_importPaths.size(); ++index)
            masked.imports.insert(m_importPaths[index - 1], withMasks(m_texts[index], m_spans[index]));
        for (const QString& name : m_given.keys())
            masked.parameters.insert(name, maskedValue(name, 0));
        for (qsizetype index = 0; index < m_texts.size(); ++index) {
            for (const TextSpan& span : std::as_const(m_spans[index]))
                masked.hidden << m_texts[index].sliced(span.start, span.end - span.start);
        }
        return masked;
    }

private:
    [[nodiscard]] QString textOf(const ValueSite& site) const {
        return m_texts[site.text].sliced(site.span.start, site.span.end - site.span.start);
    }

    [[nodiscard]] QStringList namesIn(const ValueSite& site) const {
        QStringList names;
        for (const ParameterUse& use : parameterUsesIn(textOf(site)))
            names << m_found.meaningOf(use.name, site.macro);
        return names;
    }

    void spreadToSources(QSet<QString>& names) const {
        for (QStringList pending = names.values(); !pending.isEmpty();) {
            for (const QString& source : m_sources.value(pending.takeLast())) {
                if (!names.contains(source)) {
                    names << source;
                    pending << source;
                }
            }
        }
    }

    void mask(const ValueSite& site, const TextSpan& span, const QList<ParameterUse>& uses) {
        for (const TextSpan& part : literalParts(span, uses))
            m_spans[site.text] << TextSpan{site.span.start + part.start, site.span.start + part.end, span.mask};
    }

    /// A URI may be put together from parameters, so it is looked for with their values in place.
    void maskUris(const ValueSite& site) {
        const QString text = textOf(site);
        const QList<ParameterUse> uses = parameterUsesIn(text);
        QString expanded;
        QList<TextSpan> places;
        qsizetype done = 0;
        for (const ParameterUse& use : uses) {
            expanded += text.sliced(done, use.span.start - done);
            const QString value = m_values.value(m_found.meaningOf(use.name, site.macro));
            const qsizetype start = expanded.size();
            m_expanded += value.size();
            expanded += value.isEmpty() || m_expanded > maxScriptCharacters ? use.name : value;
            places << TextSpan{start, expanded.size()};
            done = use.span.end;
        }
        expanded += text.sliced(done);

        for (const TextSpan& found : credentialsIn(expanded)) {
            TextSpan span = found;
            for (qsizetype index = 0; index < uses.size() && places[index].start < found.end; ++index) {
                const TextSpan& place = places[index];
                const TextSpan& use = uses[index].span;
                if (found.start >= place.start)
                    span.start = use.end + std::max<qsizetype>(found.start - place.end, 0);
                span.end = use.end + std::max<qsizetype>(found.end - place.end, 0);
                if (place.overlaps(found) && !holdsItself(expanded, place, found))
                    m_credentials << m_found.meaningOf(uses[index].name, site.macro);
            }
            mask(site, span, uses);
        }
    }

    /// Whether the credential shows in the parameter's value alone, where it is masked without the rest.
    static bool holdsItself(const QString& expanded, const TextSpan& place, const TextSpan& found) {
        return std::ranges::any_of(credentialsIn(expanded.sliced(place.start, place.end - place.start)),
                                   [&](const TextSpan& own) { return place.start + own.start == found.start; });
    }

    /// A value that stands for Pig Latin must still compile, so its names stay and only its constants go.
    void maskWhole(const ValueSite& site) {
        static const QRegularExpression constant(R"(\\?'(.*?)\\?'|\A-?[\d.]++[LF]?\z)");
        const QString text = textOf(site);
        const QList<ParameterUse> uses = parameterUsesIn(text);
        if (!m_found.usedAsCode.contains(site.receiver))
            return mask(
                site, {0, text.size(), m_found.usedAsWord.contains(site.receiver) ? "MASKED" : credentialMask},
                uses);
        for (const QRegularExpressionMatch& match : constant.globalMatch(text)) {
            if (match.capturedStart(1) >= 0)
                mask(site, {match.capturedStart(1), match.capturedEnd(1)}, uses);
            else
                mask(site, {0, text.size(), "0"}, uses);
        }
    }

    /// The values that it was made from are put in anew, masked.
    QString maskedValue(const QString& name, int depth) {
        if (m_masked.contains(name))
            return m_masked[name];
        const qsizetype index = m_textOfGiven.value(name);
        const QString written = withMasks(m_texts[index], m_spans[index]);
        bool isMasked = written != m_texts[index];
        // What it said of its own earlier value.
        m_masked[name] = m_credentials.contains(name) ? credentialMask : m_given[name];
        const QString value = m_texts[index] == m_given[name]
                                  ? written
                                  : substitute(written, [&](const QString& other) -> std::optional<QString> {
                                        if (!m_given.contains(other))
                                            return std::nullopt;
                                        const QString part = depth < maxExpansionDepth
                                                                 ? maskedValue(other, depth + 1)
                                                                 : credentialMask;
                                        isMasked = isMasked || part != m_given[other];
                                        return part;
                                    });
        const QString result = isMasked ? value : m_given[name];
        return m_masked[name] = m_texts[index] == m_given[name] ? result : withoutCredentials(result);
    }

    QStringList m_texts;
    QStringList m_importPaths;
    const ParameterValues& m_given;
    ParameterValues m_values;
    ValueSites m_found;
    QHash<QString, qsizetype> m_textOfGiven;
    /// For each receiver, the parameters that go into its value.
    QHash<QString, QStringList> m_sources;
    QSet<QString> m_credentials;
    /// For each text.
    QList<QList<TextSpan>> m_spans;
    ParameterValues m_masked;
    qsizetype m_expanded = 0;
};

} // namespace
} // namespace pigscope::latin

namespace pigscope {

MaskedScript maskScript(const QString& text, const ScriptOutline& outline, const ParameterValues& given,
                        const ParameterValues& written) {
    return latin::Masker(text, outline, given, written).run();
}

} // namespace pigscope
