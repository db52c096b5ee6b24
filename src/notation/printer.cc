#include "notation/printer.h"

#include <algorithm>

#include "notation/builtins.h"
#include "notation/type_printer.h"

namespace vennet::notation {
namespace {

using namespace types;

// Tried in turn, for as long as the text fits.
constexpr Detail kDetails[] = {{1, 3}, {1, 6}, {2, 6}, {3, 8}, {4, 12}, {6, 24}, {12, 64}};

std::vector<Alias> useful_aliases(Engine& engine, Type type, std::span<const Alias> given) {
  std::vector<Alias> aliases;
  for (const Alias& alias : given) {
    // A name would hide more than it tells of these.
    if (alias.type == term() || as_atom(alias.type) || engine.is_empty(alias.type)) continue;
    aliases.push_back(alias);
  }
  if (stored(type).summary.recursive) {
    aliases.push_back({"iodata()", engine.unite(iolist_type(), of_kinds(kBinary))});
    aliases.push_back({"iolist()", iolist_type()});
  }
  std::ranges::stable_sort(aliases, std::greater(),
                           [](const Alias& alias) { return unfold(alias.type).summary.size; });
  return aliases;
}

}  // namespace

std::string print(Engine& engine, Type type, const PrintOptions& options) {
  const std::vector<Alias> aliases = useful_aliases(engine, type, options.aliases);
  if (options.width == 0) return TypePrinter(engine, options.dialect, aliases, {}).print(type);
  std::string best;
  for (const Detail& detail : kDetails) {
    TypePrinter printer(engine, options.dialect, aliases, detail);
    std::string text = printer.print(type);
    if ((text.size() > options.width || printer.has_given_up()) && !best.empty()) break;
    best = std::move(text);
    if (!printer.has_elided()) break;
  }
  return best;
}

}  // namespace vennet::notation
