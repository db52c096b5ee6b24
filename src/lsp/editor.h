#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>

#include "driver/watcher.h"
#include "lsp/view.h"

namespace vennet::lsp {

// The files that the client has open, their projects, and what the client has been told of them.
class Editor {
 public:
  using Notify = std::function<void(std::string_view method, Json parameters)>;

  Editor(driver::Request settings, std::vector<std::string> folders, Notify notify);

  void open(const std::string& uri, std::string text);
  void change(const std::string& uri, std::string text);
  void close(const std::string& uri);
  // The file was saved, made or deleted.
  void touch(const std::string& uri);

  // Null unless something other than the server compiles, whose beams must then be watched.
  driver::Watcher* watcher() const { return watcher_.get(); }
  void touch_all();

  // Checks the projects of the files touched since the last call, and tells whether there were any.
  bool settle();
  // Null for a file that is not open or is in no project.
  std::unique_ptr<View> view(const std::string& uri);

 private:
  struct Document {
    std::string uri;  // In the client's own spelling.
    std::string text;
    std::string root;
  };

  struct Root {
    std::unique_ptr<Project> project;
    bool is_stale = true;
    std::map<std::string, Json> published;  // By file.
    bool has_problems = false;
  };

  void add_root(const std::string& path);
  std::unique_ptr<View> view_of(Project& project, const std::string& file);
  std::string uri_for(const std::string& file) const;
  void publish(Root& root);
  void tell_problems(Root& root, const std::vector<std::string>& problems);

  driver::Request settings_;
  std::vector<std::string> folders_;
  Notify notify_;
  std::unique_ptr<driver::Watcher> watcher_;
  std::map<std::string, Document> documents_;  // By file.
  std::map<std::string, Root> roots_;
};

}  // namespace vennet::lsp
