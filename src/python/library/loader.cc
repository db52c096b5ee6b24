#include "python/library/loader.h"

#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <filesystem>

#include "base/files.h"
#include "base/input_error.h"
#include "base/text.h"
#include "profile/signature_files.h"
#include "python/library/typeshed.h"

namespace vennet::python {
namespace {

namespace fs = std::filesystem;
using Origin = Module::Origin;

// vennet knows what these do, which their sources would hide.
constexpr std::string_view kModelledModules[] = {
    "abc",  "builtins",    "collections", "collections.abc",  "contextlib",
    "copy", "dataclasses", "enum",        "functools",        "heapq",
    "sys",  "types",       "typing",      "typing_extensions"};

fs::file_type type_of(const fs::path& path) {
  std::error_code ignored;
  return fs::status(path, ignored).type();
}

bool is_file(const fs::path& path) {
  return type_of(path) == fs::file_type::regular;
}

bool is_package_folder(const fs::path& folder) {
  return is_file(folder / "__init__.py") || is_file(folder / "__init__.pyi");
}

// Python finds its own library by this landmark.
bool is_standard_library(const fs::path& folder) {
  return is_file(folder / "os.py");
}

std::string path_of(Symbol name) {
  return absl::StrReplaceAll(std::string(name.text()), {{".", "/"}});
}

// How many folders up its relative imports reach. They show the packages that have no __init__.py.
ptrdiff_t deepest_relative_import(const Module& module) {
  ptrdiff_t deepest = 0;
  for (const Node node : module.tree.root().descendants()) {
    if (is(node, Syntax::kImportPrefix)) deepest = std::max(deepest, std::ranges::count(node.text(), '.'));
  }
  return deepest;
}

std::unique_ptr<Module> parse_input(const fs::path& path) {
  auto module = std::make_unique<Module>(Symbol(), path, read_text(path),
                                         path.extension() == ".pyi" ? Origin::kStub : Origin::kSource);
  std::string name = module->is_package() ? "" : path.stem().string();
  fs::path folder = path.parent_path();
  for (ptrdiff_t levels = deepest_relative_import(*module);
       folder.has_relative_path() && (levels > 0 || is_package_folder(folder)); --levels) {
    name = folder.filename().string() + (name.empty() ? "" : ".") + name;
    folder = folder.parent_path();
  }
  module->name = module->public_name = Symbol(name);
  module->folder = folder;
  module->is_input = true;
  return module;
}

bool is_test_folder(const fs::path& name) {
  return name == "test" || name == "tests";
}

bool is_test_path(const fs::path& below_root) {
  const std::string name = below_root.filename();
  return name.starts_with("test_") || name.ends_with("_test.py") || name == "conftest.py" ||
         std::any_of(below_root.begin(), below_root.end(), is_test_folder);
}

void add_site_packages(const fs::path& environment, std::vector<std::string>& folders) {
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(environment / "lib", ignored)) {
    const fs::path packages = entry.path() / "site-packages";
    if (type_of(packages) == fs::file_type::directory) folders.push_back(packages);
  }
}

}  // namespace

Loader::Loader(const profile::Request& request) {
  std::vector<std::unique_ptr<Module>> modules(request.files.size());
  std::vector<std::string> failures(request.files.size());
  tbb::parallel_for(size_t{0}, modules.size(), [&](size_t index) {
    try {
      modules[index] = parse_input(request.files[index]);
    } catch (const InputError& error) {
      failures[index] = error.what();
    }
  });
  for (size_t index = 0; index < modules.size(); ++index) {
    if (modules[index] == nullptr) {
      problems.push_back(failures[index]);
    } else if (modules[index]->is_source()) {
      inputs_.push_back(modules[index].get());
    }
    by_path_[request.files[index]] = std::move(modules[index]);
  }
  for (Module* input : inputs_) {
    attach_stub(*input);
    input_names_.emplace(input->name, input);
  }
  mark_tests(request);
  collect_folders(request);
}

void Loader::mark_tests(const profile::Request& request) {
  for (Module* input : inputs_) {
    input->is_test = std::ranges::any_of(request.roots, [&](const std::string& root) {
      return input->path.starts_with(root) &&
             is_test_path(fs::path(input->path).lexically_relative(fs::path(root).parent_path()));
    });
  }
}

void Loader::collect_folders(const profile::Request& request) {
  const auto add = [&](const std::string& folder) {
    if (std::ranges::count(source_folders_, folder) == 0) source_folders_.push_back(folder);
  };
  for (const Module* input : inputs_) {
    if (!input->is_test) add(input->folder);
  }
  for (const std::string& root : request.roots) {
    if (!is_file(root) && !is_package_folder(root)) add(root);
  }
  if (const char* path = std::getenv("PYTHONPATH")) {
    for (const auto folder : absl::StrSplit(path, ':', absl::SkipEmpty()))
      add(absolute_path(std::string(folder)));
  }
  const char* environment = std::getenv("VIRTUAL_ENV");
  add_site_packages(absolute_path(environment != nullptr ? environment : ".venv"), installed_folders_);
}

Module* Loader::import(Symbol name, const Module& importer) {
  if (importer.origin == Origin::kTypeshed) return typeshed(name);
  const auto [entry, is_new] = imports_.try_emplace({&importer, name});
  if (is_new) entry->second = search(name, importer);
  return entry->second;
}

Module* Loader::search(Symbol name, const Module& importer) {
  if (std::ranges::count(kModelledModules, name.text()) != 0) return typeshed(name);
  const Origin own_origin = importer.origin == Origin::kInstalled ? Origin::kInstalled : Origin::kSource;
  if (is_standard_library(importer.folder) && !input_names_.contains(name)) {
    if (Module* found = typeshed(name)) return found;
  }
  if (Module* found = find_in(importer.folder, name, own_origin)) return found;
  // A project that typeshed also describes is read from its own sources.
  const auto input = input_names_.find(name);
  const bool is_input =
      input != input_names_.end() && (input->second->is_package() || contains(name.text(), '.'));
  if (Module* found = is_input ? nullptr : typeshed(name)) return found;
  for (const std::string& folder : source_folders_) {
    if (Module* found = find_in(folder, name, Origin::kSource)) return found;
  }
  for (const std::string& folder : installed_folders_) {
    if (Module* found = find_in(folder, name, Origin::kInstalled)) return found;
  }
  // A script has its own folder on the path, even where that is a package.
  for (fs::path folder = fs::path(importer.path).parent_path();
       importer.is_input && folder.native().size() > importer.folder.size(); folder = folder.parent_path()) {
    if (Module* found = find_in(folder, name, Origin::kSource); found != nullptr && found != &importer)
      return found;
  }
  if (Module* found = find_namespace(importer.folder, name)) return found;
  for (const std::string& folder : source_folders_) {
    if (Module* found = find_namespace(folder, name)) return found;
  }
  return nullptr;
}

Module* Loader::typeshed(Symbol name) {
  const auto [entry, is_new] = typeshed_.try_emplace(name);
  if (!is_new) return entry->second.get();
  for (const char* ending : {".pyi", "/__init__.pyi"}) {
    const std::string path = path_of(name) + ending;
    if (std::optional<std::string> text = read_typeshed(path)) {
      entry->second = std::make_unique<Module>(name, "typeshed/" + path, std::move(*text), Origin::kTypeshed);
      break;
    }
  }
  return entry->second.get();
}

Module* Loader::find_in(const std::string& folder, Symbol name, Origin origin) {
  const std::string base = fs::path(folder) / path_of(name);
  for (const std::string& source : {base + "/__init__.py", base + ".py"}) {
    const bool has_source = by_path_.contains(source) || is_file(source);
    if (has_source && origin == Origin::kSource) return load(source, folder, name, origin);
    if (is_file(source + "i")) {
      return load(source + "i", folder, name, origin == Origin::kSource ? Origin::kStub : origin);
    }
    if (has_source) return load(source, folder, name, origin);
  }
  return nullptr;
}

Module* Loader::find_namespace(const std::string& folder, Symbol name) {
  const std::string path = (fs::path(folder) / path_of(name)).string() + "/";
  if (type_of(path) != fs::file_type::directory) return nullptr;
  std::unique_ptr<Module>& module = by_path_[path];
  if (module == nullptr) {
    module = std::make_unique<Module>(name, path, "", Origin::kStub);
    module->folder = folder;
    module->top().is_open = true;  // Other folders may hold more of it.
  }
  return module.get();
}

Module* Loader::load(const std::string& path, const std::string& folder, Symbol name, Origin origin) {
  const auto [entry, is_new] = by_path_.try_emplace(path);
  std::unique_ptr<Module>& module = entry->second;
  if (is_new) {
    try {
      module = std::make_unique<Module>(name, path, read_text(path), origin);
      module->folder = folder;
      if (module->is_source()) attach_stub(*module);
    } catch (const InputError& error) {
      problems.emplace_back(error.what());
    }
  }
  if (module != nullptr && name.text().size() > module->public_name.text().size()) module->public_name = name;
  return module.get();
}

void Loader::attach_stub(Module& source) {
  if (!is_file(source.path + "i")) return;
  Module* stub = load(source.path + "i", source.folder, source.name, Origin::kStub);
  if (stub == nullptr || profile::is_generated(stub->text)) return;
  source.stub = stub;
  stub->source = &source;
}

}  // namespace vennet::python
