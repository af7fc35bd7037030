---@meta _
-- What only maps' scripts and mods have of Fray, for the Lua language server. Fray never runs this file.

---@class fray
local fray = {}

-- ## Hooks
-- A hook calls a script's function at some moment. With a class, it hears only of that class's
-- entities, and of those that extend it; naming a class that nobody has defined defines it. Without
-- one it hears of all, or in a script that a `script` key names, of those that have the key.

---An entity has its fields and its keys from the map, and is in the world. By default, after the
---game's own `spawn`.
---@param class fray.ClassName
---@param call fun(self: fray.Entity): boolean?
---@param timing? fray.Timing
---@overload fun(call: (fun(self: fray.Entity): boolean?), timing?: fray.Timing)
function fray.on_spawn(class, call, timing) end

---An entity's `next_think` has come, and is nil again.
---@param class fray.ClassName
---@param call fun(self: fray.Entity): boolean?
---@param timing? fray.Timing
---@overload fun(call: (fun(self: fray.Entity): boolean?), timing?: fray.Timing)
function fray.on_think(class, call, timing) end

---A trigger overlaps something, or one solid thing has run into another.
---@param class fray.ClassName
---@param call fray.Touch
---@param timing? fray.Timing
---@overload fun(call: fray.Touch, timing?: fray.Timing)
function fray.on_touch(class, call, timing) end

---An entity is set off: by one that targets it, or by `fray.use`.
---@param class fray.ClassName
---@param call fray.Use
---@param timing? fray.Timing
---@overload fun(call: fray.Use, timing?: fray.Timing)
function fray.on_use(class, call, timing) end

---An entity's own move was stopped.
---@param class fray.ClassName
---@param call fray.Touch
---@param timing? fray.Timing
---@overload fun(call: fray.Touch, timing?: fray.Timing)
function fray.on_blocked(class, call, timing) end

---A pusher, such as a door or a train, has reached its goal.
---@param class fray.ClassName
---@param call fun(self: fray.Entity): boolean?
---@param timing? fray.Timing
---@overload fun(call: (fun(self: fray.Entity): boolean?), timing?: fray.Timing)
function fray.on_arrived(class, call, timing) end

---An entity is about to be removed. That cannot be cancelled.
---@param class fray.ClassName
---@param call fun(self: fray.Entity)
---@overload fun(call: fun(self: fray.Entity))
function fray.on_free(class, call) end

---All of the level's entities are there. Its players enter later.
---@param call fun()
function fray.on_start(call) end

---The end of each tick.
---@param call fun()
function fray.on_tick(call) end

---The level ends.
---@param call fun()
function fray.on_stop(call) end

---A line that a player has typed in the console.
---@class fray.TypedCommand
---@field name string One of the game's commands, or one that a mod.json lists under "console".
---@field argument string The rest of the line.
---@field seat integer Who has typed it.
---@field player? fray.Entity That seat's entity, if it is in the world.

---A player types a command. Returning false keeps it from later hooks, and from the game.
---@param call fun(command: fray.TypedCommand): boolean?
function fray.on_command(call) end

---When a function runs, beside the game's own.
---@alias fray.Timing
---| "before" # The default, but for `on_spawn`. Returning false skips the game's own, and later hooks.
---| "after" # Once the game's own has run.
---| "replace" # In place of the game's own. The latest such function wins.

---`activator` is who began it, if anybody did.
---@alias fray.Use fun(self: fray.Entity, activator: fray.Entity?): boolean?

-- ## Entities

---@class fray.Entity
---@field use? fray.Use Stands in for its class's, when it is set off.

-- ## Classes

---Defines a class for this level, which the map may use and `fray.spawn` make. Its functions stand
---in for those of the class that it extends. It may set any field and any trait.
---@param name string
---@param definition fray.Class
function fray.class(name, definition) end

---@class (partial) fray.Class: fray.Entity
---@field use? fray.Use It is set off.
---@field free? fun(self: fray.Entity) It is about to be removed.

-- ## The match

---Sets `movement`, `edgefriction` or an `sv_…` option, until the level ends or the script is switched
---off. The latest script wins, and a change by the host beats all.
---@param name string
---@param value any Nil takes back what this script has set.
function fray.set_option(name, value) end

---With `scripting=elevated`: reads a file of up to 1 MiB in the mod's folder, or else the game's. It
---reads no `.lua` and no hidden file.
---@param name string
---@return string? text
---@return string? why Why there is none.
function fray.read_file(name) end

-- ## Lua's own library
-- Scripts are in Lua 5.4, with only these. [A few differ](lua.md#the-sandbox), so that a match
-- always plays the same. `require("NAME")` runs `NAME.lua` beside the script, once.
--
-- | In | There are |
-- | --- | --- |
-- | `_G` | `_G`, `_VERSION`, `assert`, `error`, `getmetatable`, `ipairs`, `math`, `next`, `os`, `pairs`, `pcall`, `print`, `rawequal`, `rawget`, `rawlen`, `rawset`, `require`, `select`, `setmetatable`, `string`, `table`, `tonumber`, `tostring`, `type`, `utf8`, `xpcall` |
-- | `math` | `abs`, `acos`, `asin`, `atan`, `ceil`, `cos`, `deg`, `exp`, `floor`, `fmod`, `huge`, `log`, `max`, `maxinteger`, `min`, `mininteger`, `modf`, `pi`, `rad`, `random`, `randomseed`, `sin`, `sqrt`, `tan`, `tointeger`, `type`, `ult` |
-- | `string` | `byte`, `char`, `find`, `format`, `gmatch`, `gsub`, `len`, `lower`, `match`, `pack`, `packsize`, `rep`, `reverse`, `sub`, `unpack`, `upper` |
-- | `table` | `concat`, `insert`, `move`, `pack`, `remove`, `sort`, `unpack` |
-- | `utf8` | `char`, `charpattern`, `codepoint`, `codes`, `len`, `offset` |

os = {}

---The match's time in seconds, as `fray.time` gives it.
---@return number
function os.clock() end

---The match's time in whole seconds.
---@return integer
function os.time() end
