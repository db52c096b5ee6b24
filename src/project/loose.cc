#include "project/loose.h"

#include <fmt/core.h>
#include <sys/stat.h>

#include <algorithm>
#include <fstream>
#include <set>

#include "base/annotations.h"
#include "base/embedded_file.h"
#include "base/files.h"
#include "base/input_error.h"
#include "project/process.h"

namespace vennet::project {

std::span<const EmbeddedFile> loose_script();

namespace {

constexpr mode_t kPrivateFolder = 0700;

bool is_erlang(std::string_view source) {
  return source.ends_with(".erl");
}

// Nothing here need survive a crash, so it spares the cost of an atomic write.
void write_file(const std::string& path, std::string_view bytes) {
  std::ofstream file(path, std::ios::binary);
  file << bytes;
  file.close();
  if (!file) throw InputError(fmt::format("cannot write {}; set TMPDIR to a folder with room", path));
}

std::string without_mark(const std::string& bytes) {
  return bytes.substr(bytes.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0);
}

void add_code_path(const Paths& folders, Paths& arguments) {
  for (const std::string& folder : folders) {
    if (is_folder(folder)) append(arguments, {"-pz", folder});
  }
}

}  // namespace

LooseBuild::LooseBuild(Paths sources, const Paths& libraries, const Options& options)
    : sources_(std::move(sources)), folder_(TemporaryPath::make_folder()) {
  const std::string first = display_path(sources_.front());
  if (!options.compile) {
    throw InputError(fmt::format(
        "cannot check {} with --no-compile: it must be compiled first; name its .beam instead", first));
  }
  announce(options,
           sources_.size() == 1 ? "Compiling " + first : fmt::format("Compiling {} files", sources_.size()));
  for (const std::string& source : sources_) stamps_.push_back(stamp_of(source));
  mkdir(ebin().c_str(), kPrivateFolder);
  if (std::ranges::any_of(sources_, is_erlang)) compile_erlang(libraries);
  if (!std::ranges::all_of(sources_, is_erlang)) compile_elixir(libraries);
}

std::string LooseBuild::prepared(const std::string& source, const std::string& bytes,
                                 const std::string& text) {
  if (text == bytes) return source;
  const std::string folder = fmt::format("{}/copy{}", folder_.path(), copies_.size());
  mkdir(folder.c_str(), kPrivateFolder);
  copies_.emplace_back(join(folder, name_of(source)), source);
  write_file(copies_.back().first, text);
  return copies_.back().first;
}

void LooseBuild::compile_erlang(const Paths& libraries) {
  Paths arguments{"erlc", "+debug_info", "-W0", "-o", ebin(), "-pa", ebin()};
  add_code_path(libraries, arguments);
  Paths files;
  std::set<std::string> folders;
  std::set<std::string_view> names;
  for (const std::string& source : sources_) {
    if (!is_erlang(source)) continue;
    if (!names.insert(name_of(source)).second) {
      throw InputError(
          fmt::format("{} has the name of another module; check those files apart", display_path(source)));
    }
    const std::string bytes = read_bytes(source);
    files.push_back(prepared(source, bytes, without_mark(bytes)));
    folders.insert({parent_of(source), join(parent_of(parent_of(source)), "include")});
  }
  for (const std::string& folder : folders) append(arguments, {"-I", folder});
  append(arguments, std::move(files));
  Outcome outcome = run({arguments, {}, vm_settings()});
  if (outcome.succeeded) return;
  for (const auto& [copy, source] : copies_) {
    for (size_t at = 0; (at = outcome.output.find(copy, at)) != std::string::npos; at += source.size()) {
      outcome.output.replace(at, copy.size(), source);
    }
  }
  throw InputError("the Erlang compiler refused the sources:\n" + outcome.output);
}

void LooseBuild::compile_elixir(const Paths& libraries) {
  std::string list;
  for (const std::string& source : sources_) {
    if (is_erlang(source)) continue;
    const std::string bytes = read_bytes(source);
    const std::string text = prepared(source, bytes, comment_out_bare_annotations(without_mark(bytes)));
    list.append(source).append(1, '\0').append(text).append(1, '\0');
  }
  write_file(join(folder_.path(), "sources"), list);
  const std::string script = join(folder_.path(), "compile.exs");
  write_file(script, loose_script().front().text);
  Paths arguments{"elixir", "-pa", ebin()};
  add_code_path(libraries, arguments);
  append(arguments, {script, folder_.path()});
  run_compiler({arguments, {}, vm_settings()}, "the Elixir compiler refused the sources");
}

bool LooseBuild::is_current(const Paths& sources) const {
  return sources == sources_ && std::ranges::equal(sources_, stamps_, {}, stamp_of);
}

void LooseBuild::add_to(Layout& layout) const {
  append(layout.targets, targets_in(ebin(), {}, false));
  append(layout.copies, copies_);
}

}  // namespace vennet::project
