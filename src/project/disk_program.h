#pragma once

#include <functional>
#include <memory>

#include "core/module.h"
#include "project/layout.h"

namespace vennet::project {

// The modules of a layout, read on first use. Library folders are listed only when a search reaches them.
class DiskProgram final : public core::Program {
 public:
  explicit DiskProgram(Layout layout);
  ~DiskProgram() override;

  std::span<const Symbol> targets() const override;
  const core::Module* find(Symbol name) const override;
  bool exists(Symbol name) const override;
  std::vector<Symbol> implementations(Symbol protocol) const override;
  bool is_complete() const override;

  const Layout& layout() const;
  std::vector<std::string> failures() const;
  // Keeps the modules that are the same in the new layout. See Workspace::refresh.
  void replace(Layout layout, const std::function<void(std::span<const Symbol>)>& before_change);

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace vennet::project
