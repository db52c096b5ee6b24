#include "lsp/editor.h"

#include <filesystem>
#include <utility>

#include "base/files.h"
#include "base/uri.h"

namespace vennet::lsp {
namespace {

constexpr int kWarningMessage = 2;
constexpr int kLogMessage = 4;

// Compilers record real paths, while an editor keeps the links that it came through.
std::string file_of(const std::string& uri) {
  std::error_code unreadable;
  const std::optional<std::string> path = path_of(uri);
  return path ? std::filesystem::weakly_canonical(*path, unreadable).string() : "";
}

std::string without_mark(std::string text) {
  if (text.starts_with(kByteOrderMark)) text.erase(0, kByteOrderMark.size());
  return text;
}

}  // namespace

Editor::Editor(driver::Request settings, std::vector<std::string> folders, Notify notify)
    : settings_(std::move(settings)), folders_(std::move(folders)), notify_(std::move(notify)) {
  std::ranges::transform(folders_, folders_.begin(), file_of);
  std::erase(folders_, "");
  settings_.project.progress = [this](std::string_view line) {
    notify_("window/logMessage", {{"type", kLogMessage}, {"message", line}});
  };
  if (!settings_.project.compile) watcher_ = std::make_unique<driver::Watcher>(true);
}

void Editor::open(const std::string& uri, std::string text) {
  const std::string file = file_of(uri);
  const std::optional<std::string> root = file.empty() ? std::nullopt : root_of(file, folders_);
  if (!root) return;
  documents_[file] = {uri, without_mark(std::move(text)), *root};
  if (!roots_.contains(*root)) add_root(*root);
  touch(uri);
}

void Editor::add_root(const std::string& path) {
  driver::Request request = settings_;
  request.paths = {path};
  roots_[path].project = std::make_unique<Project>(std::move(request));
  if (watcher_ != nullptr) watcher_->watch(path);
}

void Editor::change(const std::string& uri, std::string text) {
  const auto document = documents_.find(file_of(uri));
  if (document != documents_.end()) document->second.text = without_mark(std::move(text));
}

void Editor::close(const std::string& uri) {
  const std::string file = file_of(uri);
  // A project's reports stay in the editor's list; a loose file's go with it.
  if (roots_.erase(file) > 0)
    notify_("textDocument/publishDiagnostics", {{"uri", uri}, {"diagnostics", Json::array()}});
  documents_.erase(file);
}

void Editor::touch(const std::string& uri) {
  const std::string file = file_of(uri);
  for (auto& [path, root] : roots_) {
    if (file != path && !file.starts_with(path + '/')) continue;
    root.is_stale = true;
    // The client gets an answer for this file even if nothing about it changes.
    root.published[file] = nullptr;
  }
}

void Editor::touch_all() {
  for (auto& [path, root] : roots_) root.is_stale = true;
}

bool Editor::settle() {
  bool checked = false;
  for (auto& [path, root] : roots_) {
    if (!std::exchange(root.is_stale, false)) continue;
    tell_problems(root, root.project->recheck());
    publish(root);
    checked = true;
  }
  return checked;
}

std::unique_ptr<View> Editor::view(const std::string& uri) {
  const auto document = documents_.find(file_of(uri));
  if (document == documents_.end()) return nullptr;
  return view_of(*roots_.at(document->second.root).project, document->first);
}

std::unique_ptr<View> Editor::view_of(Project& project, const std::string& file) {
  const auto document = documents_.find(file);
  return std::make_unique<View>(project, file, uri_for(file),
                                document != documents_.end() ? &document->second.text : nullptr);
}

std::string Editor::uri_for(const std::string& file) const {
  const auto document = documents_.find(file);
  return document != documents_.end() ? document->second.uri : uri_of(file);
}

void Editor::publish(Root& root) {
  std::map<std::string, std::vector<const report::Diagnostic*>> by_file;
  for (const auto& [file, published] : root.published) by_file[file];
  for (const report::Diagnostic& one : root.project->diagnostics()) by_file[one.primary.file].push_back(&one);

  for (const auto& [file, diagnostics] : by_file) {
    const std::unique_ptr<View> view = view_of(*root.project, file);
    Json items = Json::array();
    for (const report::Diagnostic* diagnostic : diagnostics) {
      if (std::optional<Json> item = view->diagnostic(*diagnostic)) items.push_back(std::move(*item));
    }
    if (items != root.published[file]) {
      notify_("textDocument/publishDiagnostics", {{"uri", uri_for(file)}, {"diagnostics", items}});
    }
    root.published[file] = std::move(items);
  }
  std::erase_if(root.published, [](const auto& entry) { return entry.second.empty(); });
}

// Code under the hand often fails to compile; only the first of a run of problems is worth a pop-up.
void Editor::tell_problems(Root& root, const std::vector<std::string>& problems) {
  if (!root.has_problems && !problems.empty()) {
    const std::string first_line = problems.front().substr(0, problems.front().find('\n'));
    notify_("window/showMessage", {{"type", kWarningMessage}, {"message", "vennet: " + first_line}});
  }
  for (const std::string& problem : problems) {
    notify_("window/logMessage", {{"type", kWarningMessage}, {"message", problem}});
  }
  root.has_problems = !problems.empty();
}

}  // namespace vennet::lsp
