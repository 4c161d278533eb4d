package gpucc.emulator.run;

import gpucc.emulator.DeviceFault;
import gpucc.emulator.Dim3;
import gpucc.emulator.timing.GroupClock;
import gpucc.emulator.wave.Wave;
import gpucc.emulator.wave.WaveFault;
import gpucc.emulator.wave.WorkGroup;
import gpucc.emulator.wave.Workspace;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Runs the waves of one block in turns, and says where their faults happened. */
final class GroupRunner {
  private final Dispatch dispatch;
  private final Statistics statistics;
  private final WorkGroup group;
  private final WaveRunner[] runners;
  private final @Nullable GroupClock clock;

  GroupRunner(Dispatch dispatch, Workspace workspace, Statistics statistics) {
    this.dispatch = dispatch;
    this.statistics = statistics;
    group = new WorkGroup(dispatch.shape, workspace);
    runners = new WaveRunner[group.waves.length];
    clock =
        dispatch.code.timed
            ? new GroupClock(runners.length, statistics.demand, dispatch.code.target)
            : null;
    if (clock != null) group.meter = clock.meter();
    for (int i = 0; i < runners.length; i++) {
      runners[i] =
          new WaveRunner(
              group.waves[i], dispatch, statistics, clock == null ? null : clock.wave(i));
    }
  }

  void start(long index) {
    group.reset(index);
    Dim3 position = dispatch.blockPosition(index);
    for (WaveRunner runner : runners) {
      dispatch.initialState.apply(runner.wave, position);
      runner.restart();
    }
    statistics.countWaves(runners.length);
  }

  boolean hasEnded() {
    for (Wave wave : group.waves) {
      if (wave.status != Wave.Status.ENDED) return false;
    }
    return true;
  }

  /** Gives each wave that can run a turn, and returns the outcome that shows the most progress. */
  WaveRunner.Turn runRound() {
    WaveRunner.Turn best = null;
    for (WaveRunner runner : runners) {
      Wave.Status status = runner.wave.status;
      if (status == Wave.Status.ENDED || status == Wave.Status.AT_BARRIER) continue;
      WaveRunner.Turn turn = runTurn(runner);
      best = best == null ? turn : WaveRunner.Turn.better(best, turn);
    }
    if (best == null) throw deadlock();
    if (clock != null && hasEnded()) clock.finish();
    return best;
  }

  private WaveRunner.Turn runTurn(WaveRunner runner) {
    try {
      WaveRunner.Turn turn = runner.run();
      while (turn != WaveRunner.Turn.STOPPED && dispatch.services.serveHostcalls()) {
        turn = runner.run();
      }
      return turn;
    } catch (LocatedFault e) {
      throw report(runner.wave, e);
    } catch (WaveFault e) {
      throw report(runner.wave, new LocatedFault(e, runner.lastInstruction()));
    }
  }

  /** The report for a block whose waves all spin or wait at barriers. */
  DeviceFault deadlock() {
    WaveRunner waiting = null;
    WaveRunner spinning = null;
    for (WaveRunner runner : runners) {
      Wave.Status status = runner.wave.status;
      if (status == Wave.Status.AT_BARRIER) {
        waiting = waiting == null ? runner : waiting;
      } else if (status != Wave.Status.ENDED && spinning == null) {
        spinning = runner;
      }
    }
    String message = "deadlock: the wave spins, and no other thread can change what it waits for";
    if (waiting != null) {
      message = "deadlock: " + group.barriers.describeWait(waiting.wave);
      if (spinning != null) {
        String place = dispatch.code.image.describe(spinning.lastInstruction().address);
        message += ", and wave " + spinning.wave.index + " spins at " + place;
      }
    }
    WaveRunner shown = Objects.requireNonNull(waiting != null ? waiting : spinning);
    WaveFault fault = new WaveFault(DeviceFault.Kind.DEADLOCK, WaveFault.WHOLE_WAVE, message);
    return report(shown.wave, new LocatedFault(fault, shown.lastInstruction()));
  }

  private DeviceFault report(Wave wave, LocatedFault located) {
    Image image = dispatch.code.image;
    int lane = located.fault.lane();
    if (lane == WaveFault.WHOLE_WAVE) lane = Long.numberOfTrailingZeros(wave.exec()) & 63;
    StringBuilder text = new StringBuilder(String.valueOf(located.fault.getMessage()));
    text.append("\n  in kernel ").append(dispatch.code.entry.name());
    text.append(", block ").append(dispatch.blockPosition(group.index));
    text.append(", thread ")
        .append(dispatch.launch.block().position((long) wave.index * wave.size + lane));
    text.append("\n  at ").append(image.describe(located.address));
    if (located.instruction != null) text.append(": ").append(located.instruction);
    if (located.earlier != null) {
      text.append("\n  after ").append(image.describe(located.earlier.address));
      text.append(": ").append(located.earlier);
    }
    return new DeviceFault(located.fault.kind(), text.toString());
  }
}
