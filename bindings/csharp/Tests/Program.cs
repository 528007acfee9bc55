// Runs every public method of Cases. The arguments are the mote command and a folder to work in.
using System.Diagnostics;
using System.Reflection;
using Mote;

Command.Path = args[0];
Directory.SetCurrentDirectory(args[1]);
var cases = typeof(Cases).GetMethods(BindingFlags.Public | BindingFlags.Static);
var failures = 0;
foreach (var test in cases)
{
    try
    {
        test.Invoke(null, null);
    }
    catch (TargetInvocationException error)
    {
        Console.Error.WriteLine($"{test.Name}: {error.InnerException}");
        failures++;
    }
}
Console.WriteLine($"csharp: {cases.Length - failures} of {cases.Length} tests pass");
return failures == 0 && cases.Length > 0 ? 0 : 1;

static class Command
{
    internal static string Path = "";

    internal static string Run(params string[] arguments)
    {
        using var process =
            Process.Start(new ProcessStartInfo(Path, arguments) { RedirectStandardOutput = true })!;
        var output = process.StandardOutput.ReadToEnd();
        process.WaitForExit();
        Expect.Equal(process.ExitCode, 0);
        return output;
    }

    /// <summary>A built-in scene, or the text of one.</summary>
    internal static Effect Compile(string scene)
    {
        if (scene.Contains('='))
        {
            File.WriteAllText("scene.toml", scene);
            scene = "scene.toml";
        }
        Run("compile", scene, "-o", "é.motefx");
        return Effect.Load("é.motefx");
    }
}

static class Expect
{
    internal static void Equal<T>(T got, T expected)
    {
        if (!Equals(got, expected)) throw new Exception($"got {got}, not {expected}");
    }

    internal static void Near(double got, double expected, double tolerance)
    {
        if (!(Math.Abs(got - expected) <= tolerance)) Equal(got, expected);
    }

    internal static T Throws<T>(Action action) where T : Exception
    {
        try
        {
            action();
        }
        catch (T error)
        {
            return error;
        }
        throw new Exception($"there was no {typeof(T).Name}");
    }
}
