#include "support/program.h"

#include <fmt/core.h>
#include <sys/wait.h>

#include <cstdlib>
#include <fstream>

#include "base/error.h"
#include "base/files.h"
#include "base/text.h"

namespace fairroll::testing {

std::filesystem::path source_directory() { return FAIRROLL_SOURCE_DIR; }
std::filesystem::path build_directory() { return FAIRROLL_BINARY_DIR; }

std::vector<std::string> ShellResult::finding_ids() const {
    const nlohmann::json report = json();
    std::vector<std::string> ids;
    for (const auto& finding : report.at("findings")) ids.push_back(finding.at("id"));
    return ids;
}

Sandbox::Sandbox() {
    std::string pattern = std::filesystem::temp_directory_path() / "fairroll-XXXXXX";
    if (mkdtemp(pattern.data()) == nullptr) throw system_failure("create", pattern);
    path_ = std::filesystem::path(pattern) / "work";
    std::filesystem::create_directory(path_);
}

Sandbox::~Sandbox() {
    std::error_code ignored;
    std::filesystem::remove_all(path_.parent_path(), ignored);
}

std::filesystem::path Sandbox::write(const std::string& name, const std::string& content) const {
    std::filesystem::path file = path_ / name;
    std::filesystem::create_directories(file.parent_path());
    std::ofstream(file, std::ios::binary) << content;
    return file;
}

std::string Sandbox::read(const std::string& name) const {
    return read_file(path_ / name, 1 << 30);
}

ShellResult Sandbox::run(const std::string& command_line) const {
    const std::string script = fmt::format(
        "cd {} && export PATH={}:\"$PATH\" && {{ {}\n}} </dev/null >../out 2>../err",
        shell_word(path_.string()), shell_word(build_directory().string()), command_line);
    const int status = std::system(script.c_str());
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read("../out"), read("../err")};
}

}  // namespace fairroll::testing
