-- Read-only buffers whose text comes from a file that another program rewrites.
local M = {}

--- Not by :edit or 'autoread', which tell the server that the buffer was closed.
---@param buffer integer
---@param lines string[]
function M.fill(buffer, lines)
  if vim.api.nvim_buf_is_loaded(buffer) then
    vim.bo[buffer].readonly = false
    vim.bo[buffer].modifiable = true
    vim.api.nvim_buf_set_lines(buffer, 0, -1, false, lines)
    vim.bo[buffer].modifiable = false
    vim.bo[buffer].modified = false
  end
end

--- Calls back whenever a file may have changed, until the buffer is unloaded.
---@param buffer integer
---@param path string
---@param on_change fun()
function M.follow(buffer, path, on_change)
  vim.bo[buffer].swapfile = false
  vim.bo[buffer].undolevels = -1
  -- The file may be replaced rather than written, so it is the folder that must be watched.
  local watcher = assert(vim.uv.new_fs_event())
  watcher:start(vim.fs.dirname(path), {}, function(_, name)
    if name == nil or name == vim.fs.basename(path) then
      vim.schedule(on_change)
    end
  end)
  vim.api.nvim_create_autocmd('BufUnload', {
    buffer = buffer,
    once = true,
    callback = function()
      watcher:close()
    end,
  })
end

return M
