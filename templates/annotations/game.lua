---@meta _
-- What only games have of Fray, for the Lua language server. Fray never runs this file.

---@class fray
local fray = {}

---A field or an option: `"name: type [low..high] [= default] [-- comment]"`.
---
---A type is `bool`, `int`, `float`, `string`, or a name from `types`. `T[]` is a list, `T[..8]` a
---list of at most 8, and `T?` may be absent.
---@alias fray.Declaration string

---Two lengths in cells: `{ x, y }` from the top left, or `{ width, height }`.
---@alias fray.Pair number[]

---What a seat is told: the fields of `player_state`.
---@class fray.PlayerState
---@field [string] any

---What a seat answers: the fields of `player_action`.
---@class fray.PlayerAction
---@field [string] any

---What `fray.enum` returns.
---@class fray.Enum

---A range of seats.
---@class fray.Players
---@field min integer The fewest seats.
---@field max integer The most seats, up to 64.

---How a person plays.
---@class fray.Controls
---@field keys? table<string, fray.PlayerAction> What each key plays, by its name in a browser.
---@field pointer? fray.Pointer What a mouse or a finger plays.

---The fields of `player_action` that a mouse or a finger fills in, in a real-time match.
---@class fray.Pointer
---@field x? string A number: where it is, in the scene's units.
---@field y? string The same.
---@field down? string A bool: whether it is pressed.

---Something that a game needs beyond the basics.
---@alias fray.Capability
---| "commands" # A seat may send several commands in a tick, and `step` is given them all.
---| "movement" # With "entities": commands move players through a 3D level. See docs/movement.md.
---| "loading" # With "entities" and a tick rate: `begin` waits for a person's page to load.
---| "entities" # The engine keeps, moves and draws a world of entities, and `step` is optional.

---What an entity game declares.
---@class fray.Entities
---@field fields? fray.Declaration[] Also of the types `vector` and `entity`, but no list or record.
---@field actors? string[] JSON files that define more classes.
---@field traits? fray.Declaration[] Each class's figures, of any type that a message may have.
---@field level? string The first level. A string option called `map` overrides it.
---@field spawn_parameters? string[] The fields of a player that outlast a level.
---@field unused_classes? string[] Classes in levels that need no warning, such as `"monster_*"`.
---@field rewind_ms? integer How far back a search may look. Default: 1,000.
---@field grid? fray.Pair The default scene's visible area. Default: the level's size.
---@field background? fray.Color Default: the level's.
---@field own_scene? boolean `render` replaces the default scene, instead of adding to it.

---What a game offers to scripts. A hook's or a function's key is `"name [-- comment]"`. One of its
---declarations starts with `out` if scripts may change that detail, or if it is a result.
---@class fray.Scripting
---@field hooks? table<string, fray.Declaration[]> Each one's details.
---@field functions? table<string, fray.Declaration[]> Each one's parameters. See `game.functions`.
---@field types? table<string, fray.Enum> Enums for those. Each value is a constant too.
---@field constants? fray.Declaration[] Each with its value, as in `"RESERVE: int = 5"`.

---What `fray.game` takes.
---@class fray.Description
---@field name string A letter, then letters, digits, `_` and `-`.
---@field author string Who made it.
---@field version string The game's own.
---@field players fray.Players How many seats it may have.
---@field player_state fray.Declaration[] The fields of what a seat is told.
---@field player_action fray.Declaration[] The fields of what it answers.
---@field types? table<string, fray.Declaration[]|fray.Enum> Records and enums for fields to use.
---@field options? fray.Declaration[] The host's settings, given with `--set NAME=VALUE`.
---@field teams? integer How many. Seats are dealt to them in turn.
---@field colors? fray.Color[] Each seat's colour, shown beside its player's name.
---@field controls? fray.Controls How a person plays.
---@field http? string The module that returns a `fray.Translation`, as `require` takes it.
---@field capabilities? fray.Capability[] What the game needs beyond the basics.
---@field entities? fray.Entities With the capability of that name.
---@field scripting? fray.Scripting What it offers to scripts and mods.
---@field turn_ms? integer A bot's time to answer. Default: 500.
---@field tick_rate? integer Ticks a second, which makes it a real-time game.
---@field snapshot_rate? integer How often a second people get the scene. Default: every tick.
---@field live_options? string[] The options that the host may change during a match.
---@field console? string[] Commands that players may type, each `"name -- comment"`.
---@field pace_ms? integer With people, the game steps on this beat and holds their last actions.
---@field max_ticks? integer When an unfinished match is stopped. Default: 10,000.

---What `init` is told.
---@class fray.Match
---@field players integer How many seats there are.
---@field options fray.Options The options' values as it starts.
---@field teams? table<fray.Seat, integer> Each seat's team, in a game that has them.
---@field level? string In an entity game: the level's file.
---@field server_flags? integer In an entity game: what the last level left.

---One action, as a player sent it.
---@class fray.Command
---@field sequence integer Rises with each command that the seat sends.
---@field seen_tick integer The tick that its player was seeing.
---@field action fray.PlayerAction What the player does.

---Each seat's action. A seat that missed its turn, or was not asked, has none.
---@alias fray.Actions table<fray.Seat, fray.PlayerAction?>

---Each seat's commands, oldest first. Given only with the `commands` capability.
---@alias fray.Commands table<fray.Seat, fray.Command[]>

---One thing to draw. Give at most one of `asset`, `shape`, `text`, `sprite`, `tiles`, `model` and
---`level`. With none, it is a light if it has a `light`, a rectangle if it has a colour, and else an
---unseen area for clicks.
---@class fray.Item
---@field id? string Unique in the scene. An item that keeps its id glides between ticks.
---@field position? fray.Pair Its top left corner.
---@field size? fray.Pair Default: one cell.
---@field layer? integer Higher layers are on top; within a layer, later items are. Default: 0.
---@field asset? string A picture in the game's folder.
---@field shape? "rect"|"circle"|"line" A plain figure that fills its size.
---@field text? string Made as large as fits the item's size.
---@field color? fray.Color It tints an asset.
---@field opacity? number From 0, which is unseen, to 1. Default: 1.
---@field rotation? number Degrees clockwise about the item's centre.
---@field pitch? number Degrees about another axis. The 2D viewer ignores it.
---@field roll? number Degrees about the third axis. The 2D viewer ignores it.
---@field radius? number Rounds a rectangle's corners.
---@field stroke? number A line's width. Other shapes become an outline this wide.
---@field points? fray.Pair[] What a line passes through, measured from `position`.
---@field align? "left"|"center"|"right" Where text sits in its box.
---@field action? fray.PlayerAction What a click plays.
---@field partial? boolean The click only sets its fields aside, for a later click to complete.
---@field sprite? string A sprite in the game's folder. `position` is where its origin goes.
---@field scale? number|fray.Pair Multiplies a sprite's own size. A negative one mirrors it.
---@field sequence? string Which of a sprite's sequences plays.
---@field region? string Which part of a sprite shows, or which tile of a level.
---@field frame? integer A still frame, from 0; or which of a level's drawn layers this is.
---@field since? integer The tick at which a sprite began to play.
---@field tiles? string A level, of which this is one layer or one tile.
---@field model? string A model in the game's folder. It is placed, scaled and played as a sprite is.
---@field skin? integer Which of a model's skins it wears, from 0.
---@field level? string A 3D level, of which this is a part.
---@field part? integer Which part, from 0.
---@field light? number How far it shines, in its colour: alone, or as a model, a sprite or a part.
---@field warps? integer When this changes, the item jumps and does not glide.
---@field seat? fray.Seat The player that it stands for, whom cameras can follow.
---@field eye? number The height of that player's view over `position`.
---@field hud? boolean It lies over the rest, and the camera does not move it.
---@field class? string A client module gets the item as an entity of this class.
---@field data? table That entity's fields.

---What `render` draws on.
---@class fray.Scene
local Scene = {}

---Sets the visible area, whose origin is at the top left.
---@param columns number
---@param rows number
function Scene:grid(columns, rows) end

---Sets the colour behind all items.
---@param color fray.Color
function Scene:background(color) end

---Puts the top left of the visible area there.
---@param x number
---@param y number
function Scene:camera(x, y) end

---Adds a level's layers, below layer 0. It sets the grid and background, if there are none yet.
---@param level fray.Level|string
---@param how? { with_classes: boolean } Tile objects with a class too? Default: unless they are entities.
function Scene:level(level, how) end

---Gives the game's client module its data.
---@param data table
function Scene:data(data) end

---Adds an item.
---@param item fray.Item
function Scene:draw(item) end

---In an entity game with `own_scene`: adds the level and the visible entities.
function Scene:default() end

---A call about one player's turn.
---@alias fray.PlayerThink
---| fun(state: fray.State, player: fray.Entity, action: fray.PlayerAction?, commands: fray.Command[])

---The rules, which a game fills in. `init` and `observe` are required, and without entities, `step`.
---@class fray.Game
---Fills the empty state.
---@field init fun(state: fray.State, match: fray.Match)
---The seats to ask this tick. Default: all.
---@field waiting_for? fun(state: fray.State): fray.Seat[]
---What a seat is told. It is also called for every seat after the end.
---@field observe fun(state: fray.State, seat: fray.Seat): fray.PlayerState
---The actions that a seat may take. Any other is a miss, and `random` picks from these.
---@field legal? fun(state: fray.State, seat: fray.Seat): fray.PlayerAction[]
---In place of a list that would be too long: true, or false and the reason.
---@field allows? fun(state: fray.State, seat: integer, action: fray.PlayerAction): boolean, string?
---Advances one tick.
---@field step? fun(state: fray.State, actions: fray.Actions, commands: fray.Commands)
---Describes a seat's picture, or a spectator's when `seat` is nil.
---@field render? fun(state: fray.State, scene: fray.Scene, seat: fray.Seat?)
---The game's own bot. It gets a copy of what its seat is told, and a table of its own.
---@field house? fun(view: fray.PlayerState, memory: table): fray.PlayerAction?
---A player takes a seat. Those who are there from the start join right after `init`.
---@field join? fun(state: fray.State, seat: fray.Seat)
---A player gives up a seat.
---@field leave? fun(state: fray.State, seat: fray.Seat)
---Functions that hear events from the start, by the event's name.
---@field listeners? table<string, fray.Listener>
---Those of `scripting.functions`. Each takes the state and its arguments, and returns its results.
---@field functions? table<string, fun(state: fray.State, ...: any): ...>
---From here on, for entity games. The kinds of entity, by name.
---@field classes? table<string, fray.Class>
---The fields that clients get, each `"FIELD"` or `"CLASS.FIELD"`. It is called before `init`.
---@field client_fields? fun(state: fray.State): string[]
---For every entity, once it has its fields. False declines it.
---@field prepare? fun(state: fray.State, entity: fray.Entity): boolean?
---Just before an entity is freed.
---@field remove? fun(state: fray.State, entity: fray.Entity)
---Once all of a level's entities are spawned, and before its players enter.
---@field populated? fun(state: fray.State)
---Before the entities' turns, in each tick.
---@field start_frame? fun(state: fray.State)
---Before a player moves. `action` is nil after a miss.
---@field pre_think? fray.PlayerThink
---For each of a player's commands.
---@field move? fun(state: fray.State, player: fray.Entity, command: fray.Command)
---After a player has moved.
---@field post_think? fray.PlayerThink
---First of all for a player, who has a colour and a team. `restored`: a savegame is going on.
---@field prepare_player? fun(state: fray.State, player: fray.Entity, restored: boolean)
---The player has its spawn parameters.
---@field connect? fun(state: fray.State, player: fray.Entity)
---The player is in the world.
---@field put_in_server? fun(state: fray.State, player: fray.Entity)
---The player begins to play, or goes on from a savegame.
---@field begin? fun(state: fray.State, player: fray.Entity, restored: boolean)
---The player typed `kill`.
---@field kill? fun(state: fray.State, player: fray.Entity)
---The player has fallen out of a 3D level. Default: `put_in_server`.
---@field fall? fun(state: fray.State, player: fray.Entity)
---The player leaves, and its entity is then freed.
---@field disconnect? fun(state: fray.State, player: fray.Entity)
---Once for each level, however it ends.
---@field shutdown? fun(state: fray.State, reason: "finished"|"level_change"|"stopped"|"failed")
---A player has typed one of the `console` commands. `argument` is the rest of the line.
---@field command? fun(state: fray.State, seat: fray.Seat, name: string, argument: string)

---What a request, and then its reply, is about. The greeting has only its `occasion`.
---@class fray.Exchange
---@field occasion "greeting"|"start"|"turn"|"end" Why it is sent.
---@field view fray.PlayerState What the seat is told. Nil at the end of a match that was aborted.
---@field seat fray.Seat The bot's seat.
---@field players integer How many seats there are.
---@field match_id string A random UUID, the same for all seats of the match.
---@field turn_ms integer The limit on a turn's round trip; 0 for none.
---@field latency_ms integer The latest turn's round trip, at most the limit; 0 at first.

---What is sent to a bot that is an HTTP server.
---@class fray.Request
---@field path string Such as `"/move"`, below the player's URL; `""` for that URL.
---@field body? string JSON to POST. Without it, the request is a GET.

---How a game talks to a bot that is an HTTP server. `memory` is the seat's own, for one match.
---@class fray.Translation
---What to send, or nil for nothing. A turn must have a request.
---@field request fun(exchange: fray.Exchange, memory: table): fray.Request?
---Reads the reply to the greeting or to a turn. Returns a turn's action, or nil and what is wrong.
---@field reply fun(exchange: fray.Exchange, body: string, memory: table): table?, string?

---Declares the game. Add its functions to the result, and return that from `game.lua`.
---@param description fray.Description
---@return fray.Game
function fray.game(description) end

---An entry of `types` whose value is one of these strings. Each is `"name [-- comment]"`.
---@param values string[]
---@return fray.Enum
function fray.enum(values) end

---Calls the scripts that hear one of `scripting.hooks`. What they change is then in `details`.
---Returns false if one has cancelled it.
---@param name string
---@param details? table
---@return boolean
function fray.hook(name, details) end

---Whether any script hears one of `scripting.hooks`.
---@param name string
---@return boolean
function fray.is_hooked(name) end

---@class fray.Options
---@field [string] any
