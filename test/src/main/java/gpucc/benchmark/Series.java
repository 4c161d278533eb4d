package gpucc.benchmark;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.DoubleStream;

/** The cases that were measured for one goal. */
final class Series {
  record Case(String name, double value) {}

  final Goal goal;
  final String title;
  private final List<Case> cases = new ArrayList<>();

  Series(Goal goal, String title) {
    this.goal = goal;
    this.title = title;
  }

  /** Gives {@code value} back, for the table's cell. */
  double add(String name, double value) {
    if (!Double.isNaN(value)) cases.add(new Case(name, value));
    return value;
  }

  int size() {
    return cases.size();
  }

  /** Geometric, where the values are ratios. */
  double mean() {
    DoubleStream values = cases.stream().mapToDouble(Case::value);
    return switch (goal.unit) {
      case SPEED_UP, RATIO -> Math.exp(values.map(Math::log).average().orElseThrow());
      case EXTRA_MILLISECONDS, SHARE -> values.average().orElseThrow();
    };
  }

  Case worst() {
    return cases.stream().reduce((a, b) -> goal.isWorse(b.value, a.value) ? b : a).orElseThrow();
  }

  boolean holds() {
    return !goal.isWorse(mean(), goal.target) && !goal.isWorse(worst().value, goal.limit);
  }

  String format(double value) {
    return switch (goal.unit) {
      case SPEED_UP -> Table.format(value) + "x faster";
      case RATIO -> Table.format(value) + "x";
      case EXTRA_MILLISECONDS -> String.format(Locale.ROOT, "%+.0f ms", value);
      case SHARE -> Math.round(value * 100) + "%";
    };
  }
}
