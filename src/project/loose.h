#pragma once

#include <memory>

#include "base/temporary.h"
#include "project/layout.h"

namespace vennet::project {

// Source files that belong to no build, compiled together into a temporary folder.
class LooseBuild {
 public:
  // `libraries` are the `ebin` folders that the sources may use. Throws InputError.
  LooseBuild(Paths sources, const Paths& libraries, const Options& options);

  // Whether these are the same files, unchanged.
  bool is_current(const Paths& sources) const;
  void add_to(Layout& layout) const;

 private:
  void compile_erlang(const Paths& libraries);
  void compile_elixir(const Paths& libraries);
  // The file to give the compiler: the source itself, or a copy that holds `text` if that differs.
  std::string prepared(const std::string& source, const std::string& bytes, const std::string& text);
  std::string ebin() const { return join(folder_.path(), "ebin"); }

  Paths sources_;
  std::vector<Stamp> stamps_;
  TemporaryPath folder_;
  std::vector<std::pair<std::string, std::string>> copies_;
};

}  // namespace vennet::project
