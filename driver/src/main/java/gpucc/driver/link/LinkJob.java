package gpucc.driver.link;

import gpucc.driver.host.HostCompiler;
import gpucc.driver.host.Tools;
import gpucc.driver.job.DriverMessage;
import gpucc.driver.job.Failure;
import gpucc.driver.job.Input;
import gpucc.driver.job.InputKind;
import gpucc.driver.job.Options;
import gpucc.driver.job.Session;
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
  private final Options options;
  private final Session session;
  private final HostCompiler compiler;
  private final Tools tools;
  private final Diagnostics diagnostics;
  private final List<String> linkerInputs = new ArrayList<>();
  private final List<DeviceObject> inObjects = new ArrayList<>();
  private final List<DeviceObject> inArchives = new ArrayList<>();
  private final Set<String> alreadyLinked = new HashSet<>();

  /** In {@code inputs}, each source has been replaced by its object. */
  public LinkJob(HostCompiler compiler, List<Input> inputs, Diagnostics diagnostics) {
    this.compiler = compiler;
    this.options = compiler.options();
    this.tools = compiler.tools();
    this.session = tools.session();
    this.diagnostics = diagnostics;
    for (Input input : inputs) {
      if (input.kind() == InputKind.LIBRARY
          && VendorLibraries.COMPILERS.containsKey(input.text())) {
        linkerInputs.add(
            session
                .home()
                .resolve("lib/" + VendorLibraries.COMPILERS.get(input.text()))
                .toString());
      } else if (input.kind() != InputKind.LIBRARY) {
        linkerInputs.add(input.text());
        if (input.kind() == InputKind.OBJECT) readDeviceCode(Path.of(input.text()));
      } else if (VendorLibraries.isUsers(input.text(), options.libraryDirectories)) {
        linkerInputs.add("-l" + input.text());
        Path archive = archiveOf(input.text());
        if (archive != null) readDeviceCode(archive);
      } else if (VendorLibraries.LACKING.contains(input.text())) {
        throw new Failure(DriverMessage.VENDOR_LIBRARY, input.text());
      }
    }
  }

  private @Nullable Path archiveOf(String library) {
    for (String directory : options.libraryDirectories) {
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
  public void linkDeviceCode(Path output) {
    List<DeviceObject> all = new ArrayList<>(inObjects);
    all.addAll(inArchives);
    compiler.assemble(new DeviceLink(options, session, diagnostics, all, List.of()).link(), output);
  }

  public void linkProgram(Path output) {
    List<String> command = new ArrayList<>(List.of(options.hostCompiler));
    command.addAll(options.hostFlags);
    if (options.shared) command.add("-shared");
    if (options.showsLink) command.add("-v");
    for (String directory : options.libraryDirectories) command.addAll(List.of("-L", directory));
    List<DeviceObject> roots = new ArrayList<>(inArchives.isEmpty() ? inObjects : takenByLinker());
    roots.removeIf(object -> object.isLinked() || alreadyLinked.contains(object.unitId()));
    if (!roots.isEmpty()) {
      List<DeviceObject> libraries = new ArrayList<>(inObjects);
      libraries.addAll(inArchives);
      DeviceLink link = new DeviceLink(options, session, diagnostics, roots, libraries);
      String object = tools.workspace().temporary(".o").toString();
      compiler.assemble(link.link(), Path.of(object));
      command.add(object);
    }
    command.addAll(linkerInputs);
    Path libraries = session.home().resolve("lib");
    command.addAll(
        List.of(
            "-L" + libraries,
            // ROCm's runtime library has hipRTC's functions too, so programs leave this one out.
            "-Wl,--push-state,--as-needed",
            libraries.resolve("libhiprtc.so").toString(),
            "-Wl,--pop-state",
            "-lgpucc",
            "-Xlinker",
            "-rpath",
            "-Xlinker",
            // dlopen must find NVIDIA's names before the linker scripts that have them too.
            libraries.resolve("aliases") + ":" + libraries,
            "-o"));
    command.add(output.toString());
    tools.run(command).report();
  }

  /** A partial link of the objects and archives shows which members the host code needs. */
  private List<DeviceObject> takenByLinker() {
    Path partial = tools.workspace().temporary(".o");
    List<String> command =
        new ArrayList<>(
            List.of(
                options.hostCompiler, "-r", "-nostdlib", "-u", "main", "-o", partial.toString()));
    for (String input : linkerInputs) {
      Path archive = input.startsWith("-l") ? archiveOf(input.substring(2)) : null;
      boolean steersArchives = input.contains("whole-archive") || input.contains("-group");
      if (archive != null) {
        command.add(archive.toString());
      } else if (steersArchives || (!input.startsWith("-") && !input.contains(".so"))) {
        command.add(input);
      }
    }
    tools.run(command).report();
    return ObjectFiles.read(partial).objects();
  }
}
