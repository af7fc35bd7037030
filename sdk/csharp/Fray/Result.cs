// The end of a match. Written by Fray: `fray sdk` replaces this file.
#nullable enable

using System;
using System.Collections.Generic;

namespace Fray;

/// <summary>How a match ended.</summary>
public sealed record Result
{
    /// <summary>One of "finished", "tick_limit" and "aborted".</summary>
    public string End { get; init; } = "";

    /// <summary>The game's own words, if it gave any.</summary>
    public string Reason { get; init; } = "";

    /// <summary>In seat order: a bot's own is <c>Scores[client.Seat - 1]</c>.</summary>
    public List<double> Scores { get; init; } = [];

    /// <summary>In seat order, from 1. Equal scores share a rank.</summary>
    public List<int> Ranks { get; init; } = [];

    /// <inheritdoc/>
    public bool Equals(Result? other) => other is not null
        && End == other.End
        && Reason == other.Reason
        && Internal.Values.Equal(Scores, other.Scores)
        && Internal.Values.Equal(Ranks, other.Ranks);

    /// <inheritdoc/>
    public override int GetHashCode() => HashCode.Combine(End, Internal.Values.Hash(Scores));

    /// <inheritdoc/>
    public override string ToString() => Internal.Values.Print(
        "Result", "End", End, "Reason", Reason, "Scores", Scores, "Ranks", Ranks);

    internal static Result Read(Internal.Reader reader)
    {
        int outer = reader.Enter();
        var result = new Result
        {
            End = reader.Takes(0x0A) ? reader.String() : "",
            Reason = reader.Takes(0x12) ? reader.String() : "",
        };
        for (int end = reader.Packed(0x1A); reader.IsBefore(end);)
        {
            result.Scores.Add(reader.Float());
        }
        for (int end = reader.Packed(0x22); reader.IsBefore(end);)
        {
            result.Ranks.Add(reader.Int());
        }
        reader.Leave(outer);
        return result;
    }
}
