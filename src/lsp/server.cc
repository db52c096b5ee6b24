#include "lsp/server.h"

#include <poll.h>
#include <unistd.h>

#include <array>
#include <deque>

#include "lsp/editor.h"
#include "lsp/transport.h"

namespace vennet::lsp {
namespace {

constexpr size_t kReadBytes = 65536;
constexpr int kSyncWholeText = 1;

enum class ErrorCode : int {
  kParse = -32700,
  kInvalidRequest = -32600,
  kMethodNotFound = -32601,
  kInvalidParameters = -32602,
  kInternal = -32603,
  kNotInitialized = -32002,
  kCancelled = -32800,
};

struct Refusal {
  ErrorCode code;
  std::string message;
};

// Null where the path leads nowhere.
const Json& lookup(const Json& json, std::initializer_list<const char*> path) {
  static const Json nothing;
  const Json* current = &json;
  for (const char* key : path) current = current->contains(key) ? &current->at(key) : &nothing;
  return *current;
}

// An id that can be sent back, or null.
Json id_of(const Json& message) {
  const Json& id = lookup(message, {"id"});
  return id.is_string() || id.is_number() ? id : Json();
}

std::string document_of(const Json& parameters) {
  return parameters.at("textDocument").at("uri");
}

class Server {
 public:
  Server(driver::Request settings, std::function<void(std::string_view)> write)
      : settings_(std::move(settings)), write_(std::move(write)) {}

  int run() {
    while (!has_exited_) {
      read_input(false);
      if (!queue_.empty()) {
        const Json message = std::move(queue_.front());
        queue_.pop_front();
        handle(message);
      } else if (is_input_closed_) {
        break;
      } else {
        // Saves that arrive together share one check.
        settle();
        read_input(true);
      }
    }
    return is_shut_down_ ? 0 : 1;
  }

 private:
  void read_input(bool wait) {
    driver::Watcher* watcher = editor_ ? editor_->watcher() : nullptr;
    std::array<pollfd, 2> sources = {
        {{.fd = is_input_closed_ ? -1 : STDIN_FILENO, .events = POLLIN},
         {.fd = watcher != nullptr ? watcher->descriptor() : -1, .events = POLLIN}}};
    if (poll(sources.data(), sources.size(), wait ? -1 : 0) <= 0) return;
    if (sources[1].revents != 0 && watcher->take_changes()) editor_->touch_all();
    if (sources[0].revents == 0) return;
    std::string bytes(kReadBytes, '\0');
    const ssize_t count = read(STDIN_FILENO, bytes.data(), bytes.size());
    is_input_closed_ = count <= 0;
    if (is_input_closed_) return;
    splitter_.feed({bytes.data(), static_cast<size_t>(count)});
    while (const std::optional<std::string> body = splitter_.next())
      enqueue(Json::parse(*body, nullptr, false));
  }

  void enqueue(Json message) {
    if (lookup(message, {"method"}) != "$/cancelRequest") return queue_.push_back(std::move(message));
    const Json id = id_of(lookup(message, {"params"}));
    const auto is_meant = [&](const Json& queued) {
      return queued.contains("method") && id_of(queued) == id;
    };
    if (!id.is_null() && std::erase_if(queue_, is_meant) > 0)
      refuse(id, {ErrorCode::kCancelled, "cancelled"});
  }

  void handle(const Json& message) {
    if (message.is_discarded())
      return refuse(nullptr, {ErrorCode::kParse, "the message is not JSON, or is too large"});
    if (message.contains("result") || message.contains("error")) return;
    const Json id = id_of(message);
    const Json& method = lookup(message, {"method"});
    if (!method.is_string()) return refuse(id, {ErrorCode::kInvalidRequest, "the message has no method"});
    try {
      if (id.is_null()) return handle_notification(method, lookup(message, {"params"}));
      send({{"id", id}, {"result", handle_request(method, lookup(message, {"params"}))}});
    } catch (const Refusal& refusal) {
      refuse(id, refusal);
    } catch (const Json::exception& error) {
      if (!id.is_null()) refuse(id, {ErrorCode::kInvalidParameters, error.what()});
    } catch (const std::exception& error) {
      refuse(id, {ErrorCode::kInternal, error.what()});
    }
  }

  void handle_notification(const std::string& method, const Json& parameters) {
    has_exited_ = method == "exit";
    if (!editor_ || is_shut_down_) return;
    if (method == "textDocument/didOpen") {
      editor_->open(document_of(parameters), parameters.at("textDocument").at("text"));
    } else if (method == "textDocument/didChange") {
      for (const Json& change : parameters.at("contentChanges")) {
        editor_->change(document_of(parameters), change.at("text"));
      }
    } else if (method == "textDocument/didSave") {
      editor_->touch(document_of(parameters));
    } else if (method == "textDocument/didClose") {
      editor_->close(document_of(parameters));
    } else if (method == "workspace/didChangeWatchedFiles") {
      for (const Json& change : parameters.at("changes")) editor_->touch(change.at("uri"));
    }
  }

  Json handle_request(const std::string& method, const Json& parameters) {
    if (is_shut_down_) throw Refusal{ErrorCode::kInvalidRequest, "the server is shut down"};
    if (method == "initialize" && !editor_) return initialize(parameters);
    if (!editor_) throw Refusal{ErrorCode::kNotInitialized, "`initialize` must come first"};
    is_shut_down_ = method == "shutdown";
    if (is_shut_down_) return nullptr;
    if (method == "workspace/executeCommand") return execute(parameters);

    const auto answer = [&](auto question) {
      settle();
      const std::unique_ptr<View> view = editor_->view(document_of(parameters));
      return view != nullptr ? question(*view) : Json();
    };
    if (method == "textDocument/hover")
      return answer([&](View& view) { return view.hover(parameters.at("position")); });
    if (method == "textDocument/codeLens")
      return answer([&](View& view) { return view.code_lenses(style_); });
    if (method == "textDocument/inlayHint") {
      return answer([&](View& view) { return view.inlay_hints(style_, parameters.at("range")); });
    }
    if (method == "textDocument/codeAction") {
      return answer([&](View& view) { return view.code_actions(style_, parameters.at("range")); });
    }
    throw Refusal{ErrorCode::kMethodNotFound, "vennet does not handle " + method};
  }

  Json initialize(const Json& parameters) {
    std::vector<std::string> folders;
    for (const Json& folder : lookup(parameters, {"workspaceFolders"})) folders.push_back(folder.at("uri"));
    if (const Json& root = lookup(parameters, {"rootUri"}); root.is_string()) folders.push_back(root);
    editor_.emplace(settings_, std::move(folders), [this](std::string_view method, Json arguments) {
      send({{"method", method}, {"params", std::move(arguments)}});
    });

    const Json& options = lookup(parameters, {"initializationOptions"});
    if (lookup(options, {"style"}) == "dollar") style_ = check::SignatureStyle::kDollar;
    const Json& display = lookup(options, {"signatures"});
    const bool has_lenses = lookup(parameters, {"capabilities", "textDocument", "codeLens"}).is_object();
    const bool as_lenses = display == "lens" || (display.is_null() && has_lenses);
    const bool as_hints = !as_lenses && display != "off";
    const char* feature = as_lenses ? "codeLens" : "inlayHint";
    if (lookup(parameters, {"capabilities", "workspace", feature, "refreshSupport"}) == true) {
      refresh_method_ = std::string("workspace/") + feature + "/refresh";
    }

    Json capabilities = {
        {"textDocumentSync", {{"openClose", true}, {"change", kSyncWholeText}, {"save", true}}},
        {"hoverProvider", true},
        {"codeActionProvider", true},
        {"inlayHintProvider", as_hints},
        {"executeCommandProvider", {{"commands", Json::array({kInsertCommand})}}}};
    if (as_lenses) capabilities["codeLensProvider"] = Json::object();
    return {{"capabilities", capabilities},
            {"serverInfo", {{"name", "vennet"}, {"version", VENNET_VERSION}}}};
  }

  // A lens may be older than the buffer, so the edit is worked out anew.
  Json execute(const Json& parameters) {
    if (parameters.at("command") != kInsertCommand)
      throw Refusal{ErrorCode::kInvalidParameters, "unknown command"};
    const Json& arguments = parameters.at("arguments");
    const std::unique_ptr<View> view = editor_->view(arguments.at(0));
    const Json position = {{"line", arguments.at(1).get<uint32_t>()}};
    if (view == nullptr) return nullptr;
    for (const Json& action : view->code_actions(style_, {{"start", position}, {"end", position}})) {
      send({{"id", ++last_request_},
            {"method", "workspace/applyEdit"},
            {"params", {{"edit", action["edit"]}}}});
    }
    return nullptr;
  }

  void settle() {
    if (!editor_ || is_shut_down_ || !editor_->settle() || refresh_method_.empty()) return;
    send({{"id", ++last_request_}, {"method", refresh_method_}});
  }

  void refuse(const Json& id, const Refusal& refusal) {
    send({{"id", id}, {"error", {{"code", refusal.code}, {"message", refusal.message}}}});
  }

  void send(Json message) {
    message["jsonrpc"] = "2.0";
    write_(frame(message.dump(-1, ' ', false, Json::error_handler_t::replace)));
  }

  driver::Request settings_;
  std::function<void(std::string_view)> write_;
  MessageSplitter splitter_;
  std::deque<Json> queue_;
  std::optional<Editor> editor_;  // Made by `initialize`.
  check::SignatureStyle style_ = check::SignatureStyle::kSpec;
  std::string refresh_method_;
  int last_request_ = 0;
  bool is_input_closed_ = false;
  bool is_shut_down_ = false;
  bool has_exited_ = false;
};

}  // namespace

int serve(const driver::Request& settings, const std::function<void(std::string_view)>& write) {
  return Server(settings, write).run();
}

}  // namespace vennet::lsp
