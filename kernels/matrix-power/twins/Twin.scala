import scala.language.reflectiveCalls
import scala.{specialized => spec}

object Twin {
  final val Prime = 1000000007L

  trait Ring[@spec(Long) A] {
    def plus(a: A, b: A): A
    def times(a: A, b: A): A
  }

  object Modulars extends Ring[Long] {
    def plus(a: Long, b: Long): Long = (a + b) % Prime
    def times(a: Long, b: Long): Long = (a * b) % Prime
  }

  final class Erased[A](val a: A, val b: A, val c: A, val d: A)

  def erasedTimes[A](x: Erased[A], y: Erased[A], r: Ring[A]): Erased[A] = new Erased(
    r.plus(r.times(x.a, y.a), r.times(x.b, y.c)), r.plus(r.times(x.a, y.b), r.times(x.b, y.d)),
    r.plus(r.times(x.c, y.a), r.times(x.d, y.c)), r.plus(r.times(x.c, y.b), r.times(x.d, y.d)))

  class Flat[@spec(Long) A](val a: A, val b: A, val c: A, val d: A)

  def flatTimes[@spec(Long) A](x: Flat[A], y: Flat[A], r: Ring[A]): Flat[A] = new Flat(
    r.plus(r.times(x.a, y.a), r.times(x.b, y.c)), r.plus(r.times(x.a, y.b), r.times(x.b, y.d)),
    r.plus(r.times(x.c, y.a), r.times(x.d, y.c)), r.plus(r.times(x.c, y.b), r.times(x.d, y.d)))

  /** No built-in number, so its methods are found by reflection. */
  final case class Modular(value: Long) {
    def plus(other: Modular): Modular = Modular((value + other.value) % Prime)
    def times(other: Modular): Modular = Modular((value * other.value) % Prime)
    override def toString: String = "Modular " + value
  }

  type Number = { def plus(other: Modular): Modular; def times(other: Modular): Modular }

  object Reflective extends Ring[Modular] {
    def plus(a: Modular, b: Modular): Modular = (a: Number).plus(b)
    def times(a: Modular, b: Modular): Modular = (a: Number).times(b)
  }

  /** By squaring, for an exponent of 1 or more. */
  def power[M](base: M, exponent: Long)(times: (M, M) => M): M =
    if (exponent == 1) base
    else if (exponent % 2 == 0) power(times(base, base), exponent / 2)(times)
    else times(base, power(times(base, base), exponent / 2)(times))

  private def kernel(size: Long, fibonacci: Long => Long): Modular = {
    var total = 0L
    var k = 1L
    while (k <= size) {
      total = Modulars.plus(total, fibonacci(k))
      k += 1
    }
    Modular(total)
  }

  def generic(size: Long): Modular =
    kernel(size, power(new Erased(1L, 1L, 1L, 0L), _)(erasedTimes(_, _, Modulars)).b)

  def specialized(size: Long): Modular =
    kernel(size, power(new Flat(1L, 1L, 1L, 0L), _)(flatTimes(_, _, Modulars)).b)

  def structural(size: Long): Modular = {
    val step = new Erased(Modular(1), Modular(1), Modular(1), Modular(0))
    kernel(size, power(step, _)(erasedTimes(_, _, Reflective)).b.value)
  }
}
