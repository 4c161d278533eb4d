package gpucc.driver.host;

import gpucc.boundary.rewrite.HostText;
import gpucc.boundary.rewrite.HostText.File;
import gpucc.boundary.rewrite.HostText.Segment;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * ROCm's {@code hip_runtime.h} includes several large standard headers, and programs and AMD's own
 * libraries rely on that. gpucc's does not, so it adds each only where a program needs it.
 */
final class ImpliedHeaders {
  /** A header, the file that declares its names, and the names to look for. */
  private record Implied(String header, String file, List<String> names) {
    Implied(String header, String file, String names) {
      this(header, file, List.of(names.split(" ", -1)));
    }

    boolean declares(String code, int name) {
      for (String declared : names) {
        if (code.startsWith(declared, name)) return true;
      }
      return false;
    }

    boolean isIncludedBefore(Segment segment, HostText text) {
      for (File it : text.files()) {
        if (it.endsWith(file) && it.isStandard()) {
          return it.segments().getFirst().start() < segment.start();
        }
      }
      return false;
    }
  }

  private static final String QUALIFIER = "std::";

  private static final List<Implied> HEADERS =
      List.of(
          new Implied("chrono", "/chrono", "chrono::"),
          new Implied("thread", "/thread", "thread this_thread"),
          new Implied("array", "/array", "array<"),
          new Implied("complex", "/complex", "complex<"),
          new Implied("memory", "bits/unique_ptr.h", "unique_ptr make_unique"),
          new Implied(
              "algorithm",
              "bits/stl_algo.h",
              "sort( stable_sort( min_element( max_element( for_each( transform( generate( reverse( all_of( any_of( clamp("));

  private ImpliedHeaders() {}

  /** The headers that a HIP program, after preprocessing, uses before it includes them. */
  static Set<String> lackedBy(HostText text) {
    Set<String> lacked = new TreeSet<>();
    for (File file : text.files()) {
      if (file.isStandard()) continue;
      for (Segment segment : file.segments()) addLacked(segment, text, lacked);
    }
    return lacked;
  }

  private static void addLacked(Segment segment, HostText text, Set<String> lacked) {
    String code = text.textOf(segment);
    for (int at = code.indexOf(QUALIFIER); at >= 0; at = code.indexOf(QUALIFIER, at + 1)) {
      for (Implied it : HEADERS) {
        if (it.declares(code, at + QUALIFIER.length()) && !it.isIncludedBefore(segment, text)) {
          lacked.add(it.header());
        }
      }
    }
  }
}
