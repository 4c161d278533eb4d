package gpucc.emulator.run;

import gpucc.emulator.decode.Category;
import gpucc.emulator.timing.Demand;
import gpucc.isa.Target;
import java.util.Locale;

/** What a launch executed, summed over its waves. Each host thread counts by itself. */
public final class Statistics {
  final Demand demand = new Demand();
  private final long[] counts = new long[Category.values().length];
  private long waves;
  private long cycles;

  void count(BasicBlock block) {
    for (int i = 0; i < counts.length; i++) counts[i] += block.counts[i];
  }

  void countWaves(int started) {
    waves += started;
  }

  void add(Statistics other) {
    for (int i = 0; i < counts.length; i++) counts[i] += other.counts[i];
    waves += other.waves;
    demand.add(other.demand);
  }

  void estimateCycles(Target target, int residentBlocks) {
    cycles = demand.cycles(target, residentBlocks);
  }

  /** One line of JSON. */
  public String toJson(String kernel) {
    long total = 0;
    for (long count : counts) total += count;
    StringBuilder json = new StringBuilder("{\"kernel\": \"");
    json.append(kernel.replace("\\", "\\\\").replace("\"", "\\\""));
    json.append("\", \"waves\": ").append(waves).append(", \"instructions\": ").append(total);
    for (Category category : Category.values()) {
      json.append(", \"").append(category.name().toLowerCase(Locale.ROOT)).append("\": ");
      json.append(counts[category.ordinal()]);
    }
    return json.append(", \"cycles\": ").append(cycles).append("}\n").toString();
  }
}
