// Writes an action as protobuf. Written by Fray: `fray sdk` replaces this file.
#nullable enable

namespace Fray.Internal;

using System;
using System.Buffers;
using System.Buffers.Binary;
using System.Diagnostics.CodeAnalysis;
using System.Text;
using System.Text.Unicode;

/// <summary>A value cannot be written. The message starts with its path.</summary>
internal sealed class ActionException(string message) : Exception(message);

/// <summary>
/// Refuses only what protobuf cannot carry: Fray checks the ranges. Writes zeros too, so that Fray
/// never takes one for a field left out.
/// </summary>
internal sealed class Writer
{
    private const int MaxDepth = 32; // These two are Fray's own limits.
    private const int MaxSize = 1 << 20;

    // The records and lists that are open, from 1, with the field and item that each has reached.
    private readonly Level[] _levels = new Level[MaxDepth + 1];
    private int _depth;
    private byte[] _data = new byte[256];
    private int _size;

    public ReadOnlySpan<byte> Written => _data.AsSpan(0, _size);

    public Writer Restart()
    {
        _size = _depth = 0;
        return this;
    }

    /// <summary>Opens a record, or a list that is a message of its own.</summary>
    public void Begin([NotNull] object? value, string type)
    {
        if (value is null)
        {
            throw Refuse($"expected {type}, got null");
        }
        for (int depth = 1; depth <= _depth; depth++)
        {
            if (_levels[depth].Value == value)
            {
                throw Refuse("it holds itself");
            }
        }
        if (_depth == MaxDepth)
        {
            throw Refuse($"it is nested more than {MaxDepth} deep");
        }
        _levels[++_depth] = new Level { Value = value, Start = _size };
    }

    /// <summary>Closes it, and puts its length before it. The action itself has none.</summary>
    public void End()
    {
        int start = _levels[_depth--].Start;
        if (_depth > 0)
        {
            PrefixLength(start);
        }
    }

    /// <summary>Starts a field. Its value comes next.</summary>
    public Writer Field(int tag, string name)
    {
        (_levels[_depth].Field, _levels[_depth].Items) = (name, 0);
        Write(tag);
        return this;
    }

    /// <summary>Starts a repeated field. Each of its values follows an <see cref="Item"/>.</summary>
    public void Repeat(string name, [NotNull] object? list)
    {
        (_levels[_depth].Field, _levels[_depth].Items) = (name, 0);
        if (list is null)
        {
            throw Refuse("expected a list, got null");
        }
    }

    public Writer Item(int tag)
    {
        _levels[_depth].Items++;
        Write(tag);
        return this;
    }

    public void Write(int value)
    {
        ulong rest = unchecked((ulong)value);
        for (; rest >= 0x80; rest >>= 7)
        {
            Extend(1)[0] = (byte)((rest & 0x7F) | 0x80);
        }
        Extend(1)[0] = (byte)rest;
    }

    public void Write(bool value) => Write(value ? 1 : 0);

    public void Write(double value) =>
        BinaryPrimitives.WriteDoubleLittleEndian(Extend(sizeof(double)), value);

    public void Write(string? value)
    {
        int size = Encoding.UTF8.GetByteCount(value ?? throw Refuse("expected string, got null"));
        Write(size);
        var status = Utf8.FromUtf16(value, Extend(size), out _, out _, false);
        if (status != OperationStatus.Done)
        {
            throw Refuse("expected valid Unicode, got half of a surrogate pair");
        }
    }

    private void PrefixLength(int start)
    {
        int end = _size;
        Write(end - start);
        Span<byte> length = stackalloc byte[_size - end];
        _data.AsSpan(end, length.Length).CopyTo(length);
        Array.Copy(_data, start, _data, start + length.Length, end - start);
        length.CopyTo(_data.AsSpan(start));
    }

    private Span<byte> Extend(int count)
    {
        if (count > _data.Length - _size)
        {
            if (count > MaxSize - _size)
            {
                throw Refuse($"the action is larger than {MaxSize >> 20} MiB");
            }
            Array.Resize(ref _data, Math.Min(2 * (_size + count), MaxSize));
        }
        _size += count;
        return _data.AsSpan(_size - count, count);
    }

    private ActionException Refuse(string reason)
    {
        var text = new StringBuilder("PlayerAction");
        foreach (Level level in _levels.AsSpan(1, _depth))
        {
            text.Append(string.IsNullOrEmpty(level.Field) ? "" : $".{level.Field}");
            text.Append(level.Items == 0 ? "" : $"[{level.Items - 1}]");
        }
        return new ActionException($"{text}: {reason}");
    }

    private struct Level
    {
        public object? Value;
        public int Start;
        public string? Field;
        public int Items; // How many of a repeated field's have been started.
    }
}
