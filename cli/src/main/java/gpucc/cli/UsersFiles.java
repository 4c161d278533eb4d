package gpucc.cli;

import gpucc.cli.options.Request;
import gpucc.cli.options.Request.Goal;
import gpucc.driver.job.DriverMessage;
import gpucc.driver.job.Failure;
import gpucc.driver.job.Input;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Refuses, before any file is written or removed, a command that could destroy the user's work. */
final class UsersFiles {
  private static final Set<String> SOURCE_EXTENSIONS =
      Set.of(
          "cu", "cuh", "hip", "cl", "c", "cc", "cpp", "cxx", "c++", "h", "hh", "hpp", "hxx", "inl",
          "tcc", "ipp", "tpp");

  /** Every binary format that gpucc writes has a zero this near its start. */
  private static final int SAMPLE_BYTES = 256;

  private final Request request;
  private final List<String> inputs = new ArrayList<>();

  UsersFiles(Request request) {
    this.request = request;
    for (Input input : request.inputs) {
      if (input.kind().isFile()) inputs.add(input.text());
    }
    inputs.addAll(request.options.forcedIncludes);
    inputs.addAll(request.optionFiles);
    if (request.options.device.replacementIr != null) {
      inputs.add(request.options.device.replacementIr);
    }
  }

  /** A missing input may be the output's name in the wrong place. */
  static void requireReadable(String input) {
    if (input.equals("-")) return;
    Path path = Path.of(input);
    try {
      path.getFileSystem().provider().checkAccess(path, AccessMode.READ);
    } catch (IOException e) {
      throw Failure.unreadable(input, e);
    }
  }

  /** Only preprocessed text is source itself, and so may take a source file's place. */
  void requireReplaceable(String output) {
    Path path = Path.of(output);
    if (output.equals("-") || !Files.isRegularFile(path)) return;
    try {
      for (String input : inputs) {
        if (Files.exists(Path.of(input)) && Files.isSameFile(path, Path.of(input))) {
          throw new Failure(DriverMessage.OUTPUT_IS_INPUT, output);
        }
      }
      boolean isPreprocessed = request.goal == Goal.PREPROCESS && output.equals(request.output);
      if (!isPreprocessed && isSource(output)) {
        throw new Failure(DriverMessage.OUTPUT_IS_SOURCE, output);
      }
    } catch (IOException e) {
      throw Failure.unreadable(output, e);
    }
  }

  private static boolean isSource(String file) throws IOException {
    int dot = file.lastIndexOf('.');
    if (dot < 0 || !SOURCE_EXTENSIONS.contains(file.substring(dot + 1).toLowerCase(Locale.ROOT))) {
      return false;
    }
    try (InputStream in = Files.newInputStream(Path.of(file))) {
      String start = new String(in.readNBytes(SAMPLE_BYTES), StandardCharsets.ISO_8859_1);
      return !start.isEmpty() && start.indexOf(0) < 0;
    }
  }
}
