// Frames on the socket that Fray gives to a bot. Written by Fray: `fray sdk` replaces this file.
#nullable enable

namespace Fray.Internal;

// In here they come before the game's types, which may have any name.
using System;
using System.Buffers.Binary;
using System.IO;
using Microsoft.Win32.SafeHandles;

/// <summary>What a frame holds: protobuf, or the reason for passing a turn.</summary>
internal enum Frame : byte
{
    Message,
    Pass,
}

/// <summary>Costs one system call each way for a turn of ordinary size.</summary>
internal sealed class Connection(Stream stream)
{
    private const int HeaderSize = 5; // The kind of frame, and the length of what follows.

    private byte[] _output = new byte[1 << 10];
    private byte[] _input = new byte[1 << 16];
    private int _received; // How much of the input is filled.
    private int _taken; // How much of that has been handed out.

    /// <summary>Finds the socket, or says how to play the bot and exits.</summary>
    public static Connection Open()
    {
        try
        {
            if (int.TryParse(Environment.GetEnvironmentVariable("FRAY_FD"), out int descriptor))
            {
                // A file's stream starts sooner than a Socket, and also retries interrupted calls.
                var handle = new SafeFileHandle(descriptor, ownsHandle: false);
                _ = File.GetAttributes(handle); // Fails if it is not open.
                return new(new FileStream(handle, FileAccess.ReadWrite, bufferSize: 0));
            }
        }
        catch (Exception error)
            when (error is IOException or ArgumentException or UnauthorizedAccessException)
        {
            // The variable was inherited, and the socket was not.
        }
        Console.Error.WriteLine("This is a bot, and Fray must start it. In its folder, try:");
        Console.Error.WriteLine($"    fray match {Codec.GameName} . house");
        throw Lifetime.Exit(1);
    }

    /// <summary>
    /// Sends a frame, and returns the next one, which lasts until the next exchange; or null once
    /// Fray has hung up.
    /// </summary>
    public Reader? Exchange(Frame frame, ReadOnlySpan<byte> payload)
    {
        try
        {
            Send(frame, payload);
        }
        catch (IOException)
        {
            // Fray has gone, but may have left the last turn.
        }
        try
        {
            return Receive();
        }
        catch (IOException)
        {
            return null;
        }
    }

    private void Send(Frame frame, ReadOnlySpan<byte> payload)
    {
        int size = HeaderSize + payload.Length;
        if (_output.Length < size)
        {
            _output = new byte[2 * size];
        }
        _output[0] = (byte)frame;
        BinaryPrimitives.WriteInt32BigEndian(_output.AsSpan(1), payload.Length);
        payload.CopyTo(_output.AsSpan(HeaderSize));
        stream.Write(_output, 0, size);
    }

    private Reader? Receive()
    {
        _received -= _taken; // A slow bot may have found two turns together.
        Array.Copy(_input, _taken, _input, 0, _received);
        _taken = 0;
        if (!Fill(HeaderSize))
        {
            return null;
        }
        int end = HeaderSize + BinaryPrimitives.ReadInt32BigEndian(_input.AsSpan(1));
        if (!Fill(end))
        {
            return null;
        }
        _taken = end;
        return new Reader(_input, HeaderSize, end);
    }

    private bool Fill(int size)
    {
        if (_input.Length < size)
        {
            Array.Resize(ref _input, size + (size / 2));
        }
        while (_received < size)
        {
            int count = stream.Read(_input, _received, _input.Length - _received);
            if (count == 0)
            {
                return false;
            }
            _received += count;
        }
        return true;
    }
}
