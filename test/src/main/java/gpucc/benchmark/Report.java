package gpucc.benchmark;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Collects what the parts of the benchmark measure, and sets it beside the targets. */
final class Report {
  private final Map<String, Series> byName = new LinkedHashMap<>();

  Series series(Goal goal) {
    return byName.computeIfAbsent(goal.name(), _ -> new Series(goal, goal.what));
  }

  /** For a goal that is measured once for each GPU. */
  Series series(Goal goal, String target) {
    return byName.computeIfAbsent(
        goal.name() + target, _ -> new Series(goal, goal.what + ", " + target));
  }

  List<Series> measured() {
    return byName.values().stream()
        .filter(series -> series.size() > 0)
        .sorted(Comparator.comparing(series -> series.goal))
        .toList();
  }

  void print() {
    Table table =
        new Table("Targets", "What", "Beside", "Cases", "Mean", "Worst case", "Target", "Holds");
    for (Series series : measured()) {
      table.row(
          series.title,
          series.goal.beside,
          series.size(),
          series.format(series.mean()),
          worst(series),
          target(series),
          series.holds() ? "yes" : "**no**");
    }
  }

  private static String worst(Series series) {
    Series.Case worst = series.worst();
    if (series.goal.unit == Goal.Unit.SHARE) return worst.value() > 0 ? worst.name() : "";
    return series.size() == 1 ? "" : series.format(worst.value()) + " (" + worst.name() + ")";
  }

  private static String target(Series series) {
    Goal goal = series.goal;
    String mean = series.format(goal.target);
    if (Double.isNaN(goal.limit)) return mean;
    return goal.limit == goal.target
        ? mean + " each"
        : mean + "; each " + series.format(goal.limit);
  }
}
