package gpucc.driver.job;

import gpucc.frontend.diagnostics.NearestName;
import gpucc.isa.Processor;
import gpucc.isa.Target;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Turns the target flags into targets, asking the kernel driver for the machine's own GPUs. */
public final class Targets {
  /** The amdkfd driver has a directory here for each CPU and GPU. */
  public static final String TOPOLOGY = "/sys/class/kfd/kfd/topology/nodes";

  private static final String VERSION_PROPERTY = "gfx_target_version ";
  private static final String WITHOUT_GPU = "gfx942";

  private Targets() {}

  public static List<Target> of(Options.Device device, String topology) {
    Set<String> ids = new LinkedHashSet<>();
    for (String id : device.targets.isEmpty() ? Set.of("native") : device.targets) {
      List<String> meant = id.equals("native") ? installed(topology) : List.of(id);
      ids.addAll(meant.isEmpty() ? List.of(WITHOUT_GPU) : meant);
    }
    List<Target> targets = new ArrayList<>();
    for (String id : ids) {
      Target target = device.wave64 ? parse(id).withWaveSize(64) : parse(id);
      if (!targets.contains(target)) targets.add(target);
    }
    return targets;
  }

  public static Target parse(String id) {
    try {
      return Target.parse(id);
    } catch (IllegalArgumentException e) {
      List<String> known = new ArrayList<>();
      for (Processor processor : Processor.values()) known.add(processor.toString());
      String name = id.split(":", -1)[0];
      String hint = Processor.named(name) == null ? NearestName.hint(name, known) : "";
      throw new Failure(DriverMessage.BAD_COMMAND_LINE, e.getMessage() + hint);
    }
  }

  /** The driver gives 90402 for gfx942, and 0 for a CPU. */
  private static List<String> installed(String topology) {
    File[] nodes = new File(topology).listFiles();
    if (nodes == null) return List.of();
    Arrays.sort(nodes);
    List<String> supported = new ArrayList<>();
    List<String> all = new ArrayList<>();
    for (File node : nodes) {
      int version = version(new File(node, "properties"));
      if (version == 0) continue;
      String name =
          "gfx" + version / 10000 + version / 100 % 100 + Integer.toHexString(version % 100);
      all.add(name);
      if (Processor.named(name) != null) supported.add(name);
    }
    return supported.isEmpty() ? all : supported;
  }

  private static int version(File properties) {
    try {
      for (String line : Files.readAllLines(properties.toPath())) {
        if (line.startsWith(VERSION_PROPERTY)) {
          return Integer.parseInt(line.substring(VERSION_PROPERTY.length()).strip());
        }
      }
      return 0;
    } catch (IOException e) {
      return 0; // A container cannot read the nodes of GPUs that it was not given.
    }
  }
}
