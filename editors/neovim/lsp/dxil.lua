local function start_of(line)
  return { line = line - 1, character = 0 }
end

---@type vim.lsp.Config
return {
  cmd = { 'dxil-lsp', '--stdio' },
  filetypes = { 'llvm' },
  handlers = {
    ['window/showDocument'] = function(_, params)
      require('dxil.preview').show(vim.uri_to_fname(params.uri))
      return { success = true }
    end,
  },
  commands = {
    ['dxil.showAccesses'] = function(command, context)
      local client = assert(vim.lsp.get_client_by_id(context.client_id))
      local items = vim.lsp.util.locations_to_items(command.arguments[3], client.offset_encoding)
      vim.fn.setqflist({}, ' ', { title = command.title, items = items })
      vim.cmd('botright cwindow')
    end,
  },
  on_attach = function(client, buffer)
    vim.api.nvim_buf_create_user_command(buffer, 'DxilLower', function(call)
      local uri = vim.uri_from_bufnr(buffer)
      local lines = { start = start_of(call.line1), ['end'] = start_of(call.line2 + 1) }
      local command = call.range == 0 and { command = 'dxil.lower', arguments = { uri, lines.start } }
        or { command = 'dxil.lowerSelection', arguments = { uri, lines } }
      client:exec_cmd(command, { bufnr = buffer })
    end, { range = true, desc = 'Lower the module under the cursor, or a range of lines, to DXIL' })
  end,
}
