package gpucc.boundary.rewrite;

import gpucc.boundary.plan.Tokens;
import gpucc.frontend.lex.TokenKind;
import java.util.List;

/**
 * libstdc++'s mathematical special functions. Every CUDA file gets them through {@code <cmath>},
 * and they take a sixth of a small program's host compile, so they are left out where nothing can
 * use them.
 */
final class SpecialFunctions {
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

  private static final List<String> TOOLCHAIN_DIRECTORIES =
      List.of(
          "/c++/",
          "/gcc/",
          "-linux-gnu/",
          "/usr/include/linux/",
          "/usr/include/asm-generic/",
          "/gpucc/include/");

  private SpecialFunctions() {}

  static boolean areDefinedIn(String quotedFile) {
    return quotedFile.endsWith("/bits/specfun.h\"")
        || (quotedFile.contains("/tr1/")
            && (quotedFile.endsWith(".tcc\"")
                || quotedFile.endsWith("/special_function_util.h\"")));
  }

  /** A header whose tokens were not read may use them, unless it is the toolchain's own. */
  static boolean mayBeUsedBy(String quotedFile) {
    if (quotedFile.contains("/tr1/")) return !areDefinedIn(quotedFile);
    for (String directory : TOOLCHAIN_DIRECTORIES) {
      if (quotedFile.contains(directory)) return false;
    }
    return !quotedFile.substring(0, quotedFile.lastIndexOf('/') + 1).equals("\"/usr/include/");
  }

  /** {@code beta} is a common variable, so only a call, an address or a qualified name counts. */
  static boolean mayBeUsedBy(Tokens tokens) {
    for (int i = 0; i < tokens.size(); i++) {
      if (!tokens.is(i, TokenKind.IDENTIFIER)) continue;
      String name = tokens.text(i);
      boolean looksLikeFunction =
          tokens.is(i + 1, TokenKind.L_PAREN)
              || tokens.is(i + 1, TokenKind.LESS)
              || tokens.is(i - 1, TokenKind.COLON_COLON)
              || tokens.is(i - 1, TokenKind.AMP);
      if (name.equals("beta") && !looksLikeFunction) continue;
      for (String prefix : NAME_PREFIXES) {
        if (name.startsWith(prefix)) return true;
      }
    }
    return false;
  }
}
