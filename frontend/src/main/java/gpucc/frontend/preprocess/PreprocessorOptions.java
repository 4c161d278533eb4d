package gpucc.frontend.preprocess;

import gpucc.frontend.lex.Dialect;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What the command line tells the preprocessor. It predefines the macros of g++ on x86-64 Linux
 * itself.
 *
 * @param includeDirectories the user's, searched before the bundled ones
 * @param bundledDirectories gpucc's own headers
 * @param macros {@code -D} and {@code -U}, in order
 * @param forcedIncludes {@code -include}: read before the main file, found as by {@code #include}
 * @param builtins those that device code may use
 * @param standalone null if the program is not compiled at run time
 */
public record PreprocessorOptions(
    Dialect dialect,
    List<String> includeDirectories,
    List<String> bundledDirectories,
    Libraries libraries,
    List<MacroOption> macros,
    List<String> forcedIncludes,
    Predicate<String> builtins,
    @Nullable Standalone standalone) {

  /** For a compiler that has no builtins and no libraries. */
  public PreprocessorOptions(
      Dialect dialect,
      List<String> includeDirectories,
      List<String> bundledDirectories,
      List<MacroOption> macros,
      List<String> forcedIncludes) {
    this(
        dialect,
        includeDirectories,
        bundledDirectories,
        Libraries.NONE,
        macros,
        forcedIncludes,
        _ -> false,
        null);
  }

  /** C++ with no directories and no macros. */
  public static final PreprocessorOptions PLAIN =
      new PreprocessorOptions(Dialect.CXX, List.of(), List.of(), List.of(), List.of());

  /** One {@code -D} or {@code -U}. */
  public sealed interface MacroOption {}

  /** {@code NAME}, {@code NAME=value} or {@code NAME(x)=value}. */
  public record Define(String definition) implements MacroOption {}

  /** {@code -U}. */
  public record Undefine(String name) implements MacroOption {}
}
