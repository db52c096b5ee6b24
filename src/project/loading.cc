#include "project/loading.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/files.h"
#include "base/input_error.h"
#include "elixir/module.h"
#include "erlang/module.h"

namespace vennet::project {
namespace {

constexpr std::string_view kBeamEnding = ".beam";
constexpr size_t kUsualMostDebugInfo = size_t{8} << 20;

// The data is `none` in Elixir, and `{none, Options}` in Erlang.
bool is_absent(beam::Reader data) {
  if (data.at_atom()) return true;
  return data.tuple() == 2 && data.at_atom();
}

std::unique_ptr<core::Module> read(const beam::Container& container, const beam::Origin& origin) {
  // Inflating each module into the same memory spares page faults and cache misses.
  thread_local beam::Buffer buffer;
  buffer.make_room(kUsualMostDebugInfo);
  const std::string_view debug_info = beam::unpack_term(container.chunk("Dbgi"), buffer);
  beam::Reader reader(debug_info);
  if (reader.remaining() > 0) {
    reader.expect_tuple(3);
    reader.skip();
    const std::string_view backend = reader.atom();
    if (backend == "elixir_erl" && !is_absent(reader)) {
      return elixir::read_module(container, debug_info, reader, origin);
    }
    if (backend == "erl_abstract_code" && !is_absent(reader)) {
      return erlang::read_module(container, debug_info, reader, origin);
    }
  }
  return beam::CompiledModule::without_debug_info(container, origin);
}

// `path` begins with a slash, and counts from the target's root.
bool may_hold(const Target& target, std::string_view path) {
  const size_t slash = path.find('/', 1);
  // A listing leaves out hidden names.
  if (!target.root_listing || slash == std::string_view::npos || path.starts_with("/.")) return true;
  return std::ranges::binary_search(target.root_listing->folders, path.substr(1, slash - 1));
}

template <typename Ask>
auto ask_container(const std::string& path, Ask ask) -> decltype(ask(beam::Container({}))) {
  try {
    const std::string bytes = read_bytes(path);
    return ask(beam::Container(bytes));
  } catch (const std::runtime_error&) {
    return {};
  }
}

}  // namespace

std::unique_ptr<core::Module> load_module(std::string_view bytes, const beam::Origin& origin) {
  try {
    return read(beam::Container(bytes), origin);
  } catch (const beam::Malformed& malformed) {
    throw InputError(beam::unreadable(origin.beam, malformed.what()));
  }
}

std::string locate_source(const Target& target, const std::string& noted) {
  const std::string& root = target.source_root;
  if (root.empty() || is_within(noted, root)) return noted;
  if (!target.prefers_root && noted.starts_with('/') && is_file(noted)) return noted;
  const std::string path = join("/", noted);
  // The longest end of the path that exists under the root.
  for (size_t slash = 0; slash != std::string::npos; slash = path.find('/', slash + 1)) {
    const std::string end = path.substr(slash);
    if (may_hold(target, end) && is_file(root + end)) return absolute_path(root + end);
  }
  const std::string in_src = join(join(root, "src"), name_of(noted));
  return is_file(in_src) || !noted.starts_with('/') ? in_src : noted;
}

std::string source_of(const Target& target) {
  const std::string noted =
      ask_container(target.beam, [](const beam::Container& beam) { return beam.source(); });
  return noted.empty() ? noted : locate_source(target, noted);
}

Symbol module_name_in(const std::string& beam) {
  return ask_container(beam, [](const beam::Container& container) { return container.module_name(); });
}

std::string elixir_generation_of(const std::string& beam) {
  return ask_container(beam, [](const beam::Container& container) {
    beam::Buffer buffer;
    beam::Reader reader(beam::unpack_term(container.chunk("ExCk"), buffer));
    reader.expect_tuple(2);
    return std::string(reader.atom());
  });
}

std::vector<Target> targets_in(const std::string& ebin, const std::string& source_root, bool prefers_root) {
  std::vector<Target> targets;
  const auto root_listing = std::make_shared<const Listing>(list_folder(source_root));
  for (const std::string& file : list_folder(ebin).files) {
    if (!file.ends_with(kBeamEnding)) continue;
    const Symbol name(std::string_view(file).substr(0, file.size() - kBeamEnding.size()));
    targets.push_back({name, join(ebin, file), source_root, prefers_root, root_listing});
  }
  return targets;
}

}  // namespace vennet::project
