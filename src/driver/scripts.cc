#include "driver/scripts.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>

#include "base/files.h"
#include "base/input_error.h"
#include "base/text.h"
#include "python/analyse.h"
#include "ruby/analyse.h"

namespace vennet::driver {
namespace {

namespace fs = std::filesystem;

constexpr auto kRubyExtensions = std::to_array<std::string_view>({".rb", ".rake", ".ru"});
constexpr auto kPythonExtensions = std::to_array<std::string_view>({".py"});
constexpr std::array kLanguages = {ScriptLanguage{"ruby", kRubyExtensions, "sig", ruby::analyse},
                                   ScriptLanguage{"python", kPythonExtensions, "typings", python::analyse}};
constexpr auto kForeignFolders =
    std::to_array<std::string_view>({"vendor", "node_modules", "__pycache__", "site-packages", "deps"});

const ScriptLanguage* language_by_extension(std::string_view name) {
  for (const ScriptLanguage& language : kLanguages) {
    for (const std::string_view extension : language.extensions) {
      if (name.ends_with(extension)) return &language;
    }
  }
  return nullptr;
}

const ScriptLanguage* language_of_named_file(const fs::path& file) {
  if (file.has_extension()) return language_by_extension(file.native());
  const std::string text = read_text(file);
  const std::string_view first_line = std::string_view(text).substr(0, text.find('\n'));
  for (const ScriptLanguage& language : kLanguages) {
    if (first_line.starts_with("#!") && contains(first_line, language.interpreter)) return &language;
  }
  return nullptr;
}

class Collector {
 public:
  Collector(const std::string& root, std::vector<ScriptProgram>& programs)
      : root_(root), programs_(programs) {}

  bool found_any() const { return found_any_; }

  void add(const ScriptLanguage* language, const std::string& file) {
    if (language == nullptr) return;
    auto program = std::ranges::find(programs_, language, &ScriptProgram::language);
    if (program == programs_.end()) program = programs_.insert(program, {.language = language});
    std::vector<std::string>& roots = program->request.roots;
    if (roots.empty() || roots.back() != root_) roots.push_back(root_);
    program->request.files.push_back(file);
    found_any_ = true;
  }

  void walk(const fs::path& folder) {
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
      const std::string name = entry.path().filename();
      std::error_code dangling;
      if (!entry.is_directory(dangling)) {
        if (!name.starts_with('.') && entry.is_regular_file(dangling))
          add(language_by_extension(name), entry.path());
      } else if (!entry.is_symlink() && !is_foreign_folder(name) && name != "_build" &&
                 !fs::exists(entry.path() / "pyvenv.cfg")) {
        walk(entry.path());
      }
    }
  }

 private:
  const std::string& root_;
  std::vector<ScriptProgram>& programs_;
  bool found_any_ = false;
};

}  // namespace

bool collect_scripts(const std::string& path, std::vector<ScriptProgram>& programs) {
  const std::string root = absolute_path(path);
  Collector collector(root, programs);
  try {
    if (fs::is_directory(root)) {
      collector.walk(root);
    } else {
      collector.add(language_of_named_file(root), root);
    }
  } catch (const fs::filesystem_error& error) {
    throw InputError(
        fmt::format("cannot read {}: {}", display_path(error.path1().native()), error.code().message()));
  }
  return collector.found_any();
}

bool is_script(std::string_view file) {
  return language_by_extension(file) != nullptr;
}

bool is_foreign_folder(std::string_view name) {
  return name.starts_with('.') || std::ranges::find(kForeignFolders, name) != kForeignFolders.end();
}

}  // namespace vennet::driver
