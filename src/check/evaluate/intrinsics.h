#pragma once

// The library functions whose types the notation cannot say. Each also has a line in a signature file,
// which applies whenever its intrinsic gives no answer.

#include "check/flow/frame.h"

namespace vennet::check {

using Answer = std::optional<Value>;

struct IntrinsicEntry {
  std::string_view module;
  std::string_view name;
  uint32_t arity;
  Intrinsic apply;
};

std::span<const IntrinsicEntry> operator_intrinsics();
std::span<const IntrinsicEntry> tuple_intrinsics();
std::span<const IntrinsicEntry> reading_intrinsics();
std::span<const IntrinsicEntry> writing_intrinsics();
std::span<const IntrinsicEntry> process_intrinsics();

Intrinsic find_intrinsic(Symbol module, core::FunctionName name);

}  // namespace vennet::check
