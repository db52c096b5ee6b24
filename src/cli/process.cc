#include "cli/process.h"

#include <pthread.h>
#include <semaphore.h>
#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <optional>

#include "base/temporary.h"
#include "cli/terminal.h"

namespace vennet::cli {
namespace {

// Syntax trees and types are walked by recursion. Only the pages that are touched cost memory.
constexpr size_t kStackBytes = size_t{256} << 20;
constexpr int kSignalStatusBase = 128;

sem_t interrupted;
volatile std::sig_atomic_t interrupting_signal = 0;

void on_interrupt(int signal) {
  interrupting_signal = signal;
  sem_post(&interrupted);
}

// A signal that our parent ignores, as nohup does, stays ignored.
void handle(int signal, void (*handler)(int)) {
  if (std::signal(signal, handler) == SIG_IGN) std::signal(signal, SIG_IGN);
}

struct Job {
  int threads;
  const std::function<int()>& work;
};

void* run_job(void* argument) {
  const Job& job = *static_cast<const Job*>(argument);
  const tbb::global_control stacks(tbb::global_control::thread_stack_size, kStackBytes);
  std::optional<tbb::global_control> parallelism;
  if (job.threads > 0) parallelism.emplace(tbb::global_control::max_allowed_parallelism, job.threads);
  tbb::task_arena arena(job.threads > 0 ? job.threads : tbb::task_arena::automatic);
  const int status = arena.execute(job.work);
  remove_temporary_paths();
  std::fflush(nullptr);
  // Freeing millions of small objects one by one would take a good part of the whole run.
  std::_Exit(status);
}

}  // namespace

void run_and_exit(int threads, const std::function<int()>& work) {
  sem_init(&interrupted, 0, 0);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) handle(signal, on_interrupt);
  // The failed write is dealt with instead. Unlike SIG_IGN, a handler is not passed on to compilers.
  for (const int signal : {SIGPIPE, SIGXFSZ}) handle(signal, [](int) {});

  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, kStackBytes);
  Job job{threads, work};
  pthread_t thread{};
  if (pthread_create(&thread, &attributes, run_job, &job) != 0) {
    complain("cannot start a thread: the limit on memory or on processes is too low");
    std::_Exit(kFailed);
  }
  while (interrupting_signal == 0) sem_wait(&interrupted);
  end_by_signal(interrupting_signal);
}

void end_by_signal(int signal) {
  remove_temporary_paths();
  std::signal(signal, SIG_DFL);
  std::raise(signal);
  std::_Exit(kSignalStatusBase + signal);
}

}  // namespace vennet::cli
