-- Snake, by Battlesnake's standard rules: eat, grow, and outlast the others.
local fray = require("fray")
local house = require("house")
local picture = require("picture")
local position = require("position")
local rules = require("rules")
local setup = require("setup")

local game = fray.game {
  name = "snake",
  author = "Fray",
  version = "1.0.0",
  players = { min = 1, max = 8 },
  colors = picture.COLORS,
  pace_ms = 250,
  http = "battlesnake",
  types = {
    Direction = fray.enum { "up -- y + 1", "down -- y - 1", "left -- x - 1", "right -- x + 1" },
    Point = { "x: int -- from 0 at the left", "y: int -- from 0 at the bottom" },
    Snake = {
      "seat: int 1..8",
      "health: int 1..100 -- falls by 1 a turn, and food restores it to 100",
      "body: Point[] -- head first; a snake that has just eaten has its tail twice",
    },
  },
  player_state = {
    "turn: int -- how many turns have been played",
    "you: int 1..8 -- your seat",
    "width: int",
    "height: int",
    "snakes: Snake[] -- the living ones, in seat order",
    "food: Point[]",
    "hazards: Point[] -- cells that cost health; one that is listed twice costs double",
  },
  player_action = { "direction: Direction -- where your head goes" },
  options = {
    "width: int 5..50 = 11 -- cells from left to right",
    "height: int 5..50 = 11 -- cells from bottom to top",
    "food_chance: int 0..100 = 15 -- the chance of a new food each turn, in percent",
    "minimum_food: int 0..2500 = 1 -- food is topped up to this much each turn",
    "hazard_damage: int 0..100 = 14 -- the health that a turn on a hazard costs",
    "position: string -- a starting board, as JSON in the form of a PlayerState",
  },
  controls = {
    keys = {
      ArrowUp = { direction = "up" },
      ArrowDown = { direction = "down" },
      ArrowLeft = { direction = "left" },
      ArrowRight = { direction = "right" },
    },
  },
}

-- A snake's score is the number of turns that it has survived.
local function score_the_living(board)
  for _, snake in ipairs(board.snakes) do
    fray.set_score(snake.seat, board.turn)
  end
end

function game.init(state, match)
  local options = match.options
  if options.position == "" then
    state.board = setup.standard_board(options.width, options.height, match.players)
  else
    state.board = position.parse(options.position, match.players)
  end
  state.seats = match.players
  state.fallen = {} -- The snakes that went out on the last turn, for the picture.
  score_the_living(state.board)
end

function game.waiting_for(state)
  local seats = {}
  for place, snake in ipairs(state.board.snakes) do
    seats[place] = snake.seat
  end
  return seats
end

function game.observe(state, seat)
  local board, snakes = state.board, {}
  for place, snake in ipairs(board.snakes) do
    snakes[place] = { seat = snake.seat, health = snake.health, body = snake.body }
  end
  return {
    turn = board.turn,
    you = seat,
    width = board.width,
    height = board.height,
    snakes = snakes,
    food = board.food,
    hazards = board.hazards,
  }
end

function game.step(state, actions)
  local board = state.board
  state.fallen = rules.play_turn(board, actions, fray.options)
  for _, snake in ipairs(state.fallen) do
    print(("seat %d %s"):format(snake.seat, snake.fate))
  end

  score_the_living(board)
  if #board.snakes == 0 then
    fray.finish(nil, "no snake is left")
  elseif #board.snakes == 1 and state.seats > 1 then
    fray.finish(nil, "one snake is left")
  end
end

game.render = picture.render
game.house = house.choose

return game
