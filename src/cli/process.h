#pragma once

#include <functional>

namespace vennet::cli {

// Runs the work on a thread with a large stack, in an arena of `threads` such threads (0 for all cores), and
// ends the process with its status. However the process ends, short of SIGKILL, no temporary path is left.
[[noreturn]] void run_and_exit(int threads, const std::function<int()>& work);

// Ends the process as that signal would have, but without leaving temporary paths.
[[noreturn]] void end_by_signal(int signal);

}  // namespace vennet::cli
