package gpucc.cli;

import gpucc.cli.compile.DeviceBackEnd;
import gpucc.cli.jobs.Console;
import gpucc.cli.jobs.DriverMessage;
import gpucc.cli.jobs.Failure;
import gpucc.cli.jobs.JobLog;
import gpucc.cli.options.Request;
import gpucc.frontend.diagnostics.Diagnostic;
import gpucc.frontend.diagnostics.Diagnostics;
import gpucc.frontend.diagnostics.FatalError;
import gpucc.ir.CompileException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/** Runs a job and shows what it has to say. No exception gets past it as a stack trace. */
record Reporter(Request request, JobLog log, Console console) {
  /** The exit status that the work gives, or 1 if it fails. */
  int statusOf(IntSupplier work) {
    AtomicInteger status = new AtomicInteger(1);
    attempt(_ -> status.set(work.getAsInt()));
    return status.get();
  }

  /** These stay warnings under {@code -Werror}, which is about the program. */
  void warnOfUnfollowedFlags() {
    if (request.warnings == Diagnostics.Warnings.IGNORE) return;
    Diagnostics diagnostics = new Diagnostics();
    for (String flag : request.unfollowed)
      diagnostics.reportAt(null, DriverMessage.UNFOLLOWED_FLAG, flag);
    console.show(diagnostics);
  }

  /** Whether the job ended without errors. */
  boolean attempt(Consumer<Diagnostics> job) {
    Diagnostics diagnostics = new Diagnostics(request.warnings);
    boolean finished = false;
    try {
      job.accept(diagnostics);
      finished = true;
    } catch (RuntimeException | VirtualMachineError | LinkageError | AssertionError problem) {
      Diagnostic last = explain(problem, diagnostics.hasErrors());
      if (last != null && diagnostics.errorCount() < Diagnostics.ERROR_LIMIT) {
        diagnostics.report(last);
      }
    }
    console.show(diagnostics);
    return finished && !diagnostics.hasErrors();
  }

  private @Nullable Diagnostic explain(Throwable problem, boolean hasErrors) {
    return switch (problem) {
      case FatalError _ -> null;
      case Failure failure -> failure.diagnostic();
      case CompileException error ->
          Diagnostic.at(
              DeviceBackEnd.position(error.location()),
              DriverMessage.IN_DEVICE_CODE,
              String.valueOf(error.getMessage()));
      case StackOverflowError _ -> Diagnostic.at(null, DriverMessage.TOO_DEEP);
      case OutOfMemoryError _ -> Diagnostic.at(null, DriverMessage.OUT_OF_MEMORY);
      default -> {
        log.trace(problem);
        // After an error in the input, a later stage's confusion tells the user nothing.
        yield hasErrors ? null : Diagnostic.at(null, DriverMessage.INTERNAL, describe(problem));
      }
    };
  }

  private static String describe(Throwable problem) {
    String message = problem.getMessage();
    return message == null ? problem.getClass().getSimpleName() : message;
  }
}
