---@meta fray
-- What both games and scripts have of Fray, for the Lua language server. Fray never runs this file.

-- ## Constants

---What `require("fray")` returns.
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
---@field CONTENTS_SOLID integer A wall, a floor or a pane of glass.
---@field CONTENTS_WATER integer A liquid that does no harm.
---@field CONTENTS_SLIME integer A liquid that a game may make harmful.
---@field CONTENTS_LAVA integer Another such liquid.
---@field CONTENTS_CLIP integer Unseen. It stops players, but neither shots nor sight.
---@field CONTENTS_BODY integer An entity's box.
---@field CONTENTS_LADDER integer Players climb it.
---@field CONTENTS_SKY integer A solid that is drawn as the sky.
---@field CONTENTS_SLICK integer A solid without friction.
---@field CONTENTS_OPAQUE integer A solid that hides what is behind it, as glass does not.
---@field MASK_LIQUID integer Water, slime and lava.
---@field MASK_SHOT integer Solids and bodies.
---@field MASK_PLAYER integer Solids, bodies and clips.
local fray = {}

-- ## Entities

---Makes, prepares and spawns an entity. Returns nil if the game declined or removed it meanwhile.
---@param class fray.ClassName
---@param fields? table<string, any> They override its class's.
---@return fray.Entity?
function fray.spawn(class, fields) end

---The entities in the world that fit a search, in the order of their indices.
---@param search? fray.Search
---@return fray.Entity[]
function fray.find(search) end

---Whether an entity has not been removed. False for nil.
---@param entity fray.Entity?
---@return boolean
function fray.exists(entity) end

---The entity that stands for the level itself.
---@return fray.Entity
function fray.world() end

---A seat's entity. A vacant seat's is not in the world.
---@param seat fray.Seat
---@return fray.Entity
function fray.player(seat) end

---The players who are in the world, in seat order.
---@return fray.Entity[]
function fray.players() end

---Sets an entity off, as a trigger does its targets: a door opens, a relay fires.
---@param entity fray.Entity
---@param activator? fray.Entity Who began it.
function fray.use(entity, activator) end

---For this many ticks, even entities at rest touch the triggers that they are in.
---@param ticks integer
function fray.force_retouch(ticks) end

---A thing in the world. It also has the game's declared fields, its class's other members, and
---whatever a script adds. Once it has been removed, using anything but `id` is an error.
---@class fray.Entity
---@field id integer Never another entity's, even once it has been removed.
---@field class fray.ClassName The name of its class.
---@field seat? fray.Seat A player's seat. Nothing else has one.
---@field team? integer Its team, from 1.
---@field name? string The mapper's name for it: in 3D, its `targetname`.
---@field overrides? string How its traits differ from its class's, as JSON.
---@field owner? fray.Entity It neither touches nor stops its owner.
---@field origin fray.Point Where it is. It is read as a copy: set all of it, or `x`, `y` or `z`.
---@field x number Of its origin.
---@field y number Of its origin.
---@field z number Of its origin.
---@field velocity fray.Point In units a second.
---@field velocity_x number Of its velocity.
---@field velocity_y number Of its velocity.
---@field velocity_z number Of its velocity.
---@field angles fray.Point Pitch, yaw and roll, in degrees.
---@field rotation number Its yaw: degrees clockwise in 2D, and to the left in 3D.
---@field spin fray.Point How fast its angles change, in degrees a second.
---@field mins fray.Point Its box's lowest corner, from the origin.
---@field maxs fray.Point Its box's highest corner, from the origin.
---@field size fray.Point Its box's size. Setting it centres the box on the origin.
---@field movetype "none"|"fly"|"toss"|"bounce"|"push"|"walk"|"spectate" How the engine moves it: one of `fray.MOVE_TYPE_…`.
---@field solid "not"|"trigger"|"box"|"part"|"mesh" What it is to others: one of `fray.SOLID_…`.
---@field next_think? number When `think` is called, as `fray.time` counts.
---@field think? fun(self: fray.Entity) Stands in for its class's, at `next_think`.
---@field touch? fray.Touch Stands in for its class's, when it meets another entity.
---@field blocked? fray.Touch Stands in for its class's, when its move is stopped.
---@field arrived? fun(self: fray.Entity) Stands in for its class's, when `move_to` or `turn_to` is done.
---@field sprite? string The file of the picture that it is drawn as.
---@field text? string Fitted to its box.
---@field shape? "rect"|"circle" It fills the box.
---@field region? string Of its sprite; or without one, a tile of the level.
---@field visible boolean Whether it is drawn.
---@field visible_to? fray.Seat The only seat that sees it.
---@field sequence? string Changing it, or the sprite, sets `since`.
---@field since integer The tick at which its animation began.
---@field frame? integer A still frame, from 0.
---@field scale fray.Point|number Multiplies the size of its sprite or model.
---@field color? fray.Color Of its shape, text or light. It tints a sprite or a model.
---@field opacity number From 0, which is unseen, to 1.
---@field layer integer In 2D, higher layers are on top.
---@field warps integer Add 1 when it jumps to another place, so that it is not shown gliding there.
---@field model? string The file of its 3D model. Changing it sets `since`.
---@field skin integer Which of its model's skins it wears, from 0.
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

---Turns a pusher as `move_to` moves it. A pusher has one goal at a time.
---@param angles fray.Point
---@param speed number In degrees a second.
function Entity:turn_to(angles, speed) end

---What it was made from in a 3D level, with all of the mapper's keys as `properties`.
---@return fray.LevelObject?
function Entity:level_object() end

---The way that the mapper has pointed it, with a length of 1. An `angle` of -1 is up, and -2 down.
---@return fray.Vector
function Entity:level_direction() end

---What to find. Each field narrows the search.
---@class fray.Search
---@field class? fray.ClassName That class, or an actor that extends it.
---@field field? string That field has `value`.
---@field value? any What `field` must be.
---@field point? fray.Point Its box comes within `radius` of the point.
---@field radius? number Default: 0.
---@field box? fray.Point[] Its box meets the one with this lowest and this highest corner.
---@field tick? integer Takes boxes as they were shown then, such as at a command's `seen_tick`.

---`trace` is nil when one only overlaps the other.
---@alias fray.Touch fun(self: fray.Entity, other: fray.Entity, trace: fray.Trace?): boolean?

-- ## Classes

---A copy of a class's definition: what its entities start with, and `extends`.
---@param class fray.ClassName
---@return table
function fray.actor(class) end

---The names of the actors that extend a class, directly or not, or of all actors.
---@param ancestor? fray.ClassName
---@return string[]
function fray.actors(ancestor) end

---A kind of entity. A member that is named like a field is what its entities start with.
---@class fray.Class
---@field extends? fray.ClassName Another class, whose fields and methods are this one's defaults.
---@field spawn? fun(self: fray.Entity) Once it is prepared and in the world.
---@field think? fun(self: fray.Entity) At `next_think`, which is nil again by then.
---@field touch? fray.Touch A trigger overlaps something, or one box has run into another.
---@field blocked? fray.Touch Its own move was stopped.
---@field arrived? fun(self: fray.Entity) It is where `move_to` or `turn_to` has sent it.
---@field [string] any

---The name of a class of entity.
---@alias (partial) fray.ClassName string

-- ## Time and timers

---The match's time in seconds. During a think or a timer, it is the time that this was due.
---@return number
function fray.time() end

---How many steps the match has taken.
---@return integer
function fray.tick() end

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

---A list of functions to call and seconds to wait.
---@class fray.Sequence
---@field [integer] fray.Timer|number The steps, in order.
---@field rounds? number How often it is gone through: 1 by default, or `math.huge`.
---@field owner? fray.Entity Its removal ends it.

---Stands for a timer, a sequence or a listener.
---@alias fray.Ticket integer

---`round` counts a timer's calls, from 1.
---@alias fray.Timer fun(state: fray.State, round: integer)

---`data` is what `fray.emit` was given.
---@alias fray.Listener fun(state: fray.State, data: any)

-- ## Vectors

---Makes a vector.
---@param x number
---@param y number
---@param z? number
---@return fray.Vector
function fray.vector(x, y, z) end

---The dot product.
---@param first fray.Point
---@param second fray.Point
---@return number
function fray.dot(first, second) end

---The cross product.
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

---A place, a direction or three angles. It has `+`, `-`, `*`, `/` and `==`, and cannot be changed.
---@class fray.Vector
---@field x number East in 3D; to the right in 2D.
---@field y number North in 3D; down in 2D.
---@field z number Up.
---@field length number How long it is.
---@operator add(fray.Point): fray.Vector
---@operator sub(fray.Point): fray.Vector
---@operator mul(number): fray.Vector
---@operator div(number): fray.Vector
---@operator unm: fray.Vector

---A vector, `{ x, y }` or `{ x, y, z }`.
---@alias fray.Point fray.Vector|number[]

-- ## Traces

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

---What `fray.trace` moves, and what stops it.
---@class fray.TraceOptions
---@field mins? fray.Point The lowest corner of a box, from the point that moves.
---@field maxs? fray.Point Its highest corner.
---@field mask? integer The contents that stop it. Default: `fray.MASK_SHOT`.
---@field ignore? fray.Entity It passes through this one, its owner, and all that it owns.
---@field tick? integer Takes entities as they were shown then, such as at a command's `seen_tick`.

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

-- ## Sights and sounds

---Plays a sound for those who play or watch.
---@param sound string|fray.Sound
function fray.sound(sound) end

---Shows specks in a 3D scene, which fly, fade and touch nothing.
---@param burst fray.Burst
function fray.particles(burst) end

---Sends an event to a seat's client module, or to everyone's.
---@param seat fray.Seat?
---@param name string
---@param data? any What `to_json` takes.
function fray.send(seat, name, data) end

---Has clients load a sprite, a model, a level or a sound before it is needed.
---@param name string
---@param how? { settings: boolean?, mesh: boolean? } `settings = false` says that a picture has no
---settings file. `mesh = true` keeps a model's triangles, for entities that collide as a mesh.
function fray.precache(name, how) end

---Describes a sprite in the game's folder, in a new table that `state` may keep.
---@param name string
---@return fray.SpriteInfo
function fray.sprite(name) end

---Describes a model in the game's folder, in a new table that `state` may keep.
---@param name string
---@return fray.ModelInfo
function fray.model(name) end

---A sound, and how it is played.
---@class fray.Sound
---@field name string A sound in the game's folder.
---@field seat? fray.Seat Who hears it. Default: everyone.
---@field position? fray.Point Where it comes from. Default: all around.
---@field volume? number From 0 to 1, the default.
---@field pitch? number 2 is an octave up, and twice as fast. Default: 1.

---What `fray.particles` shows.
---@class fray.Burst
---@field position? fray.Point Where they begin.
---@field trail? fray.Point They begin all along this line from `position`.
---@field velocity? fray.Point What they all share, in units a second.
---@field spread? number Each also gets up to this speed, in a direction of its own.
---@field gravity? number Units a second squared. Default: 0.
---@field count? integer Default: 16.
---@field size? number The width of each. Default: 2.
---@field life? number The seconds that the last of them lives. Default: 1.
---@field color? fray.Color Of them all.
---@field glowing? boolean They add their light to what is behind them.
---@field seat? fray.Seat Who sees them. Default: everyone.

---What `fray.sprite` tells.
---@class fray.SpriteInfo
---@field name string Its file.
---@field missing boolean It could not be read, and the rest describes the placeholder.
---@field width integer Of an untrimmed frame, in pixels.
---@field height integer The same.
---@field scale number Scene units to a pixel.
---@field origin { x: number, y: number, z: number } In pixels from the top left.
---@field frame_count integer How many frames it has.
---@field duration number Of all its frames, which play when no sequence is named.
---@field sequences fray.SequenceInfo[] Its animations.
---@field regions table<string, { x: integer, y: integer, width: integer, height: integer }> Its named parts, in pixels.
local SpriteInfo = {}

---A sequence's index, from 0 as on a client, or -1 if there is none of that name.
---@param name string
---@return integer
function SpriteInfo:sequence_index(name) end

---A sequence's seconds: `math.huge` if it loops, 0 if it is still or unknown.
---@param sequence? string|integer A name or an index. Default: all the frames.
---@return number
function SpriteInfo:sequence_duration(sequence) end

---What `fray.model` tells.
---@class fray.ModelInfo
---@field name string Its file.
---@field missing boolean It could not be read, and the rest describes the placeholder.
---@field mins fray.Vector With `maxs`, the box around all of its frames.
---@field maxs fray.Vector That box's highest corner.
---@field triangle_count integer How many triangles it has.
---@field skin_count integer How many skins it has.
---@field frame_count integer How many frames it has.
---@field duration number Of all its frames, which play when no sequence is named.
---@field sequences fray.SequenceInfo[] Its animations.
---@field sequence_index fun(self: fray.ModelInfo, name: string): integer As a sprite's.
---@field sequence_duration fun(self: fray.ModelInfo, sequence?: string|integer): number As a sprite's.

---One animation of a sprite or a model.
---@class fray.SequenceInfo
---@field name string As an entity's `sequence` takes it.
---@field from integer Its first frame, counted from the sprite's frame 0.
---@field to integer Its last frame.
---@field frame_count integer In each of its views, if it has rotations.
---@field duration number In seconds: `math.huge` if it loops, 0 if it is still.

---`"#rgb"`, `"#rrggbb"`, `"#rrggbbaa"` or a basic name, such as `"red"`.
---@alias fray.Color string

-- ## The match

---A game's state, or a script's own table. A mod's is all of it that outlasts a level.
---@return fray.State
function fray.state() end

---Whether a seat has a player.
---@param seat fray.Seat
---@return boolean
function fray.present(seat) end

---A seat's team, from 1, or nil in a game without teams.
---@param seat fray.Seat
---@return integer?
function fray.team(seat) end

---A seat's running score.
---@param seat fray.Seat
---@return number
function fray.score(seat) end

---Sets a running score, which stands if the tick limit ends the match.
---@param seat fray.Seat
---@param score number
function fray.set_score(seat, score) end

---Ends the match after this tick. The highest score wins.
---@param scores? number[] One for each seat. Default: the running scores.
---@param reason? string Shown to people.
function fray.finish(scores, reason) end

---With the capability "loading": whether the seat is played in a browser.
---@param seat fray.Seat
---@return boolean
function fray.has_page(seat) end

---With the capability "loading": whether the seat's browser has yet to show this level.
---@param seat fray.Seat
---@return boolean
function fray.loading(seat) end

---While a player enters: whether it is the one who left that seat last, and has kept it meanwhile.
---@param seat fray.Seat
---@return boolean
function fray.returning(seat) end

---What `fray.state()` returns. To have your own fields completed, declare this class again, with a
---`@field` for each. In a game, it is all that changes, and only `init`, `step`, `join` and `leave`
---may change it.
---@class fray.State
---@field [string] any

---The options' values, by name.
---@class fray.Options

---A place in a match, counted from 1.
---@alias fray.Seat integer

-- ## Levels

---Goes to another level at the end of the tick, with a new state.
---@param name string
function fray.change_level(name) end

---Whether that is the name of a level that can be read, and if not, why.
---@param name string
---@return boolean sound
---@return string? why
function fray.check_level(name) end

---The 32 bits that carry over from level to level.
---@return integer
function fray.server_flags() end

---Sets those bits.
---@param flags integer
function fray.set_server_flags(flags) end

---Reads a level: a .tmx, .tmj, .map or .bsp file. Without a name, it is the entities' own level.
---@param name? string
---@return fray.Level
function fray.level(name) end

---What all parts of a level have.
---@class fray.LevelPart
---@field class? string Its class in the editor.
---@field properties table<string, any> All that the mapper has set, by key. In a 3D level, each is text.

---Something that the mapper has placed.
---@class fray.LevelObject: fray.LevelPart
---@field id integer Unique in the level.
---@field part? integer Its brushes, in a 3D level.
---@field name? string The mapper's name for it.
---@field shape "point"|"rect"|"ellipse"|"polygon"|"polyline"|"tile"|"text" What it was drawn as.
---@field visible boolean Whether it is drawn.
---@field position { x: number, y: number, z: number } The top left corner.
---@field size { x: number, y: number, z: number } Of its box.
---@field rotation number Degrees clockwise about the centre.
---@field origin { x: number, y: number, z: number } Where the editor says it is.
---@field points? { x: number, y: number, z: number }[] Measured from `position`.
---@field text? string Of a text object.
---@field region? string The `region` of the `tiles` item that draws it.
---@field color fray.Color Its layer's tint and opacity.
---@field layer integer The scene's layer that it is drawn on.

---A map, as it was saved.
---@class fray.Level: fray.LevelPart
---@field name string Its file.
---@field background? fray.Color The colour behind it.
---@field position { x: number, y: number, z: number } Zero, unless the map is infinite.
---@field size { x: number, y: number, z: number } In pixels, which are the scene's units.
---@field cell_size { x: number, y: number, z: number } Of one cell of its grid.
local Level = {}

---The tile in a cell, if there is one.
---@param column integer From 0.
---@param row integer
---@param layer? string Default: the topmost that has a tile there.
---@return fray.Cell?
function Level:cell(column, row, layer) end

---The tile at a point, if there is one.
---@param x number
---@param y number
---@param layer? string Default: the topmost that has a tile there.
---@return fray.Cell?
function Level:cell_at(x, y, layer) end

---The layer of that name.
---@param name string
---@return fray.LevelLayer
function Level:layer(name) end

---Its layers, from the bottom up.
---@return fray.LevelLayer[]
function Level:layers() end

---The first object of that name or id.
---@param name_or_id string|integer
---@return fray.LevelObject?
function Level:object(name_or_id) end

---Its objects, or those of one class.
---@param class? string
---@return fray.LevelObject[]
function Level:objects(class) end

---The objects whose shape holds a point.
---@param x number
---@param y number
---@param class? string
---@return fray.LevelObject[]
function Level:objects_at(x, y, class) end

---One layer of a map from Tiled.
---@class fray.LevelLayer: fray.LevelPart
---@field name? string As the editor shows it.
---@field kind "tiles"|"objects"|"picture" What it holds.
---@field visible boolean Whether it is drawn.
---@field offset { x: number, y: number, z: number } How far it is shifted.
---@field layer integer The scene's layer that it is drawn on.
---@field frame? integer The `frame` of the `tiles` item that draws it.

---A place in a layer. The class and the properties are its tile's.
---@class fray.Cell: fray.LevelPart
---@field column integer Its column, from 0.
---@field row integer Its row, from 0.
---@field layer_name string Its layer's name.
---@field flip_diagonal boolean The tile's axes are swapped.
---@field flip_x boolean The tile is mirrored from left to right.
---@field flip_y boolean The tile is mirrored from top to bottom.
---@field tileset string The name of the tile's set.
---@field id integer Within the tileset.
---@field size { x: number, y: number, z: number } Of the tile.
---@field region string The `region` of a `tiles` item that draws the tile.
---@field shapes fray.LevelObject[] For collisions, measured from the tile's top left corner.

-- ## Navigation

---How many seconds a player would need, or nil if there is no way there, or none on from there.
---@param from fray.Point
---@param to fray.Point
---@return number?
function fray.travel_time(from, to) end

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

---Tells navigation of an entity, as it now is. It knows of no other. See docs/navigation.md.
---@param kind "fixture"|"door"|"lift"|"pad"|"teleporter"|"hazard"
---@param entity fray.Entity
---@param figures? fray.Passage
function fray.declare_passage(kind, entity, figures) end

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

---One point of a way.
---@class fray.PathPoint
---@field origin fray.Vector Where a player's origin is.
---@field travel "walk"|"crouch"|"swim"|"jump"|"drop"|"ladder"|"lift"|"pad"|"teleporter" How to get here from the last.

---The figures of a door, a lift, a pad or a teleporter.
---@class fray.Passage
---@field from? fray.Point The origin at which a lift waits. Default: its present one.
---@field to? fray.Point A lift's or a door's origin at its other end, or a player's after a teleporter.
---@field velocity? fray.Point What a pad or a teleporter gives a player.
---@field speed? number A lift's.

---Who is steered. An entity's fields will do, with `grounded`.
---@class fray.Body
---@field origin fray.Point Where it is.
---@field velocity fray.Point In units a second.
---@field grounded boolean Whether it stands on something.
---@field water_level? integer As an entity's.

---What `fray.steer` has decided.
---@class fray.Steering
---@field direction fray.Vector The way to push, with a length from 0 to 1.
---@field waypoint fray.Vector The place that it is making for.
---@field committed boolean It is in a leap or on a lift, which a dodge would spoil.
---@field arrived boolean It is at the goal.
---@field seconds? number To the goal, if there is a way.

-- ## JSON

---Reads JSON into plain Lua values, or raises an error.
---@param text string
---@return any
function fray.parse_json(text) end

---Writes plain Lua values as JSON, with an object's keys in order, or raises an error.
---@param value any
---@return string
function fray.to_json(value) end

return fray
