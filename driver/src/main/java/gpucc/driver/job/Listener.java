package gpucc.driver.job;

/** Hears, from any thread, all that jobs have to say besides their diagnostics. */
public interface Listener {
  /** Text that an option asked for, such as a kernel's resource usage. */
  void report(byte[] text);

  /** What the host compiler, the assembler or the linker printed on its two streams. */
  void toolPrinted(byte[] output, byte[] messages, boolean failed);

  void took(String job, long nanoseconds);

  /** A fault of the compiler's own, which also becomes a diagnostic. */
  void crashed(Throwable problem);
}
