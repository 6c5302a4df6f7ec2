#include "core/exec/files/part_files.h"

#include "core/base/wording.h"
#include "core/exec/expressions/context.h"

#include <QDir>

namespace pigscope::exec {

storage::OutputFile& PartFiles::open(const QString& relativePath) {
    // A storer may make the name from the data.
    if (relativePath.split('/').contains("..") || relativePath.contains(QChar(0)))
        abortAt(m_store,
                phrase("the file %1 is not inside its STORE's folder", inQuotes(oneLine(relativePath))));
    File& file = m_files.emplace_back(m_store);
    if (m_folder.isEmpty())
        return file;
    file.device.setFileName(m_folder + '/' + relativePath);
    QDir().mkpath(QFileInfo(file.device).path());
    if (!file.device.open(QIODevice::WriteOnly | QIODevice::NewOnly | QIODevice::Unbuffered))
        file.refuseWrite();
    return file;
}

qint64 PartFiles::close() {
    qint64 size = 0;
    for (File& file : m_files) {
        file.flush();
        size += file.size;
    }
    return size;
}

void PartFiles::File::flush() {
    const auto count = static_cast<qint64>(bytes.size());
    for (qint64 done = 0, written = 0; device.isOpen() && done < count; done += written) {
        written = device.write(bytes.data() + done, count - done);
        if (written <= 0)
            refuseWrite();
    }
    size += count;
    bytes.clear();
}

void PartFiles::File::refuseWrite() const {
    abortRun(store.source,
             phrase("cannot write %1: %2", inQuotes(store.as<ops::Store>()->path), device.errorString()));
}

} // namespace pigscope::exec
