package gpucc.boundary.rewrite;

import gpucc.boundary.plan.Tokens;
import gpucc.boundary.rewrite.HostText.File;
import gpucc.boundary.rewrite.HostText.Segment;
import gpucc.frontend.lex.TokenKind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The parts of {@code <cmath>} that few programs use: libstdc++'s special functions, and glibc's
 * functions for {@code _Float32} and its kin. Every CUDA file gets them, and they take a quarter of
 * a small program's host compile, so they are left out where nothing can use them.
 */
final class UnusedMath {
  private static final List<String> NAME_PREFIXES =
      List.of(
          "assoc_l",
          "beta",
          "comp_ellint",
          "conf_hyperg",
          "cyl_",
          "ellint_",
          "expint",
          "hermite",
          "hyperg",
          "laguerre",
          "legendre",
          "riemann_zeta",
          "sph_",
          "airy_");

  private static final Set<String> SIZED_SUFFIXES =
      Set.of(
          "f16", "f32", "f64", "f128", "f32x", "f64x", "f32_r", "f64_r", "f128_r", "f32x_r",
          "f64x_r");

  private UnusedMath() {}

  static List<Segment> in(HostText text, Tokens tokens) {
    List<Segment> special = new ArrayList<>();
    List<Segment> sized = new ArrayList<>();
    for (File file : text.files()) {
      if (!file.isPlain()) continue;
      boolean isTr1 = file.quotedName().contains("/tr1/");
      if (file.endsWith("/bits/specfun.h")
          || (isTr1 && (file.endsWith(".tcc") || file.endsWith("/special_function_util.h")))) {
        special.addAll(file.segments());
      } else if (isTr1 || !file.isStandard()) {
        // Its tokens were not read.
        return List.of();
      } else if (file.endsWith("/bits/mathcalls.h") || file.endsWith("/bits/mathcalls-narrow.h")) {
        addSizedCopies(file, text, sized);
      }
    }
    Set<String> names = possibleFunctions(tokens);
    if (names.stream().anyMatch(UnusedMath::isSpecial)) special.clear();
    if (names.stream().noneMatch(UnusedMath::isSized)) special.addAll(sized);
    return special;
  }

  /** glibc includes these files once for each type. */
  private static void addSizedCopies(File file, HostText text, List<Segment> sized) {
    boolean isDecided = false;
    boolean isSized = false;
    for (Segment segment : file.segments()) {
      if (segment.line() == 1) isDecided = false;
      if (!isDecided) {
        String code = text.textOf(segment);
        isDecided = code.contains("extern");
        isSized = code.contains("_Float");
      }
      if (isSized) sized.add(segment);
    }
  }

  /** {@code beta} is a common variable, so only a call, an address or a qualified name counts. */
  private static Set<String> possibleFunctions(Tokens tokens) {
    Set<String> names = new HashSet<>();
    for (int i = 0; i < tokens.size(); i++) {
      if (!tokens.is(i, TokenKind.IDENTIFIER)) continue;
      if (!tokens.text(i).equals("beta") || looksLikeFunction(tokens, i)) names.add(tokens.text(i));
    }
    return names;
  }

  private static boolean looksLikeFunction(Tokens tokens, int name) {
    return tokens.is(name + 1, TokenKind.L_PAREN)
        || tokens.is(name + 1, TokenKind.LESS)
        || tokens.is(name - 1, TokenKind.COLON_COLON)
        || tokens.is(name - 1, TokenKind.AMP);
  }

  private static boolean isSized(String name) {
    int suffix = name.lastIndexOf('f');
    return suffix > 0 && SIZED_SUFFIXES.contains(name.substring(suffix));
  }

  private static boolean isSpecial(String name) {
    for (String prefix : NAME_PREFIXES) {
      if (name.startsWith(prefix)) return true;
    }
    return false;
  }
}
