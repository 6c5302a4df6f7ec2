#pragma once

#include <cstdint>
#include <cstring>
#include <string_view>
#include <utility>

#include <QtEndian>

namespace pigscope::values {

using Bytes = std::string_view;

/// Bytes that grow at the end. Unlike a string, it lets a writer fill reserved room without clearing it first.
class Buffer {
public:
    Buffer() = default;
    Buffer(Buffer&& other) noexcept { swap(other); }
    Buffer& operator=(Buffer&& other) noexcept {
        swap(other);
        return *this;
    }
    ~Buffer();

    [[nodiscard]] char* data() const { return m_begin; }
    [[nodiscard]] size_t size() const { return static_cast<size_t>(m_end - m_begin); }
    [[nodiscard]] size_t capacity() const { return static_cast<size_t>(m_limit - m_begin); }
    [[nodiscard]] bool empty() const { return m_end == m_begin; }
    [[nodiscard]] Bytes view() const { return {m_begin, size()}; }

    /// Makes room for `count` more bytes, and gives where they go. `commit` then says how far they reach.
    [[gnu::always_inline]] char* room(size_t count) {
        if (static_cast<size_t>(m_limit - m_end) < count) [[unlikely]]
            grow(count);
        return m_end;
    }
    void commit(char* end) { m_end = end; }

    void append(char byte) { *room(1) = byte, ++m_end; }
    inline void append(Bytes bytes);
    void truncate(size_t length) { m_end = m_begin + length; }
    void clear() { m_end = m_begin; }
    void shrinkToFit();

private:
    void grow(size_t count);
    void reallocate(size_t capacity);
    void swap(Buffer& other) noexcept {
        std::swap(m_begin, other.m_begin);
        std::swap(m_end, other.m_end);
        std::swap(m_limit, other.m_limit);
    }

    char* m_begin = nullptr;
    char* m_end = nullptr;
    char* m_limit = nullptr;
};

template <typename Number>
Number loadNumber(const char* from) {
    Number number;
    std::memcpy(&number, from, sizeof number);
    return number;
}

template <typename Number>
char* putNumber(char* to, Number number) {
    std::memcpy(to, &number, sizeof number);
    return to + sizeof number;
}

/// The first eight bytes as a number, with the first of them lowest and zeros for those that are missing.
[[gnu::always_inline]] inline uint64_t firstWordOf(Bytes bytes) {
    const char* from = bytes.data();
    const size_t size = bytes.size();
    if (size >= 8)
        return qFromLittleEndian<quint64>(from);
    if (size >= 4)
        return qFromLittleEndian<quint32>(from) | uint64_t{qFromLittleEndian<quint32>(from + size - 4)}
                                                      << 8 * (size - 4);
    const auto inPlace = [from](size_t at) { return uint64_t{static_cast<uint8_t>(from[at])} << 8 * at; };
    return size == 0 ? 0 : inPlace(0) | inPlace(size / 2) | inPlace(size - 1);
}

/// A word that has this in each of its bytes.
constexpr uint64_t inEachByte(uint8_t byte) {
    return uint64_t{0x0101010101010101} * byte;
}

/// Most fields are short, and two overlapping moves copy those faster than a call to memcpy.
[[gnu::always_inline]] inline char* putBytes(char* to, Bytes bytes) {
    const char* from = bytes.data();
    const size_t size = bytes.size();
    if (size > 32) {
        std::memcpy(to, from, size);
    } else if (size >= 16) {
        std::memcpy(to, from, 16);
        std::memcpy(to + size - 16, from + size - 16, 16);
    } else if (size >= 8) {
        std::memcpy(to, from, 8);
        std::memcpy(to + size - 8, from + size - 8, 8);
    } else if (size >= 4) {
        std::memcpy(to, from, 4);
        std::memcpy(to + size - 4, from + size - 4, 4);
    } else if (size > 0) {
        to[0] = from[0];
        to[size / 2] = from[size / 2];
        to[size - 1] = from[size - 1];
    }
    return to + size;
}

inline void Buffer::append(Bytes bytes) {
    m_end = putBytes(room(bytes.size()), bytes);
}

/// A length takes one byte, or five from 255 on.
constexpr size_t maxLengthBytes = 5;

[[gnu::always_inline]] inline char* putLength(char* to, size_t length) {
    if (length < 255) [[likely]]
        return putNumber(to, static_cast<uint8_t>(length));
    return putNumber(putNumber(to, uint8_t{255}), static_cast<uint32_t>(length));
}

[[gnu::always_inline]] inline uint32_t takeLength(const char*& from) {
    const auto first = static_cast<uint8_t>(*from++);
    if (first < 255) [[likely]]
        return first;
    from += 4;
    return loadNumber<uint32_t>(from - 4);
}

/// Bytes with their length before them.
[[gnu::always_inline]] inline char* putSized(char* to, Bytes bytes) {
    return putBytes(putLength(to, bytes.size()), bytes);
}

[[gnu::always_inline]] inline Bytes takeSized(const char*& from) {
    const uint32_t length = takeLength(from);
    from += length;
    return {from - length, length};
}

/// Appends whatever `write` appends, with its length before it.
template <typename Write>
void appendSized(Buffer& buffer, Write write) {
    const size_t start = buffer.size();
    buffer.append('\0');
    write();
    const size_t length = buffer.size() - start - 1;
    if (length >= 255) [[unlikely]] {
        buffer.commit(buffer.room(4) + 4);
        std::memmove(buffer.data() + start + maxLengthBytes, buffer.data() + start + 1, length);
    }
    putLength(buffer.data() + start, length);
}

} // namespace pigscope::values
