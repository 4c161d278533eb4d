package gpucc.driver.link;

import gpucc.driver.host.Tools;
import gpucc.driver.job.Input;
import gpucc.driver.job.InputKind;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Puts objects into a static library. */
public final class ArchiveJob {
  private ArchiveJob() {}

  /** In {@code inputs}, each source has been replaced by its object. */
  public static void run(Tools tools, List<String> flags, List<Input> inputs, Path file) {
    // Appending keeps members of the same name, and D leaves out their times and owners.
    List<String> command = new ArrayList<>(List.of("ar", "qcsD"));
    command.addAll(flags);
    command.add("--");

    file.toFile().delete();
    command.add(file.toString());
    for (Input input : inputs) {
      if (input.kind() == InputKind.OBJECT) command.add(input.text());
    }
    tools.run(command).report();
  }
}
