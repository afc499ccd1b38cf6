using System;

// With a struct for O, the JIT makes a copy with direct calls. With object for T, all keys are boxed.
static class Twin
{
    interface IOrd<T>
    {
        int Compare(T a, T b);
    }

    struct Longs : IOrd<long>
    {
        public int Compare(long a, long b) => a < b ? -1 : a > b ? 1 : 0;
    }

    class BoxedLongs : IOrd<object>
    {
        public int Compare(object a, object b) => new Longs().Compare((long)a, (long)b);
    }

    // A leaf is null.
    sealed class Tree<T>
    {
        public int Height;
        public Tree<T> Left, Right;
        public T Key;
    }

    static int Height<T>(Tree<T> tree) => tree == null ? 0 : tree.Height;

    static Tree<T> Node<T>(Tree<T> left, T key, Tree<T> right) =>
        new Tree<T> { Height = 1 + Math.Max(Height(left), Height(right)), Left = left, Key = key, Right = right };

    static Tree<T> Balance<T>(Tree<T> l, T key, Tree<T> r)
    {
        if (Height(l) > Height(r) + 1)
        {
            Tree<T> b = l.Right;
            return Height(b) > Height(l.Left)
                ? Node(Node(l.Left, l.Key, b.Left), b.Key, Node(b.Right, key, r))
                : Node(l.Left, l.Key, Node(b, key, r));
        }
        if (Height(r) > Height(l) + 1)
        {
            Tree<T> b = r.Left;
            return Height(b) > Height(r.Right)
                ? Node(Node(l, key, b.Left), b.Key, Node(b.Right, r.Key, r.Right))
                : Node(Node(l, key, b), r.Key, r.Right);
        }
        return Node(l, key, r);
    }

    static Tree<T> Insert<T, O>(O ord, T key, Tree<T> tree) where O : IOrd<T>
    {
        if (tree == null) return Node<T>(null, key, null);
        int order = ord.Compare(key, tree.Key);
        if (order == 0) return tree;
        return order < 0
            ? Balance(Insert(ord, key, tree.Left), tree.Key, tree.Right)
            : Balance(tree.Left, tree.Key, Insert(ord, key, tree.Right));
    }

    static bool Member<T, O>(O ord, T key, Tree<T> tree) where O : IOrd<T>
    {
        while (tree != null)
        {
            int order = ord.Compare(key, tree.Key);
            if (order == 0) return true;
            tree = order < 0 ? tree.Left : tree.Right;
        }
        return false;
    }

    static long Scatter(long k) => (k * k * 7919 + k) % 1000003;

    static string Kernel<T, O>(O ord, Func<long, T> wrap, long size) where O : IOrd<T>
    {
        Tree<T> tree = null;
        for (long k = 1; k <= size; k++) tree = Insert(ord, wrap(Scatter(k)), tree);
        int found = 0;
        for (long k = 1; k <= size; k++) found += Member(ord, wrap(Scatter(2 * k)), tree) ? 1 : 0;
        return $"({Height(tree)},{found})";
    }

    public static string Reified(long size) => Kernel(new Longs(), key => key, size);
    public static string Boxed(long size) => Kernel<object, IOrd<object>>(new BoxedLongs(), key => key, size);
}
