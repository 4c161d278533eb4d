package gpucc.frontend.preprocess;

import gpucc.frontend.lex.Dialect;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds headers: beside the includer, in the user's directories, bundled, or else installed. */
final class HeaderSearch {
  /** The directory index of a header that was not found through the search path. */
  static final int OFF_PATH = -1;

  /** A header's name, as written between the quotes or angle brackets. */
  record Request(String name, boolean isAngled, boolean isNext) {}

  /** Whose a header is. What is wrong in an installed one is for the host compiler to say. */
  enum Origin {
    USER,
    BUNDLED,
    INSTALLED
  }

  record Header(String path, int directory, Origin origin) {
    boolean isBundled() {
      return origin == Origin.BUNDLED;
    }
  }

  private final List<String> directories = new ArrayList<>();
  private final Map<String, Boolean> files = new HashMap<>();
  private final int firstBundled;
  private final int firstLibrary;
  private final Libraries libraries;
  private final boolean hasHost;
  private final boolean isOpenCl;
  private final boolean looksBesideIncluder;
  private final Map<String, byte[]> inMemory = new HashMap<>();

  HeaderSearch(PreprocessorOptions options) {
    for (String directory : options.includeDirectories()) {
      // As in g++, naming a default directory changes nothing.
      if (!HostHeaders.isDefaultDirectory(directory)) directories.add(directory);
    }
    firstBundled = directories.size();
    for (String directory : options.bundledDirectories()) {
      directories.add(Path.of(directory).normalize().toString());
    }
    firstLibrary = directories.size();
    libraries = options.libraries();
    directories.addAll(libraries.directories());
    Standalone standalone = options.standalone();
    isOpenCl = options.dialect() == Dialect.OPENCL;
    hasHost = !isOpenCl && standalone == null;
    looksBesideIncluder = standalone == null || standalone.looksBesideIncluder();
    if (standalone != null) {
      standalone.headers().forEach((name, text) -> inMemory.put(plain(name), text));
    }
  }

  /** Without the dots. The name need not be one that a file could have. */
  private static String plain(String name) {
    List<String> parts = new ArrayList<>();
    for (String part : name.split("/", -1)) {
      if (part.equals("..") && !parts.isEmpty() && !parts.getLast().equals("..")) {
        parts.removeLast();
      } else if (!part.equals(".")) {
        parts.add(part);
      }
    }
    return String.join("/", parts);
  }

  /** Null if the header is a file. */
  byte @Nullable [] contents(Header header) {
    return header.isBundled() ? null : inMemory.get(header.path());
  }

  private @Nullable Header findInMemory(Request request, Header includer) {
    if (inMemory.isEmpty() || includer.isBundled() || request.isNext()) return null;
    String name = plain(request.isAngled() ? request.name() : beside(includer, request.name()));
    if (!inMemory.containsKey(name)) name = plain(request.name());
    return inMemory.containsKey(name) ? new Header(name, OFF_PATH, Origin.USER) : null;
  }

  private static String beside(Header includer, String name) {
    return includer.path().substring(0, includer.path().lastIndexOf('/') + 1) + name;
  }

  @Nullable Header find(Request request, Header includer) {
    Header given = findInMemory(request, includer);
    if (given != null) return given;
    String name = request.name();
    if (name.startsWith("/")) {
      Origin origin = isInBundle(name) ? Origin.BUNDLED : Origin.USER;
      return new File(name).isFile() ? new Header(name, OFF_PATH, origin) : null;
    }
    boolean mayBeBeside =
        looksBesideIncluder || includer.origin() != Origin.USER || includer.path().isEmpty();
    if (!request.isAngled() && !request.isNext() && mayBeBeside) {
      String beside = beside(includer, name);
      if (includer.isBundled()) beside = Path.of(beside).normalize().toString();
      if (isFile(new File(beside))) return new Header(beside, OFF_PATH, includer.origin());
    }
    int first = request.isNext() ? includer.directory() + 1 : 0;
    // A user's file cannot stand in for a header that a bundled one includes.
    if (includer.isBundled()) first = Math.max(first, firstBundled);
    for (int i = first; i < (includer.isBundled() ? firstLibrary : directories.size()); i++) {
      File candidate = new File(directories.get(i), name);
      Origin origin =
          i >= firstLibrary ? Origin.INSTALLED : i >= firstBundled ? Origin.BUNDLED : Origin.USER;
      if (isFile(candidate)) return new Header(candidate.getPath(), i, origin);
    }
    if (isOpenCl
        || includer.isBundled()
        || (request.isNext() && includer.origin() == Origin.INSTALLED)) {
      return null;
    }
    String installed = hasHost ? HostHeaders.findInstalled(name) : null;
    if (installed != null) return new Header(installed, OFF_PATH, Origin.INSTALLED);
    for (String directory : libraries.substitutes()) {
      File candidate = new File(directory, name);
      if (candidate.isFile()) return new Header(candidate.getPath(), OFF_PATH, Origin.BUNDLED);
    }
    return null;
  }

  /** A large library asks for its common headers many hundred times. */
  private boolean isFile(File file) {
    return files.computeIfAbsent(file.getPath(), _ -> file.isFile());
  }

  /** What to do about a header that was not found, if it belongs to a known library. */
  @Nullable String advice(Request request) {
    return libraries.advice().get(request.name().substring(0, request.name().indexOf('/') + 1));
  }

  /** Whether {@code __has_include} holds. */
  boolean exists(Request request, Header includer) {
    return find(request, includer) != null || (hasHost && HostHeaders.exists(request.name()));
  }

  /** Whether a header that was not found may be left to the host compiler. */
  boolean leavesToHost(Request request, Header includer) {
    return hasHost
        && (request.isAngled()
            || includer.origin() == Origin.INSTALLED
            || HostHeaders.exists(request.name()));
  }

  private boolean isInBundle(String path) {
    for (String directory : directories.subList(firstBundled, firstLibrary)) {
      if (path.startsWith(new File(directory).getPath() + "/")) return true;
    }
    return false;
  }
}
