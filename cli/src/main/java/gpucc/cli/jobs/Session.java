package gpucc.cli.jobs;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * What the jobs of one run share.
 *
 * @param home gpucc's own directory, with its headers and libraries
 */
public record Session(Path home, Workspace workspace, JobLog log, Console console) {
  /** A file in the home directory that changes with the compiler. It is the last to be built. */
  public static final String BUILD_ID = "lib/build-id";

  /** The launcher gives the JVM a UTF-8 locale, and the user's own in this property. */
  private static final String USER_LOCALE = "gpucc.locale";

  /** How a tool ended, and what it printed on standard output and on standard error. */
  public record Outcome(String tool, int status, byte[] output, byte[] messages, Console console) {
    /** Passes the tool's messages on, and fails if it did. */
    public void report() {
      Output.toStandardOutput(output);
      console.show(messages, status != 0);
      if (status == 0) return;
      throw messages.length > 0
          ? Failure.reported()
          : new Failure(DriverMessage.TOOL_FAILED, tool, status);
    }
  }

  public Output output(String name) {
    return new Output(name, workspace);
  }

  /** A temporary file with this text, which has one byte in each character. */
  public Path temporary(String extension, String text) {
    return temporary(extension, text.getBytes(StandardCharsets.ISO_8859_1));
  }

  public Path temporary(String extension, byte[] content) {
    Path file = workspace.temporary(extension);
    try {
      return Files.write(file, content);
    } catch (IOException e) {
      throw Failure.unwritable(file.toString(), e);
    }
  }

  public static byte[] read(Path file) {
    try {
      return Files.readAllBytes(file);
    } catch (IOException e) {
      throw Failure.unreadable(file.toString(), e);
    }
  }

  /** Runs a tool, and keeps its messages until the caller knows whether they should be shown. */
  public Outcome run(List<String> command) {
    Path messages = workspace.temporary(".log");
    Path output = workspace.temporary(".log");
    int status =
        await(
            new ProcessBuilder(command)
                .redirectInput(Redirect.INHERIT)
                .redirectOutput(output.toFile())
                .redirectError(messages.toFile()));
    return new Outcome(command.getFirst(), status, read(output), read(messages), console);
  }

  /** Runs the user's program on this process's own streams, and gives its status. */
  public int runAttached(List<String> command) {
    return await(new ProcessBuilder(command).inheritIO());
  }

  private int await(ProcessBuilder builder) {
    String locale = System.getProperty(USER_LOCALE);
    if (locale != null) builder.environment().put("LC_ALL", locale);
    long start = System.nanoTime();
    try {
      return workspace.start(builder).waitFor();
    } catch (IOException e) {
      throw new Failure(
          DriverMessage.CANNOT_START,
          builder.command().getFirst(),
          String.valueOf(e.getCause() == null ? e.getMessage() : e.getCause().getMessage()));
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    } finally {
      log.took(String.join(" ", builder.command()), System.nanoTime() - start);
    }
  }
}
