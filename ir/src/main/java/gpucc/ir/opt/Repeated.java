package gpucc.ir.opt;

import gpucc.ir.Function;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/**
 * A step that the pipeline takes several times, and skips where nothing has changed since the last.
 */
final class Repeated implements Consumer<Function> {
  private final Consumer<Function> step;
  private final Map<Function, Integer> versions = new ConcurrentHashMap<>();

  Repeated(Consumer<Function> step) {
    this.step = step;
  }

  @Override
  public void accept(Function function) {
    Integer last = versions.get(function);
    if (last != null && last == function.version()) return;
    step.accept(function);
    versions.put(function, function.version());
  }
}
