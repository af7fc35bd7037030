// The report of an exception that nothing caught. Written by Fray: `fray sdk` replaces this file.
#nullable enable

namespace Fray.Internal;

using System;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Reflection.Metadata.Ecma335;
using System.Reflection.PortableExecutable;

internal static class Crash
{
    /// <summary>Left alone, .NET would abort, which looks like a fault of its own.</summary>
    public static void Report(object sender, UnhandledExceptionEventArgs crash)
    {
        Console.Out.Flush();
        Console.Error.WriteLine($"Unhandled exception. {crash.ExceptionObject}");
        if (crash.ExceptionObject is Exception error
            && MethodWithoutLine(error.GetBaseException()) is { } method
            && LinesOf(method) is { } lines)
        {
            Console.Error.WriteLine($"It was thrown in {lines}, or in a method called there.");
            Console.Error.WriteLine("For the exact line, in slower code, add after the usings:");
            Console.Error.WriteLine("    [assembly: System.Diagnostics.Debuggable(true, true)]");
        }
        Console.Error.Flush();
        Environment.Exit(1);
    }

    // In optimised code, a method's checks of array indexes share one `throw`, which has no line.
    private static MethodBase? MethodWithoutLine(Exception error)
    {
        StackFrame? frame = new StackTrace(error, fNeedFileInfo: true).GetFrames()
            .FirstOrDefault(each => each.GetMethod()?.Module == typeof(Crash).Module);
        return frame?.GetFileLineNumber() == 0 ? frame.GetMethod() : null;
    }

    // Reads the debug information that Fray's build embeds.
    private static string? LinesOf(MethodBase method)
    {
        if (!File.Exists(method.Module.FullyQualifiedName))
        {
            return null;
        }
        using var program = new PEReader(File.OpenRead(method.Module.FullyQualifiedName));
        var entry = program.ReadDebugDirectory()
            .FirstOrDefault(each => each.Type == DebugDirectoryEntryType.EmbeddedPortablePdb);
        if (entry.DataSize == 0)
        {
            return null;
        }
        using var provider = program.ReadEmbeddedPortablePdbDebugDirectoryData(entry);
        var symbols = provider.GetMetadataReader();
        var points = symbols
            .GetMethodDebugInformation(MetadataTokens.MethodDefinitionHandle(method.MetadataToken))
            .GetSequencePoints()
            .Where(point => !point.IsHidden)
            .ToList();
        return points.Count == 0
            ? null
            : $"{symbols.GetString(symbols.GetDocument(points[0].Document).Name)}:line "
                + $"{points.Min(point => point.StartLine)} to {points.Max(point => point.EndLine)}";
    }
}
