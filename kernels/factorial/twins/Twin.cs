using System;

// With a struct for N, the JIT makes a copy with direct calls. With object for T, all values are boxed.
static class Twin
{
    interface INum<T>
    {
        bool Equal(T a, T b);
        T Minus(T a, T b);
        T Times(T a, T b);
        T Literal(long value);
    }

    struct Longs : INum<long>
    {
        public bool Equal(long a, long b) => a == b;
        public long Minus(long a, long b) => a - b;
        public long Times(long a, long b) => a * b;
        public long Literal(long value) => value;
    }

    class BoxedLongs : INum<object>
    {
        public bool Equal(object a, object b) => (long)a == (long)b;
        public object Minus(object a, object b) => (long)a - (long)b;
        public object Times(object a, object b) => (long)a * (long)b;
        public object Literal(long value) => value;
    }

    static T Factorial<T, N>(N num, T n) where N : INum<T> => Go(num, num.Literal(0), num.Literal(1), n);

    static T Go<T, N>(N num, T zero, T one, T n) where N : INum<T> =>
        num.Equal(n, zero) ? one : num.Times(n, Go(num, zero, one, num.Minus(n, one)));

    static long Kernel(long left, Func<long, long> factorial)
    {
        long total = 0;
        while (left > 0)
        {
            long run = 1 + (left - 1) % 20;
            total += factorial(run);
            left -= run;
        }
        return total;
    }

    static readonly INum<object> Boxes = new BoxedLongs();

    public static long Reified(long size) => Kernel(size, n => Factorial(new Longs(), n));
    public static long Boxed(long size) => Kernel(size, n => (long)Factorial(Boxes, (object)n));
}
