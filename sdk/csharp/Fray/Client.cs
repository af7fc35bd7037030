// A seat in a match. Written by Fray: `fray sdk` replaces this file.
#nullable enable

using System;

namespace Fray;

/// <summary>One seat in one match. Get it from <see cref="Bot.Connect"/>.</summary>
public sealed class Client
{
    private readonly Internal.Connection _connection;
    private readonly Internal.Writer _writer = new();
    private readonly System.Diagnostics.Stopwatch _sinceAsked = new();

    internal Client(Internal.Connection connection) => _connection = connection;

    /// <summary>What the seat sees now. After an aborted match, what it saw last.</summary>
    public PlayerState State { get; private set; } = new();

    /// <summary>The match's count of steps so far.</summary>
    public int Tick { get; private set; }

    /// <summary>Which seat this is, from 1.</summary>
    public int Seat { get; private set; }

    /// <summary>Whether the match is over.</summary>
    [System.Diagnostics.CodeAnalysis.MemberNotNullWhen(true, nameof(Result))]
    public bool Done { get; private set; }

    /// <summary>How the match ended. It comes with <see cref="Done"/>.</summary>
    public Result? Result { get; private set; }

    /// <summary>The time allowed for this turn; 0 is no limit.</summary>
    public int TimeMs { get; private set; }

    /// <summary>What the seat may still run over by, in all of this match.</summary>
    public int BankMs { get; private set; }

    /// <summary>What the seat's previous turn was charged.</summary>
    public int UsedMs { get; private set; }

    /// <summary>
    /// What remains of <see cref="TimeMs"/> since the bot read this turn; infinite without a limit.
    /// </summary>
    public double TimeLeftMs => TimeMs == 0
        ? double.PositiveInfinity
        : Math.Max(0, TimeMs - _sinceAsked.Elapsed.TotalMilliseconds);

    /// <summary>Why the seat's previous turn was a miss; empty if it was not.</summary>
    public string LastMiss { get; private set; } = "";

    internal int Answers { get; private set; }

    /// <summary>
    /// Plays an action, and waits until the seat is asked again or the match is over. An action
    /// that breaks its declaration is a miss, whose reason comes in <see cref="LastMiss"/>.
    /// </summary>
    /// <returns>The new <see cref="State"/>.</returns>
    /// <exception cref="InvalidOperationException">The match is over.</exception>
    public PlayerState DoAction(PlayerAction action)
    {
        try
        {
            Internal.Codec.Write(_writer.Restart(), action);
        }
        catch (Internal.ActionException error)
        {
            return PassTurn(error.Message);
        }
        return Answer(Internal.Frame.Message, _writer.Written);
    }

    /// <summary>Misses this turn on purpose, and waits as <see cref="DoAction"/> does.</summary>
    /// <returns>The new <see cref="State"/>.</returns>
    /// <exception cref="InvalidOperationException">The match is over.</exception>
    public PlayerState PassTurn(string reason = "the bot passed") =>
        Answer(Internal.Frame.Pass, System.Text.Encoding.UTF8.GetBytes(reason));

    internal bool Join()
    {
        _writer.Restart().Field(0x0A, "Schema").Write(Internal.Codec.SchemaFingerprint);
        return Exchange(Internal.Frame.Message, _writer.Written);
    }

    private PlayerState Answer(Internal.Frame frame, ReadOnlySpan<byte> payload)
    {
        if (Done)
        {
            throw new InvalidOperationException(
                "The match is over: check client.Done before each action.");
        }
        Answers++;
        // If Fray has stopped in mid-match, it has said why itself.
        return Exchange(frame, payload) ? State : throw Internal.Lifetime.Exit(0);
    }

    private bool Exchange(Internal.Frame frame, ReadOnlySpan<byte> payload)
    {
        Console.Out.Flush(); // Prints go first, so that Fray files them under this tick.
        Console.Error.Flush();
        if (_connection.Exchange(frame, payload) is not { } turn)
        {
            return false;
        }
        _sinceAsked.Restart();
        TakeTurn(turn);
        return true;
    }

    // Fields come in the order of their numbers, so any that a later Fray adds are left unread.
    private void TakeTurn(Internal.Reader turn)
    {
        Tick = turn.Takes(0x08) ? turn.Int() : 0;
        State = turn.Takes(0x12) ? Internal.Codec.ReadPlayerState(turn) : State;
        Done = turn.Takes(0x18) && turn.Bool();
        Seat = turn.Takes(0x20) ? turn.Int() : 0;
        TimeMs = turn.Takes(0x28) ? turn.Int() : 0;
        LastMiss = turn.Takes(0x32) ? turn.String() : "";
        Result = turn.Takes(0x3A) ? Result.Read(turn) : null;
        BankMs = turn.Takes(0x40) ? turn.Int() : 0;
        UsedMs = turn.Takes(0x48) ? turn.Int() : 0;
    }
}
