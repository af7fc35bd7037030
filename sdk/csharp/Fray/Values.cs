// Records compare and print their lists by content. Written by Fray: `fray sdk` replaces this file.
#nullable enable

namespace Fray.Internal;

using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.Runtime.CompilerServices;

internal static class Values
{
    public static bool Equal<T>(T first, T second) => first is IList one && second is IList other
        ? EqualItems(one, other)
        : EqualityComparer<T>.Default.Equals(first, second);

    public static int Hash<T>(T value) =>
        value is IList list ? HashItems(list) : value?.GetHashCode() ?? 0;

    /// <summary>Prints a record as C# does. Its fields' names and values alternate.</summary>
    public static string Print(string type, params object?[] fields)
    {
        RuntimeHelpers.EnsureSufficientExecutionStack(); // It may hold itself.
        string[] parts = new string[fields.Length / 2];
        for (int i = 0; i < parts.Length; i++)
        {
            parts[i] = $"{fields[2 * i]} = {PrintValue(fields[(2 * i) + 1])}";
        }
        return $"{type} {{ {string.Join(", ", parts)} }}";
    }

    private static bool EqualItems(IList first, IList second)
    {
        if (first is List<int> one && second is List<int> other) // Spares a board the boxing.
        {
            return MemoryExtensions.SequenceEqual<int>(Items(one), Items(other));
        }
        bool equal = first.Count == second.Count;
        for (int i = 0; equal && i < first.Count; i++)
        {
            equal = Equal(first[i], second[i]);
        }
        return equal;
    }

    private static int HashItems(IList list)
    {
        var hash = new HashCode();
        for (int i = 0; i < list.Count; i++)
        {
            hash.Add(list is List<int> numbers ? numbers[i] : Hash(list[i]));
        }
        return hash.ToHashCode();
    }

    private static ReadOnlySpan<int> Items(List<int> list) =>
        System.Runtime.InteropServices.CollectionsMarshal.AsSpan(list);

    private static string? PrintValue(object? value) => value switch
    {
        null => "null",
        string text => $"\"{text}\"",
        IList list => PrintItems(list),
        _ => Convert.ToString(value, CultureInfo.InvariantCulture),
    };

    private static string PrintItems(IList list)
    {
        string?[] items = new string?[list.Count];
        for (int i = 0; i < items.Length; i++)
        {
            items[i] = PrintValue(list[i]);
        }
        return $"[{string.Join(", ", items)}]";
    }
}
