package gpucc.emulator.run;

import gpucc.emulator.decode.Located;
import gpucc.emulator.timing.Cost;
import gpucc.emulator.timing.WaveClock;
import gpucc.emulator.wave.Wave;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Runs one wave, a turn at a time, and notices when it spins. */
final class WaveRunner {
  /** How a turn ended. */
  enum Turn {
    /** The wave ended or came to a barrier. */
    STOPPED,
    /** Its time ran out. */
    PREEMPTED,
    SLEPT,
    /** It came back to the state it began in, and will until another wave changes memory. */
    SPUN;

    /** The one that shows more progress. */
    static Turn better(Turn a, Turn b) {
      return a.compareTo(b) <= 0 ? a : b;
    }
  }

  private static final int BLOCKS_PER_TURN = 2048;
  private static final int LONGEST_SPIN = 256;

  final Wave wave;
  private final KernelCode code;
  private final int hotRuns;
  private final Statistics statistics;
  private final @Nullable WaveClock clock;

  /** The trace that ran last; null before the first. */
  private @Nullable Trace previous;

  private boolean interrupted;

  WaveRunner(Wave wave, Dispatch dispatch, Statistics statistics, @Nullable WaveClock clock) {
    this.hotRuns = dispatch.services.options().hotRuns();
    this.clock = clock;
    this.wave = wave;
    this.code = dispatch.code;
    this.statistics = statistics;
  }

  void restart() {
    previous = null;
    interrupted = false;
  }

  /** The instruction that ended the wave's last turn. */
  Located lastInstruction() {
    return Objects.requireNonNull(previous).block.last();
  }

  Turn run() {
    wave.status = Wave.Status.RUNNING;
    if (interrupted && spins()) return Turn.SPUN;
    for (int i = 0; i < BLOCKS_PER_TURN && wave.status == Wave.Status.RUNNING; i++) runBlock();
    interrupted = wave.status == Wave.Status.RUNNING || wave.status == Wave.Status.SLEEPING;
    if (!interrupted) return Turn.STOPPED;
    return wave.status == Wave.Status.SLEEPING ? Turn.SLEPT : Turn.PREEMPTED;
  }

  private void runBlock() {
    Trace trace = next();
    previous = trace;
    BasicBlock block = trace.block;
    wave.pc = block.end;
    if (clock != null) {
      runTimed(block, clock);
    } else if (wave.group.shape.checkRaces()) {
      block.interpret(wave, 0, block.steps.length);
    } else {
      block.run(wave, hotRuns);
    }
  }

  private void runTimed(BasicBlock block, WaveClock time) {
    Cost[] costs = Objects.requireNonNull(block.costs);
    time.enterBlock();
    for (int i = 0; i < costs.length; i++) {
      block.interpret(wave, i, i + 1);
      time.issue(costs[i]);
    }
    time.leaveBlock(costs[costs.length - 1], wave.pc != block.end);
    statistics.count(block);
  }

  private Trace next() {
    Trace last = previous;
    if (last == null) return code.first();
    int flatSpaces = wave.flatSpaces;
    wave.flatSpaces = 0;
    long entry = wave.pc + flatSpaces;
    Trace known = last.knownSuccessor(entry);
    return known != null ? known : code.successor(last, entry, flatSpaces);
  }

  /** Runs on for a little while, and says whether the wave came back to the very same state. */
  private boolean spins() {
    long start = wave.pc;
    boolean scc = wave.scc;
    int[] sgprs = wave.sgprs.clone();
    int[][] vgprs = new int[wave.group.shape.vgprs()][];
    for (int i = 0; i < vgprs.length; i++) vgprs[i] = wave.vgprs[i].clone();
    wave.hadEffect = false;
    for (int i = 0; i < LONGEST_SPIN && !wave.hadEffect; i++) {
      runBlock();
      if (wave.status != Wave.Status.RUNNING && wave.status != Wave.Status.SLEEPING) return false;
      wave.status = Wave.Status.RUNNING;
      if (wave.pc == start && wave.scc == scc && !wave.hadEffect && holds(sgprs, vgprs)) {
        return true;
      }
    }
    return false;
  }

  private boolean holds(int[] sgprs, int[][] vgprs) {
    if (!Arrays.equals(sgprs, wave.sgprs)) return false;
    for (int i = 0; i < vgprs.length; i++) {
      if (!Arrays.equals(vgprs[i], wave.vgprs[i])) return false;
    }
    return true;
  }
}
