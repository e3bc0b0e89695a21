#include "base/files.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <memory>

#include "base/amount.h"
#include "base/error.h"

namespace fairroll {
namespace {

using OpenFile = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

OpenFile open_file(const std::filesystem::path& path, const char* mode) {
    return {std::fopen(path.c_str(), mode), &std::fclose};
}

bool write_all(const OpenFile& file, std::string_view content) {
    return file && std::fwrite(content.data(), 1, content.size(), file.get()) == content.size() &&
           std::fflush(file.get()) == 0;
}

}  // namespace

std::string read_file(const std::filesystem::path& path, std::uint64_t max_bytes) {
    const OpenFile file = open_file(path, "rbe");
    if (!file) throw system_failure("open", path.string());
    const auto refuse_over_limit = [&](std::uint64_t bytes) {
        if (bytes > max_bytes)
            throw InputError(fmt::format("'{}' is larger than the limit of {}", path.string(),
                                         format_bytes(max_bytes)));
    };
    struct stat status {};
    if (::fstat(fileno(file.get()), &status) == 0 && S_ISREG(status.st_mode))
        refuse_over_limit(status.st_size);
    std::string content;
    std::array<char, 1 << 16> chunk;
    while (const std::size_t got = std::fread(chunk.data(), 1, chunk.size(), file.get())) {
        content.append(chunk.data(), got);
        refuse_over_limit(content.size());
    }
    if (std::ferror(file.get()) != 0) throw system_failure("read", path.string());
    return content;
}

void write_atomically(const std::filesystem::path& path, std::string_view content) {
    struct stat old {};
    const bool exists = ::stat(path.c_str(), &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) {  // a device or a pipe is written to, never replaced
        if (!write_all(open_file(path, "wbe"), content))
            throw system_failure("write", path.string());
        return;
    }
    const std::filesystem::path target = exists ? std::filesystem::canonical(path) : path;
    const std::string draft = fmt::format("{}.{}.tmp", target.string(), ::gettid());
    const OpenFile file = open_file(draft, "wbe");
    const bool done =
        write_all(file, content) && (!exists || ::fchmod(fileno(file.get()), old.st_mode) == 0) &&
        ::fsync(fileno(file.get())) == 0 && std::rename(draft.c_str(), target.c_str()) == 0;
    if (done) return;
    const int cause = errno;
    ::unlink(draft.c_str());
    errno = cause;
    throw system_failure("write", path.string());
}

}  // namespace fairroll
