#include "project/disk_program.h"

#include <absl/container/flat_hash_map.h>
#include <fmt/core.h>
#include <tbb/concurrent_unordered_map.h>

#include <algorithm>
#include <deque>

#include "base/files.h"
#include "base/input_error.h"
#include "base/once.h"
#include "core/names.h"
#include "project/loading.h"

namespace vennet::project {
namespace {

constexpr std::string_view kBuiltInTypes[] = {"Any",  "Atom", "BitString", "Float", "Function",  "Integer",
                                              "List", "Map",  "PID",       "Port",  "Reference", "Tuple"};

class Folder {
 public:
  explicit Folder(std::string path) : path_(std::move(path)) {}

  const std::string& path() const { return path_; }
  const Paths& files() const {
    listed_.call([this] { files_ = list_folder(path_).files; });
    return files_;
  }

 private:
  std::string path_;
  mutable Once listed_;
  mutable Paths files_;
};

struct Contents {
  std::unique_ptr<core::Module> module;
  std::string failure;
  // These tell a refresh whether the module has changed. Comments hold signatures, so the source counts.
  std::string beam;
  Stamp beam_stamp;
  Stamp source_stamp;
  size_t hash = 0;
};

struct Entry {
  std::string beam;  // Empty if there is no such module.
  Once once;
  std::optional<Contents> contents;
};

struct SymbolHash {
  size_t operator()(Symbol symbol) const { return symbol.hash(); }
};

std::string without_debug_info(const std::string& beam, core::Language language) {
  const std::string_view mend = language == core::Language::kElixir
                                    ? "compile it without `debug_info: false`, and do not strip it"
                                    : "compile it with +debug_info, and do not strip it";
  return fmt::format("cannot check {}: it has no debug info; {}", display_path(beam), mend);
}

size_t hash_of_debug_info(const std::string& beam) {
  try {
    const std::string bytes = read_bytes(beam);
    return std::hash<std::string_view>()(beam::Container(bytes).chunk("Dbgi"));
  } catch (const std::runtime_error&) {
    return 0;
  }
}

}  // namespace

class DiskProgram::State {
 public:
  explicit State(Layout given) : layout(std::move(given)) {
    for (const Target& target : layout.targets) add_target(target);
    std::ranges::sort(names, {}, &Symbol::text);
    for (const std::string& path : layout.libraries) folders.emplace_back(path);
    for (const std::string& path : layout.otp_libraries) folders.emplace_back(path);
  }

  Entry& entry(Symbol name) {
    const auto found = entries.find(name);
    if (found != entries.end()) return *found->second;
    auto made = std::make_unique<Entry>();
    made->beam = search(name);
    return *entries.emplace(name, std::move(made)).first->second;
  }

  Contents load(Symbol name, const std::string& beam) const {
    const auto found = targets.find(name);
    const Target* target = found != targets.end() ? found->second : nullptr;
    Contents contents{.beam = beam, .beam_stamp = stamp_of(beam)};
    try {
      const std::string bytes = read_bytes(beam);
      contents.module = load_module(
          bytes, {beam, [&](const std::string& noted) { return locate(target, noted); }, target == nullptr});
      if (target == nullptr) return contents;
      const core::ModuleFacts& facts = contents.module->facts();
      if (facts.name != name) {
        throw InputError(beam::unreadable(
            beam, fmt::format("it holds the module {}; give it that name", facts.name.text())));
      }
      if (!facts.has_debug_info) contents.failure = without_debug_info(beam, facts.language);
      contents.source_stamp = stamp_of(std::string(facts.file.text()));
      contents.hash = std::hash<std::string_view>()(beam::Container(bytes).chunk("Dbgi"));
    } catch (const InputError& error) {
      contents.module.reset();
      contents.failure = error.what();
    }
    return contents;
  }

  // The folders that may hold a module of this name.
  size_t folder_count(std::string_view name) const {
    return core::is_elixir_module(name) ? layout.libraries.size() : folders.size();
  }

  // Whether what was learnt of a module in `before` still holds.
  bool is_unchanged(Symbol name, const Entry& old, const State& before) {
    const std::string& beam = entry(name).beam;
    const bool is_target = targets.contains(name);
    if (beam.empty() != old.beam.empty() || is_target != before.targets.contains(name)) return false;
    if (!old.contents) return true;
    const Contents& contents = *old.contents;
    const bool is_same_file = beam == contents.beam && stamp_of(beam) == contents.beam_stamp;
    if (!is_target || !contents.failure.empty()) return is_same_file;
    return stamp_of(std::string(contents.module->facts().file.text())) == contents.source_stamp &&
           (is_same_file || hash_of_debug_info(beam) == contents.hash);
  }

  Layout layout;
  absl::flat_hash_map<Symbol, const Target*> targets;
  std::vector<Symbol> names;
  std::deque<Folder> folders;
  tbb::concurrent_unordered_map<Symbol, std::unique_ptr<Entry>, SymbolHash> entries;

 private:
  void add_target(const Target& target) {
    const auto [known, is_new] = targets.emplace(target.name, &target);
    if (is_new) {
      names.push_back(target.name);
    } else if (real_path(known->second->beam) != real_path(target.beam)) {
      layout.failures.push_back(fmt::format("cannot check {}: {} defines the same module; check them apart",
                                            display_path(target.beam), display_path(known->second->beam)));
    }
  }

  std::string search(Symbol name) const {
    if (const auto found = targets.find(name); found != targets.end()) return found->second->beam;
    const std::string file = std::string(name.text()) + ".beam";
    for (size_t index = 0; index < folder_count(file); ++index) {
      if (std::ranges::binary_search(folders[index].files(), file)) return join(folders[index].path(), file);
    }
    return {};
  }

  std::string locate(const Target* target, const std::string& noted) const {
    for (const auto& [copy, source] : layout.copies) {
      if (copy == noted) return source;
    }
    return target != nullptr ? locate_source(*target, noted) : noted;
  }
};

DiskProgram::DiskProgram(Layout layout) : state_(std::make_unique<State>(std::move(layout))) {}

DiskProgram::~DiskProgram() = default;

std::span<const Symbol> DiskProgram::targets() const {
  return state_->names;
}

const core::Module* DiskProgram::find(Symbol name) const {
  Entry& entry = state_->entry(name);
  if (entry.beam.empty()) return nullptr;
  entry.once.call([&] {
    if (!entry.contents) entry.contents = state_->load(name, entry.beam);
  });
  return entry.contents->module.get();
}

bool DiskProgram::exists(Symbol name) const {
  return !state_->entry(name).beam.empty();
}

std::vector<Symbol> DiskProgram::implementations(Symbol protocol) const {
  const std::string prefix = std::string(protocol.text()) + ".";
  std::vector<Symbol> found;
  // `Inspect.Opts` looks like an implementation too, but there is no module `Opts`.
  const auto consider = [&](std::string_view module) {
    const std::string_view rest = module.substr(prefix.size());
    const Symbol name(std::string(core::kElixirPrefix).append(rest));
    if (std::ranges::find(kBuiltInTypes, rest) != std::end(kBuiltInTypes) || exists(name)) {
      found.push_back(name);
    } else if (exists(Symbol(rest))) {
      found.emplace_back(rest);
    }
  };
  for (auto name = std::ranges::lower_bound(state_->names, prefix, {}, &Symbol::text);
       name != state_->names.end() && name->text().starts_with(prefix); ++name) {
    consider(name->text());
  }
  for (size_t index = 0; index < state_->layout.libraries.size(); ++index) {
    const Paths& files = state_->folders[index].files();
    for (auto file = std::ranges::lower_bound(files, prefix);
         file != files.end() && file->starts_with(prefix); ++file) {
      const std::string_view module = std::string_view(*file).substr(0, file->rfind('.'));
      if (file->ends_with(".beam") && module.size() > prefix.size()) consider(module);
    }
  }
  std::ranges::sort(found, {}, &Symbol::text);
  found.erase(std::unique(found.begin(), found.end()), found.end());
  return found;
}

bool DiskProgram::is_complete() const {
  return state_->layout.complete;
}

const Layout& DiskProgram::layout() const {
  return state_->layout;
}

std::vector<std::string> DiskProgram::failures() const {
  std::vector<std::string> failures = state_->layout.failures;
  for (const auto& [name, entry] : state_->entries) {
    if (entry->contents && !entry->contents->failure.empty()) failures.push_back(entry->contents->failure);
  }
  std::ranges::sort(failures);
  return failures;
}

void DiskProgram::replace(Layout layout, const std::function<void(std::span<const Symbol>)>& before_change) {
  auto next = std::make_unique<State>(std::move(layout));
  for (const auto* names : {&state_->names, &next->names}) {
    for (const Symbol name : *names) state_->entry(name);
  }
  std::vector<Symbol> changed;
  std::vector<Symbol> kept;
  for (const auto& [name, entry] : state_->entries) {
    (next->is_unchanged(name, *entry, *state_) ? kept : changed).push_back(name);
  }
  std::ranges::sort(changed, {}, &Symbol::text);
  if (!changed.empty()) before_change(changed);
  for (const Symbol name : kept) next->entry(name).contents = std::move(state_->entry(name).contents);
  state_ = std::move(next);
}

}  // namespace vennet::project
