// mix.exs is a program, which only Mix can run. Its text tells us enough for the usual layouts.

#include <algorithm>

#include "base/files.h"
#include "base/text.h"
#include "project/build_tool.h"
#include "project/inputs.h"

namespace vennet::project {
namespace {

std::string_view word_at(std::string_view text) {
  return text.substr(0, static_cast<size_t>(std::ranges::find_if_not(text, is_word_byte) - text.begin()));
}

class MixFile {
 public:
  explicit MixFile(const std::string& root) : text_(read_text(join(root, "mix.exs"))) {}

  // The atoms and strings that follow `key`, also by way of one module attribute.
  Paths values(std::string_view key) const {
    Paths found;
    for (size_t at = text_.find(key); at != std::string::npos; at = text_.find(key, at + 1)) {
      if ((at > 0 && is_word_byte(text_[at - 1])) || is_in_comment(at)) continue;
      const std::string_view rest = trim_start(std::string_view(text_).substr(at + key.size()));
      if (rest.starts_with(':')) found.emplace_back(word_at(rest.substr(1)));
      if (rest.starts_with('"')) found.emplace_back(rest.substr(1, rest.find('"', 1) - 1));
      if (rest.starts_with('@') && !key.starts_with('@')) {
        append(found, values(std::string("@").append(word_at(rest.substr(1))).append(" ")));
      }
    }
    return found;
  }

  std::string value(std::string_view key, std::string_view otherwise = {}) const {
    const Paths found = values(key);
    return found.empty() ? std::string(otherwise) : found.front();
  }

  bool contains(std::string_view words) const { return text_.find(words) != std::string::npos; }

 private:
  bool is_in_comment(size_t at) const {
    return text_[text_.find_first_not_of(" \t", text_.rfind('\n', at) + 1)] == '#';
  }

  std::string text_;
};

std::string build_folder(const std::string& root, const MixFile& file, const std::string& mix_env) {
  std::string folder = environment("MIX_BUILD_PATH");
  if (folder.empty()) {
    const std::string target = environment("MIX_TARGET", "host");
    const std::string variant = file.contains("build_per_environment: false") ? "shared" : mix_env;
    folder = join(environment("MIX_BUILD_ROOT", file.value("build_path:", "_build")),
                  target == "host" ? variant : target + "_" + variant);
  }
  return absolute_path(join(join(root, folder), "lib"));
}

// Any folder may be in `elixirc_paths`, but these hardly ever are.
bool is_watched_folder(std::string_view name, std::string_view mix_env) {
  if (name == "test") return mix_env == "test";
  constexpr std::string_view kOthers[] = {"assets", "priv", "doc",      "docs", "cover",
                                          "tmp",    "rel",  "examples", "bench"};
  return !is_skipped_folder(name) && std::ranges::find(kOthers, name) == std::end(kOthers);
}

void watch(const std::string& root, const MixFile& file, const std::string& mix_env, Paths& watched) {
  append(watched, {join(root, "mix.exs"), join(root, "mix.lock")});
  for (const std::string& name : list_folder(root).folders) {
    if (is_watched_folder(name, mix_env) && name != file.value("apps_path:"))
      watched.push_back(join(root, name));
  }
  for (const std::string& dependency : file.values("path:"))
    watched.push_back(join(join(root, dependency), "lib"));
}

}  // namespace

Project read_mix_project(const std::string& root) {
  const MixFile file(root);
  const std::string mix_env = environment("MIX_ENV", "dev");
  Project project{root, {{"mix", "compile"}, root, vm_settings()}, build_folder(root, file, mix_env)};
  watch(root, file, mix_env, project.watched);
  const std::string apps_path = file.value("apps_path:");
  if (apps_path.empty()) {
    project.applications.push_back({file.value("app:"), root});
    return project;
  }
  const std::string apps = absolute_path(join(root, apps_path));
  for (const std::string& name : list_folder(apps).folders) {
    const std::string child = join(apps, name);
    if (!is_file(join(child, "mix.exs"))) continue;
    // Mix wants an umbrella's folders named after their applications.
    project.applications.push_back({name, child});
    watch(child, MixFile(child), mix_env, project.watched);
  }
  return project;
}

}  // namespace vennet::project
