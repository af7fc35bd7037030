// Reads protobuf as Fray writes it. Written by Fray: `fray sdk` replaces this file.
#nullable enable

namespace Fray.Internal;

using System;
using System.Buffers.Binary;
using System.Text;

/// <summary>
/// Fray writes a message's fields in order, so its reader asks whether each one's tag comes next.
/// </summary>
internal sealed class Reader(byte[] data, int start, int end)
{
    private int _at = start;
    private int _end = end; // Of the innermost message.

    /// <summary>Passes a tag of one or two bytes, if it comes next.</summary>
    public bool Takes(int tag)
    {
        bool isNext = _at < _end && (tag < 0x80
            ? data[_at] == tag
            : data[_at] == ((tag & 0x7F) | 0x80) && data[_at + 1] == tag >> 7);
        if (isNext)
        {
            _at += tag < 0x80 ? 1 : 2;
        }
        return isNext;
    }

    /// <summary>Goes into a message, and returns what <see cref="Leave"/> needs.</summary>
    public int Enter()
    {
        int outer = _end;
        _end = Extent();
        return outer;
    }

    public void Leave(int outer) => (_at, _end) = (_end, outer);

    /// <summary>Where a field of packed numbers ends: right here, if it is absent.</summary>
    public int Packed(int tag) => Takes(tag) ? Extent() : _at;

    public bool IsBefore(int place) => _at < place;

    public int Int()
    {
        long number = 0; // A negative one takes all 64 bits.
        for (int shift = 0; ; shift += 7)
        {
            byte next = data[_at++];
            number |= (long)(next & 0x7F) << shift;
            if (next < 0x80)
            {
                return unchecked((int)number);
            }
        }
    }

    public bool Bool() => data[_at++] != 0;

    public double Float() => BinaryPrimitives.ReadDoubleLittleEndian(Bytes(sizeof(double)));

    public string String() => Encoding.UTF8.GetString(Bytes(Int()));

    private int Extent()
    {
        int size = Int();
        return _at + size;
    }

    private ReadOnlySpan<byte> Bytes(int size)
    {
        _at += size;
        return data.AsSpan(_at - size, size);
    }
}
