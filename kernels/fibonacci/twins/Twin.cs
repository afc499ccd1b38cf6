using System;

// With a struct for N, the JIT makes a copy with direct calls. With object for T, all values are boxed.
static class Twin
{
    interface INum<T>
    {
        bool Less(T a, T b);
        T Plus(T a, T b);
        T Minus(T a, T b);
        T Literal(long value);
    }

    struct Longs : INum<long>
    {
        public bool Less(long a, long b) => a < b;
        public long Plus(long a, long b) => a + b;
        public long Minus(long a, long b) => a - b;
        public long Literal(long value) => value;
    }

    class BoxedLongs : INum<object>
    {
        public bool Less(object a, object b) => (long)a < (long)b;
        public object Plus(object a, object b) => (long)a + (long)b;
        public object Minus(object a, object b) => (long)a - (long)b;
        public object Literal(long value) => value;
    }

    static T Fibonacci<T, N>(N num, T n) where N : INum<T> => Go(num, num.Literal(1), num.Literal(2), n);

    static T Go<T, N>(N num, T one, T two, T n) where N : INum<T> =>
        num.Less(n, two) ? n : num.Plus(Go(num, one, two, num.Minus(n, one)), Go(num, one, two, num.Minus(n, two)));

    static long Kernel(long size, Func<long, long> fibonacci)
    {
        long total = 0;
        for (long k = 1; k <= size; k++) total += fibonacci(k % 16);
        return total;
    }

    static readonly INum<object> Boxes = new BoxedLongs();

    public static long Reified(long size) => Kernel(size, n => Fibonacci(new Longs(), n));
    public static long Boxed(long size) => Kernel(size, n => (long)Fibonacci(Boxes, (object)n));
}
