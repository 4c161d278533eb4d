package gpucc.frontend.preprocess;

import java.util.List;
import java.util.Map;

/**
 * The libraries that a program may include without naming their directories.
 *
 * @param directories searched after the bundled ones, and before those of the system
 * @param substitutes bundled directories that are searched last of all
 * @param advice what to say if a header is missing, by its first folder
 */
public record Libraries(
    List<String> directories, List<String> substitutes, Map<String, String> advice) {
  public static final Libraries NONE = new Libraries(List.of(), List.of(), Map.of());

  /** Whether the host compiler searches a directory anyway, and must do so in its own order. */
  public static boolean isSystemDirectory(String directory) {
    return HostHeaders.isDefaultDirectory(directory);
  }
}
