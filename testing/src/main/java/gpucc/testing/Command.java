package gpucc.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** An immutable description of a process to run. */
public record Command(
    List<String> words, Map<String, String> environment, Path directory, String input) {
  private static final int TIMEOUT_SECONDS = 300;

  /** What a finished process left. */
  public record Result(int status, String out, String err) {}

  /** Each word is the {@code toString} of an argument, so paths and numbers can be passed. */
  public static Command of(Object... words) {
    return new Command(List.of(), Map.of(), Path.of("").toAbsolutePath(), "").with(words);
  }

  public Command with(Object... arguments) {
    List<String> longer = new ArrayList<>(words);
    for (Object argument : arguments) longer.add(argument.toString());
    return new Command(longer, environment, directory, input);
  }

  public Command env(String name, Object value) {
    Map<String, String> larger = new HashMap<>(environment);
    larger.put(name, value.toString());
    return new Command(words, larger, directory, input);
  }

  public Command in(Path workingDirectory) {
    return new Command(words, environment, workingDirectory, input);
  }

  public Command stdin(String text) {
    return new Command(words, environment, directory, text);
  }

  /** Runs the command, requires status 0, and gives its standard output. */
  public String output() {
    Result result = run();
    if (result.status() != 0) {
      throw new AssertionError(
          this + " ended with status " + result.status() + "\n" + result.out() + result.err());
    }
    return result.out();
  }

  public Result run() {
    try {
      Path streams = Files.createTempDirectory("gpucc-test");
      Path in = Files.writeString(streams.resolve("in"), input);
      Path out = streams.resolve("out");
      Path err = streams.resolve("err");
      try {
        int status = await(in, out, err);
        return new Result(status, text(out), text(err));
      } finally {
        for (Path file : List.of(in, out, err, streams)) Files.deleteIfExists(file);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      throw new AssertionError(this + " was interrupted", e);
    }
  }

  private int await(Path in, Path out, Path err) throws IOException, InterruptedException {
    ProcessBuilder builder = new ProcessBuilder(words).directory(directory.toFile());
    builder.environment().putAll(environment);
    builder.redirectInput(in.toFile()).redirectOutput(out.toFile()).redirectError(err.toFile());
    Process process = builder.start();
    if (!process.waitFor(TIMEOUT_SECONDS, TimeUnit.SECONDS)) {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
      throw new AssertionError(this + " did not end within " + TIMEOUT_SECONDS + " s");
    }
    return process.exitValue();
  }

  private static String text(Path file) throws IOException {
    return new String(Files.readAllBytes(file), UTF_8);
  }

  @Override
  public String toString() {
    return String.join(" ", words);
  }
}
