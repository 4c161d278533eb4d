package gpucc.driver.device;

import gpucc.frontend.diagnostics.Diagnostic;
import gpucc.frontend.source.Span;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The host's own C++ library. Device code reads it in place of gpucc's small headers if it needs
 * more than they have.
 *
 * @param macros those of the host compiler's predefined macros that the library configures itself
 *     by
 */
public record HostLibrary(List<String> directories, List<String> macros) {
  public static final String PROBE = "#include <version>\n";

  private static final Pattern DIRECTORY = Pattern.compile("(?m)^ (/.*/c\\+\\+(/.*)?)$");
  private static final Pattern MACRO =
      Pattern.compile(
          "(?m)^#define (__(?:cpp_(?!lib_)|GLIBCXX_[BT]|GCC_ATOMIC|GXX_|STRICT_ANSI|U?INT|W?CHAR|WINT|FLT_|L?DBL_)\\w*) (.*)$");
  private static final Pattern STD = Pattern.compile("'std'|std::");

  /**
   * From what the host compiler says with {@code -v -dM -E}; null unless the library is libstdc++.
   */
  public static @Nullable HostLibrary of(String searchPath, String definitions) {
    List<String> directories =
        DIRECTORY.matcher(searchPath).results().map(it -> it.group(1)).toList();
    if (directories.isEmpty() || !definitions.contains("#define __GLIBCXX__ ")) return null;
    return new HostLibrary(
        directories,
        MACRO.matcher(definitions).results().map(it -> it.group(1) + "=" + it.group(2)).toList());
  }

  /** Whether some error could come from something that the small headers lack. */
  public static boolean mayMend(List<Diagnostic> diagnostics) {
    for (Diagnostic diagnostic : diagnostics) {
      if (diagnostic.severity().isError() && concernsStd(diagnostic)) return true;
    }
    return false;
  }

  private static boolean concernsStd(Diagnostic diagnostic) {
    return STD.matcher(diagnostic.text()).find()
        || diagnostic.notes().stream().anyMatch(HostLibrary::concernsStd);
  }

  /** Whether some error lies in the library, with no way to it from the program. */
  public static boolean isUnreadable(List<Diagnostic> diagnostics) {
    return diagnostics.stream()
        .anyMatch(
            it ->
                it.severity().isError()
                    && it.place() instanceof Diagnostic.Place.InSource(Span span)
                    && span.isBundled());
  }
}
