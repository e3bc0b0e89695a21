#include "experiment/emit/output_stream.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>

#include "base/error.h"
#include "base/interrupt.h"

namespace fairroll {

OutputStream::OutputStream(const std::optional<std::filesystem::path>& file)
    : name_(file ? file->string() : "standard output"), descriptor_(open_target(file)) {
    if (descriptor_.number() < 0) throw system_failure("write", name_);
    descriptor_.widen_pipe();
    std::signal(SIGPIPE, SIG_IGN);
}

OutputStream::~OutputStream() {
    if (!draft_.empty()) unlink(draft_.c_str());
}

Descriptor OutputStream::open_target(const std::optional<std::filesystem::path>& file) {
    if (!file) return Descriptor(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0));
    const std::filesystem::file_status old = std::filesystem::status(*file);
    if (exists(old) && !is_regular_file(old))  // a device or a pipe is never replaced
        return Descriptor(open(file->c_str(), O_WRONLY | O_CLOEXEC));
    target_ = std::filesystem::weakly_canonical(*file);
    draft_ = fmt::format("{}.{}.tmp", target_.string(), getpid());
    const mode_t mode = exists(old) ? static_cast<mode_t>(old.permissions()) : 0666;
    Descriptor draft(open(draft_.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, mode));
    if (exists(old) && draft.number() >= 0) fchmod(draft.number(), mode);  // undoes the umask
    return draft;
}

bool OutputStream::is_terminal() const { return isatty(descriptor_.number()) != 0; }

bool OutputStream::write(std::string_view bytes) {
    while (!interrupted()) {
        if (bytes.empty()) return true;
        const ssize_t count = ::write(descriptor_.number(), bytes.data(), bytes.size());
        if (count >= 0)
            bytes.remove_prefix(count);
        else if (errno == EPIPE)
            return false;
        else if (errno != EINTR)
            throw system_failure("write", name_);
    }
    throw InputError("interrupted");
}

void OutputStream::finish() {
    if (draft_.empty()) return;
    if (fsync(descriptor_.number()) != 0 || std::rename(draft_.c_str(), target_.c_str()) != 0)
        throw system_failure("write", name_);
    draft_.clear();
}

}  // namespace fairroll
