local M = {}

-- Not :edit or 'autoread', which tell the server that the preview was closed.
local function reload(buffer, path)
  local is_read, lines = pcall(vim.fn.readfile, path) -- the server removes the file when it exits
  if is_read and vim.api.nvim_buf_is_loaded(buffer) then
    vim.bo[buffer].readonly = false
    vim.bo[buffer].modifiable = true
    vim.api.nvim_buf_set_lines(buffer, 0, -1, false, lines)
    vim.bo[buffer].modifiable = false
    vim.bo[buffer].modified = false
  end
end

local function follow(buffer, path)
  -- The server replaces the file after each edit, so it is the folder that must be watched.
  local watcher = assert(vim.uv.new_fs_event())
  watcher:start(vim.fs.dirname(path), {}, vim.schedule_wrap(function()
    reload(buffer, path)
  end))
  vim.api.nvim_create_autocmd('BufWipeout', {
    buffer = buffer,
    callback = function()
      watcher:close()
    end,
  })
  -- Keeps Neovim from asking about a change that is loaded already.
  vim.api.nvim_create_autocmd('FileChangedShell', { buffer = buffer, command = 'let v:fcs_choice = ""' })
end

--- Shows the server's preview file to the right of the current window, which keeps the focus.
---@param path string
function M.show(path)
  local buffer = vim.fn.bufadd(path)
  if not vim.api.nvim_buf_is_loaded(buffer) then
    vim.bo[buffer].swapfile = false
    vim.bo[buffer].autoread = false
    vim.bo[buffer].undolevels = -1
    vim.bo[buffer].bufhidden = 'wipe'
    follow(buffer, path)
  end
  if vim.fn.bufwinid(buffer) == -1 then
    local window = vim.api.nvim_open_win(buffer, false, { split = 'right' })
    vim.wo[window].wrap = false
  end
  vim.bo[buffer].modifiable = false
end

return M
