-- Almanac for Neovim: :AlmanacAddBook ISBN and :AlmanacWeather [CITY].
-- Copy this file to ~/.config/nvim/plugin/.

local server

local function request(method, params, describe)
  if not server then
    local program = vim.env.ALMANAC_BIN or "almanac"
    if vim.fn.executable(program) == 0 then
      local text = "Cannot run " .. program .. ". Put it on your PATH, or set ALMANAC_BIN."
      return vim.notify(text, vim.log.levels.ERROR)
    end
    server = vim.lsp.rpc.start({ program }, {
      on_exit = function(status)
        server = nil
        if status ~= 0 then
          vim.schedule(function()
            vim.notify("Almanac stopped. See " .. vim.lsp.log.get_filename(), vim.log.levels.ERROR)
          end)
        end
      end,
    })
  end
  server.request(method, params, function(err, result)
    if err then
      vim.notify(err.message, vim.log.levels.WARN)
    else
      vim.notify(describe(result))
    end
  end)
end

vim.api.nvim_create_user_command("AlmanacAddBook", function(command)
  request("addBook", { isbn = command.args }, function(result)
    return (result.created and "Added " or "You already have ") .. result.book.title
  end)
end, { nargs = 1, desc = "Add a book by its ISBN" })

vim.api.nvim_create_user_command("AlmanacWeather", function(command)
  local city = command.args ~= "" and command.args or nil
  request("forecast", { city = city, hours = 0, days = 0 }, function(forecast)
    local now = forecast.current
    local degrees = now.temperature == vim.NIL and "?" or now.temperature
    return ("%s: %s %s%s, %s (%s)"):format(
      forecast.city.name, now.icon, degrees, forecast.units.temperature, now.description,
      forecast.attribution.text)
  end)
end, { nargs = "?", desc = "Show the weather of a city, or of the first saved one" })
