#include "cli/options.h"

#include <fmt/format.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "base/spelling.h"
#include "cli/terminal.h"
#include "report/codes.h"

namespace vennet::cli {
namespace {

// More threads than any machine has cores only cost memory.
constexpr int kMaxThreads = 1024;
constexpr size_t kHelpColumnWidth = 32;

using Names = std::vector<std::string>;

// Declares the options of one subcommand.
class Declarer {
 public:
  explicit Declarer(CLI::App* command) : command_(command) {}

  void flag(const std::string& name, const std::string& description, const std::function<void()>& set) {
    command_->add_flag_callback(name, set, description);
  }

  void flag(const std::string& name, const std::string& description, bool& value) {
    flag(name, description, [&value] { value = true; });
  }

  // `set` gets each value given, in order.
  CLI::Option* option(const std::string& name, const std::string& placeholder, const std::string& description,
                      const std::function<void(const std::string&)>& set) {
    const CLI::callback_t set_each = [set](const CLI::results_t& values) {
      std::ranges::for_each(values, set);
      return true;
    };
    return command_->add_option(name, set_each, description)->type_name(placeholder)->take_all();
  }

  CLI::Option* option(const std::string& name, const std::string& placeholder, const std::string& description,
                      std::string& value) {
    return option(name, placeholder, description, [&value](const std::string& text) { value = text; });
  }

  // `set` gets the index of the choice.
  CLI::Option* choice(const std::string& name, const Names& choices, const std::string& description,
                      const std::function<void(size_t)>& set) {
    return option(name, fmt::to_string(fmt::join(choices, "|")), description, [=](const std::string& text) {
      const auto found = std::ranges::find(choices, text);
      if (found != choices.end()) return set(static_cast<size_t>(found - choices.begin()));
      throw CLI::ValidationError(name, fmt::format("`{}` is not one of {}", text, fmt::join(choices, ", ")));
    });
  }

  CLI::Option* choice(const std::string& name, const Names& choices, const std::string& description,
                      std::string& value) {
    return choice(name, choices, description, [&value, choices](size_t index) { value = choices[index]; });
  }

  // The choices are in the order of the enumeration.
  template <typename Enum>
  requires std::is_enum_v<Enum>
  void choice(const std::string& name, const Names& choices, const std::string& description, Enum& value) {
    choice(name, choices, description, [&value](size_t index) { value = static_cast<Enum>(index); });
  }

 private:
  CLI::App* command_;
};

int parse_thread_count(const std::string& text) {
  int count = 0;
  if (CLI::detail::lexical_cast(text, count) && count >= 1 && count <= kMaxThreads) return count;
  throw CLI::ValidationError("-j", fmt::format("`{}` is not a number from 1 to {}", text, kMaxThreads));
}

void declare_analysis(Declarer& command, Options& options) {
  driver::Request& request = options.request;
  command.option("-j,--jobs", "N", "Use N threads (default: all cores)",
                 [&](const std::string& text) { options.threads = parse_thread_count(text); });
  command.flag("--strict", "Read every @spec as a $ signature", request.strict);
  command.flag("--no-compile", "Never run the compiler; use the beams as they are",
               [&] { request.project.compile = false; });
  command.option("--config", "FILE", "Use this file in place of the nearest vennet.toml",
                 request.config_file);
}

void declare_batch(Declarer& command, Options& options, const std::string& path_description) {
  command
      .option("PATH", "", path_description,
              [&](const std::string& path) { options.request.paths.push_back(path); })
      ->expected(0, -1)
      ->allow_extra_args();
  declare_analysis(command, options);
  command.flag("--stats", "Show the time of each stage, and each fallback to dynamic()", options.stats);
  command.flag("-q,--quiet", "Leave out progress and the summary", options.quiet);
}

void declare_check(Declarer command, Options& options) {
  CheckOptions& check = options.check;
  declare_batch(command, options, "A project, an ebin folder, a beam, a source or a folder of sources");
  // The last name, which is dialyxir's for its own default, wraps round to ours.
  const Names formats = {"text", "short", "dialyzer", "github", "json", "sarif", "dialyxir"};
  command.choice("--format", formats, "How to print reports; may be repeated",
                 [&check, count = formats.size() - 1](size_t index) {
                   check.formats.push_back(static_cast<report::Format>(index % count));
                 });
  command.choice("--color", {"auto", "always", "never"}, "When to use colour", options.colour);
  command.choice("--fail-on", {"warning", "error", "never"}, "The least severity that gives exit status 1",
                 [&](size_t index) { check.fail_on = static_cast<config::FailOn>(index); });
  command.flag("--ignore-exit-status", "The same as --fail-on never",
               [&] { check.fail_on = config::FailOn::kNever; });
  command.option("--baseline", "FILE", "Use this file in place of vennet-baseline.jsonl",
                 options.request.baseline);
  command.flag("--update-baseline", "Accept all present reports into the baseline", check.update_baseline);
  command.flag("--no-baseline", "Also show the reports that the baseline accepts", check.no_baseline);
  command.flag("--list-unused-filters", "Report ignores and baseline entries that hide nothing",
               check.list_unused_filters);
  command.flag("--watch", "Check again whenever a file changes", check.watch);
  command.choice("--dump", {"core", "ir"},
                 "Print Elixir and Erlang as core, or Ruby and Python as IR, and check nothing", check.dump);
}

void declare_infer(Declarer command, Options& options) {
  InferOptions& infer = options.infer;
  declare_batch(command, options, "As for check; also a Module or Module.function/arity to print");
  command.option("--only", "NAME", "Print only this module or function; may be repeated",
                 [&](const std::string& name) { infer.only.push_back(name); });
  command.choice("--style", {"spec", "dollar"}, "Write @spec attributes or # $ comments", infer.style);
  command.choice("--format", {"text", "json"}, "How to print signatures",
                 [&](size_t index) { infer.json = index == 1; });
  command.flag("--write",
               "Insert missing signatures into the sources; write RBS to sig/ and stubs to typings/",
               infer.write);
  command.option("-o,--output", "FOLDER", "Write RBS and stubs to this folder", infer.output);
  command.flag("--witnesses", "Print the witness tables of protocols and behaviours", infer.witnesses);
}

void declare_lsp(Declarer command, Options& options) {
  declare_analysis(command, options);
  command.flag("--stdio", "Talk over standard input and output, as it always does", [] {});
}

void declare_commands(CLI::App& app, Options& options) {
  const auto add = [&](Command command, const std::string& name, const std::string& description) {
    return Declarer(
        app.add_subcommand(name, description)->callback([&options, command] { options.command = command; }));
  };
  app.set_version_flag("-V,--version", "vennet " VENNET_VERSION);
  app.require_subcommand(0, 1);
  app.get_formatter()->column_width(kHelpColumnWidth);
  declare_check(add(Command::kCheck, "check", "Report type faults"), options);
  declare_infer(add(Command::kInfer, "infer", "Print or insert inferred signatures"), options);
  Declarer repl = add(Command::kRepl, "repl", "Ask about types, one entry a line");
  repl.choice("--lang", {"types", "funsub", "python"}, "The language of the entries", options.argument);
  repl.option("-e,--entry", "ENTRY", "Answer this entry and end, with status 1 if it fails; may be repeated",
              [&options](const std::string& entry) { options.entries.push_back(entry); });
  add(Command::kExplain, "explain", "Say what a report means, and how to mend it")
      .option("CODE", "", "The code of a report; without one, all are listed", options.argument);
  declare_lsp(add(Command::kLsp, "lsp", "Run the language server"), options);
  add(Command::kImportDialyxir, "import-dialyxir", "Add the filters of dialyxir's ignore file to vennet.toml")
      .option("FILE", "", "The ignore file (default: .dialyzer_ignore.exs)", options.argument);
  add(Command::kGenerate, "generate", "Print the manual page or a shell's completions")
      .choice("WHAT", {"man", "bash", "zsh", "fish"}, "What to print", options.argument)
      ->required();
}

std::vector<const CLI::App*> commands_of(const CLI::App& app) {
  return app.get_subcommands({});
}

// Suggests the command or option that was meant by one that is unknown.
std::string complaint_about_extras(const CLI::App& app) {
  const Names extras = app.remaining(true);
  Names known;
  for (const CLI::App* command : commands_of(app)) {
    if (app.get_subcommands().empty()) known.push_back(command->get_name());
    if (!command->parsed()) continue;
    for (const CLI::Option* option : command->get_options()) known.push_back(option->get_name());
  }
  const std::string& first = extras.at(0);
  const auto meant = nearest_name(first, known);
  return fmt::format("unknown {} `{}`{}", app.get_subcommands().empty() ? "command" : "argument", first,
                     meant ? fmt::format("; did you mean `{}`?", *meant) : "; see `vennet --help`");
}

OptionHelp help_of(const CLI::Option& option) {
  OptionHelp help{.description = option.get_description()};
  if (!option.get_snames().empty()) help.short_name = option.get_snames().front();
  if (!option.get_lnames().empty()) help.long_name = option.get_lnames().front();
  if (option.get_items_expected_max() > 0) help.value = option.get_type_name();
  if (help.value.find('|') != std::string::npos) help.choices = CLI::detail::split(help.value, '|');
  if (option.get_positional() && help.value.empty()) help.value = option.get_name();
  if (help.value != "CODE") return help;
  for (const report::Code code : report::all_codes()) help.choices.emplace_back(name_of(code));
  return help;
}

}  // namespace

std::variant<Options, int> parse_options(int count, const char* const* arguments) {
  Options options;
  CLI::App app("Finds type faults in, and infers signatures for, Elixir, Erlang, Ruby and Python.", "vennet");
  declare_commands(app, options);
  try {
    app.parse(count, arguments);
    if (!app.get_subcommands().empty()) return options;
    print_error(app.help());
  } catch (const CLI::Success& answer) {
    std::ostringstream text;
    app.exit(answer, text);
    print(text.str());
    return kClean;
  } catch (const CLI::ExtrasError&) {
    complain(complaint_about_extras(app));
  } catch (const CLI::ParseError& error) {
    complain(error.what());
  }
  return kFailed;
}

std::vector<CommandHelp> command_help() {
  Options unused;
  CLI::App app;
  declare_commands(app, unused);
  std::vector<CommandHelp> commands;
  for (const CLI::App* command : commands_of(app)) {
    commands.push_back({command->get_name(), command->get_description()});
    for (const CLI::Option* option : command->get_options())
      commands.back().options.push_back(help_of(*option));
  }
  return commands;
}

}  // namespace vennet::cli
