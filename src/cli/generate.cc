// The manual page and the shell completions, made from the options' own declarations.

#include <fmt/format.h>

#include "base/text.h"
#include "cli/commands.h"
#include "cli/terminal.h"
#include "report/codes.h"

namespace vennet::cli {
namespace {

using Commands = std::vector<CommandHelp>;

bool is_positional(const OptionHelp& option) {
  return option.long_name.empty();
}

bool takes_file(const OptionHelp& option) {
  return option.value == "FILE" || option.value == "FOLDER" || option.value == "PATH";
}

std::string replaced(std::string_view text, char byte, std::string_view replacement) {
  std::string result;
  for (const char each : text) result += each == byte ? replacement : std::string_view(&each, 1);
  return result;
}

std::string roff(std::string_view text) {
  return "\\&" + replaced(text, '-', "\\-");
}

std::string manual_entry(std::string_view term, std::string_view description) {
  return fmt::format(".TP\n\\fB{}\\fR\n{}\n", roff(trim(term)), roff(description));
}

std::string manual(const Commands& commands) {
  std::string page = ".TH VENNET 1 \"\" \"vennet " VENNET_VERSION R"("
.SH NAME
vennet \- type checker for Elixir, Erlang, Ruby and Python
.SH SYNOPSIS
\fBvennet\fR \fICOMMAND\fR [\fIOPTION\fR...] [\fIPATH\fR...]
.SH DESCRIPTION
vennet finds type faults in, and writes signatures for, code that has few or no annotations.
Run \fBvennet check\fR in a project; it needs no set\-up.
.SH COMMANDS
)";
  for (const CommandHelp& command : commands) {
    page += fmt::format(".SS vennet {}\n{}.\n", roff(command.name), roff(command.description));
    for (const OptionHelp& option : command.options) {
      if (option.long_name == "help") continue;
      const std::string short_name = option.short_name.empty() ? "" : fmt::format("-{}, ", option.short_name);
      const std::string name =
          is_positional(option) ? "" : fmt::format("{}--{}", short_name, option.long_name);
      page += manual_entry(fmt::format("{} {}", name, option.value), option.description);
    }
  }
  page += ".SH REPORTS\n";
  for (const report::Code code : report::all_codes()) page += manual_entry(name_of(code), summary(code));
  page += ".SH EXIT STATUS\n" + manual_entry("0", "There is nothing to report.") +
          manual_entry("1", "There are reports.") +
          manual_entry("2", "The job could not be done, or not all of it.");
  page += ".SH ENVIRONMENT\n" + manual_entry("MIX_ENV", "The Mix environment to compile and check.") +
          manual_entry("NO_COLOR", "Turns colour off.");
  return page + ".SH FILES\n" +
         manual_entry(config::kConfigName, "Paths, severities, strict modules and ignores.") +
         manual_entry(config::kBaselineName, "The reports that are accepted for now.");
}

std::string bash_completions(const Commands& commands) {
  std::string names;
  std::string values;
  std::string options;
  std::string arguments;
  for (const CommandHelp& command : commands) {
    names += command.name + ' ';
    std::string flags;
    for (const OptionHelp& option : command.options) {
      const std::string choices = fmt::to_string(fmt::join(option.choices, " "));
      if (is_positional(option)) {
        arguments += fmt::format("    {}:*) words='{}' ;;\n", command.name, choices);
        continue;
      }
      flags += fmt::format("--{} ", option.long_name);
      if (option.value.empty()) continue;
      values += fmt::format("    {}:--{}:*) words='{}' ;;\n", command.name, option.long_name, choices);
    }
    options += fmt::format("    {}:*:-*) words='{}' ;;\n", command.name, trim(flags));
  }
  return fmt::format(R"(_vennet() {{
  local words
  case "${{COMP_WORDS[1]}}:$3:$2" in
{}{}{}  esac
  if ((COMP_CWORD == 1)); then words='{}--help --version'; fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2")
}}
complete -o default -F _vennet vennet
)",
                     values, options, arguments, names);
}

std::string quoted(std::string_view text) {
  return fmt::format("'{}'", replaced(text, '\'', R"('\'')"));
}

std::string zsh_specification(const OptionHelp& option) {
  std::string action = takes_file(option) ? "_files" : "";
  if (!option.choices.empty()) action = fmt::format("({})", fmt::join(option.choices, " "));
  const std::string value = option.value.empty() ? "" : ":value:" + action;
  if (is_positional(option)) return '*' + value;
  return fmt::format("*--{}[{}]{}", option.long_name, option.description, value);
}

std::string zsh_completions(const Commands& commands) {
  std::string script = "#compdef vennet\n\nif ((CURRENT == 2)); then\n  local -a names=(\n";
  for (const CommandHelp& command : commands) {
    script += fmt::format("    {}\n", quoted(command.name + ':' + command.description));
  }
  script += "  )\n  _describe command names\n  return\nfi\nshift words\n((CURRENT--))\ncase $words[1] in\n";
  for (const CommandHelp& command : commands) {
    script += fmt::format("  {}) _arguments", command.name);
    for (const OptionHelp& option : command.options)
      script += " \\\n    " + quoted(zsh_specification(option));
    script += " ;;\n";
  }
  return script + "esac\n";
}

std::string fish_completions(const Commands& commands) {
  std::string script;
  for (const CommandHelp& command : commands) {
    script += fmt::format("complete -c vennet -n __fish_use_subcommand -f -a {} -d {}\n", command.name,
                          quoted(command.description));
    for (const OptionHelp& option : command.options) {
      if (is_positional(option) && option.choices.empty()) continue;
      script += fmt::format("complete -c vennet -n '__fish_seen_subcommand_from {}'", command.name);
      if (!is_positional(option))
        script += fmt::format(" -l {} -d {}", option.long_name, quoted(option.description));
      if (!option.value.empty()) script += takes_file(option) ? " -r" : " -x";
      if (!option.choices.empty()) script += fmt::format(" -a '{}'", fmt::join(option.choices, " "));
      script += '\n';
    }
  }
  return script;
}

}  // namespace

int run_generate(const Options& options) {
  const Commands commands = command_help();
  if (options.argument == "man") print(manual(commands));
  if (options.argument == "bash") print(bash_completions(commands));
  if (options.argument == "zsh") print(zsh_completions(commands));
  if (options.argument == "fish") print(fish_completions(commands));
  return kClean;
}

}  // namespace vennet::cli
