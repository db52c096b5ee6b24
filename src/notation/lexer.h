#pragma once

#include <string>
#include <vector>

#include "notation/parser.h"

namespace vennet::notation {

struct Token {
  enum class Form : uint8_t {
    kEnd,
    kSign,     // Punctuation.
    kWord,     // Begins in lower case or with an underscore.
    kAlias,    // One capitalised segment of a module's name.
    kAtom,     // `text` is the name, without the colon.
    kKey,      // `name:`, without the colon.
    kString,   // `text` has its escapes decoded.
    kInteger,  // `integer` saturates.
  };

  Form form = Form::kEnd;
  Position position;
  std::string text;
  int64_t integer = 0;
};

// The last token is kEnd. Comments run from # to the end of the line. Throws SyntaxError.
std::vector<Token> tokenise(const Source& source);

}  // namespace vennet::notation
