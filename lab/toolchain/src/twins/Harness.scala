import java.io.{BufferedReader, InputStreamReader}
import java.lang.management.ManagementFactory

/** Answers the lab's requests for a Scala twin. The argument is the row's name. */
object Harness {
  /** Results go here, so that the JIT cannot drop the calls. */
  @volatile var sink: Any = null

  private val threads = ManagementFactory.getThreadMXBean.asInstanceOf[com.sun.management.ThreadMXBean]

  private def allocated(): Long = threads.getThreadAllocatedBytes(Thread.currentThread.getId)

  private def reply(text: String): Unit = {
    val bytes = text.getBytes("UTF-8")
    System.out.write(("ok " + bytes.length + "\n").getBytes("UTF-8") ++ bytes)
    System.out.flush()
  }

  private def time(kernel: Long => Any, size: Long, calls: Long): String = {
    val before = allocated()
    val began = System.nanoTime()
    var left = calls
    while (left > 0) {
      sink = kernel(size)
      left -= 1
    }
    val elapsed = System.nanoTime() - began
    val bytes = allocated() - before
    s"$elapsed $bytes -"
  }

  private def serve(kernel: Long => Any): Unit = {
    val requests = new BufferedReader(new InputStreamReader(System.in))
    reply("")
    Iterator.continually(requests.readLine()).takeWhile(_ != null).map(_.split(' ')).foreach {
      case Array("show", size, _) => reply(kernel(size.toLong) + "\n")
      case Array(_, size, calls) => reply(time(kernel, size.toLong, calls.toLong))
    }
  }

  def main(arguments: Array[String]): Unit = {
    val kernel: Long => Any = arguments(0) match {
      case "scala-generic" => Twin.generic
      case "scala-specialized" => Twin.specialized
      case "scala-structural" => Twin.structural
    }
    new Thread(null, new Runnable { def run(): Unit = serve(kernel) }, "kernel", 1L << 29).start()
  }
}
