#pragma once

#include "core/base/ids.h"
#include "core/base/text_file.h"
#include "core/base/wording.h"

#include <QJsonArray>
#include <QJsonObject>

/// Typed JSON. A struct lists its keys once, in `Keys<T>::list`, and that one list writes it and reads it.
namespace pigscope::json {

/// `static void list(auto& key, auto& value)` calls `key("name", value.member)` for each member.
template <typename T>
struct Keys;

/// For what is written as a text: `static QString spell(const T&)` and `static std::optional<T> find(text)`.
template <typename T>
struct Word;

/// For what has a writer and a reader of its own: `static QJsonObject write(const T&)` and `static T
/// read(object)`.
template <typename T>
struct Whole;

/// A base for the `Word` of an enum whose `names` are in its order.
template <typename Enum>
struct EnumWord {
    static QString spell(Enum value) { return Word<Enum>::names.at(static_cast<int>(value)); }
    static std::optional<Enum> find(const QString& text) {
        const qsizetype index = Word<Enum>::names.indexOf(text);
        return index < 0 ? std::nullopt : std::optional(static_cast<Enum>(index));
    }
};

#define PIGSCOPE_ENUM_WORDS(Enum, ...)                                                                         \
    template <>                                                                                                \
    struct Word<Enum> : EnumWord<Enum> {                                                                       \
        static inline const QStringList names = {__VA_ARGS__};                                                 \
    }

/// The body of `Keys<Type>::list`, in which `it` is the value.
#define PIGSCOPE_KEYS(Type, ...)                                                                               \
    template <>                                                                                                \
    struct Keys<Type> {                                                                                        \
        static void list(auto& key, auto& it) { __VA_ARGS__; }                                                 \
    }

template <>
struct Word<QString> {
    static QString spell(const QString& text) { return text; }
    static std::optional<QString> find(const QString& text) { return text; }
};

template <typename Tag>
struct Word<Id<Tag>> {
    static QString spell(const Id<Tag>& id) { return id.text(); }
    static std::optional<Id<Tag>> find(const QString& text) { return Id<Tag>(text); }
};

template <typename T>
concept IsWord = requires {
    Word<T>::find(QString());
};
template <typename T>
concept IsWhole = requires(T value) {
    Whole<T>::write(value);
};
template <typename T>
concept IsMap = requires {
    typename T::mapped_type;
};
template <typename T>
concept IsOptional = requires(T value) {
    value.has_value();
};
template <typename T>
concept IsList = std::same_as<T, QList<typename T::value_type>>;

template <typename T>
QJsonValue write(const T& value);

/// Adds keys to an object, less those that are unset, false or empty.
struct Writer {
    QJsonObject& object;

    template <typename T>
    void operator()(const char* key, const T& value) const {
        const QJsonValue json = write(value);
        // As values: newer Qt would convert to the other side's type, and find any text equal to an empty list.
        static const QList<QJsonValue> empties = {false, "", QJsonArray(), QJsonObject()};
        if (!json.isNull() && (IsOptional<T> || !empties.contains(json)))
            object[key] = json;
    }
};

template <typename T>
QJsonValue write(const T& value) {
    if constexpr (IsWord<T>) {
        return Word<T>::spell(value);
    } else if constexpr (IsWhole<T>) {
        return Whole<T>::write(value);
    } else if constexpr (std::is_constructible_v<QJsonValue, T>) {
        return value;
    } else if constexpr (IsOptional<T>) {
        return value ? write(*value) : QJsonValue();
    } else if constexpr (IsList<T>) {
        QJsonArray array;
        for (const auto& item : value)
            array << write(item);
        return array;
    } else {
        QJsonObject object;
        if constexpr (IsMap<T>) {
            for (auto entry = value.begin(); entry != value.end(); ++entry)
                object[toText(entry.key())] = write(entry.value());
        } else {
            const Writer writer{object};
            Keys<T>::list(writer, value);
        }
        return object;
    }
}

/// Reads a value. It keeps the first fault that it or any of its parts meets, and goes on harmlessly after it.
class Reader {
public:
    Reader(QJsonValue value, QString& fault) : m_value(std::move(value)), m_fault(&fault) {}

    /// The reader must outlive its parts.
    [[nodiscard]] Reader operator[](const QString& key) const { return {m_value[key], *this, key}; }
    [[nodiscard]] QList<Reader> items() const;
    [[nodiscard]] bool isAbsent() const { return m_value.isUndefined() || m_value.isNull(); }
    [[nodiscard]] bool hasFailed() const { return !m_fault->isEmpty(); }
    void require() const;
    [[nodiscard]] const Reader& required() const {
        require();
        return *this;
    }
    /// For a file that people may edit, where a misspelled key must not pass unnoticed.
    [[nodiscard]] Reader refusingOtherKeys() const;

    /// "stages[2].kind", then the complaint.
    void refuse(const QString& complaint) const;

    /// A key that is absent leaves the value as it is.
    template <typename T>
    void operator()(const char* key, T& value) const {
        (*this)[key].into(value);
    }

    template <typename T>
    [[nodiscard]] T as() const {
        T value{};
        into(value);
        return value;
    }

    template <typename T>
    void into(T& value) const {
        // Its own reader says what a good one is, and the default may not be.
        if constexpr (IsWhole<T>)
            require();
        if (isAbsent() || hasFailed())
            return;
        if constexpr (IsWord<T>) {
            const std::optional<T> found = Word<T>::find(m_value.toString());
            if (is(QJsonValue::String) && !found)
                refuse("cannot be " + inQuotes(oneLine(m_value.toString())));
            value = found.value_or(value);
        } else if constexpr (IsWhole<T>) {
            Reader lenient = *this;
            lenient.m_refusesOtherKeys = false;
            value = Whole<T>::read(lenient);
        } else if constexpr (std::same_as<T, bool>) {
            value = is(QJsonValue::Bool) && m_value.toBool();
        } else if constexpr (std::integral<T>) {
            value = static_cast<T>(count(std::numeric_limits<T>::max()));
        } else if constexpr (IsOptional<T>) {
            into(value.emplace());
        } else if constexpr (IsList<T>) {
            for (const Reader& item : items())
                item.required().into(value.emplace_back());
        } else if constexpr (IsMap<T>) {
            for (const QString& key : is(QJsonValue::Object) ? m_value.toObject().keys() : QStringList())
                (*this)[key].required().into(value[typename T::key_type(key)]);
        } else if (is(QJsonValue::Object)) {
            Keys<T>::list(*this, value);
            QStringList known;
            const auto note = [&](const char* key, const auto&) { known << key; };
            if (m_refusesOtherKeys) {
                Keys<T>::list(note, value);
                refuseKeysBut(known);
            }
        }
    }

private:
    Reader(QJsonValue value, const Reader& parent, QString step)
        : m_value(std::move(value)), m_fault(parent.m_fault), m_parent(&parent), m_step(std::move(step)),
          m_refusesOtherKeys(parent.m_refusesOtherKeys) {}

    [[nodiscard]] bool is(QJsonValue::Type type) const;
    [[nodiscard]] qint64 count(qint64 largest) const;
    [[nodiscard]] QString path() const;
    void refuseKeysBut(const QStringList& known) const;

    QJsonValue m_value;
    QString* m_fault;
    const Reader* m_parent = nullptr;
    QString m_step;
    bool m_refusesOtherKeys = false;
};

/// Whether the text is, or before it was damaged was, a JSON object whose key `format` has this value.
bool hasFormat(const QString& text, const QString& format);

/// Parses one of Pigscope's own files, refuses a `version` past `newest`, and hands the rest to `read`.
Result<void> readFile(const SourceText& source, int newest, const std::function<void(const Reader&)>& read);

} // namespace pigscope::json
