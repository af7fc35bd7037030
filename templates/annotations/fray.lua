---@meta fray
-- Fray's Lua API, described for the Lua language server. Fray never runs this file.

---A place in a match, counted from 1.
---@alias fray.Seat integer

---A field or an option: `"name: type [low..high] [= default] [-- comment]"`.
---
---A type is `bool`, `int`, `float`, `string`, or a name from `types`. `T[]` is a list, `T[..8]` a
---list of at most 8, and `T?` may be absent.
---@alias fray.Declaration string

---`"#rgb"`, `"#rrggbb"`, `"#rrggbbaa"` or a basic name, such as `"red"`.
---@alias fray.Color string

---Two lengths in cells: `{ x, y }` from the top left, or `{ width, height }`.
---@alias fray.Pair number[]

---All that changes in a match. Only `init`, `step`, `join` and `leave` may change it. To have your
---own fields completed, declare this class again in your game, with a `@field` for each.
---@class fray.State
---@field [string] any

---What a seat is told: the fields of `player_state`.
---@class fray.PlayerState
---@field [string] any

---What a seat answers: the fields of `player_action`.
---@class fray.PlayerAction
---@field [string] any

---The options' values, by name.
---@class fray.Options
---@field [string] any

---@class fray.Enum

---@class fray.Players
---@field min integer The fewest seats.
---@field max integer The most seats, up to 64.

---@class fray.Controls
---@field keys? table<string, fray.PlayerAction> What each key plays, by its name in a browser.
---@field pointer? fray.Pointer

---The fields of `player_action` that a mouse or a finger fills in, in a real-time match.
---@class fray.Pointer
---@field x? string A number: where it is, in the scene's units.
---@field y? string
---@field down? string A bool: whether it is pressed.

---@alias fray.Capability
---| "commands" # A seat may send several commands in a tick, and `step` is given them all.
---| "movement" # With "entities": commands move players through a 3D level. See docs/movement.md.
---| "loading" # With "entities" and a tick rate: `begin` waits for a person's page to load.
---| "entities" # The engine keeps, moves and draws a world of entities, and `step` is optional.

---A copy of one of an entity's vectors. It has `+`, `-`, `*`, `/` and `==`, and cannot be changed.
---@class fray.Vector
---@field x number
---@field y number
---@field z number
---@field length number

---A vector, `{ x, y }` or `{ x, y, z }`.
---@alias fray.Point fray.Vector|number[]

---@alias fray.Touch fun(self: fray.Entity, other: fray.Entity, trace: fray.Trace?)

---How a move was stopped.
---@class fray.Trace
---@field fraction number How much of the move was made.
---@field end_position fray.Vector The mover's origin there.
---@field normal fray.Vector Of the face that it met, pointing at the mover.
---@field velocity fray.Vector The mover's, before it was stopped.
---@field entity? fray.Entity What stopped it; or if nothing did, something that it starts in.
---@field contents integer Of that, in 3D.
---@field starts_inside boolean What it starts in does not stop it, if it gets out.
---@field stuck boolean It does not get out.

---@class fray.TraceOptions
---@field mins? fray.Point The lowest corner of a box, from the point that moves.
---@field maxs? fray.Point Its highest corner.
---@field mask? integer The contents that stop it. Default: `fray.MASK_SHOT`.
---@field ignore? fray.Entity It passes through this one, its owner, and all that it owns.
---@field tick? integer Takes entities as they were shown then, such as at a command's `seen_tick`.

---A thing in the world. It also has the game's declared fields, its class's other members, and
---whatever a script adds. Once it has been removed, using anything but `id` is an error.
---@class fray.Entity
---@field id integer Never another entity's. Use it as a table's key.
---@field class string
---@field seat? fray.Seat Of a player.
---@field team? integer
---@field name? string The mapper's name for it.
---@field owner? fray.Entity It neither touches nor stops its owner.
---@field origin fray.Point
---@field x number
---@field y number
---@field z number
---@field velocity fray.Point In units a second.
---@field velocity_x number
---@field velocity_y number
---@field velocity_z number
---@field angles fray.Point Pitch, yaw and roll, in degrees.
---@field rotation number Its yaw: degrees clockwise in 2D, and to the left in 3D.
---@field spin fray.Point How fast its angles change, in degrees a second.
---@field mins fray.Point Its box's lowest corner, from the origin.
---@field maxs fray.Point Its box's highest corner, from the origin.
---@field size fray.Point Its box's size. Setting it centres the box on the origin.
---@field movetype "none"|"fly"|"toss"|"bounce"|"push"|"walk"|"spectate"
---@field solid "not"|"trigger"|"box"|"part"|"mesh"
---@field next_think? number When `think` is called, as `fray.time` counts.
---@field think? fun(self: fray.Entity)
---@field touch? fray.Touch
---@field blocked? fray.Touch
---@field arrived? fun(self: fray.Entity)
---@field sprite? string
---@field text? string Fitted to its box.
---@field shape? "rect"|"circle" It fills the box.
---@field region? string Of its sprite; or without one, a tile of the level.
---@field visible boolean
---@field visible_to? fray.Seat The only seat that sees it.
---@field sequence? string Changing it, or the sprite, sets `since`.
---@field since integer The tick at which its animation began.
---@field frame? integer A still frame, from 0.
---@field scale fray.Point|number
---@field color? fray.Color
---@field opacity number
---@field layer integer
---@field warps integer Add 1 when it jumps to another place, so that it is not shown gliding there.
---@field model? string In 3D, as are all that follow. Changing it sets `since`.
---@field skin integer
---@field part? integer Its brushes in the level.
---@field light number The radius within which it shines, or 0.
---@field eye number The height of a player's eye over its origin.
---@field gravity number Its share of the game's `sv_gravity`, or of 800: 1 at first.
---@field bounce number The share of its speed into a face that it rebounds with: 0.5 at first.
---@field contents? integer Of its box. Default: `fray.CONTENTS_BODY`.
---@field stopped_by? integer The contents that stop its moves. The default depends on `solid`.
---@field ground? fray.Entity What it stands on.
---@field water_level integer From 0: dry, or in a liquid up to its feet, its waist or its eyes.
---@field crouched boolean Of a player that movement moves.
---@field jumped boolean Whether such a player jumped in its latest turn.
---@field landing_speed number How fast it was falling, if it landed in that turn; else 0.
---@field liquid integer The contents of that liquid, or 0.
---@field [string] any
local Entity = {}

---Frees it. The world and players cannot be removed.
function Entity:remove() end

---Where it was shown at a tick, or nil if it was not there yet.
---@param tick integer
---@return fray.Vector?
function Entity:origin_at(tick) end

---Sends a pusher straight to a place. It stops exactly there, and its `arrived` is called.
---@param origin fray.Point
---@param speed number In units a second.
function Entity:move_to(origin, speed) end

---The same for its angles. A pusher has one goal at a time.
---@param angles fray.Point
---@param speed number In degrees a second.
function Entity:turn_to(angles, speed) end

---What it was made from in a 3D level, with all of the mapper's keys as `properties`.
---@return fray.LevelObject?
function Entity:level_object() end

---The way that the mapper has pointed it, with a length of 1. An `angle` of -1 is up, and -2 down.
---@return fray.Vector
function Entity:level_direction() end

---A kind of entity. A member that is named like a field is what its entities start with.
---@class fray.Class
---@field extends? string Another class, whose fields and methods are this one's defaults.
---@field spawn? fun(self: fray.Entity) Once it is prepared and in the world.
---@field think? fun(self: fray.Entity) At `next_think`, which is nil again by then.
---@field touch? fray.Touch A trigger overlaps something, or one box has run into another.
---@field blocked? fray.Touch Its own move was stopped.
---@field arrived? fun(self: fray.Entity) It is where `move_to` or `turn_to` has sent it.
---@field [string] any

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

---What to find. Each field narrows the search.
---@class fray.Search
---@field class? string That class, or an actor that extends it.
---@field field? string That field has `value`.
---@field value? any
---@field point? fray.Point Its box comes within `radius` of the point.
---@field radius? number Default: 0.
---@field box? fray.Point[] Its box meets the one with this lowest and this highest corner.
---@field tick? integer Takes boxes as they were shown then, such as at a command's `seen_tick`.

---@class fray.Description
---@field name string A letter, then letters, digits, `_` and `-`.
---@field author string
---@field version string
---@field players fray.Players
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
---@field turn_ms? integer A bot's time to answer. Default: 500.
---@field tick_rate? integer Ticks a second, which makes it a real-time game.
---@field snapshot_rate? integer How often a second people get the scene. Default: every tick.
---@field live_options? string[] The options that the host may change during a match.
---@field console? string[] Commands that players may type, each `"name -- comment"`.
---@field pace_ms? integer With people, the game steps on this beat and holds their last actions.
---@field max_ticks? integer When an unfinished match is stopped. Default: 10,000.

---@class fray.Match
---@field players integer How many seats there are.
---@field options fray.Options
---@field teams? table<fray.Seat, integer> Each seat's team, in a game that has them.
---@field level? string In an entity game: the level's file.
---@field server_flags? integer In an entity game: what the last level left.

---One action, as a player sent it.
---@class fray.Command
---@field sequence integer Rises with each command that the seat sends.
---@field seen_tick integer The tick that its player was seeing.
---@field action fray.PlayerAction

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
---@field shape? "rect"|"circle"|"line"
---@field text? string Made as large as fits the item's size.
---@field color? fray.Color It tints an asset.
---@field opacity? number From 0 to 1. Default: 1.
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

---@alias fray.Ticket integer Stands for a timer, a sequence or a listener.
---@alias fray.Timer fun(state: fray.State, round: integer)
---@alias fray.Listener fun(state: fray.State, data: any)

---A list of functions to call and seconds to wait.
---@class fray.Sequence
---@field [integer] fray.Timer|number
---@field rounds? number How often it is gone through: 1 by default, or `math.huge`.
---@field owner? fray.Entity Its removal ends it.

---@class fray.Sound
---@field name string A sound in the game's folder.
---@field seat? fray.Seat Who hears it. Default: everyone.
---@field position? fray.Pair Where it comes from. Default: all around.
---@field volume? number From 0 to 1, the default.
---@field pitch? number 2 is an octave up, and twice as fast. Default: 1.

---@class fray.Burst
---@field position? fray.Pair
---@field trail? fray.Pair They begin all along this line from `position`.
---@field velocity? fray.Pair What they all share, in units a second.
---@field spread? number Each also gets up to this speed, in a direction of its own.
---@field gravity? number Units a second squared. Default: 0.
---@field count? integer Default: 16.
---@field size? number The width of each. Default: 2.
---@field life? number The seconds that the last of them lives. Default: 1.
---@field color? fray.Color
---@field glowing? boolean They add their light to what is behind them.
---@field seat? fray.Seat Who sees them. Default: everyone.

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
---@field occasion "greeting"|"start"|"turn"|"end"
---@field view fray.PlayerState What the seat is told. Nil at the end of a match that was aborted.
---@field seat fray.Seat
---@field players integer How many seats there are.
---@field match_id string A random UUID, the same for all seats of the match.
---@field turn_ms integer The limit on a turn's round trip; 0 for none.
---@field latency_ms integer The latest turn's round trip, at most the limit; 0 at first.

---@class fray.Request
---@field path string Such as `"/move"`, below the player's URL; `""` for that URL.
---@field body? string JSON to POST. Without it, the request is a GET.

---How a game talks to a bot that is an HTTP server. `memory` is the seat's own, for one match.
---@class fray.Translation
---What to send, or nil for nothing. A turn must have a request.
---@field request fun(exchange: fray.Exchange, memory: table): fray.Request?
---Reads the reply to the greeting or to a turn. Returns a turn's action, or nil and what is wrong.
---@field reply fun(exchange: fray.Exchange, body: string, memory: table): table?, string?

---@class fray
---@field options fray.Options The options' current values.
---@field JSON_NULL table What `to_json` writes as `null`.
---@field JSON_EMPTY_OBJECT table What `to_json` writes as `{}`. Any other empty table is `[]`.
---@field MOVE_TYPE_NONE "none" Only the game moves it.
---@field MOVE_TYPE_FLY "fly" It moves by its velocity, and slides along what stops it.
---@field MOVE_TYPE_TOSS "toss" It falls as well, and stays where it lands.
---@field MOVE_TYPE_BOUNCE "bounce" It falls, and rebounds until it comes to rest.
---@field MOVE_TYPE_PUSH "push" It carries what stands on it, and shoves what is in its way.
---@field MOVE_TYPE_WALK "walk" A player, moved by its commands.
---@field MOVE_TYPE_SPECTATE "spectate" The same, but it flies through everything.
---@field SOLID_NOT "not" Nothing runs into it, and no trigger notices it.
---@field SOLID_TRIGGER "trigger" It stops nothing, and is told what overlaps it.
---@field SOLID_BOX "box" It stops other boxes, and is stopped by them and by the level.
---@field SOLID_PART "part" It stops things with the brushes of its `part`.
---@field SOLID_MESH "mesh" The same with its `model`, if that is precached as a mesh; else a box.
---@field CONTENTS_SOLID integer
---@field CONTENTS_WATER integer
---@field CONTENTS_SLIME integer
---@field CONTENTS_LAVA integer
---@field CONTENTS_CLIP integer Unseen. It stops players, but neither shots nor sight.
---@field CONTENTS_BODY integer An entity's box.
---@field CONTENTS_LADDER integer
---@field CONTENTS_SKY integer
---@field CONTENTS_SLICK integer
---@field CONTENTS_OPAQUE integer A solid that hides what is behind it, as glass does not.
---@field MASK_LIQUID integer Water, slime and lava.
---@field MASK_SHOT integer Solids and bodies.
---@field MASK_PLAYER integer Solids, bodies and clips.
local fray = {}

---Declares the game. Add its functions to the result, and return that from `game.lua`.
---@param description fray.Description
---@return fray.Game
function fray.game(description) end

---An entry of `types` whose value is one of these strings. Each is `"name [-- comment]"`.
---@param values string[]
---@return fray.Enum
function fray.enum(values) end

---Ends the match after this tick. The highest score wins.
---@param scores? number[] One for each seat. Default: the running scores.
---@param reason? string Shown to people.
function fray.finish(scores, reason) end

---Sets a running score, which stands if the tick limit ends the match.
---@param seat fray.Seat
---@param score number
function fray.set_score(seat, score) end

---A seat's running score.
---@param seat fray.Seat
---@return number
function fray.score(seat) end

---How many steps the match has taken.
---@return integer
function fray.tick() end

---The match's time in seconds. During a think or a timer, it is the time that this was due.
---@return number
function fray.time() end

---Whether a seat has a player.
---@param seat fray.Seat
---@return boolean
function fray.present(seat) end

---Calls a function once, at the start of the tick in which its time falls.
---@param seconds number 0 is the next tick.
---@param call fray.Timer
---@param owner? fray.Entity Its removal ends the timer.
---@return fray.Ticket
function fray.after(seconds, call, owner) end

---Calls a function again and again, first after one wait.
---@param seconds number 0 is every tick.
---@param call fray.Timer
---@param owner? fray.Entity Its removal ends the timer.
---@return fray.Ticket
function fray.every(seconds, call, owner) end

---Calls functions in turn, with waits between them.
---@param steps fray.Sequence
---@return fray.Ticket
function fray.sequence(steps) end

---Calls a function for each event of this name from now on.
---@param event string
---@param call fray.Listener
---@param owner? fray.Entity Its removal ends the listening.
---@return fray.Ticket
function fray.listen(event, call, owner) end

---Calls an event's listeners, and returns when they all have.
---@param event string
---@param data? any
function fray.emit(event, data) end

---Ends a timer, a sequence or a listener. Returns whether it was pending.
---@param ticket fray.Ticket?
---@return boolean
function fray.cancel(ticket) end

---Whether a ticket has not ended.
---@param ticket fray.Ticket?
---@return boolean
function fray.pending(ticket) end

---The seconds until a timer's or a sequence's next step, or nil if it has none.
---@param ticket fray.Ticket?
---@return number?
function fray.time_left(ticket) end

---Shows specks in a 3D scene, which fly, fade and touch nothing.
---@param burst fray.Burst
function fray.particles(burst) end

---Has clients load a sprite, a model, a level or a sound before it is needed.
---@param name string
---@param how? { settings: boolean?, mesh: boolean? } `settings = false` says that a picture has no
---settings file. `mesh = true` keeps a model's triangles, for entities that collide as a mesh.
function fray.precache(name, how) end

---@class fray.LevelPart
---@field class? string
---@field properties table<string, any>

---@class fray.LevelLayer: fray.LevelPart
---@field name? string
---@field kind "tiles"|"objects"|"picture"
---@field visible boolean
---@field offset { x: number, y: number, z: number }
---@field layer integer The scene's layer that it is drawn on.
---@field frame? integer The `frame` of the `tiles` item that draws it.

---@class fray.LevelObject: fray.LevelPart
---@field id integer
---@field part? integer Its brushes, in a 3D level.
---@field name? string
---@field shape "point"|"rect"|"ellipse"|"polygon"|"polyline"|"tile"|"text"
---@field visible boolean
---@field position { x: number, y: number, z: number } The top left corner.
---@field size { x: number, y: number, z: number }
---@field rotation number Degrees clockwise about the centre.
---@field origin { x: number, y: number, z: number } Where the editor says it is.
---@field points? { x: number, y: number, z: number }[] Measured from `position`.
---@field text? string
---@field region? string The `region` of the `tiles` item that draws it.
---@field color fray.Color Its layer's tint and opacity.
---@field layer integer

---A place in a layer. The class and the properties are its tile's.
---@class fray.Cell: fray.LevelPart
---@field column integer
---@field row integer
---@field layer_name string
---@field flip_diagonal boolean
---@field flip_x boolean
---@field flip_y boolean
---@field tileset string
---@field id integer Within the tileset.
---@field size { x: number, y: number, z: number }
---@field region string The `region` of a `tiles` item that draws the tile.
---@field shapes fray.LevelObject[] For collisions, measured from the tile's top left corner.

---@class fray.Level: fray.LevelPart
---@field name string Its file.
---@field background? fray.Color
---@field position { x: number, y: number, z: number } Zero, unless the map is infinite.
---@field size { x: number, y: number, z: number } In pixels, which are the scene's units.
---@field cell_size { x: number, y: number, z: number }
local Level = {}

---@param column integer From 0.
---@param row integer
---@param layer? string Default: the topmost that has a tile there.
---@return fray.Cell?
function Level:cell(column, row, layer) end

---@param x number
---@param y number
---@param layer? string Default: the topmost that has a tile there.
---@return fray.Cell?
function Level:cell_at(x, y, layer) end

---@param name string
---@return fray.LevelLayer
function Level:layer(name) end

---From the bottom up.
---@return fray.LevelLayer[]
function Level:layers() end

---@param name_or_id string|integer
---@return fray.LevelObject?
function Level:object(name_or_id) end

---@param class? string
---@return fray.LevelObject[]
function Level:objects(class) end

---Those whose shape holds a point.
---@param x number
---@param y number
---@param class? string
---@return fray.LevelObject[]
function Level:objects_at(x, y, class) end

---Reads a map from Tiled: a .tmx or .tmj file in the game's folder.
---@param name string
---@return fray.Level
function fray.level(name) end

---Whether that is the name of a level that can be read, and if not, why.
---@param name string
---@return boolean sound
---@return string? why
function fray.check_level(name) end

---@class fray.SequenceInfo
---@field name string
---@field from integer Its first frame, counted from the sprite's frame 0.
---@field to integer
---@field frame_count integer In each of its views, if it has rotations.
---@field duration number In seconds: `math.huge` if it loops, 0 if it is still.

---@class fray.SpriteInfo
---@field name string
---@field missing boolean It could not be read, and the rest describes the placeholder.
---@field width integer Of an untrimmed frame, in pixels.
---@field height integer
---@field scale number Scene units to a pixel.
---@field origin { x: number, y: number, z: number } In pixels from the top left.
---@field frame_count integer
---@field duration number Of all its frames, which play when no sequence is named.
---@field sequences fray.SequenceInfo[]
---@field regions table<string, { x: integer, y: integer, width: integer, height: integer }>
local SpriteInfo = {}

---A sequence's index, from 0 as on a client, or -1 if there is none of that name.
---@param name string
---@return integer
function SpriteInfo:sequence_index(name) end

---In seconds: `math.huge` if it loops, 0 if it is still or unknown.
---@param sequence? string|integer A name or an index. Default: all the frames.
---@return number
function SpriteInfo:sequence_duration(sequence) end

---Describes a sprite in the game's folder, in a new table that `state` may keep.
---@param name string
---@return fray.SpriteInfo
function fray.sprite(name) end

---@class fray.ModelInfo
---@field name string
---@field missing boolean It could not be read, and the rest describes the placeholder.
---@field mins fray.Vector With `maxs`, the box around all of its frames.
---@field maxs fray.Vector
---@field triangle_count integer
---@field skin_count integer
---@field frame_count integer
---@field duration number Of all its frames, which play when no sequence is named.
---@field sequences fray.SequenceInfo[]
---@field sequence_index fun(self: fray.ModelInfo, name: string): integer As a sprite's.
---@field sequence_duration fun(self: fray.ModelInfo, sequence?: string|integer): number As a sprite's.

---Describes a model in the game's folder, in a new table that `state` may keep.
---@param name string
---@return fray.ModelInfo
function fray.model(name) end

---Sends an event to a seat's client module, or to everyone's.
---@param seat fray.Seat?
---@param name string
---@param data? any What `to_json` takes.
function fray.send(seat, name, data) end

---Plays a sound for those who play or watch.
---@param sound string|fray.Sound
function fray.sound(sound) end

---A seat's team, from 1, or nil in a game without teams.
---@param seat fray.Seat
---@return integer?
function fray.team(seat) end

---Reads JSON into plain Lua values, or raises an error.
---@param text string
---@return any
function fray.parse_json(text) end

---Writes plain Lua values as JSON, with an object's keys in order, or raises an error.
---@param value any
---@return string
function fray.to_json(value) end

---The match's state, for a function that is not given it.
---@return fray.State
function fray.state() end

---@param x number
---@param y number
---@param z? number
---@return fray.Vector
function fray.vector(x, y, z) end

---@param first fray.Point
---@param second fray.Point
---@return number
function fray.dot(first, second) end

---@param first fray.Point
---@param second fray.Point
---@return fray.Vector
function fray.cross(first, second) end

---The same direction with a length of 1. Zero stays zero.
---@param vector fray.Point
---@return fray.Vector
function fray.unit(vector) end

---Which ways something with this pitch, yaw and roll faces. A positive pitch looks down.
---@param angles fray.Point
---@return fray.Vector forward
---@return fray.Vector left
---@return fray.Vector up
function fray.axes(angles) end

---The pitch and yaw that face this way.
---@param direction fray.Point
---@return fray.Vector
function fray.angles_of(direction) end

---Tries a straight move of a point or a box in a 3D level. Triggers are never met.
---@param from fray.Point
---@param to fray.Point
---@param options? fray.TraceOptions
---@return fray.Trace
function fray.trace(from, to, options) end

---All the contents that a point is in, as bits.
---@param point fray.Point
---@return integer
function fray.contents_at(point) end

---Whether nothing opaque lies between two points. Glass, liquids and bodies hide nothing.
---@param eye fray.Point
---@param target fray.Point
---@return boolean
function fray.can_see(eye, target) end

---@class fray.Passage
---@field from? fray.Point The origin at which a lift waits. Default: its present one.
---@field to? fray.Point A lift's or a door's origin at its other end, or a player's after a teleporter.
---@field velocity? fray.Point What a pad or a teleporter gives a player.
---@field speed? number A lift's.

---Tells navigation of an entity, as it now is. It knows of no other. See docs/navigation.md.
---@param kind "fixture"|"door"|"lift"|"pad"|"teleporter"|"hazard"
---@param entity fray.Entity
---@param figures? fray.Passage
function fray.declare_passage(kind, entity, figures) end

---An estimate in seconds, or nil if there is no way there, or none on from there.
---@param from fray.Point
---@param to fray.Point
---@return number?
function fray.travel_time(from, to) end

---@class fray.PathPoint
---@field origin fray.Vector
---@field travel "walk"|"crouch"|"swim"|"jump"|"drop"|"ladder"|"lift"|"pad"|"teleporter" From the last.

---The whole way and its seconds, or nil.
---@param from fray.Point
---@param to fray.Point
---@return fray.PathPoint[]?, number?
function fray.find_path(from, to) end

---A place that can be reached from there.
---@param from fray.Point
---@return fray.Vector
function fray.random_place(from) end

---Whether a player can run by this offset and meet no hazard, long drop, pad or teleporter.
---@param from fray.Point
---@param offset fray.Point
---@return boolean
function fray.is_safe_to_run(from, offset) end

---@class fray.Body
---@field origin fray.Point
---@field velocity fray.Point
---@field grounded boolean
---@field water_level? integer

---@class fray.Steering
---@field direction fray.Vector The way to push, with a length from 0 to 1.
---@field waypoint fray.Vector The place that it is making for.
---@field committed boolean It is in a leap or on a lift, which a dodge would spoil.
---@field arrived boolean
---@field seconds? number To the goal, if there is a way.

---The six fields of a PlayerAction that lead to a goal. Ask at every decision.
---@param memory table It keeps its own `course` there.
---@param body fray.Body
---@param goal fray.Point
---@param aim? fray.Point The pitch and yaw to look along, where the way allows.
---@return table action, fray.Steering
function fray.steer(memory, body, goal, aim) end

---The `forward` and `side` that push in a level direction, for a player with these angles.
---@param direction fray.Point
---@param angles fray.Point
---@return number forward, number side
function fray.stride_toward(direction, angles) end

---Makes, prepares and spawns an entity. Returns nil if the game declined or removed it meanwhile.
---@param class string
---@param fields? table<string, any> They override its class's.
---@return fray.Entity?
function fray.spawn(class, fields) end

---A copy of a class's definition: what its entities start with, and `extends`.
---@param class string
---@return table
function fray.actor(class) end

---The names of the actors that extend a class, directly or not, or of all actors.
---@param ancestor? string
---@return string[]
function fray.actors(ancestor) end

---Whether an entity has not been removed. False for nil.
---@param entity fray.Entity?
---@return boolean
function fray.exists(entity) end

---The entities in the world that fit a search, in the order of their indices.
---@param search? fray.Search
---@return fray.Entity[]
function fray.find(search) end

---@return fray.Entity
function fray.world() end

---A seat's entity. A vacant seat's is not in the world.
---@param seat fray.Seat
---@return fray.Entity
function fray.player(seat) end

---The players who are in the world, in seat order.
---@return fray.Entity[]
function fray.players() end

---For this many ticks, even entities at rest touch the triggers that they are in.
---@param ticks integer
function fray.force_retouch(ticks) end

---Goes to another level at the end of the tick, with a new state.
---@param name string
function fray.change_level(name) end

---With the capability "loading": whether the seat is played in a browser.
---@param seat fray.Seat
---@return boolean
function fray.has_page(seat) end

---With the capability "loading": whether the seat's browser has yet to show this level.
---@param seat fray.Seat
---@return boolean
function fray.loading(seat) end

---The 32 bits that carry over from level to level.
---@return integer
function fray.server_flags() end

---@param flags integer
function fray.set_server_flags(flags) end

return fray
