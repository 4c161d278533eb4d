package gpucc.driver.host;

import gpucc.driver.job.DriverMessage;
import gpucc.driver.job.Failure;
import gpucc.driver.job.Listener;
import gpucc.driver.job.Session;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Runs the host's programs, and passes files to and from them. */
public record Tools(Session session, Workspace workspace) {
  /** The launcher gives the JVM a UTF-8 locale, and the user's own in this property. */
  private static final String USER_LOCALE = "gpucc.locale";

  /** How a tool ended, and what it printed on standard output and on standard error. */
  public record Outcome(
      String tool, int status, byte[] output, byte[] messages, Listener listener) {
    /** Passes on what the tool printed, and fails if it did. */
    public void report() {
      listener.toolPrinted(output, messages, status != 0);
      if (status == 0) return;
      throw messages.length > 0
          ? Failure.reported()
          : new Failure(DriverMessage.TOOL_FAILED, tool, status);
    }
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
    return new Outcome(
        command.getFirst(), status, read(output), read(messages), session.listener());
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
      session.listener().took(String.join(" ", builder.command()), System.nanoTime() - start);
    }
  }
}
