#pragma once

#include <memory>
#include <string>
#include <vector>

#include "base/append.h"
#include "base/symbol.h"
#include "project/disk.h"
#include "project/workspace.h"

namespace vennet::project {

struct Target {
  Symbol name;
  std::string beam;
  // Where to look for sources that are no longer where they were compiled. It may be empty.
  std::string source_root;
  // Whether sources under that root win over those that the compiler noted, as in a copied project.
  bool prefers_root = false;
  // What is in that root, if it has been listed. It spares most of the search for a missing source.
  std::shared_ptr<const Listing> root_listing;
};

// Where the modules of a program are on disk.
struct Layout {
  std::vector<Target> targets;
  Paths libraries;      // `ebin` folders; the first to have a module wins.
  Paths otp_libraries;  // They come last, and hold no Elixir.
  bool complete = true;
  Paths notes;
  Paths failures;
  // The compiler was given the first of each pair in place of the second.
  std::vector<std::pair<std::string, std::string>> copies;
};

// The modules of an `ebin` folder.
std::vector<Target> targets_in(const std::string& ebin, const std::string& source_root, bool prefers_root);

inline void announce(const Options& options, std::string_view work) {
  if (options.progress) options.progress(work);
}

}  // namespace vennet::project
