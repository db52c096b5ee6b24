#include "driver/write_signatures.h"

#include <algorithm>
#include <map>

#include "base/files.h"
#include "base/input_error.h"
#include "driver/rehearsal.h"
#include "driver/spec_layout.h"

namespace vennet::driver {
namespace {

struct Edit {
  std::string file;
  std::string source;
  std::vector<Insertion> insertions;
};

std::vector<Signature> withhold_troublemakers(const BeamChecker& checker, check::SignatureStyle style,
                                              std::vector<Edit>& edits) {
  std::vector<const Signature*> planned;
  for (const Edit& edit : edits) {
    for (const Insertion& insertion : edit.insertions) planned.push_back(&insertion.signature);
  }
  std::vector<Signature> withheld;
  for (const Signature* signature : find_troublemakers(checker, planned, style))
    withheld.push_back(*signature);
  for (Edit& edit : edits) {
    std::erase_if(edit.insertions, [&](const Insertion& insertion) {
      return std::ranges::any_of(withheld, [&](const Signature& signature) {
        return signature.position == insertion.signature.position && signature.file == edit.file;
      });
    });
  }
  std::erase_if(edits, [](const Edit& edit) { return edit.insertions.empty(); });
  return withheld;
}

}  // namespace

Written write_signatures(const Session& session, const Selection& selection, check::SignatureStyle style) {
  // Modules outside the selection count too: they may share a line with one inside it.
  std::map<std::string, std::vector<Signature>> by_file;
  for (Signature& signature : Selection(*session.beam(), {}).signatures(style)) {
    by_file[signature.file].push_back(std::move(signature));
  }

  Written written;
  std::vector<Edit> edits;
  for (const auto& [file, signatures] : by_file) {
    const auto is_wanted = [&, &file = file](const Signature& signature) {
      return !signature.declared && signature.module->facts().file.text() == file &&
             selection.includes(signature);
    };
    if (std::ranges::none_of(signatures, is_wanted) || config::is_excluded(file, session.config())) continue;
    try {
      Edit edit{file, read_bytes(file)};
      edit.insertions = plan_insertions(edit.source, signatures);
      std::erase_if(edit.insertions,
                    [&](const Insertion& insertion) { return !is_wanted(insertion.signature); });
      if (!edit.insertions.empty()) edits.push_back(std::move(edit));
    } catch (const InputError& error) {
      written.failures.emplace_back(error.what());
    }
  }

  written.withheld = withhold_troublemakers(*session.beam(), style, edits);
  std::vector<Insertion*> specs;
  for (Edit& edit : edits) {
    for (Insertion& insertion : edit.insertions) {
      if (insertion.signature.text.starts_with('@')) specs.push_back(&insertion);
    }
  }
  lay_out_specs(specs);

  for (const Edit& edit : edits) {
    try {
      if (read_bytes(edit.file) != edit.source)
        throw InputError(display_path(edit.file) + " changed meanwhile");
      write_atomically(edit.file, insert(edit.source, edit.insertions));
      written.signatures += edit.insertions.size();
      ++written.files;
    } catch (const InputError& error) {
      written.failures.emplace_back(error.what());
    }
  }
  return written;
}

}  // namespace vennet::driver
