#include "core/base/wording.h"
#include "core/latin/source/vocabulary.h"
#include "core/latin/syntax/parser.h"
#include "core/latin/syntax/spelling_rules.h"
#include "core/latin/syntax/token_reader.h"

#include <QSet>

namespace pigscope::latin {

namespace {

/// In a cast, fields have no names, and a tuple or a bag needs its keyword.
enum class TypeUse { Declaration, Cast };

class TypeParser {
public:
    TypeParser(TokenReader& reader, TypeUse use) : m_reader(reader), m_isCast(use == TypeUse::Cast) {}

    Field type() {
        return m_reader.nested([&] { return typeBody(); });
    }

    /// A field that has only a type is named after it: `val_0`, `val_1`, `bag_0`.
    Schema fields(bool isList) {
        QHash<QString, int> unnamed;
        QSet<QString> names;
        const auto next = [&] {
            const Place place = m_reader.peek().place;
            Field each = field();
            if (each.name.isEmpty()) {
                const QString stem = isComplex(each.type) ? toText(each.type) : "val";
                each.name = stem + '_' + toText(unnamed[stem]++);
            }
            if (names.contains(each.name))
                refuse(place, phrase("two fields are named %1", inQuotes(oneLine(each.name))));
            names << each.name;
            return each;
        };
        return isList ? m_reader.list(next) : Schema{next()};
    }

private:
    [[nodiscard]] std::optional<DataType> keywordAhead() const {
        return m_reader.peek().kind == TokenKind::Word ? typeKeyword(m_reader.peek().text) : std::nullopt;
    }

    [[nodiscard]] bool beginsType() const {
        const Token& token = m_reader.peek();
        return token.is(u"(") || token.is(u"{") || token.is(u"[") || keywordAhead();
    }

    Field field() {
        if (beginsType() && !m_reader.peek(1).is(u":"))
            return type();
        const Token name = m_reader.takeName(u"::", "the name of a field");
        // Pig takes even a keyword for a name when a colon follows it.
        const bool hasType = m_reader.accept(u":");
        if (!hasType || name.text.startsWith('_') || name.is(u"null"))
            checkName(name);
        if (!hasType && beginsType())
            m_reader.unexpected("“:” between the name and its type");
        Field result = hasType ? type() : Field();
        result.name = name.text;
        return result;
    }

    /// The name that a bag's rows or a map's values may have.
    void skipInnerName() {
        if (m_reader.peek().kind == TokenKind::Word && m_reader.peek(1).is(u":")) {
            m_reader.take();
            m_reader.take();
        }
    }

    Schema tupleFields() {
        if (m_reader.peek().is(u")"))
            return {};
        return m_isCast ? m_reader.list([&] { return type(); }) : fields(true);
    }

    Schema bagFields() {
        if (!m_isCast)
            skipInnerName();
        if (m_reader.peek().is(u"}"))
            return {};
        const Place place = m_reader.peek().place;
        const Field rows = type();
        if (rows.type != DataType::Tuple)
            refuse(place, "a bag holds tuples, as in bag{tuple(…)}");
        return rows.fields;
    }

    Schema mapFields() {
        skipInnerName();
        return m_reader.peek().is(u"]") ? Schema() : Schema{TypeParser(m_reader, TypeUse::Declaration).type()};
    }

    Field typeBody() {
        const std::optional<DataType> named = keywordAhead();
        if (named)
            m_reader.take();
        if (named && !isComplex(*named))
            return {{}, *named};
        const auto opens = [&](DataType type, QStringView bracket) {
            if (named == type)
                m_reader.expect(bracket);
            return named ? named == type : !m_isCast && m_reader.accept(bracket);
        };
        const auto closed = [&](DataType type, const Schema& inner, QStringView bracket) {
            m_reader.expect(bracket);
            return Field{{}, type, inner};
        };
        if (opens(DataType::Tuple, u"("))
            return closed(DataType::Tuple, tupleFields(), u")");
        if (opens(DataType::Bag, u"{"))
            return closed(DataType::Bag, bagFields(), u"}");
        if (opens(DataType::Map, u"["))
            return closed(DataType::Map, mapFields(), u"]");
        if (m_reader.peek().is(u"string"))
            refuse(m_reader.peek().place, "Pig has no type “string”; did you mean “chararray”?");
        if (m_isCast && (beginsType() || m_reader.peek(1).is(u":")))
            refuse(m_reader.peek().place,
                   "a cast spells out each type and names no field, as in (bag{tuple(int)})");
        m_reader.unexpected("a type", {"int", "long", "float", "double", "chararray", "bytearray", "boolean",
                                       "datetime", "biginteger", "bigdecimal", "tuple", "bag", "map"});
    }

    TokenReader& m_reader;
    bool m_isCast;
};

} // namespace

Field parseCastType(TokenReader& reader) {
    return TypeParser(reader, reader.peek().is(u"[") ? TypeUse::Declaration : TypeUse::Cast).type();
}

Schema parseDeclaration(TokenReader& reader) {
    const bool isList = reader.accept(u"(");
    const Schema fields = TypeParser(reader, TypeUse::Declaration).fields(isList);
    if (isList)
        reader.expect(u")");
    return fields;
}

} // namespace pigscope::latin
