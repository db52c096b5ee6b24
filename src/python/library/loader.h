#pragma once

#include <map>

#include "profile/request.h"
#include "python/parse/module.h"

namespace vennet::python {

// Finds and parses modules. An import is looked for beside the importer's top package, in typeshed, beside
// the other inputs, on PYTHONPATH, and among the packages of the virtual environment, in that order.
class Loader {
 public:
  // Parses the request's files, in parallel.
  explicit Loader(const profile::Request& request);

  // Null if it is nowhere.
  Module* import(Symbol name, const Module& importer);
  Module* typeshed(Symbol name);

  const std::vector<Module*>& inputs() const { return inputs_; }
  // The files that could not be read, each with its cause.
  std::vector<std::string> problems;

 private:
  void mark_tests(const profile::Request& request);
  void collect_folders(const profile::Request& request);
  Module* search(Symbol name, const Module& importer);
  Module* find_in(const std::string& folder, Symbol name, Module::Origin origin);
  Module* find_namespace(const std::string& folder, Symbol name);
  Module* load(const std::string& path, const std::string& folder, Symbol name, Module::Origin origin);
  void attach_stub(Module& source);

  std::map<std::string, std::unique_ptr<Module>> by_path_;
  absl::flat_hash_map<Symbol, std::unique_ptr<Module>> typeshed_;
  absl::flat_hash_map<std::pair<const Module*, Symbol>, Module*> imports_;
  std::vector<Module*> inputs_;
  absl::flat_hash_map<Symbol, const Module*> input_names_;
  std::vector<std::string> source_folders_;
  std::vector<std::string> installed_folders_;
};

}  // namespace vennet::python
