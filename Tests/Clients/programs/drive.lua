-- Runs $STEPS in Neovim, and writes the message that each shows to $SHOWN.
local shown = {}
vim.notify = function(text)
  table.insert(shown, text)
end
vim.cmd.source(vim.env.EDITORS .. "/almanac.lua")
for index, step in ipairs(vim.json.decode(vim.env.STEPS)) do
  vim.cmd("Almanac" .. step[1] .. " " .. step[2])
  assert(vim.wait(60000, function()
    return #shown >= index
  end, 10))
end
vim.fn.writefile(shown, vim.env.SHOWN)
