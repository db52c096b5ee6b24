#include "check/driver/causes.h"

#include <absl/container/flat_hash_set.h>

#include <algorithm>

namespace vennet::check {
namespace {

// One or two places may each have slipped. With more, the fault is in what they share.
constexpr size_t kFewestSymptoms = 3;

bool breaks_own_spec(const Report& report) {
  return report.cause.broken_spec != nullptr;
}

// What a wrong spec says of a call is not evidence against the caller.
void drop_consequences_of_wrong_specs(std::vector<Report>& reports) {
  absl::flat_hash_set<const core::FunctionHead*> discredited;
  for (const Report& report : reports) {
    if (breaks_own_spec(report) && report.cause.source != report.cause.broken_spec)
      discredited.insert(report.cause.broken_spec);
  }
  std::erase_if(reports, [&](const Report& report) { return discredited.contains(report.cause.source); });
}

// Reports with equal keys become the first of them, which points to the others.
template <typename KeyOf>
void fold(std::vector<Report>& reports, size_t fewest, KeyOf key_of) {
  absl::flat_hash_map<typename std::invoke_result_t<KeyOf, Report>::value_type, std::vector<Report*>> groups;
  for (Report& report : reports) {
    if (const auto key = key_of(report)) groups[*key].push_back(&report);
  }
  for (auto& [key, group] : groups) {
    if (group.size() < fewest) continue;
    for (Report* other : std::span(group).subspan(1)) {
      other->primary.text = "also here: " + other->title;
      group[0]->related.push_back(std::move(other->primary));
      other->title.clear();
    }
  }
  std::erase_if(reports, [](const Report& report) { return report.title.empty(); });
}

}  // namespace

std::vector<report::Diagnostic> one_for_each_cause(std::vector<Report> reports) {
  drop_consequences_of_wrong_specs(reports);
  fold(reports, kFewestSymptoms, [](const Report& report) {
    return breaks_own_spec(report) ? std::optional(report.cause.broken_spec) : std::nullopt;
  });
  fold(reports, 2, [](const Report& report) {
    const Cause& cause = report.cause;
    const bool is_known = cause.origin != nullptr && !cause.alternative.is_none();
    // The keys that one value may lack go together.
    const Type missed = report.code == report::Code::kMissingKey ? Type() : cause.alternative;
    return is_known ? std::optional(std::pair(cause.origin, missed)) : std::nullopt;
  });
  fold(reports, kFewestSymptoms, [](const Report& report) {
    const Cause& cause = report.cause;
    const bool is_shared = (cause.source != nullptr || cause.declaration) && !cause.alternative.is_none();
    // All fields that break a struct's type go together; the uses of its fields, by what they miss.
    const Type missed =
        cause.declaration && report.code != report::Code::kBadField ? cause.alternative : Type();
    return is_shared ? std::optional(std::tuple(cause.source, cause.declaration, missed)) : std::nullopt;
  });
  // Each nil has a cause of its own, but a function that lacks one case for all its callers is the cause.
  fold(reports, kFewestSymptoms, [](const Report& report) {
    const Cause& cause = report.cause;
    const bool is_shared =
        cause.taker != nullptr && !cause.alternative.is_none() && cause.alternative != known().nil;
    return is_shared ? std::optional(std::pair(cause.taker, cause.alternative)) : std::nullopt;
  });
  return {std::make_move_iterator(reports.begin()), std::make_move_iterator(reports.end())};
}

}  // namespace vennet::check
