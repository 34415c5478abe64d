local buffers = require('dxil.buffer')

local M = {}

local function lines_of(text)
  return vim.split((text:gsub('\n$', '')), '\n')
end

--- Returns the listing, or comments that say why there is none.
local function disassemble(path)
  local command = { vim.lsp.config.dxil.cmd[1], 'disassemble', '--pdb', vim.fs.dirname(path), path }
  local has_started, process = pcall(vim.system, command, { text = true })
  local result = has_started and process:wait() or { code = 1, stderr = tostring(process) }
  if result.code == 0 then
    return lines_of(result.stdout)
  end
  return vim.tbl_map(function(line)
    return '; ' .. line
  end, lines_of('Nothing to show: ' .. result.stderr))
end

--- Fills the buffer of a compiled shader with its listing, now and whenever the file is rebuilt.
---@param buffer integer
function M.read(buffer)
  local path = vim.api.nvim_buf_get_name(buffer)
  local function load()
    buffers.fill(buffer, disassemble(path))
  end
  vim.bo[buffer].buftype = 'nowrite' -- even :write! must not put the listing in the shader's place
  buffers.follow(buffer, path, load)
  load()
  vim.bo[buffer].filetype = 'llvm'
  vim.lsp.start(vim.lsp.config.dxil, { bufnr = buffer }) -- vim.lsp.enable passes over such buffers
end

return M
