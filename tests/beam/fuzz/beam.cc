// An input is a .beam file or, so that mutations need not survive inflation, the term of its debug info.

#include "../bytes.h"
#include "base/input_error.h"
#include "core/dump.h"
#include "project/loading.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data,
                                      size_t size) {  // NOLINT(readability-identifier-naming)
  const std::string input(data, data + size);
  try {
    const auto module =
        vennet::project::load_module(input.starts_with('\x83') ? vennet::bytes::beam_with(input) : input,
                                     {.beam = "input.beam", .is_library = size % 2 == 0});
    for (const vennet::core::FunctionHead& head : module->functions()) module->spec(head);
    module->types();
    module->callbacks();
    module->find_type(vennet::Symbol("#pair{}"), 0);
    vennet::core::dump(*module);
  } catch (const vennet::InputError&) {
    return 0;
  }
  return 0;
}
