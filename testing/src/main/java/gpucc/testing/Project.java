package gpucc.testing;

import java.nio.file.Files;
import java.nio.file.Path;

/** Places in the checkout that the tests run in. */
public final class Project {
  private Project() {}

  public static Path root() {
    for (Path at = Path.of("").toAbsolutePath(); at != null; at = at.getParent()) {
      if (Files.isDirectory(at.resolve(".mvn"))) return at;
    }
    throw new IllegalStateException("tests must run inside the checkout");
  }

  /** The bundled headers as sources: {@code include} and {@code device-include}. */
  public static Path headers() {
    return root().resolve("runtime-stubs/src/main/home");
  }

  /** The assembled compiler. Only the {@code test} module runs late enough to use it. */
  public static Path home() {
    return root().resolve("cli/target/gpucc");
  }

  /** A command that starts the assembled compiler. */
  public static Command gpucc(Object... arguments) {
    return Command.of(home().resolve("bin/gpucc")).with(arguments);
  }
}
