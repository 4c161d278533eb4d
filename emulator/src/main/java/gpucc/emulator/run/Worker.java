package gpucc.emulator.run;

import gpucc.emulator.wave.Workspace;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/**
 * One host thread's part of a launch. It normally runs one block at a time. When its blocks seem to
 * wait for others, it makes more of them resident and takes turns among them, as a GPU would.
 */
final class Worker {
  /** Only a cooperative launch is promised more resident blocks than a GPU would have room for. */
  private static final int MOST_RESIDENT = 1024;

  /** A spin that counts its tries looks like work, so long work also lets in another block. */
  private static final int TURNS_PER_ADMISSION = 64;

  private static final long IDLE_NANOSECONDS = 50_000;

  private final Dispatch dispatch;
  private final Statistics statistics;
  private final boolean launching;
  private final Workspace workspace;
  private final List<GroupRunner> resident = new ArrayList<>();
  private final ArrayDeque<GroupRunner> spare = new ArrayDeque<>();
  private boolean stuck;
  private int longTurns;

  Worker(Dispatch dispatch, Statistics statistics, boolean launching) {
    this.dispatch = dispatch;
    this.statistics = statistics;
    this.launching = launching;
    this.workspace =
        new Workspace(
            dispatch.shape.waveSize(),
            dispatch.services.memory(),
            dispatch.launch.device(),
            dispatch.listener);
  }

  void run() {
    try {
      runBlocks();
    } finally {
      noteStuck(false);
    }
  }

  private void runBlocks() {
    while ((!resident.isEmpty() || admit()) && !dispatch.mustStop()) {
      WaveRunner.Turn turn = runRound();
      if (launching) dispatch.recruitIfWorthwhile();
      boolean admitted =
          switch (turn) {
            case STOPPED -> false;
            case PREEMPTED -> ++longTurns % TURNS_PER_ADMISSION == 0 && admit();
            case SLEPT, SPUN -> admit();
          };
      noteStuck(turn == WaveRunner.Turn.SPUN && !admitted);
    }
  }

  /** Gives every resident wave a turn, and returns the outcome that shows the most progress. */
  private WaveRunner.Turn runRound() {
    WaveRunner.Turn best = WaveRunner.Turn.SPUN;
    int kept = 0;
    for (int i = 0; i < resident.size(); i++) {
      GroupRunner group = resident.get(i);
      best = WaveRunner.Turn.better(best, group.runRound());
      if (group.hasEnded()) spare.push(group);
      else resident.set(kept++, group);
    }
    while (resident.size() > kept) resident.removeLast();
    return best;
  }

  private boolean admit() {
    if (resident.size() >= MOST_RESIDENT && !dispatch.launch.cooperative()) return false;
    long index = dispatch.claimBlock();
    if (index < 0) return false;
    GroupRunner group =
        spare.isEmpty() ? new GroupRunner(dispatch, workspace, statistics) : spare.pop();
    group.start(index);
    resident.add(group);
    return true;
  }

  private void noteStuck(boolean now) {
    if (now != stuck) dispatch.services.progress().setStuck(now);
    stuck = now;
    if (!stuck) return;
    if (dispatch.services.progress().isHopeless()) throw resident.getFirst().deadlock();
    LockSupport.parkNanos(IDLE_NANOSECONDS);
  }
}
