local buffers = require('dxil.buffer')

local M = {}

local function follow(buffer, path)
  vim.bo[buffer].autoread = false
  vim.bo[buffer].bufhidden = 'wipe'
  buffers.follow(buffer, path, function()
    local is_read, lines = pcall(vim.fn.readfile, path) -- the server removes the file when it exits
    buffers.fill(buffer, is_read and lines or { '; Nothing to show: the server has ended. Lower the source again.' })
  end)
  -- Keeps Neovim from asking about a change that is loaded already.
  vim.api.nvim_create_autocmd('FileChangedShell', { buffer = buffer, command = 'let v:fcs_choice = ""' })
end

--- Shows the server's preview file to the right of the current window, which keeps the focus.
---@param path string
function M.show(path)
  local buffer = vim.fn.bufadd(path)
  if not vim.api.nvim_buf_is_loaded(buffer) then
    follow(buffer, path)
  end
  if vim.fn.bufwinid(buffer) == -1 then
    local window = vim.api.nvim_open_win(buffer, false, { split = 'right' })
    vim.wo[window].wrap = false
  end
  vim.bo[buffer].modifiable = false
end

return M
