#include "check/flow/written_names.h"

#include <algorithm>

namespace vennet::check {
namespace {

struct Rewrite {
  std::string_view module;
  std::string_view name;
  uint32_t arity;
  WrittenName written;
};

constexpr Rewrite kRewrites[] = {
    {"binary", "copy", 2, {"String.duplicate/2", ""}},
    {"erlang", "abs", 1, {"abs/1", ""}},
    {"erlang", "atom_to_binary", 1, {"Atom.to_string/1", ""}},
    {"erlang", "atom_to_binary", 2, {"Atom.to_string/1", ""}},
    {"erlang", "atom_to_list", 1, {"Atom.to_charlist/1", ""}},
    {"erlang", "band", 2, {"Bitwise.band/2", ""}},
    {"erlang", "binary_part", 3, {"binary_part/3", ""}},
    {"erlang", "binary_to_atom", 1, {"String.to_atom/1", ""}},
    {"erlang", "binary_to_atom", 2, {"String.to_atom/1", ""}},
    {"erlang", "binary_to_existing_atom", 1, {"String.to_existing_atom/1", ""}},
    {"erlang", "binary_to_existing_atom", 2, {"String.to_existing_atom/1", ""}},
    {"erlang", "binary_to_float", 1, {"String.to_float/1", ""}},
    {"erlang", "binary_to_integer", 1, {"String.to_integer/1", ""}},
    {"erlang", "binary_to_integer", 2, {"String.to_integer/2", ""}},
    {"erlang", "bit_size", 1, {"bit_size/1", ""}},
    {"erlang", "bnot", 1, {"Bitwise.bnot/1", ""}},
    {"erlang", "bor", 2, {"Bitwise.bor/2", ""}},
    {"erlang", "bsl", 2, {"Bitwise.bsl/2", ""}},
    {"erlang", "bsr", 2, {"Bitwise.bsr/2", ""}},
    {"erlang", "bxor", 2, {"Bitwise.bxor/2", ""}},
    {"erlang", "byte_size", 1, {"byte_size/1", ""}},
    {"erlang", "cancel_timer", 1, {"Process.cancel_timer/1", ""}},
    {"erlang", "cancel_timer", 2, {"Process.cancel_timer/2", ""}},
    {"erlang", "ceil", 1, {"ceil/1", ""}},
    {"erlang", "delete_element", 2, {"Tuple.delete_at/2", "21"}},
    {"erlang", "demonitor", 1, {"Process.demonitor/1", ""}},
    {"erlang", "demonitor", 2, {"Process.demonitor/2", ""}},
    {"erlang", "div", 2, {"div/2", ""}},
    {"erlang", "element", 2, {"elem/2", "21"}},
    {"erlang", "exit", 2, {"Process.exit/2", ""}},
    {"erlang", "floor", 1, {"floor/1", ""}},
    {"erlang", "fun_info", 1, {"Function.info/1", ""}},
    {"erlang", "fun_info", 2, {"Function.info/2", ""}},
    {"erlang", "group_leader", 2, {"Process.group_leader/2", "21"}},
    {"erlang", "hd", 1, {"hd/1", ""}},
    {"erlang", "insert_element", 3, {"Tuple.insert_at/3", "213"}},
    {"erlang", "integer_to_binary", 1, {"Integer.to_string/1", ""}},
    {"erlang", "integer_to_binary", 2, {"Integer.to_string/2", ""}},
    {"erlang", "integer_to_list", 1, {"Integer.to_charlist/1", ""}},
    {"erlang", "integer_to_list", 2, {"Integer.to_charlist/2", ""}},
    {"erlang", "iolist_size", 1, {"IO.iodata_length/1", ""}},
    {"erlang", "iolist_to_binary", 1, {"IO.iodata_to_binary/1", ""}},
    {"erlang", "is_map_key", 2, {"is_map_key/2", "21"}},
    {"erlang", "is_process_alive", 1, {"Process.alive?/1", ""}},
    {"erlang", "length", 1, {"length/1", ""}},
    {"erlang", "link", 1, {"Process.link/1", ""}},
    {"erlang", "list_to_atom", 1, {"List.to_atom/1", ""}},
    {"erlang", "list_to_existing_atom", 1, {"List.to_existing_atom/1", ""}},
    {"erlang", "list_to_float", 1, {"List.to_float/1", ""}},
    {"erlang", "list_to_integer", 1, {"List.to_integer/1", ""}},
    {"erlang", "list_to_integer", 2, {"List.to_integer/2", ""}},
    {"erlang", "list_to_tuple", 1, {"List.to_tuple/1", ""}},
    {"erlang", "make_fun", 3, {"Function.capture/3", ""}},
    {"erlang", "make_tuple", 2, {"Tuple.duplicate/2", "21"}},
    {"erlang", "map_size", 1, {"map_size/1", ""}},
    {"erlang", "monitor", 2, {"Process.monitor/1", ""}},
    {"erlang", "not", 1, {"not/1", ""}},
    {"erlang", "open_port", 2, {"Port.open/2", ""}},
    {"erlang", "port_close", 1, {"Port.close/1", ""}},
    {"erlang", "port_command", 2, {"Port.command/2", ""}},
    {"erlang", "process_flag", 2, {"Process.flag/2", ""}},
    {"erlang", "read_timer", 1, {"Process.read_timer/1", ""}},
    {"erlang", "rem", 2, {"rem/2", ""}},
    {"erlang", "round", 1, {"round/1", ""}},
    {"erlang", "send", 2, {"send/2", ""}},
    {"erlang", "send", 3, {"Process.send/3", ""}},
    {"erlang", "send_after", 3, {"Process.send_after/3", "312"}},
    {"erlang", "send_after", 4, {"Process.send_after/4", "3124"}},
    {"erlang", "setelement", 3, {"put_elem/3", "213"}},
    {"erlang", "spawn", 1, {"spawn/1", ""}},
    {"erlang", "spawn_link", 1, {"spawn_link/1", ""}},
    {"erlang", "tl", 1, {"tl/1", ""}},
    {"erlang", "trunc", 1, {"trunc/1", ""}},
    {"erlang", "tuple_size", 1, {"tuple_size/1", ""}},
    {"erlang", "tuple_to_list", 1, {"Tuple.to_list/1", ""}},
    {"erlang", "unique_integer", 1, {"System.unique_integer/1", ""}},
    {"erlang", "unlink", 1, {"Process.unlink/1", ""}},
    {"erlang", "unregister", 1, {"Process.unregister/1", ""}},
    {"lists", "member", 2, {"in/2", ""}},
    {"maps", "find", 2, {"Map.fetch/2", "21"}},
    {"maps", "from_keys", 2, {"Map.from_keys/2", ""}},
    {"maps", "get", 2, {"Map.fetch!/2", "21"}},
    {"maps", "intersect", 2, {"Map.intersect/2", ""}},
    {"maps", "is_key", 2, {"Map.has_key?/2", "21"}},
    {"maps", "keys", 1, {"Map.keys/1", ""}},
    {"maps", "merge", 2, {"Map.merge/2", ""}},
    {"maps", "put", 3, {"Map.put/3", "231"}},
    {"maps", "remove", 2, {"Map.delete/2", "21"}},
    {"maps", "to_list", 1, {"Map.to_list/1", ""}},
    {"maps", "update", 3, {"Map.replace!/3", "231"}},
    {"maps", "values", 1, {"Map.values/1", ""}},
};

}  // namespace

const WrittenName* find_written_name(Symbol module, core::FunctionName name) {
  const auto* found = std::ranges::find_if(kRewrites, [&](const Rewrite& rewrite) {
    return rewrite.arity == name.arity && rewrite.name == name.name.text() && rewrite.module == module.text();
  });
  return found == std::end(kRewrites) ? nullptr : &found->written;
}

}  // namespace vennet::check
