import scala.language.reflectiveCalls
import scala.{specialized => spec}

object Twin {
  trait Num[@spec(Long) A] {
    def equal(a: A, b: A): Boolean
    def minus(a: A, b: A): A
    def times(a: A, b: A): A
    def literal(value: Long): A
  }

  object Longs extends Num[Long] {
    def equal(a: Long, b: Long): Boolean = a == b
    def minus(a: Long, b: Long): Long = a - b
    def times(a: Long, b: Long): Long = a * b
    def literal(value: Long): Long = value
  }

  def erasedFactorial[A](n: A, num: Num[A]): A =
    if (num.equal(n, num.literal(0))) num.literal(1)
    else num.times(n, erasedFactorial(num.minus(n, num.literal(1)), num))

  def specializedFactorial[@spec(Long) A](n: A, num: Num[A]): A =
    if (num.equal(n, num.literal(0))) num.literal(1)
    else num.times(n, specializedFactorial(num.minus(n, num.literal(1)), num))

  type Number = Any { def -(other: Long): Long; def *(other: Long): Long }

  def structuralFactorial(n: Number): Long = if (n == 0L) 1L else n * structuralFactorial(n - 1L)

  private def kernel(size: Long, factorial: Long => Long): Long = {
    var total = 0L
    var left = size
    while (left > 0) {
      val run = 1 + (left - 1) % 20
      total += factorial(run)
      left -= run
    }
    total
  }

  def generic(size: Long): Long = kernel(size, erasedFactorial(_, Longs))
  def specialized(size: Long): Long = kernel(size, specializedFactorial(_, Longs))
  def structural(size: Long): Long = kernel(size, structuralFactorial(_))
}
