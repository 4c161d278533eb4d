package gpucc.cli.link;

import gpucc.cli.compile.HostCompiler;
import gpucc.cli.jobs.DriverMessage;
import gpucc.cli.jobs.Failure;
import gpucc.cli.jobs.Output;
import gpucc.cli.jobs.Session;
import gpucc.cli.options.InputKind;
import gpucc.cli.options.Request;
import gpucc.cli.options.Request.Input;
import gpucc.frontend.diagnostics.Diagnostics;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Links objects with the runtime, after linking any relocatable device code that they hold. */
public final class LinkJob {
  /** gpucc's own library takes the place of these. */
  private static final Set<String> RUNTIMES =
      Set.of("cudart", "cudart_static", "cudadevrt", "cuda", "amdhip64", "hip_hcc", "gpucc");

  private static final Set<String> VENDOR_LIBRARIES =
      Set.of(
          "cublas",
          "cublasLt",
          "cufft",
          "curand",
          "cusolver",
          "cusparse",
          "cudnn",
          "nccl",
          "nvrtc",
          "nvToolsExt",
          "hipblas",
          "hipblaslt",
          "hipfft",
          "hiprand",
          "hipsolver",
          "hipsparse",
          "hiprtc",
          "rocblas",
          "rocfft",
          "rocrand",
          "rocsolver",
          "rocsparse",
          "MIOpen",
          "rccl");

  private final Request request;
  private final Session session;
  private final Diagnostics diagnostics;
  private final List<String> linkerInputs = new ArrayList<>();
  private final List<DeviceObject> inObjects = new ArrayList<>();
  private final List<DeviceObject> inArchives = new ArrayList<>();
  private final Set<String> alreadyLinked = new HashSet<>();

  /** In {@code inputs}, each source has been replaced by its object. */
  public LinkJob(Request request, Session session, List<Input> inputs, Diagnostics diagnostics) {
    this.request = request;
    this.session = session;
    this.diagnostics = diagnostics;
    for (Input input : inputs) {
      if (input.kind() != InputKind.LIBRARY) {
        linkerInputs.add(input.text());
        if (input.kind() == InputKind.OBJECT) readDeviceCode(Path.of(input.text()));
      } else if (VENDOR_LIBRARIES.contains(input.text())) {
        throw new Failure(DriverMessage.VENDOR_LIBRARY, input.text());
      } else if (!RUNTIMES.contains(input.text())) {
        linkerInputs.add("-l" + input.text());
        Path archive = archiveOf(input.text());
        if (archive != null) readDeviceCode(archive);
      }
    }
  }

  private @Nullable Path archiveOf(String library) {
    for (String directory : request.libraryDirectories) {
      if (Files.exists(Path.of(directory, "lib" + library + ".so"))) return null;
      Path archive =
          Path.of(
              directory, library.startsWith(":") ? library.substring(1) : "lib" + library + ".a");
      if (Files.exists(archive)) return archive;
    }
    return null;
  }

  private void readDeviceCode(Path file) {
    ObjectFiles.Contents contents = ObjectFiles.read(file);
    for (DeviceObject object : contents.objects()) {
      if (object.isLinked()) {
        alreadyLinked.add(object.unitId());
      } else {
        (contents.isArchive() ? inArchives : inObjects).add(object);
      }
    }
  }

  /** {@code -dlink}. The host link is not known yet, so any member of an archive may be needed. */
  public void linkDeviceCode(Output output) {
    List<DeviceObject> all = new ArrayList<>(inObjects);
    all.addAll(inArchives);
    new HostCompiler(request, session)
        .assemble(new DeviceLink(request, session, diagnostics, all, List.of()).link(), output);
  }

  public void linkProgram(Output output) {
    List<String> command = new ArrayList<>(List.of(request.hostCompiler));
    command.addAll(request.hostFlags);
    if (request.shared) command.add("-shared");
    for (String directory : request.libraryDirectories) command.addAll(List.of("-L", directory));
    List<DeviceObject> roots = new ArrayList<>(inArchives.isEmpty() ? inObjects : takenByLinker());
    roots.removeIf(object -> object.isLinked() || alreadyLinked.contains(object.unitId()));
    if (!roots.isEmpty()) {
      List<DeviceObject> libraries = new ArrayList<>(inObjects);
      libraries.addAll(inArchives);
      DeviceLink link = new DeviceLink(request, session, diagnostics, roots, libraries);
      String object = session.workspace().temporary(".o").toString();
      new HostCompiler(request, session).assemble(link.link(), session.output(object));
      command.add(object);
    }
    command.addAll(linkerInputs);
    Path libraries = session.home().resolve("lib");
    command.addAll(
        List.of(
            "-L" + libraries,
            "-lgpucc",
            "-Xlinker",
            "-rpath",
            "-Xlinker",
            libraries.toString(),
            "-o"));
    output.produce(
        file -> {
          command.add(file.toString());
          session.run(command).report();
        });
  }

  /** A partial link of the objects and archives shows which members the host code needs. */
  private List<DeviceObject> takenByLinker() {
    Path partial = session.workspace().temporary(".o");
    List<String> command =
        new ArrayList<>(
            List.of(
                request.hostCompiler, "-r", "-nostdlib", "-u", "main", "-o", partial.toString()));
    for (String input : linkerInputs) {
      Path archive = input.startsWith("-l") ? archiveOf(input.substring(2)) : null;
      boolean steersArchives = input.contains("whole-archive") || input.contains("-group");
      if (archive != null) {
        command.add(archive.toString());
      } else if (steersArchives || (!input.startsWith("-") && !input.contains(".so"))) {
        command.add(input);
      }
    }
    session.run(command).report();
    return ObjectFiles.read(partial).objects();
  }
}
