// The start and the end of a bot's process. Written by Fray: `fray sdk` replaces this file.
#nullable enable

namespace Fray.Internal;

using System;
using System.Diagnostics;
using System.IO;
using System.Reflection;
using System.Runtime.CompilerServices;

internal static class Lifetime
{
    private const int MaxCompilingMs = 1000; // A large bot must still start in time.

    private const BindingFlags Declared = BindingFlags.DeclaredOnly
        | BindingFlags.Public | BindingFlags.NonPublic
        | BindingFlags.Instance | BindingFlags.Static;

    /// <summary>Does before the first turn what would otherwise be charged to it.</summary>
    public static void Prepare()
    {
        AppDomain.CurrentDomain.UnhandledException += Crash;
        Console.Out.Write("");
        Console.Error.Write("");
        var clock = Stopwatch.StartNew();
        foreach (Type type in typeof(Lifetime).Assembly.GetTypes())
        {
            // A game's records have many methods, and few of them are ever called.
            bool isRecord = type.Namespace == "Fray" && type != typeof(Client);
            Compile(type.GetConstructors(Declared & ~BindingFlags.Static), clock);
            Compile(isRecord ? [] : type.GetMethods(Declared), clock);
        }
    }

    /// <summary>Never returns. A caller throws its result, so that the compiler knows.</summary>
    public static Exception Exit(int status)
    {
        Environment.Exit(status);
        return new UnreachableException();
    }

    // .NET compiles a method when it is first called.
    private static void Compile(MethodBase[] methods, Stopwatch clock)
    {
        foreach (MethodBase method in methods)
        {
            try
            {
                if (clock.ElapsedMilliseconds < MaxCompilingMs
                    && !method.ContainsGenericParameters
                    && method.GetMethodBody() is not null)
                {
                    RuntimeHelpers.PrepareMethod(method.MethodHandle);
                }
            }
            catch (Exception error) when (error is IOException or TypeLoadException)
            {
                // It needs a library that is missing, and may never be called.
            }
        }
    }

    // Left alone, .NET would abort, which is slow and looks like a fault of its own.
    private static void Crash(object sender, UnhandledExceptionEventArgs crash)
    {
        Console.Out.Flush();
        Console.Error.WriteLine($"Unhandled exception. {crash.ExceptionObject}");
        Console.Error.Flush();
        Environment.Exit(1);
    }
}
