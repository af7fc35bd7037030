// A bot for GAME_NAME. To play it, from this folder: fray match GAME_NAME . house
// On a server: set SERVER_NAME and FRAY_TOKEN, and run `dotnet run`.
// MESSAGES

using Fray;

Bot.Run(Choose);

static PlayerAction Choose(PlayerState state)
{
    // Your strategy goes here. Whatever you print is kept with its tick: Console.WriteLine(state).
    return new PlayerAction();
}
