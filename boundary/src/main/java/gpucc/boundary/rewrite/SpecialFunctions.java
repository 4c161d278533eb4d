package gpucc.boundary.rewrite;

import gpucc.boundary.plan.Tokens;
import gpucc.boundary.rewrite.HostText.File;
import gpucc.frontend.lex.TokenKind;
import java.util.ArrayList;
import java.util.Collection;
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

  private SpecialFunctions() {}

  /** The files that define them, or none if something may use them. */
  static List<File> unused(Collection<File> files, Tokens tokens) {
    List<File> defining = new ArrayList<>();
    for (File file : files) {
      if (!file.isPlain()) continue;
      boolean isTr1 = file.quotedName().contains("/tr1/");
      if (file.endsWith("/bits/specfun.h")
          || (isTr1 && (file.endsWith(".tcc") || file.endsWith("/special_function_util.h")))) {
        defining.add(file);
      } else if (isTr1 || !file.isStandard()) {
        // Its tokens were not read.
        return List.of();
      }
    }
    return mayBeUsedBy(tokens) ? List.of() : defining;
  }

  /** {@code beta} is a common variable, so only a call, an address or a qualified name counts. */
  private static boolean mayBeUsedBy(Tokens tokens) {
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
