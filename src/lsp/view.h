#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "lsp/buffer.h"
#include "lsp/project.h"

namespace vennet::lsp {

using Json = nlohmann::json;

inline constexpr std::string_view kInsertCommand = "vennet.insertSignature";

// What a project knows of one file, in the protocol's terms and at the lines of the editor's buffer.
class View {
 public:
  // `buffer` is null if the file is not open. It and the project must outlive the view.
  View(Project& project, std::string file, std::string uri, const std::string* buffer);
  View(const View&) = delete;
  View& operator=(const View&) = delete;

  // Nothing if its line has been edited since.
  std::optional<Json> diagnostic(const report::Diagnostic& diagnostic);
  Json hover(const Json& position);
  Json code_lenses(check::SignatureStyle style);
  Json inlay_hints(check::SignatureStyle style, const Json& range);
  Json code_actions(check::SignatureStyle style, const Json& range);

 private:
  struct Offer {
    uint32_t line;  // Of the function, in the buffer, from 0.
    std::string signature;
    std::string function;
    Json edit;
  };

  std::vector<Offer> offers(check::SignatureStyle style);

  Project& project_;
  std::string file_;
  std::string uri_;
  const LineIndex& saved_lines_;
  LineIndex buffer_lines_;
  LineMap map_;
};

}  // namespace vennet::lsp
