package gpucc.benchmark;

import java.util.List;
import java.util.Locale;

/** Draws the compiler's speed-ups as bars in SVG, each with its worst case and its target. */
final class Chart {
  private static final int LEFT = 380;
  private static final int BAR_SPACE = 380;
  private static final int TOP = 64;
  private static final int ROW = 28;

  private Chart() {}

  static String draw(Report report) {
    List<Series> shown =
        report.measured().stream()
            .filter(series -> series.goal.unit == Goal.Unit.SPEED_UP)
            .filter(series -> series.goal.compareTo(Goal.EMULATOR_SPEED) < 0)
            .toList();
    double scale = BAR_SPACE / shown.stream().mapToDouble(Chart::extent).max().orElse(1);
    StringBuilder bars = new StringBuilder();
    for (int i = 0; i < shown.size(); i++) bars.append(bar(shown.get(i), TOP + i * ROW, scale));
    int bottom = TOP + shown.size() * ROW;
    return String.format(
        Locale.ROOT,
        """
      <svg xmlns="http://www.w3.org/2000/svg" width="820" height="%d" font-family="sans-serif" font-size="13">
      <rect width="100%%" height="100%%" fill="white"/>
      <text x="12" y="22" font-size="15" font-weight="bold">How many times faster gpucc compiles</text>
      <text x="12" y="42" fill="#555">Bar: geometric mean. Dark part: worst case. Mark: target. Dashed line: the other compiler.</text>
      %s<path d="M%d %d V%d" stroke="black" stroke-dasharray="3"/>
      </svg>
      """,
        bottom + 6,
        bars,
        LEFT + Math.round(scale),
        TOP - 8,
        bottom);
  }

  private static String bar(Series series, int y, double scale) {
    return String.format(
        Locale.ROOT,
        """
      <g transform="translate(%d %d)">
      <text x="-10" y="14" text-anchor="end">%s, beside %s</text>
      <rect width="%d" height="19" fill="#9ecae1"/><rect width="%d" height="19" fill="#3182bd"/>
      <path d="M%d -2 v23" stroke="#e6550d" stroke-width="2"/><text x="%d" y="14">%.1fx</text>
      </g>
      """,
        LEFT,
        y,
        series.title.replace("`", ""),
        series.goal.beside,
        Math.round(series.mean() * scale),
        Math.round(series.worst().value() * scale),
        Math.round(series.goal.target * scale),
        Math.round(extent(series) * scale) + 6,
        series.mean());
  }

  private static double extent(Series series) {
    return Math.max(series.mean(), series.goal.target);
  }
}
