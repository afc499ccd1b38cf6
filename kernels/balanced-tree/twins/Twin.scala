import scala.language.reflectiveCalls
import scala.{specialized => spec}

/** One tree serves every row: called at `Any` it runs its erased body, and at `Long` its copy. */
object Twin {
  trait Ord[@spec(Long) A] { def compare(a: A, b: A): Int }

  object Longs extends Ord[Long] { def compare(a: Long, b: Long): Int = java.lang.Long.compare(a, b) }

  object Structural extends Ord[Any] {
    type Ordered = Any { def <(other: Long): Boolean; def >(other: Long): Boolean }

    def compare(a: Any, b: Any): Int = {
      val left = a.asInstanceOf[Ordered]
      val right = b.asInstanceOf[Long]
      if (left < right) -1 else if (left > right) 1 else 0
    }
  }

  /** A leaf is null. */
  class Node[@spec(Long) A](val height: Int, val left: Node[A], val key: A, val right: Node[A])

  def height(tree: Node[_]): Int = if (tree == null) 0 else tree.height

  def node[@spec(Long) A](left: Node[A], key: A, right: Node[A]): Node[A] =
    new Node(1 + math.max(height(left), height(right)), left, key, right)

  def balance[@spec(Long) A](l: Node[A], key: A, r: Node[A]): Node[A] =
    if (height(l) > height(r) + 1) {
      val b = l.right
      if (height(b) > height(l.left)) node(node(l.left, l.key, b.left), b.key, node(b.right, key, r))
      else node(l.left, l.key, node(b, key, r))
    } else if (height(r) > height(l) + 1) {
      val b = r.left
      if (height(b) > height(r.right)) node(node(l, key, b.left), b.key, node(b.right, r.key, r.right))
      else node(node(l, key, b), r.key, r.right)
    } else node(l, key, r)

  def insert[@spec(Long) A](key: A, tree: Node[A], ord: Ord[A]): Node[A] =
    if (tree == null) node[A](null, key, null)
    else {
      val order = ord.compare(key, tree.key)
      if (order < 0) balance(insert(key, tree.left, ord), tree.key, tree.right)
      else if (order == 0) tree
      else balance(tree.left, tree.key, insert(key, tree.right, ord))
    }

  def member[@spec(Long) A](key: A, tree: Node[A], ord: Ord[A]): Boolean = tree != null && {
    val order = ord.compare(key, tree.key)
    order == 0 || member(key, if (order < 0) tree.left else tree.right, ord)
  }

  def scatter(k: Long): Long = (k * k * 7919 + k) % 1000003

  def kernel[@spec(Long) A](size: Long, wrap: Long => A, ord: Ord[A]): (Int, Int) = {
    var tree: Node[A] = null
    var k = 1L
    while (k <= size) {
      tree = insert(wrap(scatter(k)), tree, ord)
      k += 1
    }
    var found = 0
    while (k > 1) {
      k -= 1
      if (member(wrap(scatter(2 * k)), tree, ord)) found += 1
    }
    (height(tree), found)
  }

  def generic(size: Long): (Int, Int) = kernel[Any](size, key => key, Longs.asInstanceOf[Ord[Any]])
  def specialized(size: Long): (Int, Int) = kernel[Long](size, key => key, Longs)
  def structural(size: Long): (Int, Int) = kernel[Any](size, key => key, Structural)
}
