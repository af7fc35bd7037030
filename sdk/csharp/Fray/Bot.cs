// The two ways to play. Written by Fray: `fray sdk` replaces this file.
#nullable enable

using System;

namespace Fray;

/// <summary>Plays a Fray game, whose own types are in Messages.cs.</summary>
/// <remarks>
/// Either give <c>Run</c> a function from a state to an action, or keep the loop yourself:
/// <code>
/// var client = Bot.Connect();
/// while (!client.Done)
/// {
///     client.DoAction(Choose(client.State));
/// }
/// </code>
/// </remarks>
public static class Bot
{
    private static Internal.Connection? s_connection;
    private static Client? s_latest;

    /// <summary>The client of the match being played, for a function given to <c>Run</c>.</summary>
    /// <exception cref="InvalidOperationException">No match has been joined yet.</exception>
    public static Client CurrentClient => s_latest ?? throw new InvalidOperationException(
        "There is no match yet: call Bot.Run or Bot.Connect first.");

    /// <summary>Plays each turn with a function, and returns when no match follows.</summary>
    /// <param name="choose">Gives the action for a state. Null is a miss.</param>
    /// <param name="onStart">Called before a match's first turn, on that turn's time.</param>
    /// <param name="onEnd">Called after a match's last turn.</param>
    public static void Run(
        Func<PlayerState, PlayerAction?> choose,
        Action<Client>? onStart = null,
        Action<Client>? onEnd = null)
    {
        ArgumentNullException.ThrowIfNull(choose);
        while (Join() is { } client)
        {
            onStart?.Invoke(client);
            while (!client.Done)
            {
                int answers = client.Answers;
                PlayerAction? action = choose(client.State);
                if (client.Answers == answers) // Else `choose` has answered through the client.
                {
                    client.DoAction(action!);
                }
            }
            onEnd?.Invoke(client);
        }
    }

    /// <summary>
    /// Joins the next match, and waits for the first turn. If no match follows, the bot exits.
    /// </summary>
    /// <exception cref="InvalidOperationException">The bot is in a match already.</exception>
    public static Client Connect() => Join() ?? throw Internal.Lifetime.Exit(0);

    private static Client? Join()
    {
        if (s_latest is { Done: false })
        {
            throw new InvalidOperationException(
                "This bot is in a match already: use Bot.CurrentClient.");
        }
        if (s_connection is null)
        {
            s_connection = Internal.Connection.Open();
            Internal.Lifetime.Prepare();
        }
        var client = new Client(s_connection);
        return client.Join() ? s_latest = client : null;
    }
}
