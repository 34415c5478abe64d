-- Run by test.sh. Prints TAP.
local plugin, server = arg[1], vim.fn.exepath(arg[2])
assert(server ~= '', arg[2] .. ' is not a program')
vim.opt.runtimepath:append({ plugin, plugin .. '/after' })
vim.lsp.config('dxil', { cmd = { vim.fs.abspath(server), '--stdio' } })
vim.cmd('runtime plugin/dxil.lua')

local function wait_for(what, condition)
  assert(vim.wait(30000, condition, 10), 'timed out waiting for ' .. what)
end

local function holds(buffer, text)
  return table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, false), '\n'):find(text, 1, true) ~= nil
end

local function wait_for_server()
  wait_for('the server', function()
    return vim.fn.exists(':DxilLower') == 2
  end)
end

local function open(example)
  vim.cmd.edit(vim.fs.joinpath(plugin, '../../examples', example))
  wait_for_server()
end

local function move_to(text)
  assert(vim.fn.search('\\V' .. text, 'cw') > 0, 'no ' .. text)
end

local function replace(old, new)
  move_to(old)
  vim.api.nvim_set_current_line(vim.fn.substitute(vim.api.nvim_get_current_line(), '\\V' .. old, new, ''))
end

--- Waits for another window to show the text, and returns its buffer.
local function shown(text)
  local found
  wait_for('a window with ' .. text, function()
    found = vim.iter(vim.api.nvim_list_wins()):map(vim.api.nvim_win_get_buf):find(function(buffer)
      return buffer ~= vim.api.nvim_get_current_buf() and holds(buffer, text)
    end)
    return found ~= nil
  end)
  return found
end

local function wait_for_codes(expected)
  wait_for('the diagnostics ' .. expected, function()
    local codes = vim.tbl_map(function(diagnostic)
      return diagnostic.code
    end, vim.diagnostic.get(0))
    table.sort(codes)
    return table.concat(codes, ' ') == expected
  end)
end

local tests = {}
local function test(name, run)
  table.insert(tests, { name = name, run = run })
end

test('a .ll file is LLVM unless it is lex', function()
  for line, filetype in pairs({ ['%T = type { i32 }'] = 'llvm', ['define void @f() {'] = 'llvm', ['%{'] = 'lex' }) do
    vim.api.nvim_set_current_line(line)
    assert(vim.filetype.match({ buf = 0, filename = 'a.ll' }) == filetype, line)
  end
end)

test('hover names the resource and its register', function()
  open('blur.ll')
  move_to('%row, i32 %id')
  assert(vim.fn.synIDattr(vim.fn.synID(vim.fn.line('.'), vim.fn.col('.'), 1), 'name') == 'llvmLocal', 'no colours')
  vim.lsp.buf.hover()
  assert(holds(shown('RWBuffer<float4> Rows[4] : register(u1, space2)'), 'element 2: u3, space2'))
end)

test('diagnostics appear, and clear on an edit', function()
  open('faults.ll')
  wait_for_codes('ambiguous-handle overlapping-binding overlapping-binding')
  replace('i32 2, i32 1, i32 0, ptr @Totals', 'i32 4, i32 1, i32 0, ptr @Totals')
  wait_for_codes('ambiguous-handle')
end)

test('a code lens lists accesses in the quickfix window', function()
  open('blur.ll')
  move_to('%source = ')
  vim.lsp.codelens.run()
  shown('%near = ')
  assert(#vim.fn.getqflist() == 2, 'Source has two reads')
end)

test('the preview opens read-only beside the source, and follows edits', function()
  open('blur.ll')
  vim.lsp.buf.code_action({
    apply = true,
    filter = function(action)
      return action.title == 'Lower to DXIL'
    end,
  })
  local preview = shown('@dx.op.createHandleFromBinding')
  assert(not vim.bo[preview].modifiable, 'the preview can be edited')
  local space = 2
  for _, next_space in ipairs({ 5, 7 }) do
    replace(('(i32 %d, i32 1, i32 4,'):format(space), ('(i32 %d, i32 1, i32 4,'):format(next_space))
    assert(shown(('{ i32 1, i32 4, i32 %d, i8 1 }'):format(next_space)) == preview)
    vim.cmd('checktime') -- as on regaining the focus
    space = next_space
  end
end)

test(':DxilLower takes a range', function()
  open('blur.ll')
  move_to('%near = ')
  vim.cmd('.DxilLower')
  assert(not holds(shown('@dx.op.sampleLevel'), '@dx.op.bufferStore'), 'more than the line is shown')
end)

test(':DxilLower takes the part under the cursor', function()
  open('../editors/vscode/test/fixtures/parts.ll')
  move_to('%out = ')
  vim.cmd('DxilLower')
  assert(not holds(shown('@dx.op.bufferStore'), '@dx.op.bufferLoad'), 'the other part is shown')
end)

test('a container opens as its listing, cannot be overwritten, and follows a rebuild', function()
  local shader = vim.fn.tempname() .. ' it.cso'
  local function build(from)
    assert(vim.uv.fs_copyfile(vim.fs.joinpath(plugin, from), shader))
  end
  build('../../examples/lighting.cso')
  vim.cmd.edit(vim.fn.fnameescape(shader))
  wait_for_server()
  local listing = vim.api.nvim_get_current_buf()
  move_to('%Albedo_texture_2d = ')
  vim.lsp.buf.hover()
  assert(holds(shown('Albedo : register(t3'), 'return Albedo.Sample(Linear, uv)'), 'no HLSL line')
  assert(not pcall(vim.cmd.write, { bang = true }), 'the listing was written')

  vim.fn.writefile({ 'DXBC' }, shader)
  wait_for('the refusal', function()
    return holds(listing, '; Nothing to show')
  end)
  build('../vscode/test/fixtures/rebuilt.cso')
  wait_for('the new listing', function()
    return holds(listing, '{ i32 5, i32 5, i32 0, i8 0 }')
  end)
end)

local failed = 0
io.write('1..', #tests, '\n')
for i, case in ipairs(tests) do
  local ok, problem = pcall(case.run)
  io.write(ok and 'ok ' or 'not ok ', i, ' - ', case.name, ok and '' or '\n# ' .. tostring(problem), '\n')
  failed = failed + (ok and 0 or 1)
  vim.cmd('silent! %bwipeout!')
end
vim.cmd(failed == 0 and 'qall!' or 'cquit')
