package gpucc.benchmark;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Prints a Markdown table row by row. Its last column is a ratio, which it sums up at the end. */
final class Table {
  private final List<Double> ratios = new ArrayList<>();

  Table(String title, List<String> columns) {
    System.out.printf("%n%s%n%n", title);
    print("Program", columns);
    print("---", columns.stream().map(_ -> "---:").toList());
  }

  void add(String program, List<String> cells, double ratio) {
    List<String> all = new ArrayList<>(cells);
    all.add(Double.isNaN(ratio) ? "-" : format(ratio));
    print(program, all);
    if (!Double.isNaN(ratio)) ratios.add(ratio);
  }

  void finish() {
    if (ratios.isEmpty()) return;
    double mean = Math.exp(ratios.stream().mapToDouble(Math::log).average().orElseThrow());
    ratios.sort(null);
    System.out.printf(
        "%nGeometric mean %s, from %s to %s.%n",
        format(mean), format(ratios.getFirst()), format(ratios.getLast()));
  }

  private static String format(double ratio) {
    return String.format(Locale.ROOT, "%.2f", ratio);
  }

  private static void print(String first, List<String> cells) {
    System.out.printf("| %-24s |", first);
    for (String cell : cells) System.out.printf(" %9s |", cell);
    System.out.println();
  }
}
