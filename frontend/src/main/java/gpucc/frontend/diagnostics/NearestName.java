package gpucc.frontend.diagnostics;

import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** Finds what a misspelt name was meant to be, by edit distance. */
public final class NearestName {
  private static final int MOST_EDITS = 4;

  private NearestName() {}

  /** The first of the closest candidates, if at most a third of the name is wrong. */
  public static @Nullable String of(String name, Collection<String> candidates) {
    String nearest = null;
    int least = Math.clamp(name.length() / 3, 1, MOST_EDITS) + 1;
    for (String candidate : candidates) {
      if (Math.abs(candidate.length() - name.length()) >= least) continue;
      int distance = distance(name, candidate);
      if (distance > 0 && distance < least) {
        least = distance;
        nearest = candidate;
      }
    }
    return nearest;
  }

  /** The end of a message that suggests the nearest name, or nothing. */
  public static String hint(String name, Collection<String> candidates) {
    String nearest = of(name, candidates);
    return nearest == null ? "" : question(nearest);
  }

  public static String question(String meant) {
    return "; did you mean '" + meant + "'?";
  }

  /** Swapping two neighbours counts as one edit. */
  private static int distance(String from, String to) {
    int[][] edits = new int[from.length() + 1][to.length() + 1];
    for (int i = 0; i <= from.length(); i++) {
      for (int j = 0; j <= to.length(); j++) {
        if (i == 0 || j == 0) {
          edits[i][j] = i + j;
          continue;
        }
        int replaced = edits[i - 1][j - 1] + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
        edits[i][j] = Math.min(replaced, Math.min(edits[i - 1][j], edits[i][j - 1]) + 1);
        if (i > 1
            && j > 1
            && from.charAt(i - 1) == to.charAt(j - 2)
            && from.charAt(i - 2) == to.charAt(j - 1)) {
          edits[i][j] = Math.min(edits[i][j], edits[i - 2][j - 2] + 1);
        }
      }
    }
    return edits[from.length()][to.length()];
  }
}
