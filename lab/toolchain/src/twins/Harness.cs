using System;
using System.Diagnostics;
using System.Text;
using System.Threading;

// Answers the lab's requests for a C# twin. The argument is the row's name.
static class Harness
{
    // Results go here, so that the JIT cannot drop the calls.
    public static volatile object Sink;

    static void Reply(string text)
    {
        Console.Out.Write($"ok {Encoding.UTF8.GetByteCount(text)}\n{text}");
        Console.Out.Flush();
    }

    static string Time(Func<long, object> kernel, long size, long calls)
    {
        long before = GC.GetAllocatedBytesForCurrentThread();
        long began = Stopwatch.GetTimestamp();
        for (long call = 0; call < calls; call++) Sink = kernel(size);
        long ticks = Stopwatch.GetTimestamp() - began;
        long bytes = GC.GetAllocatedBytesForCurrentThread() - before;
        return $"{(long)(ticks * 1e9 / Stopwatch.Frequency)} {bytes} -";
    }

    static void Serve(Func<long, object> kernel)
    {
        Reply("");
        for (string line; (line = Console.ReadLine()) != null;)
        {
            string[] words = line.Split(' ');
            long size = long.Parse(words[1]);
            Reply(words[0] == "show" ? kernel(size) + "\n" : Time(kernel, size, long.Parse(words[2])));
        }
    }

    static void Main(string[] arguments)
    {
        Console.OutputEncoding = new UTF8Encoding(false);
        Func<long, object> reified = size => Twin.Reified(size), boxed = size => Twin.Boxed(size);
        new Thread(() => Serve(arguments[0] == "csharp-reified" ? reified : boxed), 1 << 29).Start();
    }
}
