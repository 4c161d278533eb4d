package gpucc.driver.host;

import java.util.List;
import java.util.stream.Stream;

/**
 * ROCm's {@code hip_runtime.h} includes several large standard headers, and programs and AMD's own
 * libraries rely on that. gpucc's does not, so it adds each only where a program needs it.
 */
final class ImpliedHeaders {
  /** A header, the file that declares its names, and the names to look for. */
  private record Implied(String header, String file, String names) {
    boolean isLackedBy(String text) {
      int included = text.indexOf(file + '"');
      int end = included < 0 ? text.length() : included;
      return Stream.of(names.split(" ", -1))
          .anyMatch(name -> text.indexOf("std::" + name, 0, end) >= 0);
    }
  }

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
  static List<String> lackedBy(String text) {
    return HEADERS.stream().filter(it -> it.isLackedBy(text)).map(Implied::header).toList();
  }
}
