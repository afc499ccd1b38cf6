using System;

// With a struct for R, the JIT makes a copy with direct calls. With object for T, all values are boxed.
static class Twin
{
    const long Prime = 1000000007;

    interface IRing<T>
    {
        T Plus(T a, T b);
        T Times(T a, T b);
    }

    struct Modulars : IRing<long>
    {
        public long Plus(long a, long b) => (a + b) % Prime;
        public long Times(long a, long b) => (a * b) % Prime;
    }

    class BoxedModulars : IRing<object>
    {
        public object Plus(object a, object b) => ((long)a + (long)b) % Prime;
        public object Times(object a, object b) => ((long)a * (long)b) % Prime;
    }

    struct Matrix<T>
    {
        public T A, B, C, D;
    }

    static Matrix<T> Times<T, R>(R r, Matrix<T> x, Matrix<T> y) where R : IRing<T> => new Matrix<T>
    {
        A = r.Plus(r.Times(x.A, y.A), r.Times(x.B, y.C)),
        B = r.Plus(r.Times(x.A, y.B), r.Times(x.B, y.D)),
        C = r.Plus(r.Times(x.C, y.A), r.Times(x.D, y.C)),
        D = r.Plus(r.Times(x.C, y.B), r.Times(x.D, y.D)),
    };

    // By squaring, for an exponent of 1 or more.
    static Matrix<T> Power<T, R>(R r, Matrix<T> matrix, long exponent) where R : IRing<T>
    {
        if (exponent == 1) return matrix;
        Matrix<T> even = Power(r, Times(r, matrix, matrix), exponent / 2);
        return exponent % 2 == 0 ? even : Times(r, matrix, even);
    }

    static T Fibonacci<T, R>(R r, T zero, T one, long k) where R : IRing<T> =>
        Power(r, new Matrix<T> { A = one, B = one, C = one, D = zero }, k).B;

    public struct Modular
    {
        public long Value;
        public override string ToString() => "Modular " + Value;
    }

    static Modular Kernel(long size, Func<long, long> fibonacci)
    {
        long total = 0;
        for (long k = 1; k <= size; k++) total = (total + fibonacci(k)) % Prime;
        return new Modular { Value = total };
    }

    static readonly IRing<object> Boxes = new BoxedModulars();

    public static Modular Reified(long size) => Kernel(size, k => Fibonacci(new Modulars(), 0L, 1L, k));
    public static Modular Boxed(long size) => Kernel(size, k => (long)Fibonacci(Boxes, (object)0L, (object)1L, k));
}
