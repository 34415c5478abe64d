-- Neovim takes a .ll file for LLVM only by its first line, which a lit test or a fragment may not give away.
vim.filetype.add({
  extension = {
    ll = function(_, buffer)
      local head = buffer and vim.api.nvim_buf_get_lines(buffer, 0, 100, false) or {}
      local is_lex = vim.iter(head):any(function(line)
        return line:find('^%%[%%{]') ~= nil
      end)
      return is_lex and 'lex' or 'llvm'
    end,
  },
})

vim.api.nvim_create_autocmd('BufReadCmd', {
  group = vim.api.nvim_create_augroup('dxil', {}),
  pattern = { '*.cso', '*.dxil', '*.dxbc' },
  desc = 'Show a compiled shader as its listing',
  callback = function(event)
    require('dxil.listing').read(event.buf)
  end,
})

vim.lsp.enable('dxil')
