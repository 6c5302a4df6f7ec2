#include "core/storage/input.h"

#include "core/base/wording.h"
#include "core/values/run_error.h"

#include <QFile>
#include <QRegularExpression>

namespace pigscope::storage {
namespace {

class FileBytes final : public ByteSource {
public:
    FileBytes(const QString& path, qint64 offset) : m_file(path) {
        if (!m_file.open(QIODevice::ReadOnly | QIODevice::Unbuffered) || !m_file.seek(offset))
            refuse();
    }

    size_t read(std::span<char> room) override {
        const qint64 count = m_file.read(room.data(), std::ssize(room));
        if (count < 0)
            refuse();
        return static_cast<size_t>(count);
    }

private:
    [[noreturn]] void refuse() const {
        abortRun({m_file.fileName()}, phrase("cannot read the file: %1", m_file.errorString()));
    }

    QFile m_file;
};

} // namespace

Input openSplit(const FileSplit& split) {
    return {split, std::make_unique<FileBytes>(*split.path, split.firstByteRead())};
}

bool namesCompressedFile(const QString& path) {
    static const QRegularExpression compressed(R"(\.(gz|bz2?|lzo|lz4|snappy|deflate|zst)/?$)");
    return path.contains(compressed);
}

} // namespace pigscope::storage
