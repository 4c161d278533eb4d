package gpucc.emulator.wave;

/** One instruction, ready to execute. Steps hold no state, so all threads share them. */
@FunctionalInterface
public interface Step {
  Step NOTHING = _ -> {};

  void run(Wave wave);
}
