#pragma once

#include <cstdint>
#include <cstring>
#include <string_view>
#include <utility>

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
    char* room(size_t count) {
        if (static_cast<size_t>(m_limit - m_end) < count)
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

/// Most fields are short, and two overlapping moves copy those faster than a call to memcpy.
inline char* putBytes(char* to, Bytes bytes) {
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

inline char* putLength(char* to, size_t length) {
    if (length < 255)
        return putNumber(to, static_cast<uint8_t>(length));
    return putNumber(putNumber(to, uint8_t{255}), static_cast<uint32_t>(length));
}

inline uint32_t takeLength(const char*& from) {
    const auto first = static_cast<uint8_t>(*from++);
    if (first < 255)
        return first;
    from += 4;
    return loadNumber<uint32_t>(from - 4);
}

/// Bytes with their length before them.
inline char* putSized(char* to, Bytes bytes) {
    return putBytes(putLength(to, bytes.size()), bytes);
}

inline Bytes takeSized(const char*& from) {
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
    if (length >= 255) {
        buffer.commit(buffer.room(4) + 4);
        std::memmove(buffer.data() + start + maxLengthBytes, buffer.data() + start + 1, length);
    }
    putLength(buffer.data() + start, length);
}

} // namespace pigscope::values
