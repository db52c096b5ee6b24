#pragma once

#include "cli/options.h"

namespace vennet::cli {

// Each gives the exit status, or throws InputError.
int run_check(const Options& options);
int run_infer(const Options& options);
int run_explain(const Options& options);
int run_import_dialyxir(const Options& options);
int run_generate(const Options& options);

}  // namespace vennet::cli
