package gpucc.frontend.preprocess;

import java.io.File;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds headers: beside the including file, in the user's directories, then among the bundled ones.
 * The host's own headers are never read; it matters only whether they exist.
 */
final class HeaderSearch {
  /** The directory index of a header that was not found through the search path. */
  static final int OFF_PATH = -1;

  private static final List<String> HOST_DIRECTORIES =
      List.of("/usr/include", "/usr/local/include", "/usr/include/x86_64-linux-gnu");

  /** A header's name, as written between the quotes or angle brackets. */
  record Request(String name, boolean isAngled, boolean isNext) {}

  record Header(String path, int directory, boolean isBundled) {}

  private final List<String> directories = new ArrayList<>();
  private final int firstBundled;

  HeaderSearch(PreprocessorOptions options) {
    for (String directory : options.includeDirectories()) {
      // As in g++, naming a system directory changes nothing.
      if (!HOST_DIRECTORIES.contains(new File(directory).getPath())) directories.add(directory);
    }
    firstBundled = directories.size();
    directories.addAll(options.bundledDirectories());
  }

  @Nullable Header find(Request request, Header includer) {
    String name = request.name();
    if (name.startsWith("/")) {
      return new File(name).isFile() ? new Header(name, OFF_PATH, isInBundle(name)) : null;
    }
    if (!request.isAngled() && !request.isNext()) {
      String beside = includer.path().substring(0, includer.path().lastIndexOf('/') + 1) + name;
      if (new File(beside).isFile()) return new Header(beside, OFF_PATH, includer.isBundled());
    }
    int first = request.isNext() ? includer.directory() + 1 : 0;
    // A user's file cannot stand in for a header that a bundled one includes.
    if (includer.isBundled()) first = Math.max(first, firstBundled);
    for (int i = first; i < directories.size(); i++) {
      File candidate = new File(directories.get(i), name);
      if (candidate.isFile()) return new Header(candidate.getPath(), i, i >= firstBundled);
    }
    if (!name.endsWith(".cuh")) return null;
    for (String directory : HOST_DIRECTORIES) {
      File installed = new File(directory, name);
      if (installed.isFile()) return new Header(installed.getPath(), OFF_PATH, false);
    }
    return null;
  }

  private boolean isInBundle(String path) {
    for (String directory : directories.subList(firstBundled, directories.size())) {
      if (path.startsWith(new File(directory).getPath() + "/")) return true;
    }
    return false;
  }

  /** Whether the host compiler would find a header of this name by itself. */
  static boolean hostHas(String name) {
    for (String directory : HOST_DIRECTORIES) {
      if (new File(directory, name).isFile()) return true;
    }
    return inAnyVersion("/usr/include/c++", name)
        || inAnyVersion("/usr/include/x86_64-linux-gnu/c++", name)
        || inAnyVersion("/usr/lib/gcc/x86_64-linux-gnu", "include/" + name)
        || inAnyVersion("/usr/lib/gcc/x86_64-redhat-linux", "include/" + name);
  }

  private static boolean inAnyVersion(String directory, String name) {
    File[] versions = new File(directory).listFiles();
    if (versions == null) return false;
    for (File version : versions) {
      if (new File(version, name).isFile()) return true;
    }
    return false;
  }
}
