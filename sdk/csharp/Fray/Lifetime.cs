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
    private const int MaxCompilingMs = 1000; // For the bot's own code: it must start in time.

    private const BindingFlags Declared = BindingFlags.DeclaredOnly
        | BindingFlags.Public | BindingFlags.NonPublic
        | BindingFlags.Instance | BindingFlags.Static;

    /// <summary>Does before the first turn what would otherwise be charged to it.</summary>
    public static void Prepare()
    {
        AppDomain.CurrentDomain.UnhandledException += Crash.Report;
        Console.Out.Write("");
        Console.Error.Write("");
        var clock = Stopwatch.StartNew();
        foreach (Type type in typeof(Lifetime).Assembly.GetTypes())
        {
            bool isOwn = type.Namespace is not ("Fray" or "Fray.Internal");
            if (isOwn ? clock.ElapsedMilliseconds < MaxCompilingMs : IsOnTurnPath(type))
            {
                Compile(type.GetConstructors(Declared & ~BindingFlags.Static));
                Compile(type.GetMethods(Declared));
            }
            else if (!isOwn && type.IsPublic && type.GetConstructor([]) is { } constructor)
            {
                Compile([constructor]); // Few of a record's other methods are ever called.
            }
        }
    }

    /// <summary>Never returns. A caller throws its result, so that the compiler knows.</summary>
    public static Exception Exit(int status)
    {
        Environment.Exit(status);
        return new UnreachableException();
    }

    private static bool IsOnTurnPath(Type type) => type == typeof(Client)
        || type == typeof(Codec)
        || type == typeof(Reader)
        || type == typeof(Writer);

    // .NET compiles a method when it is first called.
    private static void Compile(MethodBase[] methods)
    {
        foreach (MethodBase method in methods)
        {
            try
            {
                if (!method.ContainsGenericParameters && method.GetMethodBody() is not null)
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
}
