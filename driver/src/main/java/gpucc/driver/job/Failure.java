package gpucc.driver.job;

import gpucc.frontend.diagnostics.Diagnostic;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import org.jspecify.annotations.Nullable;

/** Ends a job because of the user's input. */
public final class Failure extends RuntimeException {
  private final transient @Nullable Diagnostic diagnostic;

  public Failure(DriverMessage message, Object... arguments) {
    this(Diagnostic.at(null, message, arguments));
  }

  private Failure(@Nullable Diagnostic diagnostic) {
    super(diagnostic == null ? "already reported" : diagnostic.text(), null, false, false);
    this.diagnostic = diagnostic;
  }

  /** The errors are in the job's diagnostics, or a child process has printed them. */
  public static Failure reported() {
    return new Failure(null);
  }

  public static Failure unreadable(String file, IOException cause) {
    return new Failure(DriverMessage.UNREADABLE, file, reason(cause));
  }

  public static Failure unwritable(String file, IOException cause) {
    return new Failure(DriverMessage.UNWRITABLE, file, reason(cause));
  }

  private static String reason(IOException cause) {
    String text = String.valueOf(cause.getMessage());
    return switch (cause) {
      case NoSuchFileException _ -> "No such file or directory";
      case AccessDeniedException _ -> "Permission denied";
      case FileNotFoundException _ -> text.substring(text.lastIndexOf('(') + 1).replace(")", "");
      default -> text;
    };
  }

  public @Nullable Diagnostic diagnostic() {
    return diagnostic;
  }
}
