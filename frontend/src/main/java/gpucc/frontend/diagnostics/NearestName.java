package gpucc.frontend.diagnostics;

import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** Finds what a misspelt name was meant to be, by edit distance. */
public final class NearestName {
  private NearestName() {}

  /** The first of the closest candidates, if at most a third of the name is wrong. */
  public static @Nullable String of(String name, Collection<String> candidates) {
    String nearest = null;
    int least = (name.length() + 2) / 3 + 1;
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
    return nearest == null ? "" : "; did you mean '" + nearest + "'?";
  }

  private static int distance(String from, String to) {
    int[] row = new int[to.length() + 1];
    for (int j = 0; j < row.length; j++) row[j] = j;
    for (int i = 0; i < from.length(); i++) {
      int diagonal = row[0]++;
      for (int j = 1; j < row.length; j++) {
        int replaced = diagonal + (from.charAt(i) == to.charAt(j - 1) ? 0 : 1);
        diagonal = row[j];
        row[j] = Math.min(replaced, Math.min(row[j], row[j - 1]) + 1);
      }
    }
    return row[to.length()];
  }
}
