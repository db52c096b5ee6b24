-- Opens lib/a.ex of test_neovim.py, reads a report and a hover, inserts a signature, mends the fault and saves.

local timeout = 200000

local function wait_for_reports(count)
  assert(vim.wait(timeout, function()
    return #vim.diagnostic.get(0) == count
  end), "no diagnostics arrived")
  return vim.diagnostic.get(0)
end

local function ask(client, method, parameters)
  parameters.textDocument = { uri = vim.uri_from_bufnr(0) }
  return assert(vim.lsp.buf_request_sync(0, method, parameters, timeout)[client].result)
end

local function session()
  local client = vim.lsp.start_client({ cmd = { vim.env.VENNET, "lsp" }, root_dir = vim.fn.getcwd() })
  vim.lsp.buf_attach_client(0, client)

  local report = wait_for_reports(1)[1]
  local marked = vim.fn.getline(report.lnum + 1):sub(report.col + 1, report.end_col)
  assert(marked:match("upcase$") or marked == "count", marked)

  local position = { line = 3, character = 13 }
  assert(ask(client, "textDocument/hover", { position = position }).contents.value:find("integer"))

  local actions = ask(client, "textDocument/codeAction", { range = { start = position, ["end"] = position } })
  vim.lsp.util.apply_workspace_edit(actions[1].edit, "utf-16")

  vim.cmd("2s/String.upcase/Integer.to_string/")
  vim.cmd("write")
  wait_for_reports(0)
end

local succeeded, problem = pcall(session)
if not succeeded then
  io.stderr:write(problem, "\n")
end
vim.cmd(succeeded and "quitall!" or "cquit")
