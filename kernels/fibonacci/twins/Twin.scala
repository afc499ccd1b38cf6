import scala.language.reflectiveCalls
import scala.{specialized => spec}

object Twin {
  trait Num[@spec(Long) A] {
    def less(a: A, b: A): Boolean
    def plus(a: A, b: A): A
    def minus(a: A, b: A): A
    def literal(value: Long): A
  }

  object Longs extends Num[Long] {
    def less(a: Long, b: Long): Boolean = a < b
    def plus(a: Long, b: Long): Long = a + b
    def minus(a: Long, b: Long): Long = a - b
    def literal(value: Long): Long = value
  }

  def erasedFibonacci[A](n: A, num: Num[A]): A =
    if (num.less(n, num.literal(2))) n
    else num.plus(
      erasedFibonacci(num.minus(n, num.literal(1)), num),
      erasedFibonacci(num.minus(n, num.literal(2)), num))

  def specializedFibonacci[@spec(Long) A](n: A, num: Num[A]): A =
    if (num.less(n, num.literal(2))) n
    else num.plus(
      specializedFibonacci(num.minus(n, num.literal(1)), num),
      specializedFibonacci(num.minus(n, num.literal(2)), num))

  type Number = Any { def <(other: Long): Boolean; def +(other: Long): Long; def -(other: Long): Long }

  def structuralFibonacci(n: Number): Number =
    if (n < 2L) n else structuralFibonacci(n - 1L) + structuralFibonacci(n - 2L).asInstanceOf[Long]

  private def kernel(size: Long, fibonacci: Long => Long): Long = {
    var total = 0L
    var k = 1L
    while (k <= size) {
      total += fibonacci(k % 16)
      k += 1
    }
    total
  }

  def generic(size: Long): Long = kernel(size, erasedFibonacci(_, Longs))
  def specialized(size: Long): Long = kernel(size, specializedFibonacci(_, Longs))
  def structural(size: Long): Long = kernel(size, structuralFibonacci(_).asInstanceOf[Long])
}
