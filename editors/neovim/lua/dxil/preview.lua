local M = {}

-- The server replaces the file after each edit, so it is the folder that must be watched.
local function reload_on_change(buffer, path)
  local watcher = assert(vim.uv.new_fs_event())
  watcher:start(vim.fs.dirname(path), {}, vim.schedule_wrap(function()
    if vim.api.nvim_buf_is_loaded(buffer) and vim.uv.fs_stat(path) then
      vim.cmd('silent checktime ' .. buffer)
    end
  end))
  vim.api.nvim_create_autocmd('BufWipeout', {
    buffer = buffer,
    callback = function()
      watcher:close()
    end,
  })
end

--- Shows the server's preview file to the right of the current window, which keeps the focus.
---@param path string
function M.show(path)
  local buffer = vim.fn.bufadd(path)
  if not vim.api.nvim_buf_is_loaded(buffer) then
    vim.bo[buffer].swapfile = false
    vim.bo[buffer].autoread = true
    vim.bo[buffer].bufhidden = 'wipe'
    reload_on_change(buffer, path)
  end
  if vim.fn.bufwinid(buffer) == -1 then
    local window = vim.api.nvim_open_win(buffer, false, { split = 'right' })
    vim.wo[window].wrap = false
  end
  vim.bo[buffer].modifiable = false
end

return M
