#include "core/values/schema_text.h"

namespace pigscope::explain {
namespace {

constexpr int maxTypeDepth = 100;

class SchemaParser {
public:
    explicit SchemaParser(QStringView text) : m_rest(text) {}

    std::optional<Schema> parse() {
        const Schema schema = fields(0);
        return m_failed || !m_rest.isEmpty() ? std::nullopt : std::optional(schema);
    }

private:
    bool take(char expected) {
        const bool found = m_rest.startsWith(QChar(expected));
        if (found)
            m_rest = m_rest.sliced(1);
        return found;
    }

    QStringView takeUntil(QStringView stops) {
        qsizetype length = 0;
        while (length < m_rest.size() && !stops.contains(m_rest[length]))
            ++length;
        const QStringView taken = m_rest.first(length);
        m_rest = m_rest.sliced(length);
        return taken;
    }

    Schema fields(int depth) {
        Schema schema;
        m_failed = m_failed || depth > maxTypeDepth;
        if (m_failed || m_rest.isEmpty() || QStringView(u")]}").contains(m_rest.front()))
            return schema;
        do
            schema << field(depth);
        while (!m_failed && take(','));
        return schema;
    }

    Field field(int depth) {
        Field field;
        QStringView typeName = takeUntil(u"#,()[]{}");
        if (take('#')) {
            field.name = typeName.toString();
            takeUntil(u":");
            take(':');
            typeName = takeUntil(u",()[]{}");
        }
        if (take('{')) {
            field.type = DataType::Bag;
            field.fields = enclosed('}', depth).value(0).fields;
        } else if (take('[')) {
            field.type = DataType::Map;
            field.fields = enclosed(']', depth);
        } else if (take('(')) {
            field.type = typeName == u"map" ? DataType::Map : DataType::Tuple;
            field.fields = enclosed(')', depth);
        } else {
            const std::optional<DataType> type = dataTypeNamed(typeName);
            field.type = type.value_or(DataType::Unknown);
            m_failed = m_failed || !type;
        }
        return field;
    }

    Schema enclosed(char closer, int depth) {
        Schema inner = fields(depth + 1);
        m_failed = m_failed || !take(closer);
        return inner;
    }

    QStringView m_rest;
    bool m_failed = false;
};

} // namespace

std::optional<Schema> parseSchema(QStringView text) {
    return SchemaParser(text).parse();
}

} // namespace pigscope::explain
