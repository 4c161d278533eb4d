package gpucc.cli.setup;

import gpucc.driver.job.Session;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * Finishes a home directory: links the JDK into it unless it has a runtime of its own, and makes
 * the AOT caches of the compiler, of the emulator, and of both inside a program.
 */
public final class Setup {
  private final Path home;
  private final Path scratch;

  private Setup(Path home) throws IOException {
    this.home = home;
    this.scratch = Files.createTempDirectory(home.resolve("lib"), "training");
  }

  public static void main(String[] arguments) throws IOException, InterruptedException {
    Path home = Path.of(arguments[0]).toAbsolutePath();
    Path runtime = home.resolve("jre");
    if (!Files.isDirectory(runtime, LinkOption.NOFOLLOW_LINKS)) {
      Files.deleteIfExists(runtime);
      Files.createSymbolicLink(runtime, Path.of(System.getProperty("java.home")));
    }
    Manuals.write(home.resolve("share"));
    ToolkitFiles.write(home);
    List<Path> jars;
    try (Stream<Path> files = Files.list(home.resolve("lib"))) {
      jars = files.filter(file -> file.toString().endsWith(".jar")).sorted().toList();
    }
    for (Path jar : jars) {
      if (jar.getFileName().toString().matches("gpucc-.*|picocli.*")) Prelinker.rewriteJar(jar);
    }
    new Setup(home).train();
    Files.writeString(home.resolve(Session.BUILD_ID), buildId(jars) + "\n");
  }

  private static UUID buildId(List<Path> jars) throws IOException {
    ByteArrayOutputStream code = new ByteArrayOutputStream();
    for (Path jar : jars) Files.copy(jar, code);
    return UUID.nameUUIDFromBytes(code.toByteArray());
  }

  private void train() throws IOException, InterruptedException {
    try {
      String options = "-XX:AOTCacheOutput=cache";
      record(
          "gpucc.aot",
          home.resolve("bin/gpucc"),
          Map.of("GPUCC_MAIN_CLASS", Training.class.getName(), "GPUCC_JAVA_OPTIONS", options));
      record(
          "emulator.aot",
          scratch.resolve(Training.PROGRAM),
          Map.of("GPUCC_DEVICE", "emulator", "GPUCC_EMULATOR_JAVA_OPTIONS", options));
      record(
          "embedded.aot",
          scratch.resolve(Training.COMPILING_PROGRAM),
          Map.of("GPUCC_DEVICE", "emulator", "GPUCC_EMULATOR_JAVA_OPTIONS", options));
    } finally {
      for (File file : Objects.requireNonNull(scratch.toFile().listFiles())) {
        Files.delete(file.toPath());
      }
      Files.delete(scratch);
    }
  }

  private void record(String cache, Path program, Map<String, String> environment)
      throws IOException, InterruptedException {
    Path target = home.resolve("lib").resolve(cache);
    Files.deleteIfExists(target);
    Path log = scratch.resolve("log");
    ProcessBuilder builder = new ProcessBuilder(program.toString()).directory(scratch.toFile());
    builder
        .redirectErrorStream(true)
        .redirectOutput(log.toFile())
        .environment()
        .putAll(environment);
    if (builder.start().waitFor() != 0) {
      throw new IOException("training " + cache + " failed:\n" + Files.readString(log));
    }
    Files.move(scratch.resolve("cache"), target, StandardCopyOption.ATOMIC_MOVE);
  }
}
