package gpucc.cli.link;

import gpucc.cli.jobs.Output;
import gpucc.cli.jobs.Session;
import gpucc.cli.options.InputKind;
import gpucc.cli.options.Request.Input;
import java.util.ArrayList;
import java.util.List;

/** Puts objects into a static library. */
public final class ArchiveJob {
  private ArchiveJob() {}

  /** In {@code inputs}, each source has been replaced by its object. */
  public static void run(Session session, List<String> flags, List<Input> inputs, Output output) {
    // Appending keeps members of the same name, and D leaves out their times and owners.
    List<String> command = new ArrayList<>(List.of("ar", "qcsD"));
    command.addAll(flags);
    command.add("--");
    output.produce(
        file -> {
          file.toFile().delete();
          command.add(file.toString());
          for (Input input : inputs) {
            if (input.kind() == InputKind.OBJECT) command.add(input.text());
          }
          session.run(command).report();
        });
  }
}
