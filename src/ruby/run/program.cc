#include "ruby/run/program.h"

#include <absl/strings/ascii.h>
#include <tbb/parallel_for.h>

#include <filesystem>
#include <set>

#include "ruby/model/locations.h"

namespace vennet::ruby {
namespace {

// Waking a thread costs as much as parsing a tenth of this.
constexpr uintmax_t kMinParallelBytes = 400'000;

void lower_all(std::span<SourceFile* const> files) {
  uintmax_t bytes = 0;
  for (const SourceFile* file : files) {
    std::error_code error;
    const uintmax_t size = std::filesystem::file_size(file->path, error);
    if (!error) bytes += size;
  }
  if (bytes >= kMinParallelBytes)
    return tbb::parallel_for(size_t{0}, files.size(), [&](size_t index) { lower(*files[index]); });
  for (SourceFile* file : files) lower(*file);
}

}  // namespace

Program::Program(const profile::Request& request) : request_(request) {
  for (const std::string& path : request.files) add(path, true);
  for (size_t done = 0; done < files_.size();) {
    const size_t end = files_.size();
    lower_all(std::span(files_).subspan(done));
    for (; done < end; ++done) {
      const SourceFile& file = *files_[done];
      for (const Require& required : file.required) {
        if (const std::string path = locate(file, required); !path.empty()) {
          add(path, false);
        } else if (required.is_relative) {
          misses_file_ = true;
        } else {
          features_.push_back(required.name);
        }
      }
      // A runner gives these their vocabulary.
      misses_file_ |= file.is_test || file.path.ends_with(".rake") || file.path.ends_with(".ru");
    }
  }
}

void Program::add(const std::string& path, bool is_input) {
  if (!paths_.insert(path).second) return;
  SourceFile& file = store_.emplace_back();
  file.path = path;
  file.is_input = is_input;
  file.is_test = is_test_file(path, request_.roots);
  files_.push_back(&file);
}

// Each folder that the user named is on the load path too.
std::string Program::locate(const SourceFile& file, const Require& required) const {
  for (const std::string& root : request_.roots) {
    for (const char* folder : {"/", "/lib/"}) {
      std::string path = root + folder + required.name + ".rb";
      if (!required.is_relative && paths_.contains(path)) return path;
    }
  }
  return find_required_file(file.path, required.name, required.is_relative);
}

void Program::require_libraries(Library& library, World& world) const {
  world.has_unseen_code |= misses_file_;
  const std::set<std::string> unmet(features_.begin(), features_.end());
  std::vector<Symbol> reopened;
  for (const SourceFile* file : files_) {
    for (const Scope& scope : file->scopes) {
      if (scope.parent == nullptr || scope.parent->kind != Scope::Kind::kTop || scope.path.names.size() != 1)
        continue;
      const Symbol name = scope.path.names[0];
      // The program may itself be a library that the rbs gem describes.
      const std::string feature = absl::AsciiStrToLower(std::string(name.text()));
      if (unmet.contains(feature)) {
        reopened.push_back(name);
      } else {
        library.note_defined(name, file->path);
      }
    }
  }
  for (const std::string& feature : features_) world.has_unseen_code |= !library.require(feature);
  // It adds to a library that we do not have.
  for (const Symbol name : reopened) {
    Module& module = world.ensure_module(world.object(), name);
    module.is_open |= !module.is_declared;
  }
}

}  // namespace vennet::ruby
