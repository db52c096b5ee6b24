#include "check/knowledge/annotations.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include "base/annotations.h"
#include "base/files.h"
#include "base/line_index.h"
#include "check/knowledge/module_aliases.h"

namespace vennet::check {
namespace {

constexpr std::string_view kBlanks = " \t\r";

size_t indentation(std::string_view line) {
  return line.find_first_not_of(kBlanks);
}

std::string_view first_word(std::string_view line) {
  line.remove_prefix(std::min(indentation(line), line.size()));
  return line.substr(0, line.find_first_of(" \t\r("));
}

bool opens_module(std::string_view word) {
  return word == "defmodule" || word == "defprotocol" || word == "defimpl";
}

bool opens_function(std::string_view word) {
  constexpr std::array<std::string_view, 7> kWords = {"def",         "defp",     "defmacro", "defmacrop",
                                                      "defdelegate", "defguard", "defguardp"};
  return std::ranges::find(kWords, word) != kWords.end();
}

// Debug info tells where modules and functions start but not where they end, so the layout of the text
// decides what an annotation belongs to.
class AnnotationReader {
 public:
  AnnotationReader(const core::Module& module, std::string_view source, Arena& arena)
      : module_(module),
        lines_(source),
        arena_(arena),
        is_elixir_(module.facts().language == core::Language::kElixir) {}

  void add(const AnnotationText& text) {
    if (is_elixir_ && enclosing_module_line(text.start.line) != module_.facts().position.line) return;
    try {
      const notation::Annotation parsed =
          notation::parse_annotation({text.text, text.start, module_.facts().name}, arena_);
      if (const auto* type = std::get_if<const notation::TypeDefinition*>(&parsed)) {
        notation::TypeDefinition& expanded = *arena_.make<notation::TypeDefinition>(**type);
        expanded.body = aliases(text).expand(expanded.body, arena_);
        found_.types.push_back(&expanded);
      } else {
        attach(expand(*std::get<const notation::Signature*>(parsed), aliases(text)), text);
      }
    } catch (const notation::SyntaxError& error) {
      found_.mistakes.push_back(error);
    }
  }

  Annotations take() { return std::move(found_); }

 private:
  ModuleAliases aliases(const AnnotationText& text) const {
    return {lines_, module_.facts().position.line, text.start.line, module_.facts().name};
  }

  const notation::Signature& expand(const notation::Signature& signature, const ModuleAliases& aliases) {
    std::vector<const notation::TypeExpr*> arrows;
    for (const notation::TypeExpr* arrow : signature.arrows) arrows.push_back(aliases.expand(arrow, arena_));
    std::vector<notation::Quantifier> variables;
    for (const auto& [name, bound] : signature.variables)
      variables.push_back({name, aliases.expand(bound, arena_)});
    return *arena_.make<notation::Signature>(arena_.copy(arrows), arena_.copy(variables),
                                             aliases.expand(signature.receives, arena_), signature.position);
  }

  // The nearest module above that an `end` of its own indentation has not closed.
  uint32_t enclosing_module_line(uint32_t line) const {
    size_t closed = std::string_view::npos;
    const size_t own = indentation(lines_.line(line));
    while (--line > 0) {
      const std::string_view text = lines_.line(line);
      const std::string_view word = first_word(text);
      const size_t depth = indentation(text);
      if (word == "end" && depth <= own) closed = std::min(closed, depth);
      if (opens_module(word) && depth <= own && (depth < closed || (depth == 0 && own == 0 && closed == 0)))
        return line;
    }
    return 0;
  }

  uint32_t next_definition_line(uint32_t after) const {
    if (!is_elixir_) {
      const auto heads = module_.functions();
      const auto next = std::ranges::find_if(heads, [&](const auto& head) {
        return head.position.line > after && head.file == module_.facts().file;
      });
      return next == heads.end() ? 0 : next->position.line;
    }
    for (uint32_t line = after + 1; line <= lines_.line_count(); ++line) {
      const std::string_view word = first_word(lines_.line(line));
      if (opens_function(word)) return line;
      if (opens_module(word)) break;
    }
    return 0;
  }

  void attach(const notation::Signature& signature, const AnnotationText& text) {
    const uint32_t line = next_definition_line(text.last_line);
    const core::FunctionHead* owner = nullptr;
    for (const core::FunctionHead& head : module_.functions()) {
      if (line != 0 && head.position.line == line && !head.fills_defaults) owner = &head;
    }
    if (owner == nullptr) {
      // The compiler drops private functions that nothing calls.
      if (line != 0 && first_word(lines_.line(line)) == "defp") return;
      throw notation::SyntaxError{text.start, "a signature belongs above the first clause of a function"};
    }
    for (const notation::TypeExpr* arrow : signature.arrows) {
      if (arrow->open || arrow->parts.size() - 1 != owner->name.arity) {
        throw notation::SyntaxError{text.start, fmt::format("the signature does not have the arity of {}/{}",
                                                            owner->name.name.text(), owner->name.arity)};
      }
    }
    if (!found_.signatures.empty() && found_.signatures.back().first == owner) {
      throw notation::SyntaxError{text.start, "a function has one signature: join its arrows with `and`"};
    }
    found_.signatures.emplace_back(owner, &signature);
  }

  const core::Module& module_;
  LineIndex lines_;
  Arena& arena_;
  bool is_elixir_;
  Annotations found_;
};

}  // namespace

Annotations read_annotations(const core::Module& module, Arena& arena) {
  const core::ModuleFacts& facts = module.facts();
  const std::string path(facts.file.text());
  if (::access(path.c_str(), R_OK) != 0) return {};
  const std::string source = read_text(path);
  const std::vector<AnnotationText> texts = find_annotations(
      source, facts.language == core::Language::kElixir ? SourceSyntax::kElixir : SourceSyntax::kErlang);
  if (texts.empty()) return {};
  AnnotationReader reader(module, source, arena);
  for (const AnnotationText& text : texts) reader.add(text);
  return reader.take();
}

}  // namespace vennet::check
