package gpucc.cli.embedded;

import gpucc.driver.job.Task;
import gpucc.frontend.parse.Parser;

/** Takes the native library's requests to the compiler, from several threads at once. */
public final class NativeEntry {
  static {
    Parser.warmUp();
  }

  private NativeEntry() {}

  /** Both arrays hold a {@link Message}. */
  public static byte[][] call(byte[][] request) {
    return new Task<>(() -> new Service(new Message(request)).answer()).await().parts();
  }
}
