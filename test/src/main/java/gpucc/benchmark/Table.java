package gpucc.benchmark;

import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** Prints a Markdown table row by row, as its figures arrive. */
final class Table {
  Table(String title, String... columns) {
    this(title, List.of(columns));
  }

  Table(String title, List<String> columns) {
    System.out.printf("%n%s%n%n", title);
    row(columns.toArray());
    row(Collections.nCopies(columns.size(), "---").toArray());
  }

  /** A cell that is NaN stands for a command that failed. */
  void row(Object... cells) {
    String layout = "| %-24s |";
    for (Object cell : cells) {
      System.out.printf(layout, cell instanceof Double value ? format(value) : cell);
      layout = " %9s |";
    }
    System.out.println();
  }

  static String format(double value) {
    if (Double.isNaN(value)) return "fails";
    boolean isWhole = Math.abs(value) >= 20 || value == Math.rint(value);
    return String.format(Locale.ROOT, isWhole ? "%.0f" : "%.2f", value);
  }
}
