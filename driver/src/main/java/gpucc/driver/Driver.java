package gpucc.driver;

import gpucc.driver.device.DeviceBackEnd;
import gpucc.driver.device.DeviceOnlyJob;
import gpucc.driver.device.HostLibrary;
import gpucc.driver.host.HostCompiler;
import gpucc.driver.host.Tools;
import gpucc.driver.host.Workspace;
import gpucc.driver.job.Compiled;
import gpucc.driver.job.DriverMessage;
import gpucc.driver.job.Failure;
import gpucc.driver.job.Input;
import gpucc.driver.job.InputKind;
import gpucc.driver.job.Listener;
import gpucc.driver.job.Options;
import gpucc.driver.job.Session;
import gpucc.driver.link.ArchiveJob;
import gpucc.driver.link.ImageLink;
import gpucc.driver.link.LinkJob;
import gpucc.driver.single.HipDetection;
import gpucc.driver.single.SingleSourceJob;
import gpucc.frontend.diagnostics.Diagnostic;
import gpucc.frontend.diagnostics.Diagnostics;
import gpucc.frontend.diagnostics.FatalError;
import gpucc.frontend.source.SourceFile;
import gpucc.ir.CompileException;
import gpucc.isa.Target;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Compiles sources to bytes, and links objects. It prints nothing, and no exception leaves it: a
 * job that fails gives null or false, and has said why in its diagnostics or to the listener.
 */
public final class Driver {
  private final Options options;
  private final Session session;
  private final HostCompiler hostCompiler;

  /** Only a job with a host side puts anything into the workspace. */
  public Driver(Options options, Session session, Workspace workspace) {
    this.options = options;
    this.session = session;
    this.hostCompiler = new HostCompiler(options, new Tools(session, workspace));
  }

  /**
   * The host compiler reads its sources from files, but OpenCL C, IR and PTX may be only {@code
   * text}.
   */
  public @Nullable Compiled compile(
      Input input, Supplier<SourceFile> text, List<Target> targets, Diagnostics diagnostics) {
    return attempt(
        session.listener(),
        diagnostics,
        () -> {
          InputKind kind = kindOf(input, text);
          return switch (kind) {
            case CUDA, HIP ->
                run(
                    new SingleSourceJob(
                        hostCompiler, text.get(), kind == InputKind.HIP, targets, diagnostics),
                    diagnostics);
            case OPENCL, LLVM_IR ->
                new DeviceOnlyJob(options, session, text.get(), diagnostics).run(kind, targets);
            case PTX ->
                new Compiled(
                    new ImageLink(options, session, diagnostics).link(List.of(text.get())).code(),
                    List.of(input.text()));
            default -> hostCompiler.compilePlain(input);
          };
        });
  }

  /** If the small standard headers may lack something, the device side tries the host's library. */
  private Compiled run(SingleSourceJob job, Diagnostics diagnostics) {
    int before = diagnostics.all().size();
    Compiled result = attempt(session.listener(), diagnostics, job::run);
    if (result != null) return result;
    List<Diagnostic> first = diagnostics.all();
    HostLibrary library = HostLibrary.mayMend(first) ? hostCompiler.library() : null;
    if (library == null) throw Failure.reported();

    diagnostics.keepFirst(before);
    result = attempt(session.listener(), diagnostics, () -> job.runWith(library));
    if (result != null) return result;
    if (HostLibrary.isUnreadable(diagnostics.all())) {
      diagnostics.keepFirst(before);
      first.subList(before, first.size()).forEach(diagnostics::report);
    }
    throw Failure.reported();
  }

  /** hipcc reads C++ files as HIP. Only the file's extension may have said that it is C++. */
  private InputKind kindOf(Input input, Supplier<SourceFile> text) {
    boolean mayBeHip = input.kind() == InputKind.CXX && !options.namesLanguage;
    return mayBeHip && (options.actsAsHipcc || HipDetection.hasKernelLanguage(text.get()))
        ? InputKind.HIP
        : input.kind();
  }

  /** What a link makes. */
  public enum Product {
    DEVICE_OBJECT,
    ARCHIVE,
    PROGRAM
  }

  /** The host's tools write the product to {@code file}, and give it its permissions. */
  public boolean link(Product product, List<Input> inputs, Path file, Diagnostics diagnostics) {
    Supplier<Path> job =
        () -> {
          switch (product) {
            case DEVICE_OBJECT ->
                new LinkJob(hostCompiler, inputs, diagnostics).linkDeviceCode(file);
            case ARCHIVE ->
                ArchiveJob.run(hostCompiler.tools(), options.archiveFlags, inputs, file);
            case PROGRAM -> new LinkJob(hostCompiler, inputs, diagnostics).linkProgram(file);
          }
          return file;
        };
    return attempt(session.listener(), diagnostics, job) != null;
  }

  /** The job's result, or null if it ends with errors, which whatever it throws is added to. */
  public static <T> @Nullable T attempt(
      Listener listener, Diagnostics diagnostics, Supplier<T> job) {
    try {
      T result = job.get();
      return diagnostics.hasErrors() ? null : result;
    } catch (RuntimeException | VirtualMachineError | LinkageError | AssertionError problem) {
      Diagnostic last = explain(problem, diagnostics.hasErrors(), listener);
      if (last != null && diagnostics.errorCount() < Diagnostics.ERROR_LIMIT) {
        diagnostics.report(last);
      }
      return null;
    }
  }

  private static @Nullable Diagnostic explain(
      Throwable problem, boolean hasErrors, Listener listener) {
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
        listener.crashed(problem);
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
