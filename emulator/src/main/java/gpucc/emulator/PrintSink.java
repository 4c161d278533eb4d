package gpucc.emulator;

/** Where the text of device {@code printf} goes. Called only on the thread that launches. */
@FunctionalInterface
public interface PrintSink {
  void write(byte[] text, boolean standardError);
}
