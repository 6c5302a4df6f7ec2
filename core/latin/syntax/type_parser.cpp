#include "core/latin/syntax/parser.h"
#include "core/latin/syntax/token_reader.h"

namespace pigscope::latin {
namespace {

bool beginsType(const Token& token) {
    return token.is(u"(") || token.is(u"{") || token.is(u"[") ||
           (token.kind == TokenKind::Word && typeKeyword(token.text));
}

Field parseField(TokenReader& reader) {
    if (beginsType(reader.peek()) && !reader.peek(1).is(u":"))
        return parseType(reader);
    const QString name = reader.takeName(u"::", "the name of a field").text;
    Field field = reader.accept(u":") || beginsType(reader.peek()) ? parseType(reader) : Field();
    field.name = name;
    return field;
}

Schema parseFields(TokenReader& reader, QStringView closer) {
    if (reader.accept(closer))
        return {};
    const Schema fields = reader.list([&] { return parseField(reader); });
    reader.expect(closer);
    return fields;
}

Field parseTypeBody(TokenReader& reader) {
    const std::optional<DataType> named =
        reader.peek().kind == TokenKind::Word ? typeKeyword(reader.peek().text) : std::nullopt;
    if (named)
        reader.take();
    const auto opens = [&](DataType type, QStringView bracket) {
        return named.value_or(type) == type && reader.accept(bracket);
    };
    if (opens(DataType::Tuple, u"("))
        return {{}, DataType::Tuple, parseFields(reader, u")")};
    if (opens(DataType::Map, u"["))
        return {{}, DataType::Map, parseFields(reader, u"]")};
    if (opens(DataType::Bag, u"{")) {
        const Schema rows = parseFields(reader, u"}");
        return {{}, DataType::Bag, rows.size() == 1 && rows[0].type == DataType::Tuple ? rows[0].fields : rows};
    }
    if (!named && reader.peek().is(u"string"))
        refuse(reader.peek().place, "Pig has no type “string”; did you mean “chararray”?");
    if (!named) {
        reader.unexpected("a type", {"int", "long", "float", "double", "chararray", "bytearray", "boolean",
                                     "datetime", "biginteger", "bigdecimal", "tuple", "bag", "map"});
    }
    return {{}, *named};
}

} // namespace

Field parseType(TokenReader& reader) {
    return reader.nested([&] { return parseTypeBody(reader); });
}

Schema parseDeclaration(TokenReader& reader) {
    return reader.accept(u"(") ? parseFields(reader, u")") : Schema{parseField(reader)};
}

} // namespace pigscope::latin
